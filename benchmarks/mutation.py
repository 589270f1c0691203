"""How many small faults, planted one at a time in `cmr.core`, the unit and property tests notice.

    python -m benchmarks.mutation [--sample N] [--seed S] [MODULE...]

Each mutant lives in the memory of a fork, and faces the tests that run its line, quickest first, for BUDGET_SECONDS.
So the share killed is a lower bound: tests that start `cmr` as a process never see it, and some survivors change
nothing. The wording in `core/text` is not mutated.
"""

import argparse
import gc
import importlib
import json
import os
import random
import resource
import signal
import sys
import tempfile
import time
from collections import defaultdict
from functools import partial
from itertools import takewhile, zip_longest
from pathlib import Path
from types import CodeType, FunctionType

import pytest
from _pytest.runner import runtestprotocol

from benchmarks.mutants import mutants, planted

ROOT = Path(__file__).resolve().parent.parent
CORE = ROOT / "src/cmr/core"
BUDGET_SECONDS = 4
HUNG_AFTER_SECONDS = 20
MEMORY_BYTES = 2 * 2**30


def in_fork(work):
    """What `work` returns, or None if the fork was killed."""
    with tempfile.TemporaryFile("w+") as file:
        if not (pid := os.fork()):
            try:
                json.dump(work(), file)
                file.flush()
                os._exit(0)
            finally:
                os._exit(1)
        code = os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])
        if code > 0:
            raise SystemExit("A trial broke outside its tests, so its result would mean nothing.")
        file.seek(0)
        return None if code else json.load(file)


def results(items):
    for item, following in zip_longest(items, items[1:]):
        yield not any(report.failed for report in runtestprotocol(item, log=False, nextitem=following))


def trace(items):
    """For each test that passes: its name, its processor time, and the lines of the core that it runs."""
    seen, traced, outcomes = set(), [], results(items)

    def step(frame, *_):
        if frame.f_code.co_filename.startswith(str(CORE)):
            seen.add((frame.f_code.co_filename, frame.f_lineno))
            return step
        return None

    caches = [each for each in gc.get_objects() if type(each).__name__ == "_lru_cache_wrapper"]
    for item in items:
        for cache in caches:
            if cache.__module__.startswith("cmr.core"):
                cache.cache_clear()
        seen.clear()
        began = time.process_time()
        sys.settrace(step)
        passed = next(outcomes)
        sys.settrace(None)
        traced += [(item.nodeid, time.process_time() - began, list(seen))] * passed
    return traced


def codes(code):
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from codes(constant)


def plant(module, mutant):
    code = compile(planted(mutant), module.__file__, "exec")
    if mutant.statement:
        exec(code, vars(module))
        return
    by_place = {(each.co_qualname, each.co_firstlineno): each for each in reversed([*codes(code)])}
    for function in gc.get_objects():
        if isinstance(function, FunctionType) and (old := function.__code__).co_filename == module.__file__:
            new = by_place.get((old.co_qualname, old.co_firstlineno), old)
            function.__code__ = new if new.co_freevars == old.co_freevars else old


def passes(module, mutant, items):
    """How many of the tests pass before one fails. None is for a module that could not even be imported."""
    signal.setitimer(signal.ITIMER_VIRTUAL, HUNG_AFTER_SECONDS)
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY_BYTES, MEMORY_BYTES))
    try:
        plant(module, mutant)
    except Exception:
        if not mutant.statement:
            raise
        return None
    return len([*takewhile(bool, results(items))])


class Campaign:
    """A pytest plugin that takes over once the tests are collected."""

    def __init__(self, sample):
        self.sample = sample
        self.seconds, self.tests = {}, defaultdict(set)

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtestloop(self, session):
        items = {item.nodeid: item for item in session.items}
        for test, seconds, lines in in_fork(partial(trace, session.items)):
            self.seconds[test] = seconds
            for file, line in lines:
                self.tests[file, line].add(test)
                self.tests[file, None].add(test)
        killed = 0
        for module, mutant in self.sample:
            chosen = [items[test] for test in self.chosen(module, mutant)]
            passed = in_fork(partial(passes, module, mutant, chosen))
            if passed == len(chosen):
                print(f"survived: {module.__name__}:{mutant}", flush=True)
                continue
            control = mutant._replace(new=mutant.old)
            if passed is not None and not in_fork(partial(passes, module, control, [chosen[passed]])):
                raise SystemExit(f"{chosen[passed].nodeid} fails without a mutant.")
            killed += 1
        print(f"{killed} of {len(self.sample)} killed ({killed / len(self.sample):.1%})")
        return True

    def chosen(self, module, mutant):
        """An assignment is run by no test in particular, so it faces those of its module."""
        spent = 0
        tests = self.tests[module.__file__, None if mutant.statement else mutant.old.lineno]
        for test in sorted(tests, key=lambda test: (self.seconds[test], test)):
            if spent < BUDGET_SECONDS:
                spent += self.seconds[test]
                yield test


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("modules", nargs="*", default=[""], metavar="MODULE", help="such as patch or parsing.")
    parser.add_argument("--sample", type=int, default=sys.maxsize, help="default: every mutant")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    found = []
    for path in sorted(CORE.rglob("*.py")):
        name = ".".join(path.relative_to(CORE).with_suffix("").parts)
        if name.startswith(tuple(options.modules)) and not name.startswith("text."):
            module = importlib.import_module(f"cmr.core.{name}".removesuffix(".__init__"))
            found += [(module, mutant) for mutant in mutants(path.read_text("utf-8"))]
    print(f"{len(found):,} mutants")
    sample = random.Random(options.seed).sample(found, min(options.sample, len(found)))
    os.environ["HYPOTHESIS_PROFILE"] = "unshrunk"
    with tempfile.TemporaryDirectory() as folder:
        quiet = ["-qs", "--tb=no", "--assert=plain", "--no-summary", f"--basetemp={folder}/tests"]
        pytest.main([*quiet, *(str(ROOT / "tests" / suite) for suite in ("unit", "property"))], [Campaign(sample)])


if __name__ == "__main__":
    main()
