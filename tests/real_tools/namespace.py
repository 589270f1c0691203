"""The first process in a new network namespace: it raises loopback, serves the scripts, and runs the command.

Arguments: the scripts' file, the request log, the command's folder, then the command.
"""

import fcntl
import json
import signal
import socket
import struct
import subprocess
import sys
import threading
from pathlib import Path

from tests.real_tools.server import Server

_SIOCGIFFLAGS, _SIOCSIFFLAGS, _IFF_UP = 0x8913, 0x8914, 0x1
_IFREQ = struct.Struct("16sH22x")


def raise_loopback():
    with socket.socket() as handle:
        _, flags = _IFREQ.unpack(fcntl.ioctl(handle, _SIOCGIFFLAGS, _IFREQ.pack(b"lo", 0)))
        if flags & _IFF_UP:
            sys.exit("Loopback is already up, so this is not a new network namespace.")
        fcntl.ioctl(handle, _SIOCSIFFLAGS, _IFREQ.pack(b"lo", flags | _IFF_UP))


def main(scripts, log, folder, *command):
    raise_loopback()
    server = Server(json.loads(Path(scripts).read_bytes()), Path(log))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    # Ctrl-C is for the command. Unlike SIG_IGN, a handler is not inherited.
    signal.signal(signal.SIGINT, lambda *_: None)
    child = subprocess.Popen(command, cwd=folder)
    signal.signal(signal.SIGTERM, lambda *_: child.terminate())
    code = child.wait()
    return code if code >= 0 else 128 - code


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
