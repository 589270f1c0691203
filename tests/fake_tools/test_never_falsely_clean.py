"""A review that did not happen never looks clean, and one that did is not taken for a failure."""

import json
import os
import signal
import subprocess
from pathlib import Path

import pytest

from tests.real_tools.script import read, say, script
from tests.support.reviewing import CLEAN, EMPTY_LIST, OFF_BY_ONE, answer, shell_reviewers
from tests.support.scripted import eventually

pytestmark = pytest.mark.fake_tools


def review(project, *flags):
    return project.cmr("review", "--no-verify", "--json", *flags)


def is_alive(pid):
    state = subprocess.run(["ps", "-o", "stat=", "-p", str(pid)], capture_output=True, text=True).stdout.strip()
    return state[:1] not in ("", "Z")


@pytest.mark.parametrize(
    ("said", "reason"),
    [
        ("I could not open the diff, and found no issues.", "no-review"),
        ("我无法读取补丁文件，没有发现问题。", "no-review"),
        ("", "no-review"),
        ("Sure, I can help with that!", "no-review"),
        ("You have hit your usage limit. Try again later.", "quota-exhausted"),
    ],
)
def test_an_exit_of_zero_without_a_review_is_incomplete(project, said, reason):
    shell_reviewers(local=f"printf '%s' '{said}'")
    ran = review(project, "--lang", "zh")
    assert (ran.code, ran.json["complete"], ran.json["reviewers"][0]["failureReason"]) == (3, False, reason)
    assert ran.json["report"].startswith("这次没有做成跨模型复查")


@pytest.mark.parametrize("tool", ["codex", "claude", "pi", "omp"])
def test_a_clean_answer_without_a_read_of_the_patch_is_no_review(project, fakes, tool):
    fakes.install(tool, answer=script(read("repo/stats.py"), say(CLEAN)))
    ran = review(project, "--reviewer", tool)
    assert (ran.code, ran.json["reviewers"][0]["failureReason"]) == (3, "no-review")


def test_a_sandbox_that_cannot_start_is_the_error_of_the_review(project, fakes, home):
    fakes.install("codex")
    command = {"id": "1", "type": "command_execution", "command": "cat material/change.patch", "status": "failed"}
    events = [
        {"type": "turn.started"},
        {"type": "item.completed", "item": command | {"aggregated_output": "bwrap: no namespaces", "exit_code": 1}},
        {"type": "item.completed", "item": {"id": "2", "type": "agent_message", "text": CLEAN}},
        {"type": "turn.completed", "usage": {}},
    ]
    (home / "events").write_text("".join(json.dumps(event) + "\n" for event in events))
    fake = home / "bin/codex"
    fake.write_text(fake.read_text().replace("\n", f'\n[ "$1" = exec ] && exec cat {home}/events\n', 1))
    ran = review(project, "--reviewer", "codex")
    assert (ran.code, "bwrap: no namespaces" in ran.json["reviewers"][0]["result"]["error"]) == (3, True)


def test_a_finding_that_quotes_a_usage_limit_stays_a_finding(project, fakes):
    quoting = answer(("warning", "You've hit your usage limit is shown for any error", "stats.py:9", "len(xs)"))
    fakes.install("codex", answer=quoting)
    ran = review(project, "--reviewer", "codex")
    assert (ran.code, ran.json["complete"], len(ran.json["findings"])) == (0, True, 1)


def test_a_stated_unread_file_leaves_the_review_incomplete_and_a_critical_finding_wins(project, fakes):
    unread = "- `repo/stats.py` — the second half"
    fakes.install("claude", answer=[answer(not_read=unread), answer(EMPTY_LIST, not_read=unread)])
    ran = review(project, "--reviewer", "claude", "--lang", "zh")
    (reviewer,) = ran.json["reviewers"]
    assert (ran.code, reviewer["stage"], reviewer["notRead"]["files"]) == (3, "unread", ["stats.py"])
    assert "有部分没看" in ran.json["report"].split("\n")[0]
    assert review(project, "--reviewer", "claude").code == 1


def test_one_failure_leaves_the_others_findings_and_a_total_that_is_marked_partial(project, fakes):
    fakes.install("codex", answer=answer(OFF_BY_ONE))
    fakes.install("claude")
    fakes.install("pi", recording="auth-401")
    ran = review(project, *("--reviewer", "codex", "--reviewer", "claude", "--reviewer", "pi"))
    assert (ran.code, len(ran.json["findings"]), ran.json["costPartial"]) == (3, 1, True)
    assert ran.json["costUsd"] == ran.json["reviewers"][1]["result"]["costUsd"] > 0
    assert ", partial" in ran.json["report"]


def test_a_hanging_reviewer_is_stopped_with_its_child_and_its_findings_are_kept_as_unfinished(project, tmp_path):
    (tmp_path / "said").write_text(answer(OFF_BY_ONE))
    shell_reviewers(local=f"cat {tmp_path}/said; setsid sleep 300 & echo $! >{tmp_path}/child; sleep 300")
    ran = review(project, "--timeout", "3")
    assert (ran.code, ran.json["reviewers"][0]["result"]["status"]) == (3, "timeout")
    assert [finding["unfinished"] for finding in ran.json["findings"]] == [True]
    assert not is_alive(int((tmp_path / "child").read_text()))


def test_a_reviewers_write_is_reported_and_never_reaches_the_checkout(project):
    shell_reviewers(local="echo broken >repo/stats.py; echo x >stray; echo No findings.")
    before = (project.root / "stats.py").read_bytes()
    result = review(project).json
    assert (result["roomWrites"], (project.root / "stats.py").read_bytes()) == (["repo/stats.py", "stray"], before)
    assert "`repo/stats.py`" in result["report"]


def test_an_open_and_silent_stdin_is_not_waited_for(project):
    shell_reviewers(local="echo No findings.")
    with subprocess.Popen(
        ["cmr", "review"], cwd=project.root, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL
    ) as process:
        assert process.wait(60) == 0


@pytest.mark.parametrize(
    ("ending", "status"), [(signal.SIGKILL, "died"), (signal.SIGTERM, "died"), (signal.SIGINT, "cancelled")]
)
def test_an_ended_cmr_keeps_finished_answers_and_leaves_no_process_or_material(project, tmp_path, ending, status):
    (tmp_path / "said").write_text(answer(EMPTY_LIST))
    shell_reviewers(
        quick=f"cat {tmp_path}/said", slow=f"echo $$ $PWD >{tmp_path}/new; mv {tmp_path}/new {tmp_path}/slow; sleep 300"
    )
    with subprocess.Popen(
        ["cmr", "review"],
        cwd=project.root,
        stderr=subprocess.DEVNULL,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        eventually(
            lambda: (
                (tmp_path / "slow").exists()
                and any(each["findings"] for each in project.cmr("list", "--json").json["reviews"])
            )
        )
        os.kill(process.pid, ending)
    pid, room = (tmp_path / "slow").read_text().split()
    eventually(lambda: not is_alive(pid) and not Path(room, "material").exists())
    assert [each["status"] for each in project.cmr("list", "--json").json["reviews"]] == [status]
    shown = project.cmr("show", "--json").json
    assert (shown["complete"], [finding["line"] for finding in shown["findings"]]) == (False, [9])


def test_a_store_that_fails_after_the_answer_still_gives_the_report(project, tmp_path):
    """The answer is longer than any file may be, which is how a full disk looks to the store."""
    (tmp_path / "said").write_text(answer(EMPTY_LIST) + "\n" * 400_000)
    shell_reviewers(local=f"cat {tmp_path}/said")
    ran = subprocess.run(
        ["sh", "-c", "ulimit -f 400; exec cmr review --no-verify"], cwd=project.root, capture_output=True, text=True
    )
    assert (ran.returncode, "Division by zero" in ran.stdout, "its only copy" in ran.stderr) == (1, True, True), (
        ran.stderr
    )
    assert project.cmr("list").code == 0
