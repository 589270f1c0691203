"""Values to and from plain data. Keys are camelCase on the wire, and unknown keys are ignored."""

from collections.abc import Callable
from typing import Any, TypeVar

import attrs
from cattrs.gen import make_dict_structure_fn, make_dict_unstructure_fn, override
from cattrs.preconf.json import make_converter

SCHEMA = 1

T = TypeVar("T")

_converter = make_converter(unstruct_collection_overrides={tuple: list})


def _camel(name: str) -> str:
    first, *rest = name.rstrip("_").split("_")
    return first + "".join(word.capitalize() for word in rest)


def _renames(cls: Any) -> dict[str, Any]:
    return {field.name: override(rename=_camel(field.name)) for field in attrs.fields(cls)}


def _unstructure_hook(cls: Any) -> Callable[[Any], Any]:
    return make_dict_unstructure_fn(cls, _converter, **_renames(cls))


def _structure_hook(cls: Any) -> Callable[[Any, Any], Any]:
    return make_dict_structure_fn(cls, _converter, **_renames(cls))


_converter.register_unstructure_hook_factory(attrs.has, _unstructure_hook)
_converter.register_structure_hook_factory(attrs.has, _structure_hook)


def to_wire(value: object) -> Any:
    return _converter.unstructure(value)


def from_wire(data: object, cls: type[T]) -> T:
    return _converter.structure(data, cls)
