"""Golden files: what people and models read, kept as files that a person can read too."""

from pathlib import Path

import pytest

FOLDER = Path(__file__).parents[1] / "golden"


@pytest.fixture
def golden(request):
    """`golden(name, text)` compares with `tests/golden/<name>`, or rewrites it under `--update-golden`."""

    def compare(name, text):
        path = FOLDER / name
        text = text.rstrip("\n") + "\n"
        if request.config.getoption("--update-golden"):
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text, encoding="utf-8")
        assert path.exists(), f"{name} is missing: run pytest --update-golden"
        assert text == path.read_text(encoding="utf-8")

    return compare
