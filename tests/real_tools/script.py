"""What a model does, in no protocol's terms. The server plays it to real tools, and the fakes play it themselves.

A script is plain JSON. Its steps are taken one a turn, and the last one repeats:

    [
        script(read(PATCH), say(VERDICTS), marker=VERIFYING),
        script(read(PATCH), say(ANSWER)),
    ]
"""

PATCH = "material/change.patch"
CLEAN = "No findings.\n\n## Not read\nNone\n"
VERIFYING = "verdicts:"  # the answer format that only the verification prompt asks for


def say(text):
    return {"do": "say", "text": text}


def read(path):
    return {"do": "read", "path": str(path)}


def write(path, text):
    return {"do": "write", "path": str(path), "text": text}


def shell(command):
    return {"do": "shell", "command": command}


def fail(fault):
    """The vendor's HTTP error for `quota`, `auth`, `too-long`, `unknown-model` or `server`."""
    return {"do": "fail", "fault": fault}


def hang():
    return {"do": "hang"}


def script(*steps, tool=None, model=None, marker=None, pause=0, answered_by=None):
    """`tool`, `model` and `marker` (text in the prompt) say whom it is for; `pause` is seconds before each step.

    `answered_by` is the model that the replies name, in place of the one asked for.
    """
    whom = {"tool": tool, "model": model, "marker": marker}
    return {"steps": list(steps), "pause": pause, "answered_by": answered_by} | whom


def choose(scripts, *, tool, model, prompt):
    """The first script that fits, or None."""
    for one in scripts:
        if (
            one.get("tool") in (None, tool)
            and one.get("model") in (None, model)
            and (one.get("marker") or "") in prompt
        ):
            return one
    return None
