"""Cursor's CLI as a host, from its documentation alone. Nothing fixed names its model."""

from cmr.core.text import hosts as words
from cmr.tools.hosts.protocol import Profile

PROFILE = Profile(
    title="Cursor",
    programs=("cursor-agent",),
    config=("$HOME/.cursor",),
    home_folders=(".agents", ".claude", ".codex"),
    project_folders=(".cursor", ".agents", ".claude", ".codex"),
    long_wait=words.WAIT_ANYWHERE,
)
