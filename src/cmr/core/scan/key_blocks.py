"""Private-key blocks, whole or cut off, however their lines are quoted, escaped, indented or prefixed.

From a marker, key material is followed for as long as it keeps coming. Only markers and material are masked, so quotes
and diff marks stay. A marker with no material is code that handles keys, and stays too.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import islice

from cmr.core.scan.span import Span, looks_random, pattern

_MARKER = r"-{4,5} ?(?P<side>BEGIN|END) (?P<label>[A-Z0-9 ]{1,40}?) ?-{4,5}"
_HEADER = r"(?:Proc-Type|DEK-Info|Version|Comment): [\w ,.-]*\w"
_BASE64 = r"[A-Za-z0-9+/](?:[A-Za-z0-9+/]|\\/)"
_PIECE = rf"(?P<marker>{_MARKER})|(?P<header>{_HEADER})|(?:(?<!\\)|(?<=\\)[nrt]|(?=/))(?P<run>{_BASE64}{{3,}}+=*)"
_BARE_BODY = r"(?:[\w\s+/=.:,-]|\\+[nr/])*+"
_BARE_LINE = r"(?:\\+[nr])*+(?P<run>[\w/=.](?:[^\r\n\\]*[^\s\\])?)"
_FULL_LINE = r"(?<![A-Za-z0-9+/])(?<!sha\d{3}-)[A-Za-z0-9+/]{60,77}(?![A-Za-z0-9+/])"

_REACH = 160  # the longest stretch of anything else between two lines of a key
_LONGEST_KEY = 16_000


def find_key_blocks(text: str, *, fragment: bool) -> Iterator[Span]:
    """A `fragment` is cut from a longer text, so a block may have begun before it or go on after it."""
    done = 0
    if fragment and _starts_inside_a_block(text):
        pieces, last = _follow(pattern(_PIECE).finditer(text), 0)
        if last is None or last["side"] == "BEGIN" or _is_private(last):
            yield from _spans(text, pieces)
            done = pieces[-1][1] if pieces else 0
    if "PRIVATE KEY" not in text:
        return
    for marker in pattern(_MARKER).finditer(text, done):
        if marker.start() >= done and _is_private(marker):
            pieces = _after(marker, fragment) if marker["side"] == "BEGIN" else _before(marker, done, fragment)
            yield from _spans(text, pieces)
            done = pieces[-1][1] if pieces else marker.end()


def is_key_line(line: str) -> bool:
    """Whether a line, seen alone, could be any line of a key, including its short last one."""
    return bool(pattern(r"[A-Za-z0-9+/]+=*").fullmatch(line)) and len(line) % 2 == 0 and _is_material(line)


def _is_private(marker: re.Match[str]) -> bool:
    return "PRIVATE KEY" in marker["label"]


def _is_material(run: str) -> bool:
    if len(run) >= 40:
        return True
    padded = run.endswith("=") and len(run) % 2 == 0 and not run.islower() and not run.isupper()
    return padded or looks_random(run) or (len(run) >= 8 and run.startswith(("MII", "b3Bl")))


def _starts_inside_a_block(text: str) -> bool:
    head = pattern(_HEADER).sub("", text[:1000])
    lines = list(islice((line for line in head.split("\n") if pattern(r"(?<!\\)\w").search(line)), 2))
    runs = [pattern(_FULL_LINE).search(line) for line in lines]
    return bool(runs) and all(run and run[0] not in (run[0].lower(), run[0].upper()) for run in runs)


def _follow(found: Iterable[re.Match[str]], edge: int) -> tuple[list[tuple[int, int]], re.Match[str] | None]:
    """The pieces of key that lead away from `edge`, in either direction, and the marker that they lead to."""
    pieces: list[tuple[int, int]] = []
    start = end = edge
    for piece in found:
        if max(piece.start() - end, start - piece.end()) > _REACH:
            break
        if piece["marker"]:
            return pieces, piece
        if piece["header"] or _is_material(piece["run"]) or (pieces and _fills_its_line(piece, end)):
            start, end = piece.span("run") if piece["run"] else piece.span()
            pieces.append((start, end))
    return pieces, None


def _fills_its_line(piece: re.Match[str], previous_end: int) -> bool:
    """The short last line of a key can look like a word, but a word is seldom alone and in such letter case."""
    text, run = piece.string, piece["run"]
    return (
        not run.istitle()
        and not run.islower()
        and text.count("\n", previous_end, piece.start()) == 1
        and not text[previous_end : piece.start()].strip(" \t\r\n-")
        and text[piece.end() : piece.end() + 1] in "\r\n"
    )


def _after(begin: re.Match[str], fragment: bool) -> list[tuple[int, int]]:
    text = begin.string
    pieces, last = _follow(pattern(_PIECE).finditer(text, begin.end()), begin.end())
    if last and last["side"] == "END":
        body = begin.end(), last.start()
        if pattern(_BARE_BODY).fullmatch(text, *body) and (pieces or text.count("\n", *body) > 1):
            pieces = [line.span("run") for line in pattern(_BARE_LINE).finditer(text, *body)]
        return [begin.span(), *pieces, last.span()] if pieces else []
    cut = fragment and len(text) - begin.end() < _REACH and pattern(r"(?:\W|\\[nr])*").fullmatch(text, begin.end())
    return [begin.span(), *pieces] if pieces or cut else []


def _before(end: re.Match[str], done: int, fragment: bool) -> list[tuple[int, int]]:
    text = end.string
    found = list(pattern(_PIECE).finditer(text, max(done, end.start() - _LONGEST_KEY), end.start()))
    pieces, _ = _follow(reversed(found), end.start())
    cut = fragment and end.start() < _REACH and len(found) <= 1 and text.count("\n", 0, end.start()) == len(found)
    if cut and found and not found[0]["marker"]:
        pieces = [found[0].span()]
    return [*reversed(pieces), end.span()] if pieces or cut or 0 < end.start() - done < 3 else []


def _spans(text: str, pieces: list[tuple[int, int]]) -> Iterator[Span]:
    """One span for all the pieces on a line."""
    joined: list[tuple[int, int]] = []
    for start, end in pieces:
        if joined and text.find("\n", joined[-1][1], start) < 0:
            joined[-1] = joined[-1][0], end
        else:
            # Lines of a key have an even length, so the `+` of an odd one is a diff's.
            joined.append((start + (text[start] == "+" and (end - start) % 2), end))
    return (Span(start, end, "private-key", index > 0) for index, (start, end) in enumerate(joined))
