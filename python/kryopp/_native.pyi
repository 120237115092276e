from collections.abc import Callable, Iterator
from typing import Any

from kryopp._inputs import Opened

version: str

class Origin: ...

class Cursor:
    def __init__(self, options: dict[str, object], inputs: list[Opened], /) -> None: ...
    def __iter__(self) -> Iterator[Any]: ...
    def __next__(self) -> Any: ...

class Table:
    @staticmethod
    def of(
        cursor: Cursor,
        open_inputs: Callable[[], list[Opened]] | None,
        sample: int,
        types: dict[bytes, bytes],
        schema: object,
        /,
    ) -> Table: ...
    def schema(self) -> object: ...
    def stream(self) -> object: ...
    def parts(self) -> list[tuple[list[bytes], int | None]]: ...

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
