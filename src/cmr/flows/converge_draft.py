"""Drafting a convergence pass. The lead's findings enter it as entries, and so are verified like anyone's."""

from collections.abc import Collection, Iterator, Sequence

from cmr.core.anchors import Sources, anchor, candidate_paths, fingerprint
from cmr.core.call import QUESTIONS, WHOLE, Brief
from cmr.core.change import Change
from cmr.core.converge.briefing import FIXES, FOR_VERIFIERS, LEGEND, SUBJECT, briefing
from cmr.core.converge.checks import any_holds, in_scope
from cmr.core.converge.lead import Statement
from cmr.core.converge.ledger import CONFIRMATIONS, Ledger
from cmr.core.converge.views import scope
from cmr.core.entry import Entry
from cmr.core.finding import Finding
from cmr.core.notice import left_out
from cmr.core.panel import Panel
from cmr.core.review import Picked, Terms
from cmr.core.text import Text
from cmr.core.text import converge as words
from cmr.core.text.calls import FILES
from cmr.core.text.findings import FINDINGS
from cmr.core.text.proposals import SNAPSHOT
from cmr.flows.pipeline import Draft, ask, draft
from cmr.flows.workspace import Workspace
from cmr.shell.checkout import freeze_checkout
from cmr.shell.prompts import fragment, prompt
from cmr.shell.snapshots import read_files

AGAIN = "again.md"


def draft_pass(workspace: Workspace, ledger: Ledger, statement: Statement, panel: Panel, terms: Terms) -> Draft:
    last = ledger.passes[-1] if ledger.passes else None
    frozen = freeze_checkout(workspace.repo, last.snapshot if last else None)
    own = tuple(_entries(workspace, frozen.change, statement.findings, ledger.next_number))
    picked = tuple(Picked(entry=item.entry) for item in ledger.having("awaiting-check"))
    whole = {SUBJECT: briefing(ledger, own, statement.checked), **({FIXES: frozen.patch} if frozen.patch else {})}
    parts = {"confirm" if ledger.at_cap else "hunt": True, "fixes": picked, "later": last and not ledger.at_cap}
    focus = [fragment(f"converge/{name}") for name, applies in parts.items() if applies]
    brief = Brief(questions="round.md", sends=tuple(whole), subject=SUBJECT, expects="text")
    questions = {
        name: prompt("converge/round", terms.lang, whole, focus=[*focus, *more], legend=LEGEND)
        for name, more in {brief.questions: [], AGAIN: [fragment("converge/again")]}.items()
    }
    return draft(
        _describe(ledger, frozen.change, len(own), len(picked)),
        panel,
        terms,
        {WHOLE: whole, QUESTIONS: questions},
        kind="converge",
        branch=workspace.repo.branch,
        round=len(ledger.passes) + 1,
        previous=last.review if last else None,
        subject=SUBJECT,
        legend=FOR_VERIFIERS,
        change=frozen.change,
        calls=tuple(ask(panel, terms, brief)),
        entries=own,
        picked=picked,
    )


def substantiates(workspace: Workspace, change: Change, places: Sequence[Finding], files: Collection[str]) -> bool:
    """Whether any of the places is really there, in one of `files`."""
    return any_holds(places, _sources(workspace, change, in_scope(places, files)))


def _sources(workspace: Workspace, change: Change, paths: Collection[str]) -> Sources:
    return Sources(read_files(workspace.repo, change.snapshot, paths, change.exclusions) if paths else {}, {}, ())


def _entries(workspace: Workspace, change: Change, findings: Sequence[Finding], first: int) -> Iterator[Entry]:
    paths = {path for finding in findings if finding.path for path in candidate_paths(finding.path)}
    sources = _sources(workspace, change, paths)
    for number, finding in enumerate(findings, first):
        place = anchor(finding, sources)
        yield Entry(number=number, id=fingerprint(finding, place), findings=(finding,), anchor=place)


def _describe(ledger: Ledger, change: Change, findings: int, fixes: int) -> Iterator[Text]:
    if ledger.at_cap:
        yield words.SENDING_CONFIRMATION(number=ledger.count("confirmation") + 1, limit=CONFIRMATIONS)
    else:
        yield words.SENDING_ROUND(round=ledger.round + 1, cap=ledger.setup.cap, findings=FINDINGS(findings))
    yield scope(ledger)
    if ledger.passes:
        yield words.WITH_LIST(fixes=words.FIXES(fixes))
    if change.files:
        yield words.WITH_DIFF(files=FILES(len(change.files)))
    yield from left_out(change)
    yield SNAPSHOT
    yield words.ASKS_AGAIN
