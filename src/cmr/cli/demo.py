import sys

import click

from cmr.cli.options import speaks
from cmr.cli.person import Person
from cmr.cli.voice import Voice, is_terminal, pass_voice
from cmr.core.report import brief_report, full_report
from cmr.core.text import cli as words
from cmr.core.views import review_json
from cmr.flows.demo import demonstrate


@click.command("demo")
@speaks
@pass_voice
def command(voice: Voice) -> None:
    """See a review without any account: the reviewers are scripts."""
    review = demonstrate(Person(voice, approved=True), voice.lang)
    if voice.json:
        voice.print_json({**review_json(review, voice.lang), "scripted": True})
        return
    voice.print_markdown((brief_report if is_terminal(sys.stdout) else full_report)(review, voice.lang))
    voice.tell(words.DEMO_END)
