"""Grok Build as a host, as observed in 1.0.41."""

from cmr.core.text import hosts as words
from cmr.tools.hosts.protocol import Profile

PROFILE = Profile(
    title="Grok Build",
    programs=("grok",),
    config=("$GROK_HOME", "$HOME/.grok"),
    home_folders=(".agents", ".claude", ".cursor"),
    project_folders=(".grok", ".agents", ".claude", ".cursor"),
    session_variables=("GROK_SESSION_ID",),
    model_lines=(r"^\W*You are (Grok \d[\w.-]*)",),
    long_wait=words.WAIT_ANYWHERE,
)
