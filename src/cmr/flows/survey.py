"""What each tool on this machine could do for a review, found without calling a model."""

from attrs import evolve, frozen

from cmr.core.panel import Seat, admit, family_objection
from cmr.core.reviewer import Reviewer
from cmr.core.views import Json
from cmr.flows.workspace import Toolbox
from cmr.tools.protocol import Probed
from cmr.tools.registry import BUILT_IN


@frozen
class Surveyed:
    """`seat` is the tool with its default model."""

    seat: Seat
    probed: Probed

    def as_json(self) -> Json:
        seat = self.seat
        return {
            "tool": seat.reviewer.tool,
            "installed": self.probed.machine is not None,
            "version": self.probed.version,
            "loggedIn": self.probed.logged_in,
            "defaultModel": seat.reviewer.model,
            "defaultEffort": seat.reviewer.effort,
            "families": list(seat.families),
            "reason": seat.reason,
            "detail": seat.detail,
            "usable": seat.reason in (None, "same-family", "unrecognised-family"),
            "sameFamily": seat.same_family,
            "readsWholeDisk": seat.reads_whole_disk,
            "experimental": seat.experimental,
        }


def survey(toolbox: Toolbox, avoid: tuple[str, ...]) -> list[Surveyed]:
    probed = toolbox.probe([*BUILT_IN, *(reviewer.tool for reviewer in toolbox.settings.reviewers)])
    seats = [admit(toolbox.seat(Reviewer(name)), avoid, None) for name in BUILT_IN]
    return [Surveyed(evolve(seat, reason=seat.reason or family_objection(seat)), probed[seat.name]) for seat in seats]
