"""Generated repositories for the benchmarks. The same arguments give the same bytes."""

import os
import subprocess
import time
from pathlib import Path

LINES_PER_FILE = 100
FILES_PER_FOLDER = 100
LINES_PER_EDIT = 20


def git(root, *args, stdin=b""):
    """Run git with none of the user's settings."""
    env = {"PATH": os.environ["PATH"], "GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1"}
    return subprocess.run(["git", *args], cwd=root, env=env, input=stdin, stdout=subprocess.PIPE, check=True).stdout


def file_path(number):
    return f"src/area{number // FILES_PER_FOLDER**2}/part{number // FILES_PER_FOLDER}/module{number}.py"


def file_text(number, edited=0):
    """About 5 KB of Python. The first `edited` lines differ from the committed ones."""
    return "".join(
        f"value_{number}_{line} = compute({line}, scale={2 if line < edited else 1}, label='row')\n"
        for line in range(LINES_PER_FILE)
    )


def make_repository(root, files=50, changed_lines=400):
    """`files` files on `main`, and a branch `feature` with uncommitted edits of `changed_lines` added plus deleted."""
    root = Path(root)
    root.mkdir(parents=True, exist_ok=True)
    git(root, "init", "-q", "-b", "main")
    with subprocess.Popen(["git", "--git-dir", root / ".git", "fast-import", "--quiet"], stdin=subprocess.PIPE) as load:
        load.stdin.write(b"commit refs/heads/main\ncommitter Bench <bench@example.invalid> 0 +0000\ndata 5\nStart\n")
        for number in range(files):
            text = file_text(number)
            load.stdin.write(f"M 100644 inline {file_path(number)}\ndata {len(text)}\n{text}\n".encode())
    git(root, "reset", "-q", "--hard")
    git(root, "switch", "-q", "-c", "feature")
    # Git rereads every file that is as new as the index, which no checkout in daily use has many of.
    time.sleep(1.1)
    git(root, "update-index", "-q", "--refresh", "--force-write-index")

    edits = range(0, changed_lines // 2, LINES_PER_EDIT)
    if len(edits) > files:
        raise ValueError(f"{changed_lines} changed lines need at least {len(edits)} files")
    for place, done in enumerate(edits):
        number = place * files // len(edits)
        (root / file_path(number)).write_text(file_text(number, min(LINES_PER_EDIT, changed_lines // 2 - done)))
    return root
