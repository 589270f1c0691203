"""Gemini CLI as a host, as observed in 0.72.0. Nothing fixed names its model."""

from cmr.core.text import hosts as words
from cmr.tools.hosts.protocol import Profile

PROFILE = Profile(
    title="Gemini CLI",
    programs=("gemini",),
    config=("$GEMINI_CLI_HOME/.gemini", "$HOME/.gemini"),
    home_folders=(".agents",),
    project_folders=(".gemini", ".agents"),
    long_wait=words.WAIT_ANYWHERE,
)
