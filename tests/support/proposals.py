"""What the tests of plans, decisions and convergence share."""

import re

from tests.support.reviewing import answer

CODEX = ("--author", "claude", "--reviewer", "codex")


def steady(text):
    """Without what differs from run to run."""
    return re.sub(r"[\d.]+ (s\b|秒)", r"1 \1", re.sub(r"\d{8}-\d{6}-[0-9a-f]{4}", "ID", text))


def settled(marks, *findings):
    """An answer that marks earlier findings, by number, before it gives its own."""
    picked = (f"### Picked {number}. [{mark}] Earlier\n**Evidence**: It is {mark}.\n" for number, mark in marks.items())
    return "\n".join([*picked, answer(*findings)])


def rechecked(marks):
    return [{"picked": number, "mark": mark, "reason": f"Read again: {mark}."} for number, mark in marks.items()]
