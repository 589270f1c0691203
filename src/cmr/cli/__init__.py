"""The command line: a small module per command, and the only error boundary."""

import sys


def main() -> int:
    if sys.argv[1:] == ["hook"]:  # it runs after every shell command of the host, so it imports nothing else
        from cmr.cli import hook_filter

        return hook_filter.main()

    import gc

    gc.set_threshold(100_000)  # what start-up allocates is never garbage, so looking at it only takes time
    from cmr.cli.boundary import run

    code = run(sys.argv[1:])
    gc.freeze()  # the same goes for the collection at exit
    return code
