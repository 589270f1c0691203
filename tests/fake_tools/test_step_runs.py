"""A prepared review is paid for once, outlives its caller, and never lies about where it stands."""

import os
import signal
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from tests.fake_tools.agent import FOUND, Agent
from tests.real_tools.script import hang, script

pytestmark = pytest.mark.fake_tools


@pytest.fixture
def agent(project):
    return Agent(project)


def until(holds):
    deadline = time.monotonic() + 120
    while not holds():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def is_alive(pid):
    state = subprocess.run(["ps", "-o", "stat=", "-p", str(pid)], capture_output=True, text=True).stdout.strip()
    return state[:1] not in ("", "Z")


@pytest.fixture
def half_done(fakes, agent):
    """A detached run in which one reviewer has answered and the other hangs."""
    fakes.install("codex", answer=FOUND)
    fakes.install("pi", answer=[script(hang()), FOUND])
    review = agent.prepare("--reviewer", "codex", "--reviewer", "pi")
    assert agent.step("run", review, "--detach")["status"] == "running"
    until(lambda: fakes.calls("pi") and agent.step("status", review)["reviewers"][0]["status"] == "done")
    yield review
    agent.cmr("cancel", review)


def test_prepare_sends_nothing_and_prints_the_notice_and_the_masked_patch(fakes, agent):
    fakes.install("codex")
    prepared = agent.step("prepare", "--reviewer", "codex", "--json")
    assert "Your coding agent then verifies" in prepared["notice"]["en"]
    assert "+def mean(xs):" in Path(prepared["patch"]).read_text()
    assert agent.step("status", prepared["id"])["status"] == "prepared"
    assert fakes.calls("codex") == []
    reviewed = agent.cmr("review", "--reviewer", "codex", "--json").json
    assert reviewed.keys() - prepared.keys() == {"complete", "findings", "report"}


def test_prepare_says_whether_the_change_is_the_expected_one(fakes, agent):
    fakes.install("codex")
    first = agent.step("prepare", "--reviewer", "codex")
    again = (
        "prepare",
        "--reviewer",
        "codex",
        "--expect-base",
        first["baseCommit"],
        "--expect-patch",
        first["patchHash"],
    )
    assert (first["sameAsBefore"], agent.step(*again)["sameAsBefore"]) == (None, True)
    agent.checkout.write({"more.py": "x = 1\n"})
    assert (agent.step(*again)["sameAsBefore"], "ask before you go on" in agent.last["nextStep"]) == (False, True)


def test_the_users_questions_reach_the_reviewer(fakes, agent, home):
    fakes.install("codex")
    (home / "asked.md").write_text("\ufeffIs it thread-safe?\r\n")
    agent.step("run", agent.prepare("--reviewer", "codex", "--questions", str(home / "asked.md")))
    assert fakes.calls("codex")[0].material["questions.md"] == "Is it thread-safe?\n"


def test_a_recheck_needs_only_a_snapshot_and_a_list(fakes, agent, home):
    fakes.install("codex")
    snapshot = agent.step("prepare", "--reviewer", "codex")["snapshot"]
    agent.checkout.write({"more.py": "x = 1\n"})
    recheck = ("prepare", "--reviewer", "codex", "--recheck", snapshot)
    assert "--picked-file" in agent.cmr(*recheck).stderr
    (home / "picked.md").write_text("1. Division by zero \r\n   It raises.\r\n2.\xa0Off\xa0by one")
    prepared = agent.step(*recheck, "--picked-file", str(home / "picked.md"))
    assert (prepared["baseFrom"], prepared["files"]) == ("snapshot", ["more.py"])
    assert [each["title"] for each in prepared["rechecked"]] == ["Division by zero", "Off by one"]


def test_a_retry_after_a_timeout_may_have_longer(fakes, agent):
    fakes.install("codex", answer=FOUND, delay=0.5)
    review = agent.prepare("--reviewer", "codex", "--timeout", "0.1")
    assert agent.step("run", review)["reviewers"][0]["failureReason"] == "timeout"
    retried = agent.step("retry", review, "--reviewer", "codex", "--timeout", "120")
    assert (retried["complete"], "at most 2 min" in retried["notice"]["en"]) == (True, True)


def test_a_detached_run_outlives_the_process_group_of_its_caller(fakes, agent):
    fakes.install("codex", answer=FOUND, delay=1)
    review = agent.prepare("--reviewer", "codex")
    command = ["sh", "-c", f"cmr run {review} --detach; kill -KILL 0"]
    caller = subprocess.run(command, cwd=agent.checkout.root, capture_output=True, start_new_session=True)
    assert caller.returncode == -signal.SIGKILL
    result = agent.step("wait", review)
    assert (result["status"], len(result["findings"]), agent.code) == ("done", 1, 0)


def test_after_a_kill_it_has_died_and_only_the_missing_answer_is_paid_for(fakes, agent, half_done):
    os.kill(agent.last["pid"], signal.SIGKILL)
    result = agent.step("wait", half_done)
    assert (result["status"], result["complete"], agent.code) == ("died", False, 3)
    assert [finding["raisedBy"] for finding in result["findings"]] == [["codex"]]
    assert agent.step("status", half_done)["status"] == "died"
    assert "timeout: 2400" in agent.last["nextStep"]
    until(lambda: not is_alive(fakes.calls("pi")[0].pid))
    assert agent.follow("cmr run")["complete"]
    assert (len(fakes.calls("codex")), len(fakes.calls("pi"))) == (1, 2)


def test_cancel_returns_only_when_nothing_is_left_and_keeps_the_answers(fakes, agent, half_done):
    assert agent.step("wait", half_done, "--max", "0")["status"] == "running"
    assert agent.cmr("report", half_done).code == 2
    assert agent.step("cancel", half_done)["status"] == "cancelled"
    assert not is_alive(fakes.calls("pi")[0].pid)
    assert len(agent.step("wait", half_done)["findings"]) == 1
    assert agent.run("cmr run")["complete"]


def test_cancel_leaves_a_finished_review_as_it_is(fakes, agent):
    fakes.install("codex")
    review = agent.prepare("--reviewer", "codex")
    agent.step("run", review)
    assert agent.step("cancel", review)["status"] == "done"


@pytest.mark.parametrize("flags", [(), ("--detach",)])
def test_runs_of_one_id_at_once_pay_once(fakes, agent, flags):
    fakes.install("codex", answer=FOUND, delay=0.5)
    review = agent.prepare("--reviewer", "codex")
    with ThreadPoolExecutor() as pool:
        statuses = list(pool.map(lambda _: agent.cmr("run", review, *flags).json["status"], range(2)))
    assert set(statuses) <= {"done", "running" if flags else "done"}
    assert agent.step("wait", review)["complete"]
    assert agent.step("run", review, *flags)["status"] == "done"
    assert len(fakes.calls("codex")) == 1


def test_a_detached_run_that_cannot_start_says_why(fakes, agent, home):
    fakes.install("codex")
    review = agent.prepare("--reviewer", "codex")
    (home / "broken.yaml").write_text("version: 99\n")
    agent.env["CMR_REVIEWERS_FILE"] = str(home / "broken.yaml")
    agent.step("run", review, "--detach")
    result = agent.step("wait", review)
    assert (result["status"], agent.code) == ("prepared", 3)
    assert "broken.yaml" in result["error"]


def test_a_group_runs_by_its_own_id_and_the_rest_is_still_due(fakes, agent):
    fakes.install("codex")
    agent.checkout.write({"lib/more.py": "x = 1\n"})
    prepared = agent.step("prepare", "--reviewer", "codex", "--group", ".", "--group", "lib")
    first, second = (group["id"] for group in prepared["groups"])
    result = agent.step("run", second)
    assert ([each["group"] for each in result["reviewers"]], result["complete"], agent.code) == ([2], False, 0)
    assert [agent.cmr("status", each).json["status"] for each in (first, second)] == ["prepared", "done"]
    assert agent.run("cmr run")["complete"]
    assert len(fakes.calls("codex")) == 2
    assert agent.step("tickets", second, "--task", "lib")["stop"] == "nothing-selected"
    assert "no group 3" in agent.cmr("run", f"{prepared['id']}.3").stderr
    assert "different reviews" in agent.cmr("run", first, agent.prepare("--reviewer", "codex")).stderr


def test_findings_fail_a_step_only_when_no_host_is_to_verify_them(fakes, agent):
    fakes.install("codex", answer=FOUND)
    codes = [agent.cmr("run", agent.prepare("--reviewer", "codex", *flags)).code for flags in ((), ("--no-verify",))]
    assert codes == [0, 1]
