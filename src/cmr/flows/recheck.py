"""A further round: the same reviewers, scope and intent, on only what differs from the last snapshot."""

from attrs import evolve

from cmr.core.call import PATCH, WHOLE
from cmr.core.entry import Entry
from cmr.core.errors import Stop, UserError
from cmr.core.review import Picked, Review
from cmr.core.reviewer import Reviewer
from cmr.core.text import review as words
from cmr.core.verification import describe
from cmr.flows.background import Background
from cmr.flows.change import ChangeRequest, Earlier, draft_change
from cmr.flows.consent import Wishes
from cmr.flows.pipeline import Draft
from cmr.flows.verifying import VERIFIERS_ONLY
from cmr.flows.workspace import Workspace

_RECHECKABLE = ("review", "recheck")
_MADE_ANEW = (PATCH, "picked.md", "pointers.md", "lenses/")


def find_previous(workspace: Workspace, given: str | None) -> Review:
    """The review of that id, or else this branch's last one that took place."""
    store, branch = workspace.store, workspace.repo.branch
    if given:
        review = store.load(given)
        if review.kind not in _RECHECKABLE:
            raise UserError(words.NOT_RECHECKABLE(id=review.id))
        return review
    for review in map(store.load, store.ids()):
        if review.kind in _RECHECKABLE and review.branch == branch and review.took_place:
            return review
    raise Stop("no-previous-review", words.NO_PREVIOUS_REVIEW)


def still_to_fix(review: Review) -> tuple[Entry, ...]:
    """What was selected in this review, and what was picked for it and is not fixed yet."""
    carried = (picked.entry for picked in review.picked if picked.is_open and not picked.selected)
    return tuple(sorted((*carried, *review.chosen), key=lambda entry: entry.number))


def draft_recheck(workspace: Workspace, previous: Review, request: ChangeRequest, wishes: Wishes) -> Draft:
    """Whatever `request` and `wishes` leave unsaid is as it was in `previous`."""
    entries = still_to_fix(previous)
    if not entries or not previous.scope or not previous.change:
        raise Stop("nothing-selected", words.NOTHING_SELECTED(id=previous.id), {"previous": previous.id})
    earlier = Earlier(
        review=previous,
        picked=tuple(Picked(entry=evolve(entry, dismissal=None)) for entry in entries),
        background=_background(workspace, previous),
    )
    request = evolve(
        request,
        kind="recheck",
        scope=evolve(previous.scope, from_snapshot=previous.change.snapshot),
        branch=previous.branch,
        extra={"picked.md": "\n\n".join(describe(entry, "Picked") for entry in entries) + "\n"},
        earlier=earlier,
    )
    verifier = previous.panel.verifier if wishes.terms.verify == "model" else None
    wishes = evolve(
        wishes,
        reviewers=wishes.reviewers or _reviewers(previous),
        verifier=wishes.verifier or (verifier.reviewer if verifier else None),
        authors=wishes.authors or previous.panel.avoid,
    )
    return draft_change(workspace, request, wishes)


def with_tests_rerun(workspace: Workspace, drafted: Draft, timeout: float) -> Draft:
    """Run each picked finding's stored test on the new snapshot."""
    from cmr.flows.proving import trial_on

    def rerun(picked: Picked) -> Picked:
        test = picked.entry.trial
        if test is None:
            return picked
        return evolve(picked, rerun=trial_on(workspace, drafted.review, test.path, test.source, test.command, timeout))

    return evolve(drafted, review=evolve(drafted.review, picked=tuple(map(rerun, drafted.review.picked))))


def _reviewers(review: Review) -> tuple[Reviewer, ...]:
    """Those who sat last time; one that was replaced after a failure gives way to its replacement."""
    replaced = {call.supersedes for call in review.calls}
    sat = (
        call.seat
        for index, call in enumerate(review.calls)
        if call.role == "review" and not call.seat.reason and (call.finished or index not in replaced)
    )
    return tuple({seat.name: seat.reviewer for seat in sat}.values())


def _background(workspace: Workspace, review: Review) -> Background:
    material = workspace.store.material(review.id)
    return Background(
        files={name: text for name, text in material[WHOLE].items() if not name.startswith(_MADE_ANEW)},
        settled=material.get(VERIFIERS_ONLY, {}).get("settled.md", ""),
        plan_path=next(iter(review.hidden), None),
    )
