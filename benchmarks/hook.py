"""What `cmr hook` adds to each of the host's shell commands, against starting Python at all. The aim is 2.5 times.

python benchmarks/hook.py
"""

import json
import statistics
import subprocess
import sys
import sysconfig
import time
from pathlib import Path

RUNS = 60
HOOK = [str(Path(sysconfig.get_path("scripts"), "cmr")), "hook"]


def event(command, stdout):
    return json.dumps({"tool_input": {"command": command}, "tool_response": {"stdout": stdout}, "cwd": "/"}).encode()


CASES = {
    "python -c pass": ([sys.executable, "-c", "pass"], b""),
    "hook, short output": (HOOK, event("git status", "nothing to commit\n")),
    "hook, 1 MB of output": (HOOK, event("cat build.log", "compiling a module\n" * 55_000)),
    "hook, output that quotes cmr": (HOOK, event("cat SKILL.md", "Run `cmr prepare --lang en`.\n")),
}


def main():
    seconds = {name: [] for name in CASES}
    for _ in range(RUNS):
        for name, (command, stdin) in CASES.items():
            began = time.perf_counter()
            done = subprocess.run(command, input=stdin, capture_output=True, check=True, env={})
            seconds[name].append(time.perf_counter() - began)
            assert (done.stdout, done.stderr) == (b"", b""), done
    bare = statistics.median(seconds["python -c pass"])
    for name, times in seconds.items():
        print(f"{name:30}{statistics.median(times) * 1000:6.1f} ms  {statistics.median(times) / bare:4.2f}x")


if __name__ == "__main__":
    main()
