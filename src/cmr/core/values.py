"""attrs' `frozen`, with one `==`, hash and repr for all classes.

attrs would compile those three anew for each of the hundred classes that a review loads, which takes longer than
freezing the change does.
"""

from collections.abc import Callable
from functools import cache, partial
from operator import attrgetter
from typing import TYPE_CHECKING, Any

import attrs

__all__ = ["frozen"]


@cache
def _compared(cls: type) -> Callable[[object], object]:
    return attrgetter("__class__", *(field.name for field in attrs.fields(cls) if field.eq))


def _equal(self: object, other: object) -> Any:
    cls: type = type(self)
    return _compared(cls)(self) == _compared(cls)(other) if other.__class__ is self.__class__ else NotImplemented


def _hash(self: object) -> int:
    cls: type = type(self)
    return hash(_compared(cls)(self))


def _repr(self: Any) -> str:
    shown = (f"{field.name}={getattr(self, field.name)!r}" for field in attrs.fields(type(self)) if field.repr)
    return f"{type(self).__name__}({', '.join(shown)})"


if TYPE_CHECKING:
    from attrs import frozen
else:

    def frozen(cls: type | None = None, *, kw_only: bool = False) -> Any:
        if cls is None:
            return partial(frozen, kw_only=kw_only)
        cls.__eq__, cls.__hash__, cls.__repr__ = _equal, _hash, _repr
        return attrs.frozen(cls, kw_only=kw_only, eq=False, repr=False, slots=False)
