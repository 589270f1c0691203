"""The command line: a small module per command, and the only error boundary."""

import sys


def main() -> int:
    if sys.argv[1:] == ["hook"]:  # it runs after every shell command of the host, so it imports nothing else
        from cmr.cli import hook

        return hook.main()

    from cmr.cli.boundary import run

    return run(sys.argv[1:])
