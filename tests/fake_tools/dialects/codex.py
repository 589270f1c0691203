"""Codex. The fake has no sandbox for commands: a `shell` step really runs."""

import json
import shlex

from tests.fake_tools.dialects import is_inside, printed, recorded, value, values

_EFFORTS = ("low", "medium", "high", "xhigh")

FAULTS = {
    "quota": "quota-credit",
    "auth": "auth-401",
    "too-long": "context-too-long-400",
    "unknown-model": "unknown-model",
    "server": "server-500",
}


def is_run(args):
    return args[0] == "exec"


def probe(args, stdin, plan):
    match args:
        case ["--version"]:
            return printed(f"codex-cli {plan.version}\n")
        case ["login", "status", *_]:
            return recorded("codex", "probe-login-chatgpt" if plan.logged_in else "probe-login-custom-provider")
        case ["mcp", "list", *_]:
            return printed("[]\n")
        case ["debug", "models", *_]:
            levels = [{"effort": effort} for effort in _EFFORTS]
            model = {"visibility": "list", "default_reasoning_level": "medium", "supported_reasoning_levels": levels}
            models = [model | {"slug": name, "priority": rank} for rank, name in enumerate(plan.models)]
            return printed(json.dumps({"models": models}))
    return None


def settings(plan):
    chosen = {"model": plan.model, "model_reasoning_effort": plan.effort}
    return {".codex/config.toml": "".join(f'{key} = "{text}"\n' for key, text in chosen.items() if text)}


class Run:
    def __init__(self, args):
        config = dict(setting.split("=", 1) for setting in values(args, "-c"))
        self.model = self.wire_model = value(args, "-m")
        self.effort = config.get("model_reasoning_effort", "").strip('"') or None
        self._confined = "default_permissions" in config
        self._read_only = self._confined or value(args, "-s") == "read-only"

    def allows(self, step):
        if step["do"] == "read":
            return not self._confined or is_inside(step["path"])
        return step["do"] == "shell" or not self._read_only

    def begin(self):
        return [{"type": "thread.started", "thread_id": "fake"}, {"type": "turn.started"}]

    def called(self, id, step, ok, output):
        if ok is None or step["do"] == "write":
            return []
        command = step.get("command") or shlex.join(["cat", step["path"]])
        item = {"id": id, "type": "command_execution", "command": shlex.join(["/bin/bash", "-lc", command])}
        started = {"aggregated_output": "", "exit_code": None, "status": "in_progress"}
        ended = {"aggregated_output": output, "exit_code": int(not ok), "status": "completed" if ok else "failed"}
        return [{"type": "item.started", "item": item | started}, {"type": "item.completed", "item": item | ended}]

    def say(self, text):
        item = {"id": "answer", "type": "agent_message", "text": text, "phase": "final_answer"}
        usage = {"input_tokens": 1000, "cached_input_tokens": 0, "output_tokens": 50, "reasoning_output_tokens": 0}
        return [{"type": "item.completed", "item": item}, {"type": "turn.completed", "usage": usage}]
