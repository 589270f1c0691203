"""Where a secret lies, and the tests of shape that all kinds of evidence share."""

import re
from functools import cache
from typing import NamedTuple


class Span(NamedTuple):
    """Never holds a line end. A key block is several spans, of which all but the first have `continues` set."""

    start: int
    end: int
    type: str
    continues: bool = False


@cache
def pattern(source: str) -> re.Pattern[str]:
    return re.compile(source, re.ASCII)


def looks_random(value: str) -> bool:
    """Whether letter case and digits alternate more often than they do in words. The start of a value is enough."""
    sample = value[:80]
    switches = len(pattern(r"[a-zA-Z](?=\d)|\d(?=[a-zA-Z])|[a-z](?=[A-Z](?![a-z]{2}))").findall(sample))
    return switches >= 3 and switches * 5 >= len(sample)
