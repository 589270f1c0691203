"""Run a command in the sandbox, on your own terminal. From the repository's root:

    python -m tests.real_tools.by_hand --cwd ../project --pause 2 -- cmr review --panel 4
    python -m tests.real_tools.by_hand --scripts scripts.json --tool codex -- bash

Without `--scripts`, every model reads the patch and finds nothing.
"""

import argparse
import json
import os
import shutil
import signal
import sys
import sysconfig
import tempfile
from pathlib import Path

from tests.real_tools.sandbox import Sandbox
from tests.real_tools.script import CLEAN, PATCH, read, say, script
from tests.real_tools.setups import RUNNABLE
from tests.support.isolation import PLAIN_PROGRAMS

_TERMINAL = ("TERM", "COLORTERM", "NO_COLOR", "LANG", "LC_ALL")


def scratch_environment(folder):
    programs = folder / "home" / "bin"
    programs.mkdir(parents=True)
    (folder / "tmp").mkdir()
    for path in [*filter(None, map(shutil.which, PLAIN_PROGRAMS)), Path(sysconfig.get_path("scripts"), "cmr")]:
        (programs / Path(path).name).symlink_to(path)
    scratch = {"HOME": str(programs.parent), "PATH": str(programs), "TMPDIR": str(folder / "tmp")}
    return scratch | {"GIT_CONFIG_NOSYSTEM": "1"} | {name: os.environ[name] for name in _TERMINAL if name in os.environ}


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--cwd", type=Path, default=Path(), help="where the command runs")
    parser.add_argument("--tool", action="append", choices=RUNNABLE, help="a tool to install (default: all)")
    parser.add_argument("--scripts", type=Path, help="a JSON list of scripts, as in tests/real_tools/script.py")
    parser.add_argument("--pause", type=float, default=0, help="seconds before each reply, where a script sets none")
    parser.add_argument("--log", type=Path, help="keep the server's log of requests in this file")
    parser.add_argument("command", nargs="+")
    args = parser.parse_args()

    scripts = json.loads(args.scripts.read_bytes()) if args.scripts else [script(read(PATCH), say(CLEAN))]
    with tempfile.TemporaryDirectory(prefix="cmr-sandbox-") as name:
        folder = Path(name).resolve()
        sandbox = Sandbox(scratch_environment(folder), folder)
        if args.log:
            sandbox.log = args.log.resolve()
        sandbox.install(*args.tool or RUNNABLE)
        sandbox.play(*(one | {"pause": one.get("pause") or args.pause} for one in scripts))
        process = sandbox.start(args.command, args.cwd.resolve())
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        return process.wait()


if __name__ == "__main__":
    sys.exit(main())
