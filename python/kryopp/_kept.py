"""The setups of recent calls, which are used again while their options and their files stay the same."""

import os
from collections.abc import Iterable, Iterator, Mapping
from stat import S_ISDIR
from time import monotonic
from typing import Any

from kryopp import _native, _options

_MOST_KEPT = 16
# One file is looked at in every call. More are looked at so seldom that it takes a few percent of the time.
_SECONDS_PER_FILE = 50e-6


class _Kept:
    def __init__(self, given: dict[str, Any]) -> None:
        options = _options.checked(given, _options.OF_VALUES)
        self.given = {keyword: _snapshot(value) for keyword, value in given.items()}
        self._paths = _options.paths_in(given)
        self._may_be_spark = "kryo" not in options and "preset" not in options
        self._state = self._look()
        self._next_look = 0.0
        self.codec = _native.Codec(options)

    def is_current(self) -> bool:
        if monotonic() < self._next_look:
            return True
        if self._look() != self._state:
            return False
        if len(self._state) > 2:
            self._next_look = monotonic() + _SECONDS_PER_FILE * len(self._state)
        return True

    def _look(self) -> list[object]:
        state: list[object] = [self._may_be_spark and os.environ.get("SPARK_HOME")]
        for path in self._paths:
            _add_state(state, path)
        return state


def _snapshot(value: object) -> object:
    """What equals the value for as long as its owner does not change it."""
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, str | bytes | tuple) or not isinstance(value, Iterable):
        return value
    return list(value)


def _add_state(state: list[object], path: bytes) -> None:
    try:
        if path[-1:] == b"*":
            for jar in sorted(os.listdir(path[:-1] or b".")):
                if jar.endswith((b".jar", b".JAR")):
                    _add_state(state, path[:-1] + jar)
            return
        found = os.stat(path)
    except OSError:
        state.append(None)
        return
    if not S_ISDIR(found.st_mode):
        state.append((found.st_ino, found.st_size, found.st_ctime_ns))
        return
    for folder, packages, files in os.walk(path):
        packages[:] = [name for name in packages if b"." not in name and b"-" not in name]
        state.append(folder)
        for name in files:
            if name.endswith(b".class") or name.startswith(b"events_"):
                _add_state(state, os.path.join(folder, name))


# The newest comes first. It is only ever replaced, so threads need no lock.
_kept: tuple[_Kept, ...] = ()


def codec_for(given: Mapping[str, Any]) -> _native.Codec:
    global _kept  # noqa: PLW0603
    for kept in _kept:
        if kept.given == given and kept.is_current():
            return kept.codec
    listed = {keyword: list(value) if isinstance(value, Iterator) else value for keyword, value in given.items()}
    if listed != given:
        return codec_for(listed)
    made = _Kept(listed)
    _kept = (made, *[kept for kept in _kept if kept.given != listed][: _MOST_KEPT - 1])
    return made.codec
