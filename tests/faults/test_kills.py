"""Wherever cmr dies, the user's files and the records are whole, no process is left, and the next command works."""

from signal import SIGHUP, SIGINT, SIGKILL, SIGTERM

import pytest

from tests.faults.points import draw, rehearsal
from tests.faults.scenes import Install, LaterReview, ProjectInstall, Report, Review, Save
from tests.faults.site import Site

pytestmark = pytest.mark.faults

KILLS = {Review: 65, LaterReview: 25, Report: 30, Save: 20, Install: 40, ProjectInstall: 20}
INTERRUPTIONS = {Review: 12, Report: 3, Save: 3, Install: 6}

CASES = [
    pytest.param(scene, signal, number, id=f"{scene.__name__}-{signal.name}-{number}")
    for counts, signals in ((KILLS, [SIGKILL]), (INTERRUPTIONS, [SIGINT, SIGTERM, SIGHUP]))
    for scene, count in counts.items()
    for number, signal in zip(range(count), signals * count, strict=False)
]


@pytest.mark.parametrize("scene", KILLS)
def test_a_command_has_the_same_effects_each_time_so_a_point_is_one_place(stage, scene):
    effects, _ = rehearsal(scene, stage)
    played = scene(Site(stage))
    assert played.site.cmr(*played.command).effects == effects


@pytest.mark.parametrize(("scene", "signal", "number"), CASES)
def test_a_death_at_any_point_harms_nothing(stage, scene, signal, number):
    effects, written = rehearsal(scene, stage)
    played = scene(Site(stage))
    ran = played.site.cmr(*played.command, point=draw(effects, number, signal.name), signal=signal)
    assert ran.struck
    assert ran.code in (-signal, 128 + signal), ran
    played.check(written)
