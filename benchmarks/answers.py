"""How well and how fast `parse_answer` reads recorded answers: python benchmarks/answers.py DATA_FOLDER"""

import json
import sys
import time
from pathlib import Path

from cmr import parse_answer

ORDINARY = (
    "### 1. [critical] Division by zero\n**Location**: src/app.py:12\n**Problem**: An empty list is divided by its "
    "length.\n**Evidence**: The code:\n```python\nreturn sum(xs) / len(xs)\n```\nNothing guards it.\n\n"
)
# Each is repeated to fill an answer, alone and inside a finding.
HOSTILE = [
    *'[({`*#"| \n1a/的',
    *("a.", "a/", "[a](", '{"a":', "{}", "\\", "a.py:1 ", "[P1] ", "**Fix**: ", "None\n", "no ", "I could not "),
    *("- a\n", "1. a\n", "# a\n", "**a**\n", "a:\n", "File: a\n", "```a\n", "|a\n", "### Fix\n", "- Fix: a\n"),
    *("**a**\nFix: a\n", "a.py:1 a\n", "## Not read\n", "- [P1] a\n", "# Fix\n## Why\n", "Fix:\n", "- High\n"),
]


def same_place(found, expected):
    """Recorded paths are compared by suffix, since an answer may give them with a prefix."""
    (path, line), (expected_path, expected_line) = found, expected
    if line != expected_line or not path or not expected_path:
        return found == expected
    return f"/{path}".endswith(f"/{expected_path}") or f"/{expected_path}".endswith(f"/{path}")


def accuracy(folder):
    records = [json.loads(line) for line in (folder / "answers-dev.jsonl").read_text("utf-8").split("\n") if line]
    right = hits = found_total = expected_total = 0
    for record in records:
        findings = parse_answer(record["text"]).findings
        if record["count"] <= len(findings) <= record.get("count_max", record["count"]):
            right += 1
        else:
            print(f"  {len(findings)} findings for {record['count']}: {record['format']}, {record['source']}")
        found = [(finding.path, finding.line) for finding in findings if finding.path or finding.line]
        expected = [tuple(place) for place in record["locations"] if any(place)]
        found_total, expected_total = found_total + len(found), expected_total + len(expected)
        for place in found:
            if hit := next((other for other in expected if same_place(place, other)), None):
                expected.remove(hit)
                hits += 1
    print(f"Right count: {right} of {len(records)} answers ({right / len(records):.1%}; target 85%)")
    print(f"Locations: precision {hits / found_total:.3f}, recall {hits / expected_total:.3f}")


def seconds(piece, size):
    text = piece * (size // len(piece))
    start = time.process_time()
    parse_answer(text)
    parse_answer(f"### 1. [nit] Title\n{text}.")
    return (time.process_time() - start) / 2


def speed():
    """Ten times the text takes ten times as long when time is linear."""
    print(f"An ordinary answer of 1 MB: {seconds(ORDINARY, 1_000_000):.2f} s of CPU")
    timings = [(seconds(piece, 100_000), seconds(piece, 10_000), piece) for piece in HOSTILE]
    for large, small, piece in sorted(timings, reverse=True)[:5]:
        print(f"Among the slowest, {piece!r} repeated: 10 KB {small:.3f} s, 100 KB {large:.3f} s")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    accuracy(Path(sys.argv[1]))
    speed()
