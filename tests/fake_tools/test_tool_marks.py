"""What the user is told of a tool that is experimental, that hides its model, or that cmr had to stop."""

import pytest

from tests.real_tools.script import PATCH, read, say, script
from tests.support.reviewing import EMPTY_LIST, answer

pytestmark = pytest.mark.fake_tools

UNVERIFIED = ("review", "--no-verify", "--yes")


def test_cursor_is_marked_experimental_and_composer_is_its_own_family(project, fakes):
    fakes.install("cursor-agent")
    rows = project.cmr("doctor").stdout.split("\n")
    assert ["cursor-agent" in row for row in rows if "experimental" in row] == [True]
    notice = project.cmr(*UNVERIFIED, "--reviewer", "cursor-agent").stderr
    assert "composer-2.5, Cursor, experimental" in notice


def test_the_later_tools_are_picked_in_order_and_cursor_never(project, fakes):
    for tool in ("cursor-agent", "opencode", "gemini", "grok", "omp"):
        fakes.install(tool)
    ran = project.cmr(*UNVERIFIED, "--author", "claude", "--panel", "5", "--json")
    assert [reviewer["tool"] for reviewer in ran.json["reviewers"]] == ["omp", "grok", "gemini", "opencode"]
    assert fakes.calls("cursor-agent") == []


@pytest.mark.parametrize(
    ("model", "families", "bucket"), [("auto", [], "single"), ("composer-2.5", ["Cursor"], "agreed")]
)
def test_cursors_auto_has_no_family_and_no_vote(project, fakes, model, families, bucket):
    for tool in ("codex", "cursor-agent"):
        fakes.install(tool, answer=answer(EMPTY_LIST))
    ran = project.cmr(*UNVERIFIED, "--reviewer", "codex", "--reviewer", f"cursor-agent model={model}", "--json")
    (finding,) = ran.json["findings"]
    assert (ran.json["reviewers"][1]["families"], finding["bucket"]) == (families, bucket)
    assert ("never an independent vote" in ran.stderr) == (model == "auto")


def test_the_report_names_a_replaced_model_and_says_when_it_is_the_authors_kin(project, fakes):
    fakes.install("grok", answer=script(read(PATCH), say(answer()), answered_by="claude-opus-5-6"))
    report = project.cmr(*UNVERIFIED, "--reviewer", "grok", "--author", "claude").stdout
    assert "asked for `grok-4.6`, but `claude-opus-5-6` answered (Anthropic" in report
    assert "That is the author's family" in report


def test_a_tool_that_retries_without_end_is_stopped_and_the_report_has_the_cause_and_the_fragment(project, fakes):
    fakes.install("opencode", recording="stream-ended-early-killed")
    ran = project.cmr(*UNVERIFIED, "--reviewer", "opencode")
    assert (ran.code, ran.stdout.count("Finding 1: add() subtr")) == (3, 1), ran
    assert "it kept repeating itself" in ran.stdout


def test_an_answer_that_gemini_cut_off_without_a_sign_is_not_clean(project, fakes):
    fakes.install("gemini", recording="output-limit")
    assert project.cmr(*UNVERIFIED, "--reviewer", "gemini").code == 3
