"""Paths, bytes and file objects, as the native module reads them."""

import copy
import os
import stat
import sys
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager
from typing import Any, Protocol

from kryopp._options import StrPath

_CHUNK_SIZE = 1 << 20


class Readable(Protocol):
    def read(self, size: int, /) -> bytes: ...


Input = StrPath | bytes | bytearray | memoryview | Readable | AbstractContextManager[Readable]
Opened = tuple[bytes, Iterator[bytes] | None]
"""A path and None, or else a name and its bytes."""


class Inputs:
    """Some inputs, which can be opened again unless one is a pipe."""

    def __init__(self, given: Input | Iterable[Input]) -> None:
        items: list[Any] = [given] if _is_one(given) else list(given)  # type: ignore[arg-type]
        self._items = [_prepared(item) for item in items]

    @classmethod
    def of_records(cls, given: Input | Iterable[Input]) -> "Inputs":
        inputs = cls(given)
        if not inputs._items:
            raise ValueError("there is no input. If a pattern gave this list, it matches no file.")
        return inputs

    def can_reopen(self) -> bool:
        return not any(isinstance(item, _File) and item._start is None for item in self._items)

    def open(self) -> list[Opened]:
        taken = {item for item in self._items if isinstance(item, bytes)}
        opened: list[Opened] = []
        for number, item in enumerate(self._items, 1):
            if isinstance(item, bytes):
                opened.append((item, None))
                continue
            name = os.fsencode(item.name)
            while name in taken:
                name = b"(%d) %s" % (number, name)
            taken.add(name)
            opened.append((name, item.open()))
        return opened


def _is_one(given: object) -> bool:
    is_list = isinstance(given, Iterable) and not hasattr(given, "read")
    return not is_list or isinstance(given, str | bytes | bytearray | memoryview)


def _prepared(item: Any) -> "bytes | _InMemory | _File | _Pipe | _Unopened":
    if isinstance(item, bytes | bytearray | memoryview):
        return _InMemory(bytes(item))
    if hasattr(item, "read"):
        return _File(item)
    if hasattr(item, "__enter__") and hasattr(item, "fs"):
        return _Unopened(item)
    if not isinstance(item, str | os.PathLike):
        raise TypeError(f"an input is a path, bytes or a binary file, and not {type(item).__name__}")
    path = os.fsencode(item)
    if path == b"-":
        return _File(sys.stdin.buffer)
    if b"://" in path and not os.path.exists(path):
        raise ValueError(f"{item} is no local path. Give fsspec.open(URL), or fsspec.open_files(PATTERN).")
    return _Pipe(path) if stat.S_ISFIFO(os.stat(path).st_mode) else path


class _InMemory:
    name = "the bytes"

    def __init__(self, data: bytes) -> None:
        self._data = data

    def open(self) -> Iterator[bytes]:
        return iter([self._data])


class _File:
    """A file object, from where it stands now."""

    def __init__(self, file: Any) -> None:
        name = getattr(file, "name", None) or getattr(file, "path", None)
        self.name = os.fsdecode(name) if isinstance(name, str | bytes) else "the file object"
        self._file = file
        self._start: int | None = file.tell() if hasattr(file, "seekable") and file.seekable() else None
        self._is_begun = False

    def open(self) -> Iterator[bytes]:
        if self._is_begun and self._start is None:
            raise ValueError(f"{self.name} cannot seek, so it can be read only once")
        self._is_begun = True
        return _chunks(self._file, self._start)


class _Pipe:
    """A named one. Python reads it, as Ctrl-C can then end a wait."""

    def __init__(self, path: bytes) -> None:
        self.name = os.fsdecode(path)
        self._is_begun = False

    def open(self) -> Iterator[bytes]:
        if self._is_begun:
            raise ValueError(f"{self.name} is a pipe, so it can be read only once")
        self._is_begun = True
        with open(self.name, "rb", buffering=0) as file:
            yield from _chunks(file, None)


class _Unopened:
    """What fsspec.open gives."""

    def __init__(self, opener: Any) -> None:
        self.name = str(opener.path)
        self._opener = opener

    def open(self) -> Iterator[bytes]:
        # The opener keeps what it has opened, so each pass has its own.
        with copy.copy(self._opener) as file:
            yield from _chunks(file, None)


# Each pass keeps its own position, as several may be under way.
def _chunks(file: Any, position: int | None) -> Iterator[bytes]:
    read = file.read1 if position is None and hasattr(file, "read1") else file.read
    while True:
        if position is not None and file.tell() != position:
            file.seek(position)
        chunk = read(_CHUNK_SIZE)
        if not isinstance(chunk, bytes | bytearray | memoryview):
            raise TypeError(f"the file gives {type(chunk).__name__} and not bytes. Open it with mode 'rb'.")
        if not chunk:
            return
        if position is not None:
            position += len(chunk)
        yield bytes(chunk)
