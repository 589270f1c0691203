"""Reading records that another program wrote. A field that is missing, or of another type, reads as empty."""

import json

from cmr.tools.hosts.protocol import Json


def parse_object(text: str) -> Json:
    try:
        return table(json.loads(text))
    except (ValueError, RecursionError):
        return {}


def at(value: object, *keys: str) -> object:
    for key in keys:
        value = table(value).get(key)
    return value


def table(value: object) -> Json:
    return value if isinstance(value, dict) else {}


def string(value: object, *keys: str) -> str:
    found = at(value, *keys)
    return found if isinstance(found, str) else ""


def blocks(content: object) -> list[Json]:
    """A message's content, which is a list of blocks or a bare string."""
    if isinstance(content, list):
        return [block for block in content if isinstance(block, dict)]
    return [{"type": "text", "text": content}] if isinstance(content, str) else []


def text_of(content: object) -> str:
    """Only blocks known to be speech, so that no new kind of thinking can get through."""
    return "\n".join(string(block, "text") for block in blocks(content) if string(block, "type").lower() == "text")


def arguments(value: object) -> str:
    """A tool's input: a shell command as it is, anything else a field to a line.

    Strings are never JSON-escaped, because that would hide a secret's shape from redaction.
    """
    if command := string(value, "command"):
        return command
    lines = []
    pending = [("", value)]
    while pending:
        name, member = pending.pop()
        if isinstance(member, dict):
            pending.extend(reversed(member.items()))
        elif isinstance(member, list):
            pending.extend((name, each) for each in reversed(member))
        elif member is not None:
            lines.append(f"{name}: {member}" if name else str(member))
    return "\n".join(lines)
