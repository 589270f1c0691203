"""A module per fake: how that tool answers probes and prints events. Each has the same five names:

`is_run(args)`               whether these arguments call a model
`probe(args, stdin, plan)`   a reply shaped like a recording, or None for arguments that the fake does not know
`settings(plan)`             the files under HOME that cmr reads for the defaults
`FAULTS`                     the recording of each fault that a script can name
`Run(args)`                  `model`, `wire_model` and `effort`; `allows(step)`, which honours the flags that guard
                             the real tool; and the events of `begin`, `called` and `say`

In `called(id, step, ok, output)`, `ok` is None for a refused call.
"""

import json
from importlib import import_module
from itertools import pairwise
from pathlib import Path

RECORDINGS = Path(__file__).parents[1] / "recordings"


def dialect_of(tool):
    return import_module(f"{__name__}.{tool.replace('-', '_')}")


def recorded(tool, name):
    return json.loads((RECORDINGS / tool / f"{name}.json").read_bytes())


def printed(text):
    return {"exit": 0, "stdout": text}


def json_lines(events):
    return "".join(json.dumps(event, ensure_ascii=False, separators=(",", ":")) + "\n" for event in events)


def parse_lines(text):
    return [json.loads(line) for line in text.split("\n") if line]


def values(args, flag):
    return [value for name, value in pairwise(args) if name == flag]


def value(args, flag, default=None):
    return [default, *values(args, flag)][-1]


def is_inside(path):
    return Path(path).resolve().is_relative_to(Path.cwd())
