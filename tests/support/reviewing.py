"""A small project with a change in it, and the answers and verdicts that reviewers give on it."""

import json
import os
from pathlib import Path

import pytest
import yaml

BEFORE = '"""Statistics."""\n\n\ndef total(xs):\n    return sum(xs)\n'
AFTER = BEFORE + "\n\ndef mean(xs):\n    return sum(xs) / len(xs)\n\n\ndef last(xs):\n    return xs[len(xs)]\n"

CLEAN = "No findings.\n\n## Not read\nNone\n"
PROOF = dict.fromkeys(("premise", "counterEvidence", "beforeAfter", "reachability", "consequence", "remedy"), "Shown.")

EMPTY_LIST = ("critical", "Division by zero when the list is empty", "stats.py:9", "return sum(xs) / len(xs)")
EMPTY_LIST_AGAIN = ("warning", "An empty list makes the average divide by zero", "stats.py:9", "sum(xs) / len(xs)")
OFF_BY_ONE = ("warning", "The last index is out of range", "stats.py:13", "return xs[len(xs)]")
NOWHERE = ("critical", "Unchecked permissions in the handler", "no/such.py:9999", "delete_user(name)")


def answer(*findings, not_read="None"):
    blocks = [
        f"### {number}. [{severity}] {title}\n**Location**: {place}\n**Problem**: {title}.\n**Evidence**: `{quote}`\n"
        for number, (severity, title, place, quote) in enumerate(findings, 1)
    ]
    return "\n".join([*(blocks or ["No findings.\n"]), f"## Not read\n{not_read}\n"])


def verdict(number, tier="must-fix", **more):
    evidence = [{"path": "stats.py", "line": 5, "quote": "return sum(xs)"}]
    whole = {"finding": number, "tier": tier, "reason": "Checked.", "kind": "correctness", "proof": PROOF}
    return {key: value for key, value in (whole | {"evidence": evidence} | more).items() if value is not None}


def verdicts(*each, **more):
    return f"Here they are.\n\n```yaml\n{yaml.safe_dump(json.loads(json.dumps({'verdicts': each, **more})))}```\n"


def write_settings(*reviewers, commands=None, **more):
    path = Path(os.environ["HOME"], "reviewers.yaml")
    path.write_text(json.dumps({"version": 1, "reviewers": reviewers, "commands": commands or {}, **more}))
    os.environ["CMR_REVIEWERS_FILE"] = str(path)
    return path


def shell_reviewers(**scripts):
    """Make each shell script a command reviewer, and the set ones."""
    return write_settings(*scripts, commands={name: ["sh", "-c", script] for name, script in scripts.items()})


@pytest.fixture
def project(checkout):
    """On the branch `work`, with `mean` and `last` added to stats.py and not committed."""
    checkout.commit({"stats.py": BEFORE})
    checkout.git("switch", "-q", "-c", "work")
    checkout.write({"stats.py": AFTER})
    return checkout
