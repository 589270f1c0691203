"""Seeded points in a scene's command. `FAULTS_SEED` chooses others."""

import os
from itertools import product
from random import Random

from tests.faults.site import Site

SEED = os.environ.get("FAULTS_SEED", "cmr")

_STEPS = (0, 1, 2, 4, 8, 16, 40, 100)
_rehearsals = {}


def rehearsal(scene, folder):
    """The command's effects when it meets no fault, and the files that it writes. `folder` must always be the same."""
    if scene not in _rehearsals:
        played = scene(Site(folder))
        ran = played.site.cmr(*played.command)
        assert ran.code == scene.code, ran
        _rehearsals[scene] = ran.effects, dict(played.site.users_files().items() - played.before.items())
    return _rehearsals[scene]


def draw(effects, number, purpose):
    """The point of that number. No two are the same, and no effect is drawn again before each has been drawn."""
    random = Random(f"{SEED} {purpose}")
    order = random.sample(range(len(effects)), len(effects))
    steps = [random.sample(_STEPS, len(_STEPS)) for _ in effects]
    turn, effect = list(product(range(len(_STEPS)), order))[number]
    return effect, steps[effect][turn]
