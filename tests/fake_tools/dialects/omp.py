"""omp: pi's events, and probes of its own."""

import json

from tests.fake_tools.dialects import pi, printed, recorded

_EFFORTS = ("minimal", "low", "medium", "high", "xhigh")

FAULTS, is_run = pi.FAULTS, pi.is_run


def probe(args, stdin, plan):
    match args:
        case ["--version"]:
            return printed(f"omp/{plan.version}\n")
        case ["models", *_]:
            models = [pi.described(name) | {"selector": name, "thinking": _EFFORTS} for name in plan.models]
            return printed(json.dumps({"models": models if plan.logged_in else []}))
        case ["config", "list", *_]:
            default = ":".join(filter(None, [plan.model, plan.effort]))
            config = {
                "modelRoles": {"default": default} if plan.model else {},
                "defaultThinkingLevel": "high",
                "disabledProviders": [],
            }
            return printed(json.dumps({key: {"value": value} for key, value in config.items()}))
        case ["usage", *_] if plan.exhausted:
            usage = recorded("omp", "probe-usage-exhausted")
            provider = pi.described(plan.model)["provider"]
            return printed(usage["stdout"].replace("anthropic", provider))
        case ["usage", *_]:
            return recorded("omp", "probe-usage-none")
    return None


def settings(plan):
    return {}


class Run(pi.Run):
    def say(self, text):
        return [event for event in super().say(text) if event["type"] != "agent_settled"]
