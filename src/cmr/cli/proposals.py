"""What `cmr plan` and `cmr doubt` share."""

from collections.abc import Callable

import click

from cmr.cli.delivery import Output, deliver, show_review
from cmr.core.ranking import exit_code
from cmr.core.review import Review
from cmr.flows.pipeline import Draft, conduct
from cmr.flows.workspace import Workspace

fresh_flag = click.option("--fresh", is_flag=True, help="Start anew: take up nothing from earlier runs.")


def deliver_concluded(
    workspace: Workspace, drafted: Draft, conclude: Callable[[Workspace, Review], Review], output: Output, dry_run: bool
) -> int:
    if dry_run:
        return deliver(workspace, drafted, output, dry_run=True)
    review = conclude(workspace, conduct(workspace, drafted))
    show_review(workspace, review, output, brief=True)
    return exit_code(review)
