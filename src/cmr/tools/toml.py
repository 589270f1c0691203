"""Writing TOML, which the standard library only reads."""

import json


def inline(value: object) -> str:
    """A value on one line. JSON's strings, numbers and booleans are also TOML's."""
    if isinstance(value, dict):
        return "{" + ",".join(f"{inline(key)}={inline(member)}" for key, member in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ",".join(map(inline, value)) + "]"
    return json.dumps(value, ensure_ascii=False, default=str)
