"""How well `parse_answer` reads recorded answers: python benchmarks/answers.py DATA_FOLDER"""

import json
import sys
from pathlib import Path

from cmr import parse_answer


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


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    accuracy(Path(sys.argv[1]))
