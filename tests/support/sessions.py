"""Session records, recorded or made up, put where each host keeps them."""

import json
from pathlib import Path

RECORDINGS = Path(__file__).parents[1] / "fake_tools" / "recordings"
SESSION = "0199aaaa-bbbb-7ccc-8ddd-eeeeffff0001"
NOON = "2026-01-01T12:00:00.000Z"
PLACES = {
    "claude": ".claude/projects/-repo/{}.jsonl",
    "codex": ".codex/sessions/2026/01/01/rollout-2026-01-01T12-00-00-{}.jsonl",
    "pi": ".pi/agent/sessions/--repo--/2026-01-01T12-00-00-000Z_{}.jsonl",
    "omp": ".omp/agent/sessions/--repo--/2026-01-01T12-00-00-000Z_{}.jsonl",
}


def recorded(host):
    return (RECORDINGS / host / "session.jsonl").read_text("utf-8").splitlines()


def place_record(home, host, records, session=SESSION):
    """`records` are objects, or lines as they are."""
    path = home / PLACES[host].format(session)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(f"{each if isinstance(each, str) else json.dumps(each)}\n" for each in records), "utf-8")
    return path


def claude_line(uuid, parent, role, content, **more):
    message = {"role": role, "content": content}
    return {"uuid": uuid, "parentUuid": parent, "type": role, "timestamp": NOON, "message": message, **more}


def pi_line(uuid, parent, role, content, timestamp=NOON, **more):
    message = {"role": role, "content": content, **more}
    return {"type": "message", "id": uuid, "parentId": parent, "timestamp": timestamp, "message": message}


def codex_line(kind, **item):
    payload = {"type": "item_completed", "item": {"type": kind, **item}}
    return {"timestamp": NOON, "type": "event_msg", "payload": payload}


def codex_turn(**payload):
    return {"timestamp": NOON, "type": "turn_context", "payload": payload}
