"""Grok Build."""

from pathlib import Path

from tests.fake_tools.dialects import printed, value

_TOOLS = {"read": "read_file", "write": "write", "shell": "run_terminal_command"}
_ARGUMENTS = {"path": "target_file", "text": "content", "command": "command"}
_USAGE = {"type": "usage", "usage": {"input_tokens": 1000, "output_tokens": 50}}

FAULTS = {
    "quota": "quota-exhausted",
    "auth": "bad-key",
    "too-long": "context-too-long",
    "unknown-model": "unknown-model",
    "server": "server-error-500-low-retries",
}


def is_run(args):
    return "--prompt-file" in args


def probe(args, stdin, plan):
    match args:
        case ["--version"]:
            return printed(f"grok {plan.version} (4220f3b224a6)\n")
        case ["models"]:
            login = "You are using XAI_API_KEY." if plan.logged_in else "You are not authenticated."
            default = plan.model or plan.models[0]
            listed = "".join(f"  * {name} (default)\n" if name == default else f"  - {name}\n" for name in plan.models)
            return printed(f"{login}\n\nDefault model: {default}\n\nAvailable models:\n{listed}")
    return None


def settings(plan):
    return {".grok/config.toml": f'models.default_reasoning_effort = "{plan.effort}"\n' if plan.effort else ""}


class Run:
    def __init__(self, args):
        self.model = self.wire_model = value(args, "-m")
        self.effort = value(args, "--effort")
        known, asked = [*_TOOLS.values(), "list_dir", "grep"], value(args, "--tools", "").split(",")
        self._tools = asked if set(asked) <= set(known) else known  # like the real one: a typo voids the list

    def allows(self, step):
        return _TOOLS[step["do"]] in self._tools

    def begin(self):
        return [{"type": "available_commands", "tools": self._tools}]

    def called(self, id, step, ok, output):
        arguments = {name: step[key] for key, name in _ARGUMENTS.items() if key in step}
        content = [{"type": "content", "content": {"type": "text", "text": output}}]
        update = {"type": "tool_call_update", "status": "completed" if ok else "failed", "content": content}
        if ok and step["do"] == "read":
            file = {"absolute_path": str(Path(step["path"]).absolute()), "offset": None, "raw_output": output}
            update["rawOutput"] = {"type": "ReadFile", "FileContent": file | {"total_lines": output.count("\n") + 1}}
        call = {"type": "tool_call", "status": "pending", "toolName": _TOOLS[step["do"]], "rawInput": arguments}
        return [_USAGE, call | {"toolCallId": id}, update | {"toolCallId": id}]

    def say(self, text):
        models = {self.wire_model: {"inputTokens": 1000, "outputTokens": 50}}
        end = {"type": "end", "stopReason": "end_turn", "total_cost_usd": 0.0025, "modelUsage": models}
        return [{"type": "text", "data": text}, _USAGE, end]
