"""Loading code that is needed soon, in the time spent waiting for git."""

from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from threading import Thread


@contextmanager
def preloading(module: str) -> Iterator[None]:
    """The thread ends with the block, because starting a reviewer forks."""
    thread = Thread(target=import_module, args=(module,))
    thread.start()
    try:
        yield
    finally:
        thread.join()
