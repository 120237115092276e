"""The records of files."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any

from kryopp import _native, _options
from kryopp._inputs import Input, Inputs

if TYPE_CHECKING:
    from typing_extensions import Unpack


class Records:
    """The records of some inputs. Each loop over them reads the inputs again, one record at a time."""

    def __init__(self, inputs: Inputs, options: dict[str, object]) -> None:
        self._inputs = inputs
        self._options = options
        # Opened now, so that a wrong setup is an error of the call that gave it.
        self._begun: _native.Cursor | None = _native.Cursor(options, inputs.open())

    def _take_cursor(self) -> _native.Cursor:
        cursor, self._begun = self._begun, None
        return cursor or _native.Cursor(self._options, self._inputs.open())

    def __iter__(self) -> Iterator[Any]:
        return self._take_cursor()

    def __next__(self) -> Any:
        """Takes one record. The next loop goes on after it."""
        self._begun = self._take_cursor()
        return next(self._begun)

    def __enter__(self) -> "Records":
        return self

    def __exit__(self, *exception: object) -> None:
        self._begun = None


def read(path: Input | Iterable[Input], **options: "Unpack[_options.Options]") -> Records:
    """The records of a file, a folder, bytes or a binary file object, or of a list of those.

    The options are the program's, such as spark="4.1" and classpath="app.jar". If none names the writer, its
    settings are found from the bytes. A shuffle's record is the tuple of its key and its value.
    """
    checked = _options.checked(options, _options.OF_FILES)
    return Records(Inputs.of_records(path), checked)
