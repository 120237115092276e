"""loads and dumps."""

import os
from pathlib import Path
from typing import TYPE_CHECKING, Any

from kryopp import _native, _options
from kryopp._inputs import Readable
from kryopp._kept import codec_for

if TYPE_CHECKING:
    from typing_extensions import Unpack

Data = bytes | bytearray | memoryview | Readable | os.PathLike[str]


class Setup:
    """The options of loads and dumps, checked and built once. Threads may share it."""

    def __init__(self, **options: "Unpack[_options.Options]") -> None:
        self._codec = _native.Codec(_options.checked(options, _options.OF_VALUES))

    def loads(self, data: Data) -> Any:
        """The one value that the bytes hold."""
        return self._codec.loads(data if type(data) is bytes else _as_bytes(data))

    def dumps(self, value: object, *, allow_loss: bool = False) -> bytes:
        """The value as the JVM would write it."""
        return self._codec.dumps(value, bool(allow_loss))


def loads(data: Data, **options: "Unpack[_options.Options]") -> Any:
    """The one value that the bytes hold. The options are those of read, such as preset="redisson"."""
    return codec_for(options).loads(data if type(data) is bytes else _as_bytes(data))


def dumps(value: object, *, allow_loss: bool = False, **options: "Unpack[_options.Options]") -> bytes:
    """The value as the JVM would write it. What was loaded and has not been changed is written as it came.

    With no options, a loaded value is written under those that it was loaded with.
    """
    return codec_for(options).dumps(value, bool(allow_loss))


def _as_bytes(data: Any) -> bytes:
    if data is None:
        raise TypeError("expected bytes, and not None, which a cache gives for a key that does not exist")
    if isinstance(data, os.PathLike):
        return Path(data).read_bytes()
    return bytes(memoryview(data.read(-1) if hasattr(data, "read") else data))
