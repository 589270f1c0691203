"""Which lines of an answer start a finding, and how far each finding reaches.

A line is judged by what it carries and by the section that it stands in. The reading that needs the least
guessing wins, so a summary or a plan that repeats the findings does not count them twice.
"""

import re
from collections.abc import Iterator
from enum import IntEnum

from attrs import evolve, frozen

from cmr.core.finding import Finding, Severity
from cmr.core.parsing import labels
from cmr.core.parsing.fields import from_fields, from_lines, read_head
from cmr.core.parsing.labels import Section
from cmr.core.parsing.lines import HEAD, Line, plain
from cmr.core.parsing.places import places


class Sign(IntEnum):
    """Why a line is taken for a finding, from the weakest reason to the strongest."""

    NUMBERED = 1
    REPEATED = 2  # labelled, but in a summary or the like
    LOCATED = 3
    LISTED = 4
    LABELLED = 5


@frozen
class Candidate:
    sign: Sign
    finding: Finding


@frozen
class _Scope:
    """`level` is that of the heading, and `_CAPTION` for a line that only acts as one."""

    level: int = 0
    section: Section = "neutral"
    severity: Severity | None = None
    path: str | None = None


@frozen
class _Row:
    line: Line
    tagged: bool = False
    located: bool = False
    field: str | None = None
    empty: bool = False
    caption: bool = False


_CAPTION = 7
_DEEPEST_ITEM = 4
_TOPIC_WORDS = 4
_LOG_LEVELS = ("error", "warning", "warn", "info", "fatal", "important", "警告", "提示")
_OPENING_FIELDS = ("location", "severity", "problem", "line")


def candidates(lines: list[Line]) -> Iterator[Candidate]:
    rows = [_row(line) for line in lines]
    scopes = [_Scope()]
    start = 0
    while start < len(rows):
        row, stop = rows[start], start + 1
        level = row.line.depth if row.line.kind == "heading" else _CAPTION if row.caption else None
        while level and scopes[-1].level >= level:
            scopes.pop()
        scope = scopes[-1]
        if row.line.kind == "row":
            stop = next((i for i in range(start, len(rows)) if rows[i].line.kind != "row"), len(rows))
            yield from _table(lines[start:stop], scope)
        elif sign := _sign(rows, start, scope):
            stop = _end(rows, start, sign)
            finding = from_lines(row.line, lines[start + 1 : stop], scope.severity, scope.path)
            if finding.title and not (stop - start < 4 and labels.is_nothing(finding.title)):
                yield Candidate(sign, finding)
        elif level:
            scopes.append(_inner(scope, row.line, level))
        start = stop


def _row(line: Line) -> _Row:
    if line.kind in ("code", "blank", "row"):
        return _Row(line)
    text = plain(line.text[:HEAD])
    tag, place, rest = read_head(line)
    label = None if tag else labels.read_label(line.text[:HEAD])
    graded = labels.is_grade(text.rstrip(":：")) and not (line.numbered and text.startswith(("[", "【")))
    # `Warning: ...` on a line of its own is more often a program's message than a finding.
    logged = tag and tag.word in _LOG_LEVELS and line.kind == "text" and not any(p.line for p in places(text))
    titled = text.endswith((":", "：")) or (line.bold and line.text.rstrip(":：").endswith("**"))
    tagged = bool(tag and not graded and not logged)
    caption = graded or (titled and line.kind == "text" and not (label or tagged or place))
    return _Row(
        line,
        tagged=tagged,
        located=bool(place and rest),
        field=label[0] if label else None,
        empty=labels.is_nothing(rest[:HEAD]) and not (tagged and line.kind == "heading"),
        caption=caption and line.depth < 2,
    )


def _inner(scope: _Scope, line: Line, level: int) -> _Scope:
    title = plain(line.text[:HEAD])
    section = labels.read_section(title)
    if section == "neutral" or (level == 1 and not labels.is_grade(title) and len(title.split()) > 1):
        place = next(places(title), None)
        return evolve(scope, level=level, path=place.path if place else scope.path)
    severity = labels.severity_in(title) if section == "findings" else None
    return _Scope(level, section, severity or scope.severity, scope.path)


def _sign(rows: list[_Row], start: int, scope: _Scope) -> Sign | None:
    row = rows[start]
    line = row.line
    if line.kind in ("code", "blank") or row.empty or (line.kind != "heading" and line.depth > _DEEPEST_ITEM):
        return None
    if row.tagged or _opens_fields(rows, start, scope):
        return Sign.REPEATED if scope.section == "aside" and line.kind != "heading" else Sign.LABELLED
    titled = line.kind == "heading" or (row.caption and line.bold)
    if scope.section == "aside" or (row.field and not line.numbered) or (titled and _is_section(rows, start, scope)):
        return None
    if scope.section == "findings" and (line.is_item or titled or row.located) and (titled or not row.caption):
        return Sign.LISTED
    if row.located:
        return Sign.LOCATED
    return Sign.NUMBERED if line.numbered and not row.caption else None


def _opens_fields(rows: list[_Row], start: int, scope: _Scope) -> bool:
    """Whether the next line is a finding's `Location` or the like."""
    row = rows[start]
    after = next((other for other in rows[start + 1 : start + 3] if other.line.kind != "blank"), None)
    if not after or after.field not in _OPENING_FIELDS or after.line.numbered or after.field == row.field:
        return False
    if row.line.kind == "heading" or row.caption:
        return not _is_named_section(row.line, scope) and not _holds_findings(rows, start)
    return row.line.is_item or row.line.bold or row.field is not None


def _is_named_section(line: Line, scope: _Scope) -> bool:
    title = plain(line.text[:HEAD])
    if labels.is_grade(title):
        return True
    if line.numbered and scope.section == "findings":
        return False
    return labels.read_section(title) != "neutral" and _is_topic(title)


def _is_topic(title: str) -> bool:
    """A few words name a subject; more make a claim. Two Chinese characters count as a word."""
    return len(re.findall(r"[\u4e00-\u9fff]{1,2}|[^\s\u4e00-\u9fff&/]+", re.sub(r"[(（].*", "", title))) <= _TOPIC_WORDS


def _under(rows: list[_Row], start: int) -> list[_Row]:
    level = rows[start].line.depth if rows[start].line.kind == "heading" else _CAPTION
    for stop in range(start + 1, len(rows)):
        row = rows[stop]
        if (row.line.kind == "heading" and row.line.depth <= level) or (row.caption and level == _CAPTION):
            return rows[start + 1 : stop]
    return rows[start + 1 :]


def _holds_findings(rows: list[_Row], start: int) -> bool:
    return any(row.tagged or (row.line.kind == "heading" and not row.field) for row in _under(rows, start))


def _is_section(rows: list[_Row], start: int, scope: _Scope) -> bool:
    """Whether a heading groups findings, rather than being one."""
    line = rows[start].line
    if _is_named_section(line, scope) or _holds_findings(rows, start):
        return True
    first = next((row for row in _under(rows, start) if row.line.kind != "blank"), None)
    if not first or first.line.kind == "row" or first.empty:
        return not line.numbered
    lists = first.line.is_item and not first.field or first.line.bold and first.caption
    return lists and _is_topic(plain(line.text[:HEAD])) and not (line.numbered and scope.section == "findings")


def _end(rows: list[_Row], start: int, sign: Sign) -> int:
    head = rows[start]
    seen = {head.field}
    for stop in range(start + 1, len(rows)):
        row = rows[stop]
        if head.field and row.field == head.field and row.line.depth <= head.line.depth:
            return stop
        if _ends(head, row, rows[stop - 1], sign, in_fields=len(seen) > 1):
            return stop
        seen.add(row.field)
    return len(rows)


def _ends(head: _Row, row: _Row, before: _Row, sign: Sign, *, in_fields: bool) -> bool:
    """Whether `row` is no longer part of the finding that `head` starts."""
    first, line = head.line, row.line
    if line.kind == "heading":
        return not row.field and (first.kind != "heading" or line.depth <= first.depth or row.tagged)
    if first.kind == "heading" or line.kind in ("code", "blank") or line.depth > first.depth + 1:
        return False
    if row.tagged or (first.is_item and line.kind == first.kind and not row.field) or line.depth < first.depth:
        return True
    if row.field:
        return line.numbered
    if row.caption:
        return line.bold or labels.read_section(line.text[:HEAD]) != "neutral"
    if first.kind == "text":
        return row.located and head.located and line.kind == "text"
    parted = before.line.kind == "blank" and not in_fields and not (first.bold and first.text.endswith("**"))
    return (line.kind == "text" and parted) or (first.kind == "bullet" and line.kind == "numbered")


def _table(lines: list[Line], scope: _Scope) -> Iterator[Candidate]:
    """A row is a finding when the columns are named like a finding's fields."""
    header, *body = ([plain(cell) for cell in re.split(r"(?<!\\)\|", line.text.strip("|"))] for line in lines)
    columns = [labels.FIELD.get(labels.key(name)) for name in header]
    if not {"title", "problem"} & set(columns) or "status" in map(labels.key, header):
        return
    if "title" not in columns and columns.count("problem") + columns.count(None) > 1:
        columns[columns.index("problem")] = "title"
    for cells in body[1:]:
        fields: dict[str, str] = {}
        for column, cell in zip(columns, cells, strict=False):
            if column or len(cell) > len("1000."):
                fields[column or "problem"] = f"{fields.get(column or 'problem', '')}\n{cell}".strip()
        finding = from_fields(fields, None, scope.severity)
        if finding.title and (scope.section == "findings" or "severity" in fields or finding.line):
            yield Candidate(Sign.REPEATED, finding)
