"""Draws docs/demo.svg, the README's picture, from a real run of `cmr demo` in a terminal. Needs tmux.

python scripts/demo_picture.py
"""

import io
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from rich.console import Console
from rich.text import Text

COLUMNS = 140
PICTURE = Path(__file__).resolve().parent.parent / "docs" / "demo.svg"


def screen_after_demo(home):
    tmux = [shutil.which("tmux"), "-S", home / "socket", "-f", "/dev/null"]
    for program in (shutil.which("git"), tmux[0], Path(sys.executable).with_name("cmr")):
        (home / Path(program).name).symlink_to(program)
    bare = {"env": {"HOME": home, "PATH": home, "LANG": "C.UTF-8", "SHELL": "/bin/sh"}, "cwd": home, "check": True}
    script = "echo '$ cmr demo'; cmr demo; tmux wait-for -S ended; read _"
    subprocess.run([*tmux, "new", "-d", "-x", str(COLUMNS), "-y", "200", script, ";", "wait-for", "ended"], **bare)
    return subprocess.run([*tmux, "capture-pane", "-ep", ";", "kill-server"], capture_output=True, **bare).stdout


def main():
    with tempfile.TemporaryDirectory() as home:
        screen = screen_after_demo(Path(home)).decode()
    console = Console(record=True, width=COLUMNS, file=io.StringIO())
    console.print(Text.from_ansi(screen.rstrip()))
    # The picture must load nothing, so it goes without rich's web font and its link.
    svg = re.sub(r"@font-face \{.*?\}|<!--.*?-->", "", console.export_svg(title="cmr"), flags=re.DOTALL)
    PICTURE.write_text(svg.replace("<svg ", '<svg xml:space="preserve" ', 1), encoding="utf-8")


if __name__ == "__main__":
    main()
