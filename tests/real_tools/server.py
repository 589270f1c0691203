"""The scripted model server. It keeps no state: a request's turn is the number of tool results that it carries."""

import json
import posixpath
import re
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

from tests.real_tools.script import choose
from tests.real_tools.setups import PORT, SETUPS

# A tool that cannot start in the room is told where that is, and the model heeds it.
_FOLDER = r"The folder of this task is (/.+?/) and not your working directory"


class Server(ThreadingHTTPServer):
    """Every request, understood or not, becomes a line of JSON in `log` before it is answered."""

    def __init__(self, scripts, log):
        super().__init__(("127.0.0.1", PORT), _Handler)
        self.scripts, self._log, self._lock = scripts, log, threading.Lock()

    def record(self, request):
        with self._lock, self._log.open("a", encoding="utf-8") as file:
            file.write(json.dumps(request) + "\n")


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode("utf-8", "replace")
        path = urlsplit(self.path).path
        tool = path.split("/")[1]
        setup = SETUPS.get(tool)
        asked = setup.wire.parse(path, json.loads(body)) if setup and setup.wire.serves(path) else {}
        self.server.record({"tool": tool, "raw": f"{self.requestline}\n{self.headers}{body}"} | asked)
        script = asked and choose(self.server.scripts, tool=tool, model=asked["model"], prompt=asked["prompt"])
        if script:
            self._play(setup, script, asked)
        else:
            self._send(404, "application/json", json.dumps({"error": {"message": "No script fits this request."}}))

    do_GET = do_HEAD = do_POST  # noqa: N815

    def _play(self, setup, script, asked):
        turn, model = len(asked["results"]), script.get("answered_by") or asked["model"]
        time.sleep(script.get("pause", 0))
        match script["steps"][min(turn, len(script["steps"]) - 1)]:
            case {"do": "hang"}:
                threading.Event().wait()
            case {"do": "fail", "fault": fault}:
                status, body = setup.wire.FAULTS[fault]
                self._send(status, "application/json", json.dumps(body))
            case {"do": "say", "text": text}:
                self._stream(setup.wire.say(text, model))
            case {"do": action, **details}:
                if "path" in details and (folder := re.search(_FOLDER, asked["prompt"])):
                    details["path"] = posixpath.join(folder[1], details["path"])
                self._stream(setup.wire.call(f"call_{turn}", *setup.calls[action](**details), model))

    def _stream(self, events):
        self._send(200, "text/event-stream", "".join(map(_frame, events)))

    def _send(self, status, kind, text):
        data = text.encode()
        self.send_response(status)
        self.send_header("Content-Type", kind)
        self.send_header("Content-Length", str(len(data)))
        self.end_headers()
        self.wfile.write(data)

    def log_message(self, *args):
        """stderr belongs to the command under test."""


def _frame(event):
    if isinstance(event, str):
        return f"data: {event}\n\n"
    name = f"event: {event['type']}\n" if "type" in event else ""
    return f"{name}data: {json.dumps(event)}\n\n"
