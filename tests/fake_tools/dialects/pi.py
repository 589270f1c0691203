"""pi."""

import json
from pathlib import Path

from tests.fake_tools.dialects import json_lines, parse_lines, printed, value

_TOOLS = {"read": "read", "write": "write", "shell": "bash"}
_ARGUMENTS = {"path": "path", "text": "content", "command": "command"}
_USAGE = {"input": 1000, "output": 50, "cacheRead": 0, "cacheWrite": 0, "totalTokens": 1050, "cost": {"total": 0.0025}}

FAULTS = {
    "quota": "quota",
    "auth": "auth-401",
    "too-long": "context-too-long",
    "unknown-model": "unknown-model-server",
    "server": "server-500",
}


def is_run(args):
    return "-p" in args


def described(selector):
    provider, _, id = selector.partition("/")
    return {"provider": provider, "id": id, "name": id, "reasoning": True}


def probe(args, stdin, plan):
    models = [described(selector) for selector in plan.models if plan.logged_in]
    match args:
        case ["--version"]:
            return printed(f"{plan.version}\n")
        case _ if value(args, "--mode") == "rpc":
            # Like the real one, it falls back on another model without a word.
            current = described(plan.model) if plan.model in plan.models and models else next(iter(models), None)
            data = {
                "get_state": {"model": current, "thinkingLevel": plan.effort or "medium"},
                "get_available_models": {"models": models},
            }
            reply = {"type": "response", "success": True}
            asked = parse_lines(stdin)
            return printed(
                json_lines(
                    reply | {"id": one["id"], "command": one["type"], "data": data[one["type"]]} for one in asked
                )
            )
    return None


def settings(plan):
    provider, _, id = (plan.model or "").partition("/")
    return {".pi/agent/settings.json": json.dumps({"defaultProvider": provider, "defaultModel": id} if id else {})}


class Run:
    def __init__(self, args):
        self.model, self.effort = value(args, "--model"), value(args, "--thinking")
        self._provider, _, self.wire_model = self.model.partition("/")
        self._tools = value(args, "--tools", ",".join(_TOOLS.values())).split(",")

    def allows(self, step):
        return _TOOLS[step["do"]] in self._tools

    def begin(self):
        return [{"type": "session", "version": 3, "id": "fake", "cwd": str(Path.cwd())}, {"type": "agent_start"}]

    def called(self, id, step, ok, output):
        name, arguments = _TOOLS[step["do"]], {name: step[key] for key, name in _ARGUMENTS.items() if key in step}
        call, result = {"toolCallId": id, "toolName": name}, {"content": [{"type": "text", "text": output}]}
        return [
            *self._turn({"type": "toolCall", "id": id, "name": name, "arguments": arguments}, "toolUse"),
            {"type": "tool_execution_start", "args": arguments} | call,
            {"type": "tool_execution_end", "result": result, "isError": not ok} | call,
            {"type": "message_end", "message": {"role": "toolResult", "isError": not ok} | call | result},
            {"type": "turn_end"},
        ]

    def say(self, text):
        delta = {"type": "message_update", "assistantMessageEvent": {"type": "text_delta", "delta": text}}
        answer = self._turn({"type": "text", "text": text}, "stop", delta)
        return [*answer, {"type": "turn_end"}, {"type": "agent_end"}, {"type": "agent_settled", "aborted": False}]

    def _turn(self, block, reason, *updates):
        message = {"role": "assistant", "provider": self._provider, "model": self.wire_model}
        return [
            {"type": "turn_start"},
            {"type": "message_start", "message": message | {"content": []}},
            *updates,
            {"type": "message_end", "message": message | {"content": [block], "usage": _USAGE, "stopReason": reason}},
        ]
