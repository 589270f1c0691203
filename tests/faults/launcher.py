"""Process 1 of new namespaces: it runs the unchanged `cmr` into a fault, then waits for whatever that left running.

    launcher.py PLAN ARGUMENT...

A fault strikes at a count, never at a time, so it repeats. Python's audit hook counts the effects that cmr is about to
have: a write, a rename, a lock, a new process. After the chosen one, a profile hook counts `steps` calls and returns,
which reaches the places between two effects, such as that between opening a file and writing it.
"""

import ctypes
import json
import os
import resource
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path

_EFFECTS = {
    *("os.chmod", "os.link", "os.mkdir", "os.remove", "os.rename", "os.rmdir", "os.symlink", "os.truncate"),
    *("fcntl.flock", "os.forkpty", "os.posix_spawn", "subprocess.Popen"),
}
_LAST_CALL_SECONDS = 30
_MS_REMOUNT = 32


class Tripwire:
    """Logs each effect, and calls `strike` once, `steps` after the effect of number `effect` begins."""

    def __init__(self, log, strike, effect, steps):
        self._log, self._strike, self._effects, self._steps = log, strike, effect, steps
        self._pid = os.getpid()

    def audit(self, event, args):
        writes = event == "open" and not isinstance(args[0], int) and args[2] & os.O_ACCMODE
        if (writes or event in _EFFECTS) and os.getpid() == self._pid:
            os.write(self._log, f"{event} {args[:2]!a}\n".encode())
            self._effects -= 1
            if self._effects == -1:
                sys.setprofile(self._step)
                self._step()

    def finish(self):
        """Steps that would lead past the end of the command lead to its end."""
        while sys.getprofile():
            self._step()

    def _step(self, *_):
        self._steps -= 1
        if self._steps == -1 and os.getpid() == self._pid:
            sys.setprofile(None)
            self._strike()


def _call_libc(name, *args):
    if getattr(ctypes.CDLL(None, use_errno=True), name)(*args):
        raise OSError(ctypes.get_errno(), name)


def _mount(folder, options, flags=0):
    _call_libc("mount", b"tmpfs", os.fsencode(folder), b"tmpfs", ctypes.c_ulong(flags), options.encode())


@contextmanager
def _in_memory(folder):
    """For the block, the folder's content is on a tmpfs. What becomes of it there is copied back."""
    aside = f"{folder}.aside"
    subprocess.run(["mv", folder, aside], check=True)
    Path(folder).mkdir()
    _mount(folder, "size=64m,nr_inodes=10000,huge=never")
    subprocess.run(["cp", "-a", f"{aside}/.", folder], check=True)
    yield
    subprocess.run(["rm", "-rf", aside], check=True)
    subprocess.run(["cp", "-a", folder, aside], check=True)
    _call_libc("umount", os.fsencode(folder))
    Path(aside).replace(folder)


def _shrink(folder, unit, spare):
    """Leave room for only `spare` more blocks or inodes."""
    now = os.statvfs(folder)
    used = {"blocks": now.f_blocks - now.f_bfree, "inodes": now.f_files - now.f_ffree}[unit]
    _mount(folder, f"nr_{unit}={used + spare}", _MS_REMOUNT)


def _run_cmr(plan, arguments):
    def strike():
        Path(plan["notes"], "struck").touch()
        if plan["signal"]:
            signal.raise_signal(plan["signal"])
        else:
            _shrink(plan["disk"], *plan["spare"])

    os.chdir(plan["cwd"])
    os.setsid()
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a suite that runs in the background inherits SIG_IGN
    resource.setrlimit(resource.RLIMIT_DATA, (plan["megabytes"] << 20,) * 2)
    resource.setrlimit(resource.RLIMIT_CPU, (plan["seconds"],) * 2)
    sys.argv[1:] = arguments
    log = os.open(Path(plan["notes"], "effects"), os.O_WRONLY | os.O_CREAT)
    tripwire = Tripwire(log, strike, *plan["point"] or (-1, 0))
    sys.addaudithook(tripwire.audit)
    from cmr.cli import main

    code = main()
    tripwire.finish()
    sys.exit(code)


def _survivors():
    """Every orphan of the namespace becomes a child of this process, so with no child there is no process."""
    deadline = time.monotonic() + _LAST_CALL_SECONDS
    with suppress(ChildProcessError):
        while time.monotonic() < deadline:
            if not os.waitpid(-1, os.WNOHANG)[0]:
                time.sleep(0.005)
        return subprocess.run(["ps", "-e", "-o", "args="], capture_output=True, text=True).stdout.splitlines()
    return []


def _supervise(plan, pid):
    while (ended := os.wait())[0] != pid:
        pass
    ending = {"code": os.waitstatus_to_exitcode(ended[1]), "survivors": _survivors()}
    Path(plan["notes"], "ending").write_text(json.dumps(ending))


def main(plan, *arguments):
    plan = json.loads(plan)
    with _in_memory(plan["disk"]) if plan["spare"] else nullcontext():
        if pid := os.fork():
            _supervise(plan, pid)
        else:
            _run_cmr(plan, arguments)


if __name__ == "__main__":
    main(*sys.argv[1:])
