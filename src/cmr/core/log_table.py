"""The decision log's Markdown table, read as people type it and changed one line at a time.

A line that looks like a row is either read or named in an error, never passed over. No byte outside the written lines
changes.
"""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import pairwise

from attrs import frozen

from cmr.core.errors import UserError
from cmr.core.markdown import printable
from cmr.core.text import COMMA, Lang, Text, say
from cmr.core.text import log as words

COLUMNS = tuple(words.COLUMNS)

Cells = Mapping[str, str]
"""Plain text by column. A column of the user's own goes by its heading."""

_HEADINGS = {
    **{name.casefold(): column for column, title in words.COLUMNS.items() for name in (title.en, title.zh)},
    **{
        "timestamp": "time",
        "ts": "time",
        "stage": "phase",
        "决策": "decision",
        "依据": "evidence",
        "outcome": "result",
    },
    **dict.fromkeys(("reason", "理由", "为什么"), "why"),
}
_PIPE = re.compile(r"(?<!\\)\|")
_RULE = re.compile(r"[\s:|]*+-[\s:|-]*+")
_FENCE = re.compile(r"\s*(```|~~~)[^`]*")
_DATED = re.compile(r"\d{4}[-/]\d")
_SPECIAL = re.compile(r"\||\n|<(?=(?i:br))|&(?=(?:amp;)*lt;(?i:br))")
_ESCAPED = re.compile(r"\\\||(?i:<br ?/?>)|&lt;(?=(?i:br))|&amp;(?=(?:amp;)*lt;(?i:br))")
_ESCAPES = {"|": "\\|", "\n": "<br>", "<": "&lt;", "&": "&amp;"}
_MEANINGS = {escape: meaning for meaning, escape in _ESCAPES.items()}


@frozen
class Row:
    line: int
    cells: Cells


@frozen(kw_only=True)
class Log:
    """`file` names the log in messages. `end` is the table's last line, and 0 where there is no table yet."""

    file: str
    columns: tuple[str, ...] = COLUMNS
    rows: tuple[Row, ...] = ()
    end: int = 0

    def at(self, line: int, fault: Text) -> Text:
        return words.AT_LINE(file=self.file, line=line, fault=fault)


def parse_log(text: str, file: str) -> Log:
    """Text, code blocks and other tables may stand around the table, and blank lines or text may interrupt it."""
    blank = Log(file=file)
    columns: tuple[str, ...] = ()
    rows: list[Row] = []
    end, foreign = 0, False
    near_miss: Text | None = None
    for number, (line, below) in enumerate(pairwise([*_outside_code(text), ""]), 1):
        if line.startswith("｜"):
            raise UserError(blank.at(number, words.WIDE_PIPE))
        cells, follows = _split(line), 0 < end == number - 1
        named = [_HEADINGS.get(bare(cell).rstrip(":：").casefold(), cell) for cell in cells]
        missing = [words.COLUMNS[column] for column in COLUMNS if column not in named]
        if not cells:
            foreign = False
        elif not missing:
            if repeated := next((column for column in named if named.count(column) > 1 and column), None):
                raise UserError(blank.at(number, words.REPEATED_COLUMN(column=repeated)))
            columns, end, foreign = tuple(named), number, False
        elif _RULE.fullmatch(line) or not any(cells):
            end = number if follows else end
        elif foreign or not columns or (not follows and "|" in below and _RULE.fullmatch(below)):
            foreign = True
            if len(missing) <= len(COLUMNS) / 2:
                near_miss = near_miss or blank.at(number, words.MISSING_COLUMNS(columns=COMMA.join(missing)))
            elif len(cells) == len(COLUMNS) and _DATED.match(cells[0]):
                near_miss = near_miss or blank.at(number, words.NO_HEADER(header=Text(header("en"), header("zh"))))
        elif follows or line.startswith("|") or _DATED.match(line):
            if len(cells) > len(columns) or (len(cells) < len(columns) and not line.endswith("|")):
                fault = words.TOO_MANY_CELLS if len(cells) > len(columns) else words.TOO_FEW_CELLS
                raise UserError(blank.at(number, fault(found=len(cells), wanted=len(columns))))
            rows.append(Row(number, dict.fromkeys(columns, "") | dict(zip(columns, cells, strict=False))))
            end = number
    if near_miss and not columns:
        raise UserError(near_miss)
    return Log(file=file, columns=columns or COLUMNS, rows=tuple(rows), end=end)


def bare(cell: str) -> str:
    """A word without the emphasis or backticks around it."""
    return cell.strip().strip("*_`").strip()


def header(lang: Lang, columns: Sequence[str] = COLUMNS) -> str:
    return row_text({column: say(words.COLUMNS.get(column, column), lang) for column in columns}, columns)


def row_text(cells: Cells, columns: Sequence[str]) -> str:
    texts = (printable(cells.get(column, "")).strip() for column in columns)
    return "| " + " | ".join(_SPECIAL.sub(lambda found: _ESCAPES[found[0]], text) for text in texts) + " |"


def with_rows(data: bytes, log: Log, rows: Iterable[Cells], lang: Lang) -> bytes:
    """The file with these rows at the end of its table, which is made if there is none."""
    lines = data.splitlines(keepends=True)
    new = [row_text(cells, log.columns) for cells in rows]
    if log.end:
        return _spliced(lines, log.end, log.end, new)
    title = [] if data.removeprefix("\ufeff".encode()).strip() else [say(words.TITLE, lang)]
    return _spliced(lines, len(lines), len(lines), [*title, "", header(lang), "|" + " --- |" * len(COLUMNS), *new])


def with_row_replaced(data: bytes, row: Row, cells: Cells) -> bytes:
    new = row_text({**row.cells, **cells}, list(row.cells))
    return _spliced(data.splitlines(keepends=True), row.line - 1, row.line, [new])


def _spliced(lines: Sequence[bytes], start: int, stop: int, new: Iterable[str]) -> bytes:
    """New lines end as the nearest line above them does."""
    endings = (line[len(line.rstrip(b"\r\n")) :] for line in reversed(lines[:stop]))
    ending = next(filter(None, endings), b"\n")
    above = b"".join(lines[:start])
    unended = above.removeprefix("\ufeff".encode()) and not above.endswith((b"\n", b"\r"))
    return b"".join([above, ending if unended else b"", *(line.encode() + ending for line in new), *lines[stop:]])


def _outside_code(text: str) -> Iterator[str]:
    """Every line, stripped. Those of a closed code block are blank, so that an example is not taken for the log."""
    block: list[str] = []
    for line in map(str.strip, re.split("\r\n?|\n", text.removeprefix("\ufeff"))):
        if block and line.startswith(block[0][:3]):
            yield from [""] * (len(block) + 1)
            block = []
        elif block or _FENCE.fullmatch(line):
            block.append(line)
        else:
            yield line
    yield from block


def _split(line: str) -> list[str]:
    """No cells for a line without a pipe."""
    parts = _PIPE.split(line)
    inner = parts[not parts[0] : len(parts) - (not parts[-1])] if len(parts) > 1 else []
    return [_ESCAPED.sub(lambda found: _MEANINGS.get(found[0], "\n"), part.strip()) for part in inner]
