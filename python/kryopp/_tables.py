"""The options of the table that records become in Arrow."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal, Protocol

from kryopp import _native
from kryopp._inputs import Inputs

_ALL_RECORDS = 2**64 - 1


class ArrowSchema(Protocol):
    def __arrow_c_schema__(self) -> object: ...


@dataclass(frozen=True)
class TableOptions:
    sample: int | Literal["all"] | None
    types: Mapping[str, str] | None
    schema: ArrowSchema | None

    def __post_init__(self) -> None:
        if self.sample not in (None, "all") and not (type(self.sample) is int and 0 < self.sample <= _ALL_RECORDS):
            raise ValueError('sample=: expected a number of records from 1 on, or "all"')
        types = {} if self.types is None else self.types
        if not isinstance(types, Mapping) or not all(isinstance(text, str) for item in types.items() for text in item):
            raise TypeError('types=: expected a dict of texts, such as {"price": "decimal(12, 2)"}')
        if self.schema is not None and not hasattr(self.schema, "__arrow_c_schema__"):
            raise TypeError("schema=: expected the schema of another table, such as a pyarrow.Schema")

    def table(self, cursor: _native.Cursor, inputs: Inputs) -> _native.Table:
        return _native.Table.of(
            cursor,
            inputs.open if inputs.can_reopen() else None,
            _ALL_RECORDS if self.sample == "all" else self.sample or 0,
            {path.encode(): name.encode() for path, name in (self.types or {}).items()},
            None if self.schema is None else self.schema.__arrow_c_schema__(),
        )
