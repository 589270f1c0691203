"""Findings given as JSON, wherever it stands in the answer. JSON that is cut off still yields its whole records."""

import json
import re
from collections.abc import Iterator

from cmr.core.finding import Finding
from cmr.core.parsing import labels
from cmr.core.parsing.fields import from_fields

_STRING = r'"(?:[^"\\\n]|\\.)*+"?'
_TOKEN = re.compile(rf"{_STRING}|[{{}}]")
_TRAILING_COMMA = re.compile(rf"({_STRING})|,(?=\s*+[\]}}])")
_LISTS = ("findings", "issues", "violations", "comments", "problems", "bugs", "问题", "发现")
_EMPTY = re.compile(rf'\A\s*+(?:```\w*+\s*+)?\[\s*+\][\s`]*+\Z|"(?:{"|".join(_LISTS)})"\s*+:\s*+\[\s*+\]')
_DEPTH = 6


def json_findings(text: str) -> list[Finding]:
    return [finding for value in _objects(text) for finding in _findings(value, listed=False, depth=0)]


def has_empty_list(text: str) -> bool:
    return bool(_EMPTY.search(text))


def _objects(text: str) -> Iterator[object]:
    """The outermost balanced objects. Trying to decode at every brace would take quadratic time."""
    opened: list[int] = []
    spans: list[tuple[int, int]] = []
    for token in _TOKEN.finditer(text):
        if token[0] == "{":
            opened.append(token.start())
        elif token[0] == "}" and opened:
            start = opened.pop()
            while spans and spans[-1][0] > start:
                spans.pop()
            spans.append((start, token.end()))
    for start, stop in spans:
        try:
            yield json.loads(_TRAILING_COMMA.sub(r"\1", text[start:stop]), strict=False)
        except (ValueError, RecursionError):
            continue


def _findings(value: object, *, listed: bool, depth: int) -> Iterator[Finding]:
    """`listed` says that the value stands under a key such as `findings`."""
    if depth > _DEPTH:
        return
    if isinstance(value, list):
        for item in value:
            record = {"problem": item} if listed and isinstance(item, str) and not labels.is_nothing(item) else item
            yield from _findings(record, listed=listed, depth=depth + 1)
    elif isinstance(value, dict):
        fields = _fields(value, depth)
        holds_list = any(labels.key(name) in _LISTS and isinstance(item, list) for name, item in value.items())
        placed = listed or fields.keys() & {"location", "line", "severity"}
        if placed and not holds_list and (fields.get("title") or fields.get("problem")):
            tag = labels.read_tag(fields.get("title", "")[:200] if len(fields.get("title", "")) <= 200 else "")
            fields |= {"title": tag.rest} if tag and tag.rest else {}
            yield from_fields(
                fields,
                tag.severity if tag else None,
                None,
                None,
                fields.get("location"),
                spec=value.get("spec") is True,
            )
        else:
            for name, item in value.items():
                yield from _findings(item, listed=labels.key(name) in _LISTS, depth=depth + 1)


def _fields(record: dict[str, object], depth: int) -> dict[str, str]:
    fields: dict[str, str] = {}
    for name, value in record.items():
        field = labels.FIELD.get(labels.key(name))
        if field and isinstance(value, dict) and depth <= _DEPTH:
            fields = _fields(value, depth + 1) | fields
        elif field and (text := _text(field, value)):
            fields[field] = f"{fields[field]}\n{text}" if field in fields else text
    return fields


def _text(field: str, value: object) -> str:
    if isinstance(value, list):
        return ("-" if field == "line" else "\n").join(str(item) for item in value if isinstance(item, str | int))
    if isinstance(value, int):
        return f"P{value}" if field == "severity" else str(value)
    # JSON can spell half of a surrogate pair, which no later step could write out.
    return value.encode("utf-8", "replace").decode().strip() if isinstance(value, str) else ""
