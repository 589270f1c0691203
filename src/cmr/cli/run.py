import click

from cmr.cli.standing import detach_flag, ids_argument, result_reply
from cmr.cli.steps import Reply, step
from cmr.flows import runs
from cmr.flows.workspace import Workspace


@click.command("run")
@ids_argument
@detach_flag
@step
def command(workspace: Workspace, ids: tuple[str, ...], detach: bool) -> Reply:
    """Send a prepared review, or groups of it, to the reviewers.

    Only calls that have not been made are made, so running it twice does not pay twice.
    """
    target = runs.find_target(workspace, ids)
    return result_reply(workspace, (runs.detach if detach else runs.run)(workspace, target))
