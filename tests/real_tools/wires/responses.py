"""OpenAI's responses."""

import json

from tests.real_tools.wires import chat, text_of

FAULTS = chat.FAULTS

_ITEM = {"id": "item_1", "status": "completed"}
_USAGE = {
    "input_tokens": 1000,
    "input_tokens_details": {"cached_tokens": 0},
    "output_tokens": 50,
    "output_tokens_details": {"reasoning_tokens": 0},
    "total_tokens": 1050,
}


def serves(path):
    return path.endswith("/responses")


def parse(path, body):
    """Grok also asks for a title, which is logged and not answered."""
    if "session_title" in json.dumps(body.get("tool_choice")):
        return {}
    items = body["input"]
    return {
        "model": body["model"],
        "effort": (body.get("reasoning") or {}).get("effort"),
        "prompt": "\n".join(text_of(item["content"]) for item in items if item.get("role") == "user"),
        "results": [text_of(item["output"]) for item in items if item.get("type", "").endswith("_call_output")],
    }


def say(text, model):
    content = [{"type": "output_text", "text": text, "annotations": []}]
    item = {"type": "message", "role": "assistant", "phase": "final_answer", "content": content}
    delta = {"type": "response.output_text.delta", "item_id": "item_1", "content_index": 0, "delta": text}
    return _response(item, model, {"type": "response.output_item.added", "item": _ITEM | item | {"content": []}}, delta)


def call(id, name, arguments, model):
    """Text in place of arguments is the input of a free-form tool."""
    if isinstance(arguments, str):
        item = {"type": "custom_tool_call", "input": arguments}
    else:
        item = {"type": "function_call", "arguments": json.dumps(arguments)}
    return _response(item | {"call_id": id, "name": name}, model)


def _response(item, model, *progress):
    item, response = _ITEM | item, {"id": "resp_1", "object": "response", "created_at": 0, "model": model}
    events = [
        {"type": "response.created", "response": response | {"status": "in_progress", "output": []}},
        *(event | {"output_index": 0} for event in (*progress, {"type": "response.output_item.done", "item": item})),
        {
            "type": "response.completed",
            "response": response | {"status": "completed", "output": [item], "usage": _USAGE},
        },
    ]
    return [event | {"sequence_number": number} for number, event in enumerate(events)]
