"""Anthropic's messages."""

import json
import uuid

from tests.real_tools.wires import text_of


def _fault(status, kind, message):
    return status, {"type": "error", "error": {"type": kind, "message": message}}


FAULTS = {
    "quota": _fault(400, "invalid_request_error", "Your credit balance is too low to access the Anthropic API."),
    "auth": _fault(401, "authentication_error", "invalid x-api-key"),
    "too-long": _fault(400, "invalid_request_error", "prompt is too long: 1200000 tokens > 1000000 maximum"),
    "unknown-model": _fault(404, "not_found_error", "model: not found"),
    "server": _fault(500, "api_error", "Internal server error"),
}


def serves(path):
    return path.endswith("/messages")


def parse(path, body):
    contents = [message["content"] for message in body["messages"] if message["role"] == "user"]
    blocks = [block for content in contents if isinstance(content, list) for block in content]
    return {
        "model": body["model"],
        "effort": body.get("output_config", {}).get("effort"),
        "prompt": "\n".join(map(text_of, contents)),
        "results": [text_of(block.get("content")) for block in blocks if block["type"] == "tool_result"],
    }


def say(text, model):
    return _message({"type": "text", "text": ""}, {"type": "text_delta", "text": text}, "end_turn", model)


def call(id, name, arguments, model):
    block = {"type": "tool_use", "id": id, "name": name, "input": {}}
    return _message(block, {"type": "input_json_delta", "partial_json": json.dumps(arguments)}, "tool_use", model)


def _message(block, delta, reason, model):
    # Claude Code merges messages that share an id.
    message = {"id": f"msg_{uuid.uuid4().hex}", "type": "message", "role": "assistant", "model": model, "content": []}
    return [
        {"type": "message_start", "message": message | {"usage": {"input_tokens": 1000, "output_tokens": 1}}},
        {"type": "content_block_start", "index": 0, "content_block": block},
        {"type": "content_block_delta", "index": 0, "delta": delta},
        {"type": "content_block_stop", "index": 0},
        {"type": "message_delta", "delta": {"stop_reason": reason}, "usage": {"output_tokens": 50}},
        {"type": "message_stop"},
    ]
