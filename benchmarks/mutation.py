"""How many small faults, planted one at a time in `cmr.core`, the offline tests notice.

    python benchmarks/mutation.py FOLDER [--sample 300] [--seed 1] [--only MODULE...]

FOLDER gets a copy of the project, and a map of the lines that each test runs; both are used again by the next run.
A mutant faces the tests that run its line, quickest first, for BUDGET_SECONDS of their usual time. So the share killed
is a lower bound: a test beyond the budget may kill a survivor, and some survivors change nothing. The wording in
`core/text` and other strings are not mutated.
"""

import argparse
import ast
import copy
import json
import random
import resource
import shutil
import subprocess
import sysconfig
import venv
from collections import defaultdict
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BUDGET_SECONDS = 20
CPU_SECONDS = 120
MEMORY_BYTES = 4 * 2**30

OPERATORS = {
    ast.Eq: ast.NotEq,
    ast.NotEq: ast.Eq,
    ast.In: ast.NotIn,
    ast.NotIn: ast.In,
    ast.Is: ast.IsNot,
    ast.IsNot: ast.Is,
    ast.Lt: ast.LtE,
    ast.LtE: ast.Lt,
    ast.Gt: ast.GtE,
    ast.GtE: ast.Gt,
    ast.And: ast.Or,
    ast.Or: ast.And,
    ast.Add: ast.Sub,
    ast.Sub: ast.Add,
    ast.Mult: ast.Add,
    ast.Div: ast.Mult,
    ast.FloorDiv: ast.Mult,
    ast.BitOr: ast.BitAnd,
    ast.BitAnd: ast.BitOr,
}
NAMES = {"any": "all", "all": "any", "min": "max", "max": "min", "sorted": "list", "reversed": "list"}

# Loaded by every Python of the copy, so that the commands which a test starts are traced too.
TRACER = """
import atexit, os, sys, time
FOLDER = os.path.dirname(sys.prefix)
CORE = os.path.join(FOLDER, "project/src/cmr/core/")
seen = set()

def line(frame, event, _):
    seen.add((frame.f_code.co_filename, frame.f_lineno))
    return line

def call(frame, event, _):
    code = frame.f_code
    return line if code.co_filename.startswith(CORE) and code.co_flags & 1 else None  # functions, not imports

def flush():
    with open(FOLDER + "/current") as current, open(FOLDER + "/trace", "a") as trace:
        trace.write(current.read() + "\\t" + " ".join(f"{name[len(CORE):]}:{n}" for name, n in [*seen]) + "\\n")
    seen.clear()

def pytest_runtest_logstart(nodeid):
    with open(FOLDER + "/current", "w") as current:
        current.write(nodeid)
    sys.settrace(call)  # a RecursionError in an earlier test ends the tracing

def pytest_runtest_logreport(report):
    if report.when == "call":
        flush()
        with open(FOLDER + "/times", "a") as times:
            times.write(f"{report.nodeid}\\t{report.duration}\\n" * report.passed)

if os.path.exists(FOLDER + "/current"):
    sys.settrace(call)
    atexit.register(flush)
"""


def variants(node):
    """What may stand in the place of `node`."""
    match node:
        case ast.Compare(ops=ops):
            for index, op in enumerate(ops):
                yield changed(node, ops=[*ops[:index], OPERATORS[type(op)](), *ops[index + 1 :]])
        case ast.BoolOp(op=op) | ast.BinOp(op=op) | ast.AugAssign(op=op) if type(op) in OPERATORS:
            yield changed(node, op=OPERATORS[type(op)]())
        case ast.UnaryOp(op=ast.Not() | ast.USub(), operand=operand):
            yield operand
        case ast.If(test=test) | ast.IfExp(test=test):
            yield changed(node, test=ast.UnaryOp(ast.Not(), test))
        case ast.Constant(value=bool() | int() | float() as value):
            yield ast.Constant(not value if isinstance(value, bool) else value + 1)
        case ast.Call(func=ast.Name(id=name)) if name in NAMES and not node.keywords:
            yield changed(node, func=ast.Name(NAMES[name], ast.Load()))
        case ast.Expr(value=ast.Call() | ast.Yield() | ast.YieldFrom()) | ast.Raise() | ast.Continue() | ast.Break():
            yield ast.Pass()


def changed(node, **fields):
    twin = copy.copy(node)
    vars(twin).update(fields)
    return twin


def sites(node):
    """Every node but those of annotations and decorators, which say nothing of behaviour."""
    yield node
    for name, value in ast.iter_fields(node):
        if name not in ("annotation", "returns", "decorator_list"):
            for child in value if isinstance(value, list) else [value]:
                if isinstance(child, ast.AST):
                    yield from sites(child)


class Replace(ast.NodeTransformer):
    def __init__(self, old, new):
        self.old, self.new = old, new

    def visit(self, node):
        return self.new if node is self.old else self.generic_visit(node)


class Copy:
    def __init__(self, folder):
        self.folder, self.project = folder, folder / "project"
        self.core = self.project / "src/cmr/core"
        if not (folder / "mapped").exists():
            self._make()
        times = (line.rsplit("\t", 1) for line in (folder / "times").read_text().splitlines())
        self.seconds = {test: float(seconds) for test, seconds in times}
        self.tests = defaultdict(set)
        for line in (folder / "trace").read_text().splitlines():
            test, _, places = line.rpartition("\t")
            for place in places.split() if test in self.seconds else ():
                self.tests[place].add(test)
                self.tests[place.partition(":")[0]].add(test)
        if self.run(self.seconds, "--collect-only"):
            raise SystemExit("The tests cannot be chosen by name, so every mutant would seem to die.")

    def _make(self):
        shutil.copytree(ROOT, self.project, ignore=shutil.ignore_patterns(".*cache", ".git", ".tools", ".venv*"))
        venv.create(self.folder / "venv", symlinks=True)
        (packages,) = self.folder.glob("venv/lib/*/site-packages")
        (packages / "tracer.py").write_text(TRACER)
        (packages / "copy.pth").write_text(f"{self.project}/src\n{sysconfig.get_path('purelib')}\nimport tracer\n")
        (self.folder / "current").touch()
        self.pytest("-p", "tracer", "-W", "ignore::pytest.PytestAssertRewriteWarning")
        (self.folder / "current").rename(self.folder / "mapped")

    def pytest(self, *arguments, **options):
        command = [self.folder / "venv/bin/python", "-m", "pytest", "--fake-tools", "-q", "--tb=no", *arguments]
        return subprocess.run(command, cwd=self.project, **options).returncode

    def run(self, tests, *arguments):
        (self.folder / "chosen").write_text("\n".join(tests))
        return self.pytest(*arguments, f"@{self.folder}/chosen", stdout=subprocess.DEVNULL, preexec_fn=confine)

    def mutants(self, only):
        """Each as its module, the number of its site, and the number of its variant."""
        for path in sorted(self.core.rglob("*.py")):
            module = path.relative_to(self.core).as_posix()
            if not module.startswith("text/") and (not only or module.startswith(tuple(only))):
                for site, node in enumerate(sites(ast.parse(path.read_text()))):
                    yield from ((module, site, variant) for variant, _ in enumerate(variants(node)))

    def chosen_tests(self, module, line):
        """A line outside any function is run by no test in particular, so it faces those of its module."""
        tests = self.tests.get(f"{module}:{line}") or self.tests[module] or self.seconds
        chosen, spent = [], 0
        for test in sorted(tests, key=lambda test: (self.seconds[test], test)):
            if spent < BUDGET_SECONDS:
                chosen.append(test)
                spent += self.seconds[test]
        return chosen

    def survivor(self, module, site, variant):
        """A description of the mutant, or None if a test noticed it."""
        path = self.core / module
        source = path.read_text()
        tree = ast.parse(source)
        old = list(sites(tree))[site]
        new = list(variants(old))[variant]
        said = json.dumps([ast.unparse(node).partition("\n")[0][:90] for node in (old, new)], ensure_ascii=False)
        try:
            path.write_text(ast.unparse(ast.fix_missing_locations(Replace(old, new).visit(tree))))
            code = self.run(self.chosen_tests(module, old.lineno), "-x")
        finally:
            path.write_text(source)
        return f"{module}:{old.lineno} {said}" if code == 0 else None


def confine():
    resource.setrlimit(resource.RLIMIT_CPU, (CPU_SECONDS, CPU_SECONDS))
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY_BYTES, MEMORY_BYTES))


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--sample", type=int, default=300)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--only", nargs="*", default=(), metavar="MODULE")
    arguments = parser.parse_args()
    project = Copy(arguments.folder.resolve())
    mutants = list(project.mutants(arguments.only))
    sample = random.Random(arguments.seed).sample(mutants, min(arguments.sample, len(mutants)))
    killed = 0
    for tried, mutant in enumerate(sample, 1):
        if survivor := project.survivor(*mutant):
            print(f"survived ({killed} of {tried} killed): {survivor}", flush=True)
        else:
            killed += 1
    print(f"{killed} of {len(sample)} killed ({killed / len(sample):.1%}), drawn from {len(mutants)} mutants")


if __name__ == "__main__":
    main()
