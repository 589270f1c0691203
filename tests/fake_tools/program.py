"""The process behind every fake. It starts several times a test, so it imports little, and nothing installed."""

import fcntl
import json
import os
import signal
import sys
import time
from pathlib import Path
from types import SimpleNamespace

from tests.fake_tools.dialects import dialect_of, json_lines, parse_lines, recorded
from tests.real_tools.script import choose, read, say, script

# These were ended by a signal, so their replay waits for one.
CUT_SHORT = ("hang", "hang-mid-answer", "interrupted-sigint", "unreachable-default", "-killed")


def main(tool, folder, *args):
    folder, dialect = Path(folder), dialect_of(tool)
    plan = SimpleNamespace(**json.loads((folder / f"{tool}.json").read_bytes()))
    stdin = "" if sys.stdin.isatty() else sys.stdin.buffer.read().decode()
    call = {"argv": args, "cwd": str(Path.cwd()), "pid": os.getpid(), "env": dict(os.environ), "stdin": stdin}
    if dialect.is_run(args):
        _run(tool, folder, dialect, plan, call)
    else:
        _append(folder / f"{tool}-probes.jsonl", call)
        time.sleep(plan.probe_delay)
        reply = None if plan.broken else dialect.probe(args, stdin, plan)
        _finish(reply or {"exit": 70, "stderr": f"fake {tool}: no answer to {args}\n"})


def _run(tool, folder, dialect, plan, call):
    run = dialect.Run(call["argv"])
    role, material = os.environ.get("CMR_ROLE"), _files(Path("material"))
    asked = {"model": run.model, "effort": run.effort}
    room = {"material": material, "repo": _files(Path("repo"))}
    earlier = _append(folder / f"{tool}-calls.jsonl", call | {"role": role} | asked | room)
    time.sleep(plan.delay)
    if not plan.logged_in:
        _finish(recorded(tool, "not-logged-in"))

    request = {"tool": tool, "model": run.wire_model, "prompt": call["stdin"]}
    chosen = choose(json.loads((folder / "scripts.json").read_bytes()), **request)
    chosen = chosen or _planned(plan, role, sum(one["role"] == role for one in earlier), material)
    run.wire_model = chosen.get("answered_by") or run.wire_model
    results = []
    for turn, step in enumerate(chosen["steps"]):
        raw = json.dumps([call["stdin"], *results])
        _append(folder / f"{tool}-requests.jsonl", request | {"effort": run.effort, "results": results, "raw": raw})
        if step["do"] == "replay":
            _replay(tool, step["name"])
        if turn == 0:
            _print(json_lines(run.begin()))
        time.sleep(chosen["pause"])
        results.append(_take(tool, dialect, run, step, f"call_{turn}"))
    sys.exit(f"fake {tool}: the script ends without an answer")


def _planned(plan, role, count, material):
    answers = plan.verdicts if role == "verify" else plan.answer
    answer = answers[min(count, len(answers) - 1)] if isinstance(answers, list) else answers
    if answer is None:
        sys.exit("fake: asked to verify, but installed without `verdicts`")
    if isinstance(answer, str):
        return script(*(read(f"material/{name}") for name in material), say(answer))
    return answer


def _take(tool, dialect, run, step, id):
    """Only a tool call returns, with what the model would be told."""
    match step:
        case {"do": "hang"}:
            _wait_for_signal(143)
        case {"do": "say", "text": text}:
            _finish({"exit": 0, "stdout": json_lines(run.say(text))})
        case {"do": "fail", "fault": fault}:
            recording = recorded(tool, dialect.FAULTS[fault])
            opening = {event["type"] for event in run.begin()}
            rest = [event for event in parse_lines(recording["stdout"]) if event["type"] not in opening]
            _finish(recording | {"stdout": json_lines(rest)})
    ok, output = _act(step) if run.allows(step) else (None, "Refused.")
    _print(json_lines(run.called(id, step, ok, output)))
    return output


def _act(step):
    try:
        if step["do"] == "read":
            return True, Path(step["path"]).read_bytes().decode("utf-8", "replace")
        if step["do"] == "write":
            Path(step["path"]).write_text(step["text"])
            return True, "Written."
    except OSError as error:
        return False, f"{step['path']}: {error.strerror}"
    import subprocess

    done = subprocess.run(step["command"], shell=True, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    return done.returncode == 0, done.stdout


def _replay(tool, name):
    recording = recorded(tool, name)
    if name.endswith(CUT_SHORT):
        _print(recording["stdout"])
        _wait_for_signal(recording["exit"])
    _finish(recording)


def _wait_for_signal(code):
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: sys.exit(code))
    while True:
        signal.pause()


def _files(folder):
    paths = sorted(path for path in folder.rglob("*") if path.is_file())
    return {str(path.relative_to(folder)): path.read_bytes().decode("utf-8", "replace") for path in paths}


def _append(log, entry):
    """Returns the earlier entries. The lock gives runs that start together different places in the order."""
    with log.open("a+") as file:
        fcntl.flock(file, fcntl.LOCK_EX)
        file.seek(0)
        earlier = parse_lines(file.read())
        file.write(json.dumps(entry) + "\n")
    return earlier


def _print(text):
    print(text, end="", flush=True)


def _finish(reply):
    _print(reply.get("stdout", ""))
    sys.stderr.write(reply.get("stderr", ""))
    sys.exit(reply["exit"])
