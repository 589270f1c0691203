"""What a plan review and a doubt pass add to the report. No objection that was raised is missing from a decision's."""

from collections.abc import Iterator, Sequence

from cmr.core import phrases
from cmr.core.entry import Entry
from cmr.core.markdown import fenced, inline
from cmr.core.objections import CYCLES, doubt_ending, last_word, needs_answer, raised, remaining, unanswered
from cmr.core.report.blocks import DOT, Block, bullets, heading, shaped
from cmr.core.report.findings import labelled, title_line
from cmr.core.review import Review, Section
from cmr.core.text import LINES, SENTENCES, Text
from cmr.core.text import findings as finding_words
from cmr.core.text import proposals as words

_SHOWN_LINES = 80
_BLOCKS = Text("\n\n", "\n\n")


def what_changed(previous: Review, diff: str) -> Section:
    lines = diff.removesuffix("\n").split("\n")
    added, removed = (sum(line.startswith(sign) for line in lines[2:]) for sign in "+-")
    shown = [
        words.REVISED(id=previous.id, added=added, removed=removed),
        fenced("\n".join(lines[2 : 2 + _SHOWN_LINES]), "diff"),
        *([words.DIFF_CUT(count=_SHOWN_LINES)] if len(lines) > 2 + _SHOWN_LINES else []),
    ]
    return Section(words.WHAT_CHANGED, _BLOCKS.join(shown) if diff else words.UNREVISED(id=previous.id))


def to_answer(review: Review) -> Iterator[Section]:
    old = {entry.number for entry in remaining(review)}
    if entries := unanswered(review):
        lines = (DOT.join([title_line(entry), _why(entry, entry.number in old)]) for entry in entries)
        yield Section(words.TO_ANSWER, _BLOCKS.join([bullets(lines), words.HOW_TO_ANSWER(id=review.id)]))


def design_section(decision: str, cycles: Sequence[Review]) -> Text:
    """`cycles` are those of one decision, oldest first."""
    last = cycles[-1]
    objections = [line for index in range(len(cycles)) for line in _objections(cycles[index:])]
    seats = (call.seat for cycle in cycles for call in cycle.reviewing if call.finished)
    outcome = [
        words.DOUBTED_BY(cycles=words.CYCLES(len(cycles)), names=phrases.names(seats)),
        words.ENDINGS[doubt_ending(last)](limit=CYCLES),
        *([] if last.complete else [words.INCOMPLETE]),
        words.STANDING(count=len(unanswered(last))) if unanswered(last) else words.NONE_STANDING,
    ]
    blocks: list[Block] = [
        heading(words.DECISION, 3),
        "\n".join(f"> {inline(line)}".rstrip() for line in decision.strip().split("\n")),
        heading(words.OBJECTIONS, 3),
        *([LINES.join(objections)] if objections else []),
        SENTENCES.join(outcome),
    ]
    return _BLOCKS.join(blocks)


def _why(entry: Entry, is_old: bool) -> Text:
    grounds = {
        words.REMAINS: is_old,
        words.AGREED: entry.bucket == "agreed",
        words.CHOSEN: entry.selected,
        finding_words.UNVERIFIED: entry.tier is None,
    }
    return next((ground for ground, applies in grounds.items() if applies), words.PROVEN)


def _objections(cycles: Sequence[Review]) -> Iterator[Text]:
    """Those that the first of `cycles` raised, as the others left them."""
    for entry in raised(cycles[0]):
        yield shaped("- **{title}**", title=inline(entry.lead.title))
        facts = [
            *labelled(words.OBJECTION, entry.lead.problem),
            *labelled(words.INSTEAD, entry.lead.suggestion),
            _settlement(entry, cycles[1:]),
        ]
        yield from (shaped("  - {fact}", fact=fact) for fact in facts)


def _settlement(entry: Entry, later: Sequence[Review]) -> Text:
    state = words.STANDS if entry.tier else words.STANDS_UNVERIFIED
    if not needs_answer(entry):
        state = words.REFUTED if entry.tier == "dismissed" else words.ACCEPTED
    reason, dismissal = entry.verdict.reason if entry.verdict else "", entry.dismissal
    for cycle in later:
        picked = next((each for each in cycle.picked if each.entry.id == entry.id), None)
        if picked is None:
            break
        dismissal = picked.entry.dismissal
        if given := last_word(picked):
            state, reason = words.MARKS[given.mark](cycle=cycle.round), given.reason
    if dismissal:
        state, reason = words.OVERRULED, dismissal.reason
    return next(iter(labelled(state, reason)), shaped("**{state}**", state=state))
