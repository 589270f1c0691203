"""A substantiated check, of either side, names a real line in scope, and says what of it."""

import re
from collections.abc import Collection, Iterable, Iterator

from cmr.core.anchors import Sources, anchor, candidate_paths
from cmr.core.answer import parse_answer
from cmr.core.call import Call
from cmr.core.finding import Finding

ASKED_AGAIN = 2

_PLACE = re.compile(
    r"`([^`\n]{1,300}?):L?(\d{1,9})(?:-\d{1,9})?`|(?<![\w./@+-])([\w./@+-]{1,300}+)`?:L?(\d{1,9})(?:-\d{1,9})?"
)
_WORD = re.compile(r"[一-鿿]{1,2}|[^\W\d一-鿿]+")
_FEWEST_WORDS = 4


def named_places(text: str) -> Iterator[Finding]:
    """Each `path:line` on a line that also says something, with that line as its evidence."""
    for line in text.split("\n"):
        if len(_WORD.findall(_PLACE.sub("", line))) >= _FEWEST_WORDS:
            for found in _PLACE.finditer(line):
                yield Finding(title="", path=found[1] or found[3], line=int(found[2] or found[4]), evidence=line)


def in_scope(places: Iterable[Finding], files: Collection[str]) -> set[str]:
    """The files among `files` that the places may mean."""
    return {path for place in places for path in candidate_paths(place.path or "") if path in files}


def any_holds(places: Iterable[Finding], sources: Sources) -> bool:
    anchors = (anchor(place, sources) for place in places)
    return any(found.state in ("ok", "moved") and found.line for found in anchors)


def specifics(text: str) -> list[Finding]:
    """Where an answer claims to have looked. One that comes to no conclusion claims nothing."""
    answer = parse_answer(text)
    return [*answer.findings, *named_places(text)] if answer.findings or answer.says_none else []


def approves(call: Call) -> bool:
    """The reviewer had its say, and raised nothing. One that failed, or could not read, has approved nothing."""
    if call.outcome is None or call.outcome.failure_reason not in (None, "no-review"):
        return False
    answer = parse_answer(call.outcome.result.text)
    return bool(call.outcome.result.text.strip()) and not answer.findings and not answer.admits_unread
