"""A team's repository with one open pull request, a clone of it, the real `gh`, and a scripted reviewer."""

import shlex
import tempfile
from pathlib import Path

import pytest

from tests.real_tools.github.server import TOKEN, Server
from tests.real_tools.github.stand_in import NUMBER, REPOSITORY, StandIn
from tests.support.checkout import Checkout, Ran
from tests.support.isolation import write_program
from tests.support.reviewing import AFTER, BEFORE, EMPTY_LIST, answer, verdict, verdicts, write_settings


class Ended(Ran):
    def __init__(self, ran):
        vars(self).update(vars(ran))

    @property
    def ending(self):
        """The exit code, status and reason. The last line of stderr must give the same status as the JSON."""
        print(self.stderr)
        outcome = self.json["outcome"]
        assert self.stderr.splitlines()[-1].startswith(outcome["status"]), self
        return self.code, outcome["status"], outcome["reason"]


class Team:
    """`author` is the clone that the pull request comes from, and `clone` the one in which cmr runs."""

    def __init__(self, sandbox, folder, server):
        self.sandbox, self.folder, self.server, self.github = sandbox, folder, server, server.stand_in
        self.author, self.clone = Checkout.init(folder / "author"), Checkout.init(folder / "clone")
        self.author.git("remote", "add", "origin", self.github.remote.root)
        self.author.commit()
        self.land({"stats.py": BEFORE})
        self.clone.git("pull", "-q", self.github.remote.root, "main")
        self.clone.git("remote", "add", "origin", f"git@github.com:{REPOSITORY}.git")
        self.propose({"stats.py": AFTER})
        self.reviewer_says(answer(EMPTY_LIST), verdicts(verdict(1)))

    def land(self, files):
        """Commit to the remote's `main`."""
        self.author.git("switch", "-q", "main")
        self.author.commit(files)
        self.author.git("push", "-q", "origin", "main")

    def propose(self, files):
        """Make the pull request one commit on `main` as it is now. As for a fork, the remote gets no branch."""
        self.author.git("switch", "-q", "-C", "work", "main")
        self.push(files)

    def push(self, files):
        self.author.git("switch", "-q", "work")
        self.author.commit(files)
        self.author.git("push", "-qf", "origin", f"work:refs/pull/{NUMBER}/head")

    def reviewer_says(self, review, verify="", then="true"):
        """The reviewer is called `local`. `then` is a shell command that it runs before it answers."""
        Checkout(self.folder).write({"review.md": review, "verify.md": verify})
        script = f'cat >"$0/$CMR_ROLE.prompt"; echo "$CMR_ROLE" >>"$0/calls"; {then} && cat "$0/$CMR_ROLE.md"'
        path = write_settings("local model=gpt-6", commands={"local": ["sh", "-c", script, str(self.folder)]})
        self.sandbox.env["CMR_REVIEWERS_FILE"] = str(path)

    @property
    def calls(self):
        """The role of each model call so far."""
        return (self.folder / "calls").read_text().split() if (self.folder / "calls").exists() else []

    @property
    def prompt(self):
        return (self.folder / "review.prompt").read_text(encoding="utf-8")

    def run(self, *command, env=None):
        return Ended(self.sandbox.run(*command, cwd=self.clone.root, env=env))

    def cmr(self, *args, env=None):
        return self.run("cmr", *args, env=env)

    def pr(self, *flags, env=None):
        return self.cmr("pr", NUMBER, "--json", *flags, env=env)

    def post(self, ran):
        return self.cmr("post", ran.json["id"], "--json")


@pytest.fixture
def team(sandbox, tmp_path):
    remote = Checkout.init(tmp_path / "remote.git", "--bare")
    # A socket's path has to be short.
    with tempfile.TemporaryDirectory(dir="/tmp") as short, Server(Path(short, "s"), StandIn(remote)) as server:
        ssh = write_program(tmp_path / "ssh", f"#!/bin/sh\nexec git upload-pack {shlex.quote(str(remote.root))}\n")
        Checkout(sandbox.home).write({".config/gh/config.yml": f'version: "1"\nhttp_unix_socket: {short}/s\n'})
        sandbox.link("gh")
        sandbox.env |= {"GH_TOKEN": TOKEN, "GH_TELEMETRY": "0", "GIT_SSH": str(ssh), "GIT_SSH_VARIANT": "simple"}
        yield Team(sandbox, tmp_path, server)
    assert server.offences == []
