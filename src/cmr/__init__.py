"""Cross-model code review.

The names here are the library API. They come from the pure core and load on first use, so that
importing `cmr` costs nothing.
"""

TYPE_CHECKING = False  # importing `typing` for this would slow every `cmr hook`

if TYPE_CHECKING:
    from cmr.core.answer import Answer, parse_answer
    from cmr.core.finding import Finding
    from cmr.core.matching import match
    from cmr.core.redaction import Redacted, Redaction, redact

__all__ = ["Answer", "Finding", "Redacted", "Redaction", "match", "parse_answer", "redact"]

_HOMES = {
    "Answer": "answer",
    "Finding": "finding",
    "Redacted": "redaction",
    "Redaction": "redaction",
    "match": "matching",
    "parse_answer": "answer",
    "redact": "redaction",
}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from importlib import import_module

    return getattr(import_module(f"cmr.core.{_HOMES[name]}"), name)
