import click

from cmr.cli.standing import ids_argument, status_reply
from cmr.cli.steps import Reply, step
from cmr.flows import runs
from cmr.flows.workspace import Workspace


@click.command("status")
@ids_argument
@step
def command(workspace: Workspace, ids: tuple[str, ...]) -> Reply:
    """Say whether a review is running, done, dead or cancelled."""
    return status_reply(runs.standing(workspace, runs.find_target(workspace, ids)))
