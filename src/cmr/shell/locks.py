"""Locks between processes. The system releases one when its holder dies, so none is ever stale."""

import fcntl
import os
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path


def locked(path: Path, *, wait: bool = True) -> AbstractContextManager[object]:
    """Without `wait`, a lock that another holds raises `TimeoutError`."""
    return _holding(path, os.O_RDWR | os.O_CREAT, fcntl.LOCK_EX | (0 if wait else fcntl.LOCK_NB))


def locked_folder(folder: Path) -> AbstractContextManager[object]:
    """For a folder of the user's, which a lock file would litter."""
    return _holding(folder, os.O_RDONLY, fcntl.LOCK_EX)


def idle(lock: Path) -> AbstractContextManager[object]:
    """Keeps holders out for the block, or raises `TimeoutError` if there is one.

    It writes nothing, so it works on a full disk; and two who ask at once do not take each other for holders.
    """
    return _holding(lock, os.O_RDONLY | os.O_NONBLOCK, fcntl.LOCK_SH | fcntl.LOCK_NB)


def is_held(lock: Path) -> bool:
    try:
        with idle(lock):
            return False
    except FileNotFoundError:
        return False
    except TimeoutError:
        return True


@contextmanager
def _holding(path: Path, access: int, operation: int) -> Iterator[None]:
    descriptor = os.open(path, access, 0o600)
    try:
        try:
            fcntl.flock(descriptor, operation)
        except BlockingIOError:
            raise TimeoutError(path) from None
        yield
    finally:
        os.close(descriptor)
