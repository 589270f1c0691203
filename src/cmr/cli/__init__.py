"""The command line: a small module per command, and the only error boundary."""

import os
import sys


def main() -> int:
    if sys.argv[1:] == ["hook"]:  # it runs after every shell command of the host, so it imports nothing else
        from cmr.cli import hook_filter

        return hook_filter.main()

    import gc

    gc.set_threshold(100_000)  # what start-up allocates is never garbage, so looking at it only takes time
    from cmr.cli.boundary import run

    return run(sys.argv[1:])


def script() -> None:
    """Exits without taking the interpreter apart, which would only delay the prompt."""
    code = main()
    for stream in filter(None, (sys.stdout, sys.stderr)):
        try:  # noqa: SIM105 (the hook cannot afford to import contextlib)
            stream.flush()
        except OSError:
            pass
    os._exit(code)
