"""A whole `cmr review`, as a process: its own time and memory, how they grow, and how it compares.

    python benchmarks/review.py                    own cost, and growth with ten times the input
    python benchmarks/review.py --large            also 50,000 files, to the first reviewer's start
    python benchmarks/review.py --versus PYTHON    also side by side with ai-jury 1.28.0, installed for PYTHON

Both tools get the same repository and the same stand-ins, named `codex` and `claude`, on a private PATH.
"""

import argparse
import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from repositories import file_path, make_repository

CMR = [str(Path(sys.executable).with_name("cmr"))]
REVIEW = [*CMR, "review", "--whole"]
PATH = file_path(0)
FINDING = {"severity": "major", "file": PATH, "line": 1, "claim": "The scale doubles every value", "confidence": "high"}
FOR_JURY = f"The scale is wrong.\n```json\n{json.dumps([FINDING])}\n```\n"
VERDICTS = "verdicts:\n  - {finding: 1, tier: worth-considering, reason: It does., kind: correctness}\n"
STAND_IN = """#!/bin/sh
case "$1" in --version) echo 1.0.0; exit;; esac
: >>"$HOME/started"; echo x >>"$HOME/calls"
cat >/dev/null
[ -s "$HOME/delay" ] && sleep "$(cat "$HOME/delay")"
exec cat "$HOME/${CMR_ROLE:-jury}.txt"
"""


def answer(findings):
    each = (
        f"### {n}. [warning] The scale doubles every value{'' if n == 1 else f' of item{n}'}\n"
        f"**Location**: {PATH}:1\n**Problem**: It was 1.\n**Evidence**: `scale=2`\n"
        for n in range(1, findings + 1)
    )
    return "\n".join(each) + "\n## Not read\nNone\n"


class Bench:
    def __init__(self, folder, **repository):
        self.home = Path(tempfile.mkdtemp(dir=folder))
        self.repo = make_repository(self.home / "repo", **repository)
        programs = self.home / "bin"
        programs.mkdir()
        for name in ("git", "cat", "sleep", "sh", "rm"):
            (programs / name).symlink_to(shutil.which(name))
        for name in ("codex", "claude"):
            (programs / name).write_text(STAND_IN)
            (programs / name).chmod(0o755)
        commands = {"first": ["codex"], "second": ["claude"]}
        self.write("reviewers.yaml", json.dumps({"version": 1, "reviewers": list(commands), "commands": commands}))
        for name, text in {"review.txt": answer(1), "verify.txt": VERDICTS, "jury.txt": FOR_JURY}.items():
            self.write(name, text)
        settings = str(self.home / "reviewers.yaml")
        self.env = {"HOME": str(self.home), "PATH": str(programs), "LANG": "C.UTF-8", "CMR_REVIEWERS_FILE": settings}

    def write(self, name, text):
        (self.home / name).write_text(text)

    def run(self, argv):
        """Seconds, peak megabytes, reviewer calls, and seconds until the first of them."""
        for name in ("started", "calls"):
            (self.home / name).unlink(missing_ok=True)
        began = time.time()
        quiet = {"stdin": subprocess.DEVNULL, "stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        process = subprocess.Popen(argv, cwd=self.repo, env=self.env, **quiet)
        _, status, usage = os.wait4(process.pid, 0)
        seconds, process.returncode = time.time() - began, os.waitstatus_to_exitcode(status)
        if process.returncode not in (0, 1):
            raise SystemExit(f"{argv} exited {process.returncode}")
        called = (self.home / "calls").exists()
        calls = (self.home / "calls").stat().st_size // 2 if called else 0
        first = (self.home / "started").stat().st_mtime - began if called else 0
        return seconds, usage.ru_maxrss / 1024, calls, first

    def medians(self, *commands, runs=7):
        """The commands take turns, so that a busy moment costs each the same. The first turn only warms up."""
        turns = [[self.run(argv) for argv in commands] for _ in range(runs + 1)][1:]
        return [[statistics.median(values) for values in zip(*each, strict=True)] for each in zip(*turns, strict=True)]


def own_cost(folder):
    bench = Bench(folder)
    for label, flags in {"review and verification": [], "--no-verify": ["--no-verify"]}.items():
        ((seconds, megabytes, calls, _),) = bench.medians([*REVIEW, *flags])
        print(f"50 files, 400 lines, {label}: {seconds:.3f} s, {megabytes:.0f} MB, {calls:.0f} calls")


def growth(folder):
    def cost(findings=1, **repository):
        bench = Bench(folder, **repository)
        bench.write("review.txt", answer(findings))
        return bench.medians([*REVIEW, "--no-verify"], runs=3)[0]

    cases = {
        "files, 500 to 5,000": ({"files": 500}, {"files": 5000}),
        "changed lines, 4,000 to 40,000": ({"files": 1000, "changed_lines": n} for n in (4000, 40_000)),
        "findings of each reviewer, 100 to 1,000": ({"findings": 100}, {"findings": 1000}),
    }
    for label, sizes in cases.items():
        small, large = (cost(**size) for size in sizes)
        print(f"{label}: {small[0]:.2f} s to {large[0]:.2f} s ({large[0] / small[0]:.1f}x), {large[1]:.0f} MB")


def large(folder):
    bench = Bench(folder, files=50_000)
    floor_command = ["sh", "-c", "git status --porcelain; git diff main"]
    edit = ["sh", "-c", f"echo 'edited = 1' >> {PATH}"]  # so that no two reviews have the same snapshot
    review, floor, start_up, _ = bench.medians(
        [*REVIEW, "--no-verify"], floor_command, [*CMR, "review", "--help"], edit
    )
    print(
        f"50,000 files, a second review: the first reviewer starts after {review[3]:.2f} s; git takes {floor[0]:.2f} s "
        f"and start-up {start_up[0]:.2f} s, so {(review[3] - start_up[0]) / floor[0]:.1f}x git; {review[1]:.0f} MB"
    )


def versus(folder, python):
    bench = Bench(folder)
    jury = ["sh", "-c", 'git diff main | "$0" -m ai_jury --diff-file - --ci', python]
    for label, delay in {"instant reviewers": "", "reviewers that take 1 s": "1"}.items():
        bench.write("delay", delay)
        ours, theirs = bench.medians(REVIEW, jury, runs=5 if delay else 41)
        print(
            f"{label}: cmr {ours[0]:.3f} s in {ours[2]:.0f} calls, ai-jury {theirs[0]:.3f} s in {theirs[2]:.0f} calls, "
            f"ratio {ours[0] / theirs[0]:.2f}"
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--large", action="store_true")
    parser.add_argument("--versus", metavar="PYTHON")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        own_cost(folder)
        if arguments.versus:
            versus(folder, arguments.versus)
        growth(folder)
        if arguments.large:
            large(folder)


if __name__ == "__main__":
    main()
