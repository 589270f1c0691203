"""Cursor's CLI as its documentation describes it. No real one keeps this fake from drifting."""

from tests.fake_tools.dialects import printed, value

_TOOLS = {"read": "readToolCall", "write": "writeToolCall", "shell": "shellToolCall"}
_ARGUMENTS = {"path": "path", "text": "fileText", "command": "command"}

FAULTS = {"quota": "quota", "auth": "not-logged-in", "too-long": "context-too-long", "unknown-model": "unknown-model"}


def is_run(args):
    return "-p" in args


def _title(model):
    return model.replace("-", " ").title()


def probe(args, stdin, plan):
    match args:
        case ["--version"]:
            return printed(f"{plan.version}\n")
        case ["status"]:
            return printed("Logged in as someone@example.com\n" if plan.logged_in else "Not logged in\n")
        case ["models"]:
            marks = {"auto": " (default)", plan.model: " (current)"}
            names = dict.fromkeys(("auto", *plan.models))
            return printed("".join(f"{name} - {_title(name)}{marks.get(name, '')}\n" for name in names))
    return None


def settings(plan):
    return {}


class Run:
    def __init__(self, args):
        self.model = self.wire_model = value(args, "--model")
        self.effort = None
        self._read_only = value(args, "--mode") in ("ask", "plan")

    def allows(self, step):
        return step["do"] == "read" or not self._read_only

    def begin(self):
        return [{"type": "system", "subtype": "init", "model": _title(self.wire_model), "session_id": "fake"}]

    def called(self, id, step, ok, output):
        call = {"args": {name: step[key] for key, name in _ARGUMENTS.items() if key in step}}
        result = {"success": {"content": output}} if ok else {"error": {"errorMessage": output}}
        event, name = {"type": "tool_call", "call_id": id}, _TOOLS[step["do"]]
        return [
            event | {"subtype": "started", "tool_call": {name: call}},
            event | {"subtype": "completed", "tool_call": {name: call | {"result": result}}},
        ]

    def say(self, text):
        usage = {"inputTokens": 1000, "outputTokens": 50, "cacheReadTokens": 0, "cacheWriteTokens": 0}
        return [
            {"type": "assistant", "message": {"role": "assistant", "content": [{"type": "text", "text": text}]}},
            {"type": "result", "subtype": "success", "is_error": False, "result": text, "usage": usage},
        ]
