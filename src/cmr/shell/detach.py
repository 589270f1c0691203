"""Starting cmr again in a session of its own, so that it outlives its caller and holds none of its pipes."""

import os
import sys
from collections.abc import Sequence
from pathlib import Path


def start_detached(arguments: Sequence[str], errors: Path) -> int:
    """Returns the process id. What it says on stderr replaces `errors`."""
    streams = [
        (os.POSIX_SPAWN_OPEN, 0, os.devnull, os.O_RDONLY, 0),
        (os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0),
        (os.POSIX_SPAWN_OPEN, 2, str(errors), os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600),
    ]
    # -P keeps a `cmr` folder in the checkout from being imported in place of this one.
    argv = [sys.executable, "-P", "-m", "cmr", *arguments]
    return os.posix_spawn(sys.executable, argv, os.environ, file_actions=streams, setsid=True)


def has_ended(pid: int) -> bool:
    """For a process that this one started. Ask no more once it has."""
    return os.waitpid(pid, os.WNOHANG)[0] == pid
