"""Objections to a plan or a decision: which need an answer, which carry over to the next run, and when doubt ends."""

from typing import Literal

from attrs import evolve

from cmr.core.entry import Entry
from cmr.core.matching import same_mechanism
from cmr.core.ranking import level, rank
from cmr.core.review import Picked, Review
from cmr.core.verdict import TOP_TIERS, PickedMark

CYCLES = 3

Ending = Literal["nothing-new", "cycle-limit"]


def raised(review: Review) -> tuple[Entry, ...]:
    """This run's own objections, each once. The dials decide what a report shows, never what is owed an answer."""
    return tuple(ranked.entry for ranked in rank(review) if ranked.dropped != "duplicate")


def needs_answer(entry: Entry) -> bool:
    """An agreed objection that nobody disproved, or a single one that survived proof. The user may add any other."""
    return entry.selected or level(entry) in TOP_TIERS or (entry.bucket == "agreed" and entry.tier != "dismissed")


def remaining(review: Review) -> tuple[Entry, ...]:
    """Those of earlier runs that this one did not find answered."""
    return tuple(picked.entry for picked in review.picked if picked.is_open or picked.selected)


def unanswered(review: Review) -> tuple[Entry, ...]:
    return (*remaining(review), *filter(needs_answer, raised(review)))


def carried(review: Review) -> tuple[Picked, ...]:
    """What the next run is asked about."""
    entries = sorted(unanswered(review), key=lambda entry: entry.number)
    return tuple(Picked(entry=evolve(entry, dismissal=None, selected=False)) for entry in entries)


def last_word(picked: Picked) -> PickedMark | None:
    """The mark that counts, with its reason."""
    return picked.settled or next((given for given in picked.marks.values() if given.mark == picked.mark), None)


def doubt_ending(review: Review) -> Ending | None:
    """An incomplete cycle cannot show that there is nothing new, and one that did not take place is no cycle."""
    earlier = [picked.entry.lead for picked in review.picked if picked.is_open]
    surviving = [entry.lead for entry in raised(review) if needs_answer(entry)]
    if review.complete and all(any(same_mechanism(new, old) for old in earlier) for new in surviving):
        return "nothing-new"
    return "cycle-limit" if review.took_place and review.round >= CYCLES else None
