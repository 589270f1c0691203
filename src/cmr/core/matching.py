"""Which findings describe the same mechanism. Each finding lands in one group, with no other of its reviewer."""

import math
from collections import Counter
from collections.abc import Iterable
from itertools import combinations

from cmr.core.finding import Finding
from cmr.core.terms import terms

_THRESHOLD = 0.3


def similarity(a: Finding, b: Finding) -> float:
    """From 0 to 1."""
    return _cosine(_vector(a), _vector(b))


def same_mechanism(a: Finding, b: Finding) -> bool:
    """Whether two findings say the same, whoever raised them and however far apart their lines are."""
    return similarity(a, b) >= 0.5


def match(findings: Iterable[Finding]) -> tuple[tuple[Finding, ...], ...]:
    """Group the findings that describe the same mechanism."""
    given = sorted(findings, key=lambda finding: finding.reviewer)
    vectors = [_vector(finding) for finding in given]
    groups = [[index] for index in range(len(given))]
    pairs = sorted((-_cosine(vectors[i], vectors[j]), i, j) for i, j in combinations(range(len(given)), 2))
    for score, i, j in pairs:
        if -score >= _THRESHOLD and {given[k].reviewer for k in groups[i]}.isdisjoint(
            given[k].reviewer for k in groups[j]
        ):
            merged = sorted(groups[i] + groups[j])
            for index in merged:
                groups[index] = merged
    return tuple(tuple(given[k] for k in group) for index, group in enumerate(groups) if group[0] == index)


def _vector(finding: Finding) -> dict[str, float]:
    weights = {term: 1 + math.log(n) for term, n in Counter(terms(f"{finding.title} {finding.problem}")).items()}
    length = math.hypot(*weights.values())
    return {term: weight / length for term, weight in weights.items()}


def _cosine(a: dict[str, float], b: dict[str, float]) -> float:
    return math.fsum(a[term] * b[term] for term in a.keys() & b.keys())
