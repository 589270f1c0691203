"""opencode."""

import json
import os
from fnmatch import fnmatchcase
from pathlib import Path

from tests.fake_tools.dialects import printed, value

_TOOLS = {"read": "read", "write": "write", "shell": "bash"}
_ARGUMENTS = {"path": "filePath", "text": "content", "command": "command"}
_VARIANTS = {effort: {"reasoningEffort": effort} for effort in ("low", "medium", "high")}
_TOKENS = {"total": 1050, "input": 1000, "output": 50, "reasoning": 0, "cache": {"write": 0, "read": 0}}

FAULTS = {
    "quota": "quota-exhausted",
    "auth": "bad-key",
    "too-long": "context-too-long",
    "unknown-model": "unknown-model-logged",
    "server": "server-error-500",
}


def is_run(args):
    return args[0] == "run"


def probe(args, stdin, plan):
    match args:
        case ["--version"]:
            return printed(f"{plan.version}\n")
        case ["models", *_]:
            names = ["opencode/big-pickle", *(plan.models if plan.logged_in else ())]
            entries = {name: {"api": {"id": name.partition("/")[2]}, "variants": _VARIANTS} for name in names}
            return printed("".join(f"{name}\n{json.dumps(entry, indent=2)}\n" for name, entry in entries.items()))
    return None


def settings(plan):
    return {".config/opencode/opencode.json": json.dumps({"model": plan.model} if plan.model else {})}


def _allowed(rules, name):
    """The last rule that fits decides."""
    return ["allow", *(rule for pattern, rule in rules.items() if fnmatchcase(name, pattern))][-1] == "allow"


class Run:
    def __init__(self, args):
        self.model, self.effort = value(args, "-m"), value(args, "--variant")
        self.wire_model = self.model.partition("/")[2]
        self._rules = json.loads(os.environ.get("OPENCODE_CONFIG_CONTENT", "{}")).get("permission", {})

    def allows(self, step):
        path = str(Path(step.get("path", ".")).absolute())
        return _allowed(self._rules, _TOOLS[step["do"]]) and _allowed(self._rules.get("external_directory", {}), path)

    def begin(self):
        return []

    def called(self, id, step, ok, output):
        arguments = {name: step[key] for key, name in _ARGUMENTS.items() if key in step}
        state = {"status": "completed", "output": output} if ok else {"status": "error", "error": output}
        if ok and step["do"] == "read":
            lines = len(output.removesuffix("\n").split("\n"))
            span = {"lineStart": 1, "lineEnd": lines, "totalLines": lines, "truncated": False}
            state["metadata"] = {"display": {"type": "file", "path": str(Path(step["path"]).absolute())} | span}
        part = {"tool": _TOOLS[step["do"]], "callID": id, "state": state | {"input": arguments}}
        return self._step({"type": "tool_use", "part": part}, "tool-calls")

    def say(self, text):
        return self._step({"type": "text", "part": {"text": text}}, "stop")

    def _step(self, event, reason):
        finish = {"type": "step_finish", "part": {"reason": reason, "tokens": _TOKENS, "cost": 0.0025}}
        return [{"type": "step_start", "part": {}}, event, finish]
