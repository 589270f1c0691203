"""Google's generateContent."""

import json
import re

from tests.real_tools.wires import text_of


def _fault(code, status, message, *details):
    return code, {"error": {"code": code, "status": status, "message": message, "details": details}}


_DAILY = {"@type": "type.googleapis.com/google.rpc.QuotaFailure", "violations": [{"quotaId": "RequestsPerDay"}]}

FAULTS = {
    "quota": _fault(429, "RESOURCE_EXHAUSTED", "You exceeded your current quota.", _DAILY),
    "auth": _fault(400, "INVALID_ARGUMENT", "API key not valid. Please pass a valid API key."),
    "too-long": _fault(400, "INVALID_ARGUMENT", "The input token count exceeds the maximum number of tokens allowed."),
    "unknown-model": _fault(404, "NOT_FOUND", "models/unknown is not found for API version v1beta."),
    "server": _fault(500, "INTERNAL", "Internal error encountered."),
}


def serves(path):
    return path.endswith(":streamGenerateContent")


def parse(path, body):
    parts = [part for content in body["contents"] if content["role"] == "user" for part in content["parts"]]
    responses = [part["functionResponse"]["response"] for part in parts if "functionResponse" in part]
    return {
        "model": re.search(r"/models/(.+):", path)[1],
        "effort": body["generationConfig"].get("thinkingConfig", {}).get("thinkingLevel", "").lower() or None,
        "prompt": text_of(parts),
        "results": [response.get("output") or json.dumps(response) for response in responses],
    }


def say(text, model):
    return _candidate({"text": text}, model)


def call(id, name, arguments, model):
    return _candidate({"functionCall": {"name": name, "args": arguments}}, model)


def _candidate(part, model):
    candidate = {"content": {"role": "model", "parts": [part]}, "finishReason": "STOP"}
    usage = {"promptTokenCount": 1000, "candidatesTokenCount": 50, "totalTokenCount": 1050}
    return [{"candidates": [candidate], "modelVersion": model, "usageMetadata": usage}]
