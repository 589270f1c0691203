"""The fuzzer's seeds, and every input with which it once broke a parser."""

import pytest

from tests.fuzz.targets import CHECKS, FOUND, seeds


@pytest.mark.parametrize("target", CHECKS)
def test_the_seeds_pass(target):
    for seed in seeds(target):
        CHECKS[target](seed)


@pytest.mark.parametrize("path", sorted(FOUND.glob("*/*")), ids=lambda path: f"{path.parent.name}/{path.name}")
def test_what_the_fuzzer_found_passes(path):
    CHECKS[path.parent.name](path.read_bytes())
