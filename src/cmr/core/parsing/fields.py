"""One finding from its labelled parts. Text under no known label is kept, as the problem."""

import re
import textwrap
from collections.abc import Mapping

from cmr.core.finding import Finding, Severity
from cmr.core.parsing import labels
from cmr.core.parsing.labels import Tag
from cmr.core.parsing.lines import HEAD, Line, plain
from cmr.core.parsing.places import Place, leading_place, main_place, places, stated_place

_TITLE_LENGTH = 160
_SEPARATORS = " *:：—–-|,，"
_INLINE_LABEL = re.compile(r"(?<=\s)\*\*(?=[^*\n]{1,25}(?:\*\*[:：]|[:：]\*\*))")
_SENTENCE_END = re.compile(r"(?<!e\.g)(?<!i\.e)\.(?=\s|$)|[。\n]")
_ONE_LINE = ("location", "line", "severity", "confidence", "title")


def read_head(line: Line) -> tuple[Tag | None, Place | None, str]:
    """The severity and the place that open a line, in either order, and the rest of it."""
    text = line.text
    tag = labels.read_tag(text[:HEAD])
    text = (tag.rest + text[HEAD:]).lstrip(_SEPARATORS) if tag else text
    if place := leading_place(text):
        text = text[place.stop :].lstrip(_SEPARATORS)
    if not tag and place and (tag := labels.read_tag(text[:HEAD])):
        text = (tag.rest + text[HEAD:]).lstrip(_SEPARATORS)
    if not tag and (line.kind == "heading" or line.bold or line.numbered):
        title = text[:HEAD].split("**")[0] if line.bold and not text.endswith((")", "]")) else text[:HEAD]
        if tag := labels.read_trailing_tag(title):
            text = tag.rest + text[len(title) :]
    return tag, place, text


def from_lines(head: Line, body: list[Line], severity: Severity | None, path: str | None) -> Finding:
    """`severity` and `path` are those of the section, for a finding that gives none."""
    tag, place, text = read_head(head)
    if not tag and labels.read_label(head.text):
        text, body = "", [head, *body]
    fields = _fields(body)
    title, rest = _split_title(text, head)
    last = list(places(title[:HEAD]))[-1:]
    if last and not title[last[0].stop :].strip(")）` ") and title[: last[0].start].endswith(("— ", "- ", "(", "（")):
        title, place = title[: last[0].start].rstrip(_SEPARATORS + "(（"), place or last[0]
    fields["title"] = title or fields.get("title", "")
    fields["problem"] = f"{rest}\n{fields.get('problem', '')}".strip()
    if place and not place.path:
        place = Place(path, place.line, place.end_line)
    return from_fields(fields, tag.severity if tag else None, severity, place, path, spec=bool(tag and tag.spec))


def from_fields(
    fields: Mapping[str, str],
    severity: Severity | None = None,
    usual_severity: Severity | None = None,
    place: Place | None = None,
    usual_path: str | None = None,
    *,
    spec: bool = False,
) -> Finding:
    """The keys of `fields` are the values of `labels.FIELD`."""
    problem, evidence = fields.get("problem", ""), fields.get("evidence", "")
    title = fields.get("title") or _first_sentence(problem or evidence or fields.get("location", ""))
    place = stated_place(fields.get("location", "")) or place
    place = place or main_place(f"{title}\n{problem}\n{evidence}") or Place(usual_path)
    if not place.line and "line" in fields:
        lines = leading_place(f"L{fields['line'].strip('`*L ')}-{fields.get('end_line', '')}")
        place = Place(place.path, lines.line, lines.end_line) if lines else place
    grade = fields.get("severity", "")[:HEAD]
    return Finding(
        title=" ".join(title.split()),
        problem=problem,
        path=place.path or None,
        line=place.line,
        end_line=place.end_line,
        severity=severity or labels.severity_in(grade) or usual_severity or "warning",
        spec=spec or "spec" in labels.key(grade).split(),
        evidence=evidence,
        failing_case=fields.get("failing_case", ""),
        confidence=labels.confidence_in(fields.get("confidence", "")),
        suggestion=fields.get("suggestion", ""),
    )


def _split_title(text: str, head: Line) -> tuple[str, str]:
    if head.kind == "heading":
        return plain(text).rstrip("# "), ""
    title, closed, rest = text.partition("**")
    if head.bold and closed and title.count("`") % 2 == 0 and rest.count("**") % 2 == 0:
        return title.strip(_SEPARATORS).rstrip(".。"), rest.lstrip(_SEPARATORS)
    text = plain(text)
    title = _first_sentence(text)
    return title, "" if title == text.rstrip(".。") else text


def _first_sentence(text: str) -> str:
    sentence = plain(_SENTENCE_END.split(text.strip()[:HEAD], maxsplit=1)[0])
    return sentence if len(sentence) <= _TITLE_LENGTH or sentence == text else sentence[: _TITLE_LENGTH - 1] + "…"


def _fields(body: list[Line]) -> dict[str, str]:
    parts: dict[str, list[str]] = {}
    field = "problem"
    for line in body:
        label = labels.read_label(line.text) if line.kind != "row" else None
        if not label:
            if field in _ONE_LINE and any(parts[field]):
                field = "problem"
            parts.setdefault(field, []).append(line.raw.rstrip())
            continue
        for piece in _INLINE_LABEL.split(line.text):
            field, value = labels.read_label(piece) or (field, f"**{piece}")
            parts.setdefault(field, []).append(value)
    return {field: textwrap.dedent("\n".join(lines)).strip() for field, lines in parts.items()}
