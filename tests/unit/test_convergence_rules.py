"""What counts in a convergence run, and how the lead's file is read."""

import json

import pytest

from cmr.core.anchors import Sources
from cmr.core.converge.checks import any_holds, located, specifics
from cmr.core.converge.lead import read_statement
from cmr.core.converge.ledger import Ledger, Setup
from cmr.core.converge.rules import approve, mark, record
from cmr.core.errors import UserError
from tests.support.ledgers import exchange, found
from tests.support.reviewing import AFTER
from tests.support.secrets import github_token

LEAK = found("The global cache leaks between users")
SOURCES = Sources(dict.fromkeys(["stats.py", "支付 模块.py", "src/cart.py", "x/twin.py", "y/twin.py"], AFTER), {}, ())


def played(ledger, *entries, **options):
    return record(ledger, exchange(ledger, *entries, **options))


def started(**setup):
    return Ledger(setup=Setup(**{"paths": ("src",), "unattended": True} | setup))


@pytest.mark.parametrize(
    ("entry", "status"),
    [
        (found("A", tier=None), "open"),
        (found("A", tier="dismissed"), "refuted"),
        (found("A", tier="noted"), "below-floor"),
        (found("A", severity="nit", tier="worth-considering"), "below-floor"),
        (found("A", severity="nit"), "open"),
        (found("A", kind="style"), "below-floor"),
        (found("A", "lib/c.py"), "parked"),
        (found("A", "a.py", anchor="no-such-file"), "open"),
        (found("Regression of 1", "lib/c.py"), "parked"),
    ],
)
def test_only_a_surviving_finding_in_scope_and_above_the_floor_blocks(entry, status):
    ledger = played(started(), entry)
    assert (ledger.items[0].status, ledger.state) == (status, "fixing" if status == "open" else "clean")


def test_the_lowest_floor_admits_style_and_what_was_only_noted():
    ledger = played(started(floor="nit"), found("A", tier="noted"), found("B", "src/b.py", kind="style"))
    assert [item.status for item in ledger.items] == ["open", "open"]


@pytest.mark.parametrize(
    "title", ["Regression of 1: slow", "A regression caused by the fix of #1", "第 1 条的回归：慢"]
)
def test_a_regression_is_in_scope_anywhere_uses_no_round_and_cannot_be_parked(title):
    ledger = played(mark(played(started(), LEAK), [1], "fixed", ""), found(title, "lib/c.py"))
    assert ([item.status for item in ledger.items], ledger.round) == (["fixed", "open"], 1)
    with pytest.raises(UserError, match="always in scope"):
        mark(ledger, [2], "parked", "")


def test_what_comes_back_after_its_fix_or_graver_than_it_was_set_aside_is_new():
    assert played(mark(played(started(), LEAK), [1], "fixed", ""), LEAK).passes[-1].new == (2,)
    parked = mark(played(started(), LEAK), [1], "parked", "")
    assert played(parked, LEAK).state == "clean"
    assert played(parked, found(LEAK.lead.title, severity="critical")).state == "fixing"


def test_the_user_is_asked_once_and_what_was_declined_does_not_block():
    ledger = approve(played(started(unattended=False), LEAK, found("Imports form a cycle")), [1])
    ledger = played(mark(ledger, [1], "fixed", ""), found("Retries never stop"))
    assert [item.status for item in ledger.items] == ["fixed", "declined", "open"]
    assert played(mark(ledger, [3], "fixed", "")).state == "clean"


@pytest.mark.parametrize(
    ("text", "holds"),
    [
        ("No findings.\n- stats.py:9 — looked for a guard on the list", True),
        ("No findings. I read `repo/stats.py:4-9` for shared state.", True),
        ("没有发现问题。\n- `支付 模块.py:9`：空列表不会走到这里", True),
        ("没有发现问题。\n查了stats.py:9，空列表不会走到这里", True),
        ("没有发现问题。\n查了stats.py：9，空列表不会走到这里", True),
        ("没有发现问题。\n看过 stats.py 第 9 行，空列表不会走到这里", True),
        ("No findings.\n- stats.py, line 9: looked for a guard on the list", True),
        ("No findings.\n- [stats.py](/home/me/shop/stats.py#L9) has a guard on the list", True),
        ("No findings.\n- cart.py:9 — looked for a guard on the list", True),
        ("No findings.\n- twin.py:9 — looked for a guard on the list", False),
        ("No findings.\n- other/stats.py:9 — looked for a guard on the list", False),
        ("No findings.\n- mystats.py:9 — looked for a guard on the list", False),
        ("No findings. I checked everything with great care.", False),
        ("No findings.\n- stats.py:9 ok", False),
        ("No findings.\n- stats.py:99 — looked for a guard on the list", False),
        ("No findings.\n- other.py:9 — looked for a guard on the list", False),
        ("No findings.\n- stats.py:9 — it is guarded: `if not xs: raise Empty(xs)`", False),
    ],
)
def test_a_check_counts_when_it_says_something_of_a_real_line(text, holds):
    assert any_holds([located(place, SOURCES.new) for place in specifics(text)], SOURCES) == holds


NOTE = "looked for shared state here"
FINDING = {"title": "Divides by zero", "severity": "critical", "path": "stats.py", "line": 9, "problem": "No guard."}
FORMS = {
    "own.md": "### 1. [critical] Divides by zero\n**Location**: stats.py:9\n**Problem**: No guard.\n\n"
    f"## Checked\n- stats.py:5 — {NOTE}\n",
    "own.json": json.dumps({"findings": [FINDING], "checked": [{"path": "stats.py", "line": 5, "note": NOTE}]}),
    "own.yml": json.dumps({"findings": [FINDING], "checked": [{"file": "stats.py", "line": 5, "note": NOTE}]}),
    "own.yaml": f"findings:\n  - {json.dumps(FINDING)}\nchecked:\n  - stats.py:5: {NOTE}\n",
    "own.txt": f"# Mine\nchecked: [stats.py:5 {NOTE}]\nfindings: [{json.dumps(FINDING)}]",
}


@pytest.mark.parametrize("file", FORMS)
def test_the_leads_file_reads_the_same_in_every_form_and_is_masked(file):
    statement = read_statement(FORMS[file], file)
    assert [{key: getattr(finding, key) for key in FINDING} for finding in statement.findings] == [FINDING]
    assert [(place.path, place.line) for place in statement.places] == [("stats.py", 9), ("stats.py", 5)]
    leaky = FORMS[file].replace("No guard.", github_token()).replace("here", github_token())
    assert github_token() not in repr(read_statement(leaky, file))


@pytest.mark.parametrize(
    ("file", "text", "said"),
    [
        ("a.md", "", "neither findings"),
        ("a.md", "Some thoughts.", "neither findings"),
        ("a.md", FORMS["own.md"].replace("## Ch", "### 2. A global\n\n## Ch"), "only 1 of its 2"),
        ("a.yaml", "finding: []", "neither findings"),
        ("a.yaml", "findings: many", "must be a list"),
        ("a.yaml", "findings:\n  - title: A\n  - path: b.py", "item 2"),
        ("a.json", '{"findings": [\n{"title": "A"', "line 2"),
    ],
)
def test_a_file_that_would_lose_a_finding_is_refused(file, text, said):
    with pytest.raises(UserError, match=said):
        read_statement(text, file)
