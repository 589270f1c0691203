"""OpenAI's responses."""

import json

from tests.real_tools.wires import chat, text_of

FAULTS = chat.FAULTS


def serves(path):
    return path.endswith("/responses")


def parse(path, body):
    items = body["input"]
    return {
        "model": body["model"],
        "effort": (body.get("reasoning") or {}).get("effort"),
        "prompt": "\n".join(text_of(item["content"]) for item in items if item.get("role") == "user"),
        "results": [text_of(item["output"]) for item in items if item.get("type", "").endswith("_call_output")],
    }


def say(text, model):
    content = [{"type": "output_text", "text": text}]
    return _response({"type": "message", "role": "assistant", "phase": "final_answer", "content": content}, model)


def call(id, name, arguments, model):
    """Text in place of arguments is the input of a free-form tool."""
    if isinstance(arguments, str):
        item = {"type": "custom_tool_call", "input": arguments}
    else:
        item = {"type": "function_call", "arguments": json.dumps(arguments)}
    return _response(item | {"call_id": id, "name": name}, model)


def _response(item, model):
    response = {"id": "resp_1", "model": model}
    usage = {"input_tokens": 1000, "output_tokens": 50, "total_tokens": 1050}
    return [
        {"type": "response.created", "response": response},
        {"type": "response.output_item.done", "output_index": 0, "item": item},
        {"type": "response.completed", "response": response | {"usage": usage}},
    ]
