import click

from cmr.cli.standing import ids_argument, status_reply
from cmr.cli.steps import Reply, step
from cmr.flows import runs
from cmr.flows.workspace import Workspace


@click.command("cancel")
@ids_argument
@step
def command(workspace: Workspace, ids: tuple[str, ...]) -> Reply:
    """Stop a review and all its reviewers; answers so far are kept."""
    return status_reply(runs.cancel(workspace, runs.find_target(workspace, ids)))
