from pathlib import Path

import click

from cmr.cli.options import speaks
from cmr.cli.voice import Voice, pass_voice
from cmr.core.wire import to_wire
from cmr.shell.host import detect_fence, detect_host


@click.command("host")
@speaks
@pass_voice
def command(voice: Voice) -> None:
    """Say which coding agent runs this, and whether in a sandbox."""
    found = detect_host()
    voice.print_json({"host": found.host, "hostCandidates": found.host_candidates, **to_wire(detect_fence(Path.cwd()))})
