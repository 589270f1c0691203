"""A reviewer of a log is retried by cause, and every attempt is accounted for."""

import pytest

from tests.real_tools.script import fail, script
from tests.support.logs import FINDINGS, added_rows, logged_task, place_chats
from tests.support.reviewing import CLEAN, shell_reviewers

pytestmark = pytest.mark.fake_tools

ATTEMPT_KEYS = {
    *("material", "status", "reason", "error", "timeout", "durationMs", "costUsd", "costUnreported", "codeSent"),
    "spent",
}


@pytest.fixture
def task(checkout, home):
    return logged_task(checkout, home)


def review(task, *flags):
    ran = task.cmr("log-review", "--task", "task", "--no-verify", "--json", *flags)
    return ran, ran.json["reviewers"][0]


@pytest.mark.parametrize(
    ("faults", "attempts", "code"),
    [
        (["server"], [("full", "transient"), ("full", None)], 0),
        (["server"] * 3, [("full", "transient")] * 3, 3),
        (["too-long", "server"], [("full", "too-long"), ("short", "transient"), ("short", None)], 0),
        (["too-long"] * 2, [("full", "too-long"), ("short", "too-long")], 3),
        (["quota"], [("full", "quota-exhausted")], 3),
    ],
)
def test_the_cause_decides_and_the_report_lists_every_attempt(task, fakes, faults, attempts, code):
    fakes.install("claude", answer=[*(script(fail(fault)) for fault in faults), CLEAN])
    ran, reviewer = review(task, "--reviewer", "claude")
    assert [(each["material"], each["reason"]) for each in reviewer["attempts"]] == attempts
    assert (ran.code, reviewer["retries"] + 1, len(fakes.calls("claude"))) == (code, len(attempts), len(attempts))
    assert set(reviewer["attempts"][0]) == ATTEMPT_KEYS
    assert reviewer["total"]["durationMs"] == sum(each["durationMs"] for each in reviewer["attempts"])
    assert ran.json["report"].count("claude, attempt ") == (len(attempts) if len(attempts) > 1 else 0)
    assert len(added_rows(task)) == 1


def test_a_reviewer_that_reads_its_stdin_gets_only_the_short_copy_the_second_time(task, home):
    place_chats(home, output="\n".join(f"line {number}" for number in range(100)))
    shell_reviewers(
        small="if grep -c 'line 10$' >/dev/null; then echo 'Prompt is too long' >&2; exit 1; fi; echo No findings."
    )
    ran, reviewer = review(task)
    assert (ran.code, [each["material"] for each in reviewer["attempts"]]) == (0, ["full", "short"])


def test_an_unknown_failure_is_retried_once_within_what_is_left_of_the_limit(task):
    shell_reviewers(odd="cat >/dev/null; echo 'The moon is full' >&2; exit 1")
    _, reviewer = review(task, "--timeout", 100)
    first, second = reviewer["attempts"]
    assert (first["reason"], first["timeout"]) == ("unknown", 100)
    assert second["timeout"] == pytest.approx(100 - first["durationMs"] / 1000)


def test_a_timeout_is_not_retried_and_keeps_its_partial_answer(task):
    task.write({"answer.md": FINDINGS})
    shell_reviewers(slow=f"cat {task.root}/answer.md; sleep 60")
    ran, reviewer = review(task, "--timeout", 2)
    assert (reviewer["retries"], reviewer["failureReason"]) == (0, "timeout")
    assert [each["unfinished"] for each in ran.json["findings"]] == [True, True]
