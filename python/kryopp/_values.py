"""The containers that records are made of. Each is a dict or a list that remembers what it was read from."""

import copy
import functools
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from typing import Any, TypeVar
from uuid import UUID

_Dict = TypeVar("_Dict", bound="_LoadedDict")


class _LoadedDict(dict[Any, Any]):
    __slots__ = ("_index", "_origin")

    def copy(self: _Dict) -> _Dict:
        return copy.copy(self)

    def __or__(self: _Dict, other: Any) -> _Dict:
        merged = self.copy()
        merged |= other
        return merged


class Object(_LoadedDict):
    """An object's fields by their names, and its class under "@class"."""

    __slots__ = ()


class Map(_LoadedDict):
    """A map, in the order of its bytes."""

    __slots__ = ()


class List(list[Any]):
    """An array, a list, a set or another collection, in the order of its bytes."""

    __slots__ = ("_index", "_origin")

    def copy(self) -> "List":
        return copy.copy(self)


class Entries(List):
    """The (key, value) pairs of a map whose keys a dict cannot hold, or cannot tell apart."""

    __slots__ = ()

    def items(self) -> list[tuple[Any, Any]]:
        return list(self)

    def keys(self) -> list[Any]:
        return [key for key, _ in self]

    def values(self) -> list[Any]:
        return [value for _, value in self]


@dataclass(frozen=True)
class Typed:
    """A value for dumps with the class that it is to have, as in Typed("java.lang.Long", 5)."""

    class_name: str
    value: object


def with_origin(value: Any, origin: object) -> Any:
    """The same scalar or tuple, as one of a subclass that has room for its origin."""
    if value is None or origin is None or isinstance(value, bool):
        return value
    kept = _remade(value, _with_room(_plain_type(value)))
    vars(kept)["_origin"] = origin
    return kept


class _WithRoom:
    def __reduce_ex__(self, protocol: object) -> tuple[Any, ...]:
        return with_origin, (_remade(self, _plain_type(self)), vars(self).get("_origin"))


def _plain_type(value: object) -> type:
    return type(value).__bases__[-1] if isinstance(value, _WithRoom) else type(value)


def _remade(value: Any, kind: type) -> Any:
    if isinstance(value, UUID):
        return kind(int=value.int)
    for base in datetime, date, time, timedelta:
        if isinstance(value, base):
            remade = kind(*base.__reduce_ex__(value, 4)[1])
            if hasattr(value, "nanosecond"):
                remade.nanosecond = value.nanosecond
            return remade
    return kind(value)


# So that a Long to which 1 is added is still a Long.
_ARITHMETIC = ("__add__", "__radd__", "__sub__", "__mul__", "__rmul__", "__floordiv__", "__truediv__", "__neg__")


@functools.cache
def _with_room(base: type) -> type:
    def keeping_origin(operation: Callable[..., Any]) -> Callable[..., Any]:
        def apply(self: Any, *operands: Any) -> Any:
            result = operation(self, *operands)
            return with_origin(result, vars(self).get("_origin")) if isinstance(result, base) else result

        return apply

    is_quantity = not issubclass(base, str | bytes | tuple)
    methods = {name: keeping_origin(getattr(base, name)) for name in _ARITHMETIC if is_quantity and hasattr(base, name)}
    return type(base.__name__, (_WithRoom, base), methods)
