"""A module per wire protocol. Each has the same five names:

`serves(path)`             whether a POST to that path is a model request
`parse(path, body)`        its `model`, `effort`, `prompt` (the user's text) and `results` (of the tool calls so far);
                           nothing for a side call
`say(text, model)`         the events of a final answer
`call(id, name, arguments, model)`   the events of one tool call
`FAULTS`                   the status and body of each fault that a script can name
"""


def text_of(content):
    """Message content is a string or a list of parts in all of these protocols."""
    return content if isinstance(content, str) else "".join(part.get("text", "") for part in content or ())
