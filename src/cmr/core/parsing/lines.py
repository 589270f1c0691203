"""An answer as lines of Markdown. A line inside a code fence is never a heading or an item."""

import re
from typing import Literal

from attrs import frozen

Kind = Literal["heading", "numbered", "bullet", "row", "text", "code", "blank"]

# Only a line's start can make it a heading or a label, so patterns see no more of it than this.
HEAD = 600

_FENCE = re.compile(r"(?P<lead>[ >]*+(?:[-*+] +|\*\*[^*]{1,30}\*\*[:：]? *)?)(?P<bar>`{3,}+|~{3,}+)(?P<info>[^`]*)")
_MARKER = re.compile(r"(?P<heading>#{1,6}+)(?: +|(?=\d+\. |[^\x00-\x7f]))|(?P<bullet>[-*+•] +(?:\[[ xX]\] +)?)|")
_ORNAMENT = re.compile(r"(?:[\s\u2139\u2190-\u2bff\ufe0f\U0001f000-\U0001faff]|(?<!\w)__(?=\w+ )|\*)*+")
_NUMBER = re.compile(
    r"(?:(?:finding|issue|bug|problem|问题|发现) ?#?\d{1,4}\b|#\d{1,4}\b|(?-i:(?!P\d|L\d)[A-Z]{1,3}-?\d{1,3})(?=\**[.:)]? ))"
    r"[*\s]*[.:：)—–-]?|\d{1,4}(?:\.\d{1,2})*(?:[.)](?!\d)|[、）．])|\d{1,2}\.\d{1,2} |[(（]\d{1,3}[)）]|[一二三四五六七八九十]+、",
    re.IGNORECASE,
)
_RULE = re.compile(r"[-*_= ]{3,}|</?(?:details|summary)>")


@frozen
class Line:
    """`text` is `raw` without its marker, number and leading ornament.

    `depth` is a heading's level, or else the indent. `bold` says that `text` began in bold.
    """

    raw: str
    kind: Kind
    text: str = ""
    depth: int = 0
    numbered: bool = False
    bold: bool = False

    @property
    def is_item(self) -> bool:
        return self.kind in ("numbered", "bullet")


def split_lines(text: str) -> list[Line]:
    raws = _unwrapped(text.removeprefix("\ufeff").replace("\r\n", "\n").strip("\n").split("\n"))
    lines: list[Line] = []
    bar, opened = "", 0
    for raw in raws:
        fence = _FENCE.fullmatch(raw.rstrip())
        if bar:
            lines.append(Line(raw, "code"))
            if fence and fence["bar"].startswith(bar) and not fence["info"] and not fence["lead"].strip(" >"):
                bar = ""
        elif fence:
            bar, opened = fence["bar"], len(lines)
            lines += [_line(fence["lead"])] if "**" in fence["lead"] else []
            lines.append(Line(raw[fence.start("bar") :] if "**" in fence["lead"] else raw, "code"))
        else:
            lines.append(_line(raw))
    if bar:  # A fence that is never closed must not hide the findings after it.
        lines[opened:] = [_line(line.raw) for line in lines[opened:]]
    return lines


def plain(text: str) -> str:
    """Without bold marks, apart from those inside inline code."""
    pieces = text.split("`")
    pieces[::2] = [piece.replace("**", "") for piece in pieces[::2]]
    return "`".join(pieces).strip()


def joined(lines: list[Line]) -> str:
    return "\n".join(line.raw.rstrip() for line in lines).strip()


def _unwrapped(raws: list[str]) -> list[str]:
    """Some models put their whole answer in one fence."""
    first = _FENCE.fullmatch(raws[0].strip())
    wrapped = first and first["info"].strip() in ("", "markdown", "md", "text") and raws[-1].strip() == first["bar"]
    return raws[1:-1] if wrapped else raws


def _line(raw: str) -> Line:
    text = raw.strip()
    if not text or _RULE.fullmatch(text):
        return Line("", "blank")
    indent = len(raw[: len(raw) - len(raw.lstrip())].expandtabs(4))
    if text.startswith("|"):
        return Line(raw, "row", text, indent)
    marker = _MARKER.match(text)
    assert marker  # its last alternative is empty
    text, bold = _without_ornament(text[marker.end() :])
    if number := _NUMBER.match(text):
        text, bold_title = _without_ornament(text[number.end() :])
        bold = bold or bold_title
    if marker["heading"]:
        return Line(raw, "heading", text, len(marker["heading"]), bool(number), bold)
    kind: Kind = "bullet" if marker["bullet"] else "numbered" if number else "text"
    return Line(raw, kind, text, indent, bool(number), bold)


def _without_ornament(text: str) -> tuple[str, bool]:
    ornament = _ORNAMENT.match(text)
    assert ornament  # it may be empty
    return text[ornament.end() :], "**" in ornament[0]
