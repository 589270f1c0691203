"""What reached the model, as the server or a fake logged it."""

import json
from dataclasses import dataclass, field


@dataclass(frozen=True, kw_only=True)
class Request:
    """`raw` is all that was sent, headers included. Only a model request has a `model`."""

    tool: str
    raw: str = field(repr=False)
    model: str | None = None
    effort: str | None = None
    prompt: str = field(default="", repr=False)
    results: list[str] = field(default_factory=list)


def entries(log):
    """The objects in a log of JSON lines, which need not exist yet."""
    return [json.loads(line) for line in log.read_bytes().splitlines()] if log.exists() else []
