"""`cmr.core.values.frozen` gives what attrs' own would."""

import attrs
import pytest

from cmr.core.values import frozen


def point_class(decorator):
    @decorator
    class Point:
        x: int
        secret: str = attrs.field(default="", repr=False)
        note: str = attrs.field(default="", eq=False)

    return Point


@pytest.mark.parametrize("decorator", [attrs.frozen, frozen])
def test_equality_hash_and_repr_follow_the_fields(decorator):
    point, other = point_class(decorator), point_class(decorator)
    assert point(1, note="a") == point(1, note="b")
    assert len({point(1, note="a"), point(1, note="b"), point(2), point(1, "hidden"), other(1)}) == 4
    assert point(1) not in (point(2), point(1, "hidden"), other(1), (1, ""), None)
    assert repr(point(1, "hidden", "a")) == "Point(x=1, note='a')"
    with pytest.raises(attrs.exceptions.FrozenInstanceError):
        point(1).x = 2


def test_fields_can_be_by_keyword_only():
    point = point_class(frozen(kw_only=True))
    assert point(x=1) == point(x=1)
    with pytest.raises(TypeError):
        point(1)
