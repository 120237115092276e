"""Kryo's bytes as DataFrames: a data source for files, and a decoder for a binary column.

It needs PySpark 4 and pyarrow, and kryopp must be installed on the executors too.
"""

from __future__ import annotations

import ast
import glob
import itertools
import json
import os
import posixpath
import tempfile
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from pyspark.sql.datasource import DataSource, DataSourceReader, InputPartition
from pyspark.sql.pandas.types import from_arrow_schema
from pyspark.sql.types import BinaryType, StructField, StructType

from kryopp._errors import warn
from kryopp._records import read

# Spark imports this module to find the data source, even where pyarrow is missing.
if TYPE_CHECKING:
    import pyarrow as pa
    from pyspark.sql import DataFrame

__all__ = ["KryoppDataSource", "decode"]

_DECODE_SAMPLE = 20_000


class KryoppDataSource(DataSource):
    """spark.read.format("kryopp"). Its options are those of kryopp.read."""

    _plan: _Reader | None = None

    @classmethod
    def name(cls) -> str:
        return "kryopp"

    def schema(self) -> StructType:
        return _spark_schema(self._planned().schema)

    def reader(self, schema: StructType) -> DataSourceReader:
        if schema.simpleString() != self.schema().simpleString():
            raise ValueError(
                f"the records have the schema {self.schema().simpleString()}, and cannot be read as another. "
                "Leave schema() out, and give the option types, or select and cast afterwards."
            )
        return self._planned()

    def _planned(self) -> _Reader:
        if self._plan is None:
            options = {key: _parsed(key, text) for key, text in self.options.items()}
            paths = [*options.pop("paths", []), *([options.pop("path")] if "path" in options else [])]
            self._plan = _Reader([found for path in paths for found in _expanded(path)], options)
        return self._plan


def decode(frame: DataFrame, column: str = "value", **options: Any) -> DataFrame:
    """The frame with the fields of a binary column's values in place of that column.

    Each value is one serialized object, as Encoders.kryo stores it, and a null gives nulls. The options are
    those of kryopp.read. It runs a small job at once, to choose the columns.
    """
    if frame.columns.count(column) != 1 or not isinstance(frame.schema[column].dataType, BinaryType):
        raise ValueError(f"expected one binary column named {column}, and the frame is {frame.schema.simpleString()}")
    options = dict(framing="length", **options)
    decoded = _sampled_schema(frame, column, options)
    place = frame.columns.index(column)
    fields: list[StructField] = list(frame.schema.fields)
    fields[place : place + 1] = _spark_schema(decoded).fields
    others = {name.lower() for name in frame.columns if name != column}
    if clashes := [name for name in decoded.names if name.lower() in others]:
        raise ValueError(f"the values have fields that the frame has too: {', '.join(clashes)}. Rename or drop those.")
    return frame.mapInArrow(_Decoder(place, _with_schema(options, decoded)), StructType(fields))


# The data source


@dataclass
class _Part(InputPartition):
    paths: list[str]
    partition: int | None = None


class _Reader(DataSourceReader):
    def __init__(self, paths: list[str], options: dict[str, Any]) -> None:
        records = read([_input_at(path) for path in paths], **options)
        self.schema = _schema_for_spark(records)
        self._options = _with_schema(options, self.schema)
        if any(_is_url(path) for path in paths):
            self._parts = [_Part([path]) for path in paths]
        else:
            self._parts = [_Part([os.fsdecode(name) for name in names], n) for names, n in records._as_table().parts()]

    def partitions(self) -> list[InputPartition]:
        return [*self._parts] or [_Part([])]

    def read(self, partition: InputPartition) -> Iterator[pa.RecordBatch]:
        import pyarrow as pa

        assert isinstance(partition, _Part)
        if partition.paths:
            options = {**self._options, "partition": partition.partition}
            yield from pa.RecordBatchReader.from_stream(read([_input_at(p) for p in partition.paths], **options))


def _parsed(key: str, text: str) -> Any:
    """Spark has made a string of each option, as Python prints it or as JSON."""
    if key in ("path", "spark"):
        return text
    for parse in (json.loads, ast.literal_eval):
        try:
            return parse(text)
        except (ValueError, SyntaxError):
            pass
    return text


def _is_url(path: str) -> bool:
    return "://" in path


def _input_at(path: str) -> Any:
    if not _is_url(path):
        return path
    import fsspec

    return fsspec.open(path, expand=False)


def _expanded(path: str) -> list[str]:
    """What a path or a pattern stands for. kryopp looks into a local folder itself."""
    path = path.removeprefix("file://").removeprefix("file:")
    if not _is_url(path):
        matches = [] if os.path.exists(path) else sorted(glob.glob(path))
        return [os.path.abspath(match) for match in _without_hidden(matches) or [path]]
    import fsspec

    url = path.rstrip("/")
    system, pattern = fsspec.url_to_fs(url)
    files: list[str] = []
    for match in [pattern] if system.exists(pattern) else _without_hidden(sorted(system.glob(pattern))):
        if system.isdir(match):
            inside = system.ls(match, detail=False)
            files += sorted(file for file in inside if posixpath.basename(file).startswith("part-"))
        else:
            files.append(match)
    if not files:
        raise FileNotFoundError(f"{path} is no file, and no folder with part-* files")
    # The file system's own paths end as URLs do, but lack the scheme, and some lack the host.
    shared = os.path.commonprefix([url[::-1], pattern[::-1]])[::-1]  # noqa: RUF071
    return [url.removesuffix(shared) + file.removeprefix(pattern.removesuffix(shared)) for file in files]


def _without_hidden(paths: list[str]) -> list[str]:
    return [path for path in paths if not posixpath.basename(path).startswith(("_", "."))]


# The binary column


class _Values:
    """A file of values, each after its length."""

    name = "the column's values"

    def __init__(self, chunks: Iterable[bytes]) -> None:
        self._chunks = filter(None, chunks)

    def read(self, size: int, /) -> bytes:
        return next(self._chunks, b"")


def _framed(values: list[bytes]) -> bytes:
    # The reader would pass over it, and later rows would get the wrong values.
    if not all(values):
        raise ValueError("a value has no bytes, so it is no object. Filter such rows out, or make them null.")
    return b"".join(piece for value in values for piece in (len(value).to_bytes(4, "big"), value))


def _sampled_schema(frame: DataFrame, column: str, options: dict[str, Any]) -> pa.Schema:
    if options.get("schema") is not None:
        return _schema_for_spark(read(b"", **options))
    sample = options.get("sample") or _DECODE_SAMPLE
    values = frame.select(frame["`" + column.replace("`", "``") + "`"].alias("value")).where("value is not null")
    with tempfile.TemporaryFile() as file:
        for (value,) in (values if sample == "all" else values.limit(sample)).toLocalIterator():
            file.write(_framed([value]))
        file.seek(0)
        return _schema_for_spark(read(file, **{**options, "sample": "all"}))


@dataclass
class _Decoder:
    place: int
    options: dict[str, Any]

    def __call__(self, batches: Iterable[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
        import pyarrow as pa
        import pyarrow.compute as pc

        # One reading serves the whole task, so it runs ahead of the batches that get its rows.
        behind, ahead = itertools.tee(batches)
        values = _Values(_framed(batch.column(self.place).drop_null().to_pylist()) for batch in ahead)
        reader = pa.RecordBatchReader.from_stream(read(values, **self.options))
        rows = reader.schema.empty_table()
        for batch in behind:
            is_there = batch.column(self.place).is_valid()
            while rows.num_rows < is_there.true_count:
                rows = pa.concat_tables([rows, pa.Table.from_batches([reader.read_next_batch()])])
            taken, rows = rows.slice(0, is_there.true_count), rows.slice(is_there.true_count)
            if is_there.false_count > 0:
                numbers = pc.cumulative_sum(is_there.cast(pa.int64()), start=-1)
                taken = taken.take(pc.if_else(is_there, numbers, None))
            columns, names = batch.columns, batch.schema.names
            columns[self.place : self.place + 1] = taken.columns
            names[self.place : self.place + 1] = taken.column_names
            yield from pa.table(columns, names=names).to_batches()


# The schema


def _with_schema(options: Mapping[str, Any], schema: pa.Schema) -> dict[str, Any]:
    """The options of a task, which must not choose columns of its own."""
    return {**options, "schema": schema, "types": None, "sample": None}


def _spark_schema(schema: pa.Schema) -> StructType:
    return from_arrow_schema(schema, prefer_timestamp_ntz=True)


def _schema_for_spark(records: Any) -> pa.Schema:
    import pyarrow as pa

    schema = pa.schema(records)
    return pa.schema([_field_for_spark(field, field.name) for field in schema], schema.metadata)


def _field_for_spark(field: pa.Field, path: str) -> pa.Field:
    """Spark counts microseconds, and has no time of day."""
    import pyarrow as pa

    kind = field.type
    if pa.types.is_struct(kind):
        return field.with_type(pa.struct([_field_for_spark(inner, f"{path}.{inner.name}") for inner in kind]))
    if pa.types.is_map(kind):
        key, value = (_field_for_spark(inner, f"{path}[].{inner.name}") for inner in (kind.key_field, kind.item_field))
        return field.with_type(pa.map_(key, value))
    if pa.types.is_list(kind):
        return field.with_type(pa.list_(_field_for_spark(kind.value_field, f"{path}[]")))
    if pa.types.is_time(kind) or getattr(kind, "unit", None) == "ns":
        warn(f"the column {path} is text, as Spark has no type for {kind}.")
        return field.with_type(pa.string())
    return field
