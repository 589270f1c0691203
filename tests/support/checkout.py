"""A real git checkout, and `cmr` run in it as a process of its own."""

import json
import os
import subprocess
from pathlib import Path

import pytest

_IDENTITY = {
    f"GIT_{who}_{what}": value
    for who in ("AUTHOR", "COMMITTER")
    for what, value in {"NAME": "Test", "EMAIL": "test@example.invalid", "DATE": "2026-01-01T00:00:00Z"}.items()
}


class Ran:
    def __init__(self, process):
        self.code, self.stdout, self.stderr = process.returncode, process.stdout, process.stderr

    def __repr__(self):
        return f"exit {self.code}\n--- stdout\n{self.stdout}\n--- stderr\n{self.stderr}"

    @property
    def json(self):
        assert self.stdout.startswith("{"), self
        return json.loads(self.stdout)


class Checkout:
    def __init__(self, root):
        self.root = Path(root)

    @classmethod
    def init(cls, root, *options):
        Path(root).mkdir(parents=True, exist_ok=True)
        checkout = cls(os.path.realpath(root))
        checkout.git("init", "-q", "-b", "main", *options)
        return checkout

    def git(self, *args):
        done = subprocess.run(
            ["git", *map(str, args)], cwd=self.root, env=os.environ | _IDENTITY, capture_output=True, encoding="utf-8"
        )
        assert done.returncode == 0, done.stderr
        return done.stdout.strip()

    def write(self, files):
        for name, content in files.items():
            path = self.root / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content.encode() if isinstance(content, str) else content)

    def commit(self, files=None, message="Change"):
        self.write(files or {})
        self.git("add", "-A")
        self.git("commit", "-q", "--allow-empty", "-m", message)
        return self.git("rev-parse", "HEAD")

    def cmr(self, *args, cwd=".", env=None, stdin=""):
        return Ran(
            subprocess.run(
                ["cmr", *map(str, args)],
                cwd=self.root / cwd,
                env=os.environ | (env or {}),
                input=stdin,
                capture_output=True,
                encoding="utf-8",
                timeout=300,
            )
        )


@pytest.fixture
def checkout(tmp_path, home):
    """An empty repository on `main`."""
    return Checkout.init(tmp_path / "project")
