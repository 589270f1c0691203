"""`cmr doubt` from end to end."""

import shutil

import pytest

from tests.support.proposals import CODEX, rechecked, settled, steady
from tests.support.reviewing import EMPTY_LIST, NOWHERE, OFF_BY_ONE, answer, verdict, verdicts

pytestmark = pytest.mark.fake_tools

DECISION = "Call mean() with no guard, rather than check each list: it never fails."
THIRD = ("warning", "Totals overflow the report column", "stats.py:5", "return sum(xs)")


def doubt(project, given, *flags):
    return project.cmr("doubt", given, *CODEX, "--json", *flags)


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_a_cycle_with_nothing_new_ends_the_pass_with_a_section_for_the_design(project, fakes, golden, lang):
    refutation = answer(EMPTY_LIST, OFF_BY_ONE).replace("\n\n### 2", "\n**Suggestion**: Guard in mean().\n\n### 2")
    fakes.install(
        "codex",
        answer=[refutation, settled({1: "fixed"})],
        verdicts=[verdicts(verdict(1), verdict(2, "dismissed")), verdicts(rechecked=rechecked({1: "fixed"}))],
    )
    before = project.git("status", "--porcelain")
    first = doubt(project, DECISION, "--lang", lang)
    revised = "Guard inside mean(), rather than in each caller: there is one place to get right."
    second = doubt(project, revised, "--after", first.json["id"], "--lang", lang)
    assert [(ran.code, ran.json["cycle"], ran.json["ended"]) for ran in (first, second)] == [
        (1, 1, None),
        (0, 2, "nothing-new"),
    ]
    assert second.json["section"] in second.json["report"]
    assert project.git("status", "--porcelain") == before
    golden(f"doubt/notice.{lang}.txt", steady(first.stderr))
    golden(f"doubt/prompt.{lang}.md", fakes.calls("codex")[0].stdin)
    golden(f"doubt/first-report.{lang}.md", steady(first.json["report"]))
    golden(f"doubt/last-report.{lang}.md", steady(second.json["report"]))


def test_a_fourth_cycle_is_refused_by_any_route_and_shows_what_the_user_has_settled_since(project, fakes):
    marks = [{}, {1: "not fixed"}, {1: "fixed", 2: "half fixed"}]
    fakes.install("codex", answer=list(map(settled, marks, (EMPTY_LIST, OFF_BY_ONE, THIRD))))
    project.write({"decision.md": DECISION})
    cycles = [doubt(project, "decision.md", "--no-verify").json for _ in range(3)]
    assert [(each["ended"], each["standing"]) for each in cycles] == [
        (None, [1]),
        (None, [1, 2]),
        ("cycle-limit", [2, 3]),
    ]
    project.cmr("dismiss", cycles[2]["id"], 2, "--reason", "Nobody calls last().")
    assert project.cmr("show", "--json").json["standing"] == [3]
    for stopped in (doubt(project, "decision.md"), doubt(project, "In other words.", "--after", cycles[0]["id"])):
        assert (stopped.code, stopped.json["stop"]) == (4, "doubt-ended")
        assert "**Overruled by the author**: Nobody calls last()." in stopped.json["section"]
    assert len(fakes.calls("codex")) == 3
    assert doubt(project, "decision.md", "--fresh", "--no-verify").json["cycle"] == 1


def test_a_refutation_that_is_only_repeated_is_nothing_new(project, fakes):
    fakes.install("codex", answer=[answer(EMPTY_LIST), settled({1: "not fixed"}, EMPTY_LIST)])
    results = [doubt(project, DECISION, "--no-verify") for _ in range(2)]
    assert [(ran.code, ran.json["ended"]) for ran in results] == [(1, None), (1, "nothing-new")]
    assert (results[1].json["standing"], results[1].json["section"].count(f"**{EMPTY_LIST[1]}**")) == ([1], 1)


def test_an_overruled_refutation_that_returns_is_nothing_new_and_outlives_its_cycles_record(project, fakes):
    fakes.install("codex", answer=[answer(EMPTY_LIST, OFF_BY_ONE), settled({2: "fixed"}, EMPTY_LIST)])
    first = doubt(project, DECISION, "--no-verify").json
    project.cmr("dismiss", first["id"], 1, "--reason", "No list is empty.")
    second = doubt(project, DECISION, "--no-verify").json
    shutil.rmtree(project.root / ".git/cmr/reviews" / first["id"])
    stopped = doubt(project, DECISION).json
    assert (second["ended"], stopped["section"]) == ("nothing-new", second["section"])
    assert "**Overruled by the author**: No list is empty." in stopped["section"]


def test_a_failed_cycle_is_not_counted_and_an_incomplete_one_ends_nothing(project, fakes):
    fakes.install("codex", answer=["I could not open the material.", answer(not_read="- stats.py"), answer(NOWHERE)])
    failed, partial = (doubt(project, DECISION, "--no-verify") for _ in range(2))
    assert (failed.code, failed.json["section"]) == (3, None)
    assert (partial.code, partial.json["cycle"], partial.json["ended"]) == (3, 1, None)


@pytest.mark.parametrize(
    "given", ["用 SQLite 而不用 Redis，因为只有一台服务器。", "Keep the notes in docs/a.md", "a b " * 200]
)
def test_words_are_a_decision(project, fakes, given):
    fakes.install("codex")
    assert doubt(project, given).code == 0
    assert fakes.calls("codex")[0].material == {"decision.md": given.rstrip() + "\n"}


@pytest.mark.parametrize(
    ("given", "said"), [(" ", "few sentences"), ("docs/决定.md", "no file"), ("my note.md", "no file")]
)
def test_a_mistyped_file_or_no_decision_is_refused(project, fakes, given, said):
    fakes.install("codex")
    ran = doubt(project, given)
    assert (ran.code, said in ran.stderr, fakes.calls("codex")) == (2, True, [])
