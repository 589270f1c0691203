"""Fuzz one parser with atheris (`pip install atheris`). An input that fails is kept under `found/`, as a test.

python -m tests.fuzz.run TARGET [-max_total_time=SECONDS] [other flags of libFuzzer]
"""

import sys
import tempfile
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["cmr"]):
    from tests.fuzz.targets import CHECKS, FOUND, seeds


def main(target, *flags):
    (FOUND / target).mkdir(parents=True, exist_ok=True)
    corpus = Path(tempfile.gettempdir(), f"fuzz-{target}")  # it stays, so a later run goes on from this one
    corpus.mkdir(exist_ok=True)
    for number, seed in enumerate(seeds(target)):
        (corpus / f"seed-{number}").write_bytes(seed)
    defaults = ["-max_total_time=60", "-timeout=20", f"-artifact_prefix={FOUND / target}/"]
    atheris.Setup([sys.argv[0], *defaults, *flags, str(corpus)], CHECKS[target])
    atheris.Fuzz()


if __name__ == "__main__":
    if not sys.argv[1:] or sys.argv[1] not in CHECKS:
        sys.exit(f"{__doc__}\nTargets: {', '.join(CHECKS)}")
    main(*sys.argv[1:])
