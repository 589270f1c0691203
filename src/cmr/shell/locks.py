"""Locks between processes. The system releases one when its holder dies, so none is ever stale."""

from contextlib import AbstractContextManager
from pathlib import Path


def locked(path: Path, *, wait: bool = True) -> AbstractContextManager[object]:
    """Without `wait`, a lock that another holds raises `TimeoutError`."""
    from filelock import FileLock

    return FileLock(path, timeout=-1 if wait else 0, mode=0o600)


def is_held(lock: Path) -> bool:
    try:
        with locked(lock, wait=False):
            return False
    except TimeoutError:
        return True
