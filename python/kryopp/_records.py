"""The records of files."""

from collections.abc import Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, Any, Literal

from kryopp import _native, _options
from kryopp._inputs import Input, Inputs
from kryopp._tables import ArrowSchema, TableOptions

if TYPE_CHECKING:
    from typing_extensions import Unpack


class Records:
    """The records of some inputs. Each loop over them reads the inputs again, one record at a time."""

    def __init__(self, inputs: Inputs, options: dict[str, object], table_options: TableOptions) -> None:
        self._inputs = inputs
        self._options = options
        self._table_options = table_options
        self._table: _native.Table | None = None
        self._is_advanced = False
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
        self._is_advanced = True
        return next(self._begun)

    def _as_table(self) -> _native.Table:
        if self._table is None:
            cursor = _native.Cursor(self._options, self._inputs.open()) if self._is_advanced else self._take_cursor()
            self._table = self._table_options.table(cursor, self._inputs)
        return self._table

    def __arrow_c_schema__(self) -> object:
        return self._as_table().schema()

    def __arrow_c_stream__(self, requested_schema: object = None) -> object:
        """All records as a table, for pyarrow, pandas, Polars or DuckDB. A consumer casts to what it requests."""
        return self._as_table().stream()

    def __enter__(self) -> "Records":
        return self

    def __exit__(self, *exception: object) -> None:
        self._begun = self._table = None


def read(
    path: Input | Iterable[Input],
    *,
    sample: int | Literal["all"] | None = None,
    types: Mapping[str, str] | None = None,
    schema: ArrowSchema | None = None,
    **options: "Unpack[_options.Options]",
) -> Records:
    """The records of a file, a folder, bytes or a binary file object, or of a list of those.

    The options are the program's, such as spark="4.1" and classpath="app.jar". If none names the writer, its
    settings are found from the bytes. A shuffle's record is the tuple of its key and its value.

    The other three are for the table that the records become in Arrow: how many records settle what the classes
    leave open, types by the column's path, and the schema of another table.
    """
    checked = _options.checked(options, _options.OF_FILES)
    return Records(Inputs.of_records(path), checked, TableOptions(sample, types, schema))
