"""Gemini CLI."""

import json
import os
from pathlib import Path

from tests.fake_tools.dialects import is_inside, printed, value

_TOOLS = {"read": "read_file", "write": "write_file", "shell": "run_shell_command"}
_ARGUMENTS = {"path": "file_path", "text": "content", "command": "command"}
_REWRITTEN = {"gemini-3.5-flash": "gemini-3.8-flash"}
_TOKENS = {"total_tokens": 1050, "input_tokens": 1000, "output_tokens": 50, "cached": 0, "input": 1000}

FAULTS = {
    "quota": "quota-exhausted",
    "auth": "bad-key",
    "too-long": "context-too-long",
    "unknown-model": "unknown-model",
    "server": "server-error-500",
}


def is_run(args):
    return "-p" in args


def probe(args, stdin, plan):
    match args:
        case ["--version"]:
            return printed(f"{plan.version}\n")
        case ["models", "list", *_]:
            return printed(json.dumps([{"id": name} for name in ("auto", *plan.models)]))
    return None


def settings(plan):
    auth = {"selectedType": "gemini-api-key"} if plan.logged_in else {}
    return {".gemini/settings.json": json.dumps({"model": {"name": plan.model}, "security": {"auth": auth}})}


class Run:
    def __init__(self, args):
        home = Path(os.environ.get("GEMINI_CLI_HOME") or Path.home())
        config = json.loads((home / ".gemini" / "settings.json").read_bytes())
        self.model, self.effort = value(args, "-m"), None
        for override in config.get("modelConfigs", {}).get("customOverrides", ()):
            self.effort = override["modelConfig"]["generateContentConfig"]["thinkingConfig"]["thinkingLevel"].lower()
        self.wire_model = _REWRITTEN.get(self.model, self.model)
        self._tools = config.get("tools", {}).get("core", _TOOLS.values())

    def allows(self, step):
        return _TOOLS[step["do"]] in self._tools and is_inside(step.get("path", "."))

    def begin(self):
        return [{"type": "init", "session_id": "fake", "model": self.model}]

    def called(self, id, step, ok, output):
        arguments = {name: step[key] for key, name in _ARGUMENTS.items() if key in step}
        result = {"status": "success", "output": ""} if ok else {"status": "error", "error": {"message": output}}
        return [
            {"type": "tool_use", "tool_name": _TOOLS[step["do"]], "tool_id": id, "parameters": arguments},
            {"type": "tool_result", "tool_id": id} | result,
        ]

    def say(self, text):
        return [
            {"type": "message", "role": "assistant", "content": text, "delta": True},
            {"type": "result", "status": "success", "stats": _TOKENS | {"models": {self.wire_model: _TOKENS}}},
        ]
