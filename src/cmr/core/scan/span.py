"""Where a secret lies, and the test of shape that all kinds of evidence share."""

import re
from functools import cache
from string import ascii_lowercase, ascii_uppercase, digits
from typing import NamedTuple

_SHAPE = bytes.maketrans((ascii_lowercase + ascii_uppercase + digits).encode(), b"a" * 26 + b"A" * 26 + b"0" * 10)
_SWITCHES = (b"a0", b"A0", b"0a", b"0A", b"aA")


class Span(NamedTuple):
    """Never holds a line end. A key block is several spans, of which all but the first have `continues` set."""

    start: int
    end: int
    type: str
    continues: bool = False


class Cut(NamedTuple):
    """Whether the text is a stretch of a file that may go on `above` and `below` it, as a hunk is."""

    above: bool = False
    below: bool = False


@cache
def pattern(source: str) -> re.Pattern[str]:
    return re.compile(source, re.ASCII)


def looks_random(value: str) -> bool:
    """Whether letter case and digits alternate more often than they do in words. The start of a value is enough."""
    shape = value[:80].encode("ascii", "replace").translate(_SHAPE)
    switches = sum(map(shape.count, _SWITCHES)) - shape.count(b"aAaa")  # the last is a word of camelCase
    return switches >= 3 and switches * 5 >= len(shape)
