from collections.abc import Iterator
from typing import Any

from kryopp._inputs import Opened

version: str

class Origin: ...

class Cursor:
    def __init__(self, options: dict[str, object], inputs: list[Opened], /) -> None: ...
    def __iter__(self) -> Iterator[Any]: ...
    def __next__(self) -> Any: ...

class Codec:
    def __init__(self, options: dict[str, object], /) -> None: ...
    def loads(self, data: bytes, /) -> Any: ...
    def dumps(self, value: object, allow_loss: bool, /) -> bytes: ...

def profile(
    options: dict[str, object],
    inputs: list[Opened],
    target: dict[str, object],
    what_if: bool,
    hide_keys: bool,
    threads: int,
    add_on: bytes,
    /,
) -> tuple[str, str, str]: ...
def doctor(options: dict[str, object], inputs: list[Opened], add_on: bytes, /) -> tuple[str, str, str]: ...
