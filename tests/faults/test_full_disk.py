"""A disk that is full from the start, or fills at a seeded point, gives a plain message and harms nothing."""

from signal import SIGKILL

import pytest

from tests.faults.points import draw, rehearsal
from tests.faults.scenes import ANSWERS, Install, LaterReview, ProjectInstall, Report, Review, Save
from tests.faults.site import Site

pytestmark = pytest.mark.faults

FILLINGS = {Review: 12, LaterReview: 4, Report: 4, Save: 2, Install: 4, ProjectInstall: 2}
LEVELS = [("blocks", 0), ("blocks", 6), ("blocks", 14), ("blocks", 24), ("inodes", 0), ("inodes", 12), ("inodes", 30)]


def assert_says_so(ran):
    assert ran.code in (0, 1, 2, 3), ran
    assert "Traceback" not in ran.stderr, ran
    assert ran.code < 2 or "No space left" in ran.stdout + ran.stderr, ran


def play(stage, scene, point, spare):
    """`point` makes one of the command's effects."""
    effects, written = rehearsal(scene, stage)
    played = scene(Site(stage), in_turn=False)
    ran = played.site.cmr(*played.command, point=point(effects), spare=spare)
    assert ran.struck
    assert_says_so(ran)
    if issubclass(scene, Review):
        assert_nothing_paid_for_is_lost(played.site, ran)
        played.printed = {ran.json["report"].encode()} if ran.stdout else set()
    elif ran.code == 2 and scene is not Report:
        assert {name: file for name, file in played.site.users_files().items() if file[0]} == played.before
    played.check(written)


def assert_nothing_paid_for_is_lost(site, ran):
    """Exit 2 means that nothing was sent. An answer that could not be stored is printed."""
    called = set((site.outside / "calls").read_text().split())
    assert not (called and ran.code == 2), ran
    for name in called - {"judge"}:
        assert ANSWERS[name].strip() in ran.json["report"], ran


@pytest.mark.parametrize("spare", LEVELS, ids=lambda spare: "{}-{}".format(*spare))
def test_a_review_that_starts_on_a_nearly_full_disk(stage, spare):
    play(stage, Review, lambda _: (0, 0), spare)


@pytest.mark.parametrize(
    ("scene", "number"), [(scene, number) for scene, count in FILLINGS.items() for number in range(count)]
)
def test_a_disk_that_fills_at_any_point(stage, scene, number):
    play(stage, scene, lambda effects: draw(effects, number, "full"), (("blocks", "inodes")[number % 2], 0))


@pytest.mark.parametrize("unit", ["blocks", "inodes"])
def test_on_a_full_disk_a_review_that_died_can_be_read_and_cleaned_away(stage, unit):
    effects, _ = rehearsal(Review, stage)
    played = Review(Site(stage))
    site, full = played.site, {"point": (0, 0), "spare": (unit, 0)}
    verifier_starts = max(number for number, effect in enumerate(effects) if effect == "os.forkpty")
    site.cmr(*played.command, point=(verifier_starts, 0), signal=SIGKILL)

    listed, shown = site.cmr("list", "--json", **full), site.cmr("show", "--json", **full)
    assert [review["status"] for review in listed.json["reviews"]] == ["died"]
    assert len(shown.json["findings"]) == 2
    cleaned = site.cmr("clean", "--all", "--json", **full)
    assert (cleaned.json["removedReviews"], site.store.folders()) == (1, [])
