"""`cmr hook`: the host runs it after every shell command, so it loads nothing until the command looks like ours.

It never fails. Its silence is safe, because a model that is not told otherwise posts the notice itself.
"""

import sys


def main() -> int:
    try:
        event = sys.stdin.buffer.read()
        asked = event.partition(b'"tool_input"')[2].partition(b'"tool_response"')[0]
        if b"cmr" in asked and b"prepare" in asked and b"--lang" in asked:
            from cmr.flows.hook import answer

            sys.stdout.write(answer(event))
    except Exception as error:
        print(f"cmr hook: {error!r}", file=sys.stderr)
    return 0
