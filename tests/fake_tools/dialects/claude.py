"""Claude Code."""

from pathlib import Path

from tests.fake_tools.dialects import is_inside, json_lines, parse_lines, printed, recorded, value

_EFFORTS = ("low", "medium", "high", "xhigh", "max")
_ALIASES = {"opus": "claude-opus-5-6", "sonnet": "claude-sonnet-5-6"}
_TOOLS = {"read": "Read", "write": "Write", "shell": "Bash"}
_ARGUMENTS = {"path": "file_path", "text": "content", "command": "command"}
_USAGE = {"input_tokens": 1000, "cache_read_input_tokens": 0, "cache_creation_input_tokens": 0, "output_tokens": 50}

FAULTS = {
    "quota": "quota-credit",
    "auth": "auth-401",
    "too-long": "context-too-long",
    "unknown-model": "unknown-model",
    "server": "server-500",
}


def is_run(args):
    return "-p" in args and "--input-format" not in args


def probe(args, stdin, plan):
    match args:
        case ["--version"]:
            return printed(f"{plan.version} (Claude Code)\n")
        case ["auth", "status", *_]:
            return recorded("claude", "probe-auth-subscription" if plan.logged_in else "probe-auth-none")
        case _ if "--input-format" in args:
            return printed(json_lines(_control(request, plan) for request in parse_lines(stdin)))
    return None


def settings(plan):
    return {}


def _control(request, plan):
    offered = {"default": _ALIASES["opus"]} | _ALIASES | {name: name for name in plan.models if name not in _ALIASES}
    models = [
        {"value": name, "resolvedModel": model, "supportsEffort": True, "supportedEffortLevels": _EFFORTS}
        for name, model in offered.items()
    ]
    applied = {"model": _ALIASES.get(plan.model, plan.model), "effort": plan.effort or "medium"}
    response = {
        "initialize": {"models": models, "account": {"apiProvider": "firstParty"}},
        "get_settings": {"effective": {}, "applied": applied},
    }[request["request"]["subtype"]]
    reply = {"subtype": "success", "request_id": request["request_id"], "response": response}
    return {"type": "control_response", "response": reply}


class Run:
    def __init__(self, args):
        self.model, self.effort = value(args, "--model"), value(args, "--effort")
        self.wire_model = _ALIASES.get(self.model, self.model)
        self._tools = value(args, "--tools", ",".join(_TOOLS.values())).split(",")
        self._confined = "--restricted" in args

    def allows(self, step):
        return _TOOLS[step["do"]] in self._tools and (not self._confined or is_inside(step.get("path", ".")))

    def begin(self):
        init = {"cwd": str(Path.cwd()), "tools": self._tools, "mcp_servers": [], "model": self.wire_model}
        return [{"type": "system", "subtype": "init"} | init]

    def called(self, id, step, ok, output):
        arguments = {name: step[key] for key, name in _ARGUMENTS.items() if key in step}
        result = {"type": "tool_result", "tool_use_id": id, "content": output} | ({} if ok else {"is_error": True})
        event = {"type": "user", "message": {"role": "user", "content": [result]}}
        if ok and step["do"] == "read":
            lines = output.split("\n")
            result["content"] = "\n".join(f"{number}\t{line}" for number, line in enumerate(lines, 1))
            span = {"numLines": len(lines), "startLine": 1, "totalLines": len(lines)}
            event["tool_use_result"] = {"type": "text", "file": {"filePath": step["path"], "content": output} | span}
        use = {"type": "tool_use", "id": id, "name": _TOOLS[step["do"]], "input": arguments}
        return [self._assistant(id, use), event]

    def say(self, text):
        delta = {"type": "content_block_delta", "index": 0, "delta": {"type": "text_delta", "text": text}}
        ending = {"is_error": False, "stop_reason": "end_turn", "terminal_reason": "completed", "result": text}
        return [
            {"type": "stream_event", "event": delta},
            self._assistant("answer", {"type": "text", "text": text}),
            {"type": "result", "subtype": "success", "total_cost_usd": 0.01, "usage": _USAGE} | ending,
        ]

    def _assistant(self, id, block):
        message = {"id": f"msg_{id}", "role": "assistant", "model": self.wire_model, "content": [block]}
        return {"type": "assistant", "message": message | {"stop_reason": None, "usage": _USAGE}}
