"""The tools by name. Nothing outside `tools` needs to know one; only the tool asked for is imported."""

import importlib
from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import cast

from cmr.core.errors import UserError
from cmr.core.text import COMMA
from cmr.core.text import reviewers as words
from cmr.tools.protocol import Tool

BUILT_IN: tuple[str, ...] = ("codex", "claude", "pi", "omp", "grok", "gemini", "opencode", "cursor-agent")
"""In the order in which they are auto-picked."""


def find_tool(name: str, commands: Mapping[str, Sequence[str]] = MappingProxyType({})) -> Tool:
    """The user's own command wins over a built-in tool of the same name, so a new tool never changes who reviews."""
    if name in commands:
        from cmr.tools.command import CommandTool

        return CommandTool(name, tuple(commands[name]))
    if name in BUILT_IN:
        return cast(Tool, importlib.import_module(f"cmr.tools.{name.replace('-', '_')}"))
    raise UserError(words.UNKNOWN_TOOL(tool=name, known=COMMA.join(dict.fromkeys([*BUILT_IN, *commands]))))
