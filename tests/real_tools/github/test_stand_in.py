"""The stand-in refuses what GitHub refuses, so that a post which it takes means something."""

import json

import pytest

from tests.real_tools.github.stand_in import LONGEST_BODY, NUMBER, REPOSITORY

pytestmark = pytest.mark.real_tools

REVIEWS = f"repos/{REPOSITORY}/pulls/{NUMBER}/reviews"


def commenting(**fields):
    return {"comments": [{"path": "long.py", "line": 1, "side": "RIGHT", "body": "Hm."} | fields]}


def test_a_review_that_breaks_a_rule_or_the_schema_is_refused_whole(team):
    lines = "".join(f"{n}\n" for n in range(40))
    team.land({"long.py": lines})
    team.propose({"long.py": f"first\n{lines}last\n"})
    team.github.facts = {"user": {"login": "mona"}}
    refused = [
        (commenting(line=20), "Line could not be resolved"),
        (commenting(line=42, side="LEFT"), "Line could not be resolved"),
        (commenting(line=42, start_line=1, start_side="RIGHT"), "same hunk"),
        ({"body": "x" * (LONGEST_BODY + 1)}, "too long"),
        ({"body": ""}, "Body is required"),
        ({"event": "APPROVE"}, "your own pull request"),
        ({"commit_id": "0" * 40}, "not part of the pull request"),
        ({"event": "REMARK"}, "is not one of"),
        (commenting(line="1"), "is not of type 'integer'"),
        (commenting(subject_type="file"), "'subject_type' was unexpected"),
    ]

    def post(fields):
        body = json.dumps({"event": "COMMENT", "body": "Read."} | fields)
        return team.sandbox.run("gh", "api", REVIEWS, "--input", "-", cwd=team.clone.root, stdin=body)

    for fields, complaint in refused:
        ran = post(fields)
        assert ("HTTP 422" in ran.stderr, complaint in ran.stdout) == (True, True), ran
    assert (team.github.reviews, len(team.server.offences)) == ([], 3)
    team.server.offences.clear()
    assert (post(commenting(line=42)).code, len(team.github.comments)) == (0, 1)
