"""opencode as a host, as observed in 1.19.5."""

from cmr.core.text import hosts as words
from cmr.tools.hosts.protocol import Profile

PROFILE = Profile(
    title="opencode",
    programs=("opencode",),
    config=("$XDG_CONFIG_HOME/opencode", "$HOME/.config/opencode"),
    home_folders=(".claude", ".agents"),
    project_folders=(".opencode", ".claude", ".agents"),
    model_lines=(r"exact model ID is (\S+)",),
    long_wait=words.WAIT_ANYWHERE,
)
