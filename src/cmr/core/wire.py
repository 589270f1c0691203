"""Values to and from plain data. Keys are camelCase on the wire, and unknown keys are ignored.

The hooks walk a class's fields. Those that cattrs would generate are quicker for each value, but compiling them
costs a command more than all its values do.
"""

from functools import cache
from typing import Any, TypeVar

import attrs
from cattrs import Converter
from cattrs.strategies import configure_union_passthrough

SCHEMA = 1

T = TypeVar("T")

_converter = Converter(detailed_validation=False, unstruct_collection_overrides={tuple: list})


def to_wire(value: object) -> Any:
    return _converter.unstructure(value)


def from_wire(data: object, cls: type[T]) -> T:
    """Raises `ValueError` where the data does not fit."""
    try:
        return _converter.structure(data, cls)
    except Exception as error:
        raise ValueError(f"not a {cls.__name__}: {error}") from error


@cache
def _keys(cls: type) -> dict[str, Any]:
    return {_camel(field.name): field for field in attrs.fields(attrs.resolve_types(cls))}


def _camel(name: str) -> str:
    first, *rest = name.rstrip("_").split("_")
    return first + "".join(word.capitalize() for word in rest)


def _unstructure(value: object) -> dict[str, Any]:
    cls: type = type(value)
    return {key: to_wire(getattr(value, field.name)) for key, field in _keys(cls).items()}


def _structure(data: dict[str, Any], cls: Any) -> Any:
    given = ((field, data[key]) for key, field in _keys(cls).items() if key in data)
    return cls(**{field.alias: _converter.structure(value, field.type) for field, value in given})


_converter.register_unstructure_hook_func(attrs.has, _unstructure)
_converter.register_structure_hook_func(attrs.has, _structure)
configure_union_passthrough(str | bool | int | float | None, _converter)
