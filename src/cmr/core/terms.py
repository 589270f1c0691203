"""The terms by which two findings are compared: word stems, identifiers and their parts, pairs of Chinese characters."""

import re
from collections.abc import Iterator

_STOP = frozenset(
    "a an the and or but if then else when while of to in on at by for with from as is are was were be been being it its "
    "this that these those which can could may might will would should not no do does did has have had so than into".split()
)
_SUFFIXES = ("ation", "ing", "ed", "es", "ly", "s", "e")
_WORD = re.compile(r"[\u4e00-\u9fff]+|[^\W\u4e00-\u9fff]+")
_PART = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+")


def terms(text: str) -> Iterator[str]:
    for word in _WORD.findall(text):
        if "\u4e00" <= word[0] <= "\u9fff":
            yield from word
            yield from (word[i : i + 2] for i in range(len(word) - 1))
            continue
        parts = _PART.findall(word) if word.isascii() else [word]
        if len(parts) > 1:
            yield word.lower()
        yield from (_stem(part.lower()) for part in parts if len(part) > 1 and part.lower() not in _STOP)


def _stem(word: str) -> str:
    return next((word[: -len(end)] for end in _SUFFIXES if word.endswith(end) and len(word) - len(end) >= 3), word)
