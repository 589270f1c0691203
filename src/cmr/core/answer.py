"""A reviewer's answer, read into findings. Any text gives an `Answer`, in time linear in its length."""

import re

from attrs import frozen

from cmr.core.finding import Finding
from cmr.core.parsing import claims, labels
from cmr.core.parsing.lines import HEAD, Line, joined, plain, split_lines
from cmr.core.parsing.outline import Candidate, Sign, candidates
from cmr.core.parsing.records import has_empty_list, json_findings
from cmr.core.verdict import Mark, PickedMark

_MARKS: dict[str, Mark] = labels.table(
    {
        "fixed": "fixed|resolved|改好了|已修复|已改好",
        "not fixed": "not fixed|unfixed|unresolved|没改好|未修复",
        "half fixed": "half fixed|partly fixed|partially fixed|改了一半|部分修复",
    }
)
_PICKED = re.compile(r"(?:picked|已选|选中) ?#?(?P<number>\d{1,9})(?P<rest>\D.*)", re.IGNORECASE)
_MARK = re.compile("|".join(rf"(?<![a-z]){mark}" for mark in _MARKS))


@frozen(kw_only=True)
class Answer:
    """What a reviewer said.

    `says_none` is a plain "no findings", and is never true beside findings. `admits_unread` says that the reviewer
    could not read the change at all. `not_read` is the text of the last `Not read` section, unless that is empty.
    `marks` say, in a recheck, which picked findings are fixed.
    """

    findings: tuple[Finding, ...] = ()
    says_none: bool = False
    admits_unread: bool = False
    not_read: str | None = None
    marks: tuple[PickedMark, ...] = ()


def parse_answer(text: str) -> Answer:
    """Read the format that cmr asks for, and the formats that models drift into. Never raises."""
    lines, not_read, marks = _set_apart(split_lines(text))
    prose = "\n".join(line.raw for line in lines if line.kind != "code")
    whole = joined(lines)
    says_none = claims.says_none(prose) or has_empty_list(whole)
    found = list(candidates(lines))
    findings = _choose(found, whole, says_none=says_none)
    return Answer(
        findings=tuple(findings),
        says_none=says_none and not findings,
        admits_unread=claims.admits_unread(prose),
        not_read=not_read,
        marks=marks,
    )


def _choose(found: list[Candidate], text: str, *, says_none: bool) -> list[Finding]:
    def signed(*signs: Sign) -> list[Finding]:
        return [candidate.finding for candidate in found if candidate.sign in signs]

    if not signed(Sign.LABELLED) and (records := json_findings(text)):
        return records
    # Beside "no findings", a list of places tells what was checked.
    if sure := signed(Sign.LABELLED, Sign.LISTED) if says_none else signed(Sign.LABELLED, Sign.LISTED, Sign.LOCATED):
        return sure
    numbered = signed(Sign.NUMBERED)
    return signed(Sign.REPEATED) or (numbered if not says_none and any(each.path for each in numbered) else [])


def _set_apart(lines: list[Line]) -> tuple[list[Line], str | None, tuple[PickedMark, ...]]:
    """Takes out the `Not read` and `Picked` sections. Each runs to the next heading."""
    rest: list[Line] = []
    not_read: list[Line] = []
    picked: list[tuple[int, Mark | None, list[Line]]] = []
    section = rest
    for line in lines:
        opens = line.kind == "heading" or (line.depth == 0 and line.kind != "code")
        if opens and not line.is_item and (inline := labels.read_not_read_title(line.text)) is not None:
            section = not_read = [Line(inline, "text")]
        elif opens and (head := _PICKED.match(line.text[:HEAD])):
            mark = _MARK.search(labels.key(plain(head["rest"]).lower()))
            section = []
            picked.append((int(head["number"]), _MARKS[mark[0]] if mark else None, section))
        else:
            if line.kind == "heading" and not labels.read_label(line.text):
                section = rest
            section.append(line)
    marks = tuple(PickedMark(picked=number, mark=mark, reason=joined(body)) for number, mark, body in picked if mark)
    return rest, joined(not_read) or None, marks
