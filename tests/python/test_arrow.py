import base64
import gzip
import io
import json
import os
import re
import signal
import warnings
from datetime import date, datetime, timedelta, timezone
from decimal import Decimal

import duckdb
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from arrow_support import ORDERS, SAMPLE_OPTIONS, decimals, instants, order_sums, python_blocks, records_in, varint
from support import DATA, JAVA_JAR, KRYO5, ROOT, SAMPLE, SPARK, STREAMS, options_of, stream

import kryopp

UTC = timezone.utc
FIRST_STREAMS = {row["group"]: row for row in reversed(STREAMS)}
VIEWED = [group for group in FIRST_STREAMS if (DATA / "json" / f"{group}.jsonl").exists() and "cycles" not in group]


def table_of(source, **options):
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "the column .* is (JSON )?text")
        table = pa.table(kryopp.read(source, **options))
    table.validate(full=True)
    return table


def chosen(group, *indices):
    records = records_in(stream(f"spark41-{group}").read_bytes(), SPARK)
    return b"".join(records[index] for index in indices)


def types_of(fields):
    return {field.name: field.type for field in fields}


# Every value against the JSON that the JVM made of its objects


def without_references(view, root):
    if isinstance(view, dict) and "@ref" in view:
        target = root
        for token in view["@ref"].split("/")[1:]:
            target = target[int(token) if isinstance(target, list) else token.replace("~1", "/").replace("~0", "~")]
        return without_references(target, root)
    if isinstance(view, dict):
        return {key: without_references(item, root) for key, item in view.items()}
    return [without_references(item, root) for item in view] if isinstance(view, list) else view


def nanoseconds_in(text):
    if text.startswith("PT"):
        hours, minutes, seconds = re.fullmatch(r"PT(?:(.+)H)?(?:(.+)M)?(?:(.+)S)?", text).groups(0)
        return int((int(hours) * 3600 + int(minutes) * 60 + Decimal(seconds)) * 10**9)
    return pd.Timestamp(text if "T" in text else f"1970-01-01T{text}").as_unit("ns").value


def assert_struct_holds(cell, field, view):
    names = [inner.name for inner in field.type]
    if isinstance(view, list):
        keys = ["key", "value"] if "key" in names else [f"_{n + 1}" for n in range(len(view))]
        view = dict(zip(keys, view, strict=True))
        names = [name for name in names if name != "@class"]
    elif isinstance(view, str):
        assert cell["instant"].as_py() == datetime.fromisoformat(view)
        assert view.endswith(cell["zone"].as_py())
        return
    elif view["@class"].endswith("Weekday$"):
        view = {"enumeration": view["@class"], "id": view["id"], "name": {0: "Mon", 1: "Tue", 300: "Sun"}[view["id"]]}
        names = [name for name in names if name != "@class"]
    elif view["@class"] in ("scala.util.Left", "scala.util.Right"):
        view = {"@class": view["@class"], view["@class"].rpartition(".")[2].lower(): view["value"]}
    elif "@class" not in names:
        view = dict(view)
        assert field.metadata[b"kryopp.class"].decode() == view.pop("@class")
    assert set(view) <= set(names)
    for name in names:
        assert_holds(cell[name], field.type[name], view.get(name))


def assert_holds(cell, field, view):
    kind = field.type
    if view is None or not cell.is_valid:
        assert view is None and not cell.is_valid
    elif (field.metadata or {}).get(b"kryopp.type") == b"json":
        shown = json.loads(cell.as_py())
        assert without_references(shown, shown) == view
    elif pa.types.is_struct(kind):
        assert_struct_holds(cell, field, view)
    elif pa.types.is_nested(kind):
        items = [list(entry) for entry in view.items()] if isinstance(view, dict) else view
        for item, shown in zip(cell.values, items, strict=True):
            assert_holds(item, kind.field(0), shown)
    elif pa.types.is_date(kind):
        year, month, day = map(int, view.rsplit("-", 2))
        assert cell.value == (date(2000 + year % 400, month, day) - date(1970, 1, 1)).days + (year // 400 - 5) * 146097
    elif pa.types.is_temporal(kind):
        assert cell.value * (1000 if kind.unit == "us" else 1) == nanoseconds_in(view)
    elif pa.types.is_decimal(kind):
        assert cell.as_py() == Decimal(view)
    elif pa.types.is_binary(kind):
        assert cell.as_py() == base64.b64decode(view)
    else:
        assert cell == pa.scalar(float(view) if pa.types.is_floating(kind) else view, kind)


def assert_table_holds(table, views):
    rows = pa.field("", pa.struct(table.schema), metadata=table.schema.metadata)
    is_lone = (rows.metadata or {}).get(b"kryopp.class") == b"(value)"
    for row, view in zip(table.to_struct_array(), views, strict=True):
        if is_lone:
            assert_holds(row["value"], table.field("value"), view)
        elif view is None:
            assert not any(row.as_py().values())
        else:
            assert_holds(row, rows, view)


@pytest.mark.parametrize("group", VIEWED)
def test_columns_hold_what_the_jvm_wrote(group):
    options = options_of(FIRST_STREAMS[group])
    data = (DATA / "streams" / FIRST_STREAMS[group]["file"]).read_bytes()
    views = [json.loads(line) for line in (DATA / "json" / f"{group}.jsonl").read_text().splitlines()]
    views = [without_references(view, view) for view in views]
    assert_table_holds(table_of(data, **options), views)
    # A stream mixes classes, which would leave most of them as JSON.
    for record, view in zip(records_in(data, options), views, strict=True):
        assert_table_holds(table_of(record, **options, as_given=True), [view])


def test_a_shuffle_has_keys_and_values():
    table = table_of(
        DATA / "spark/spills-lz4/shuffle_0_0_0.data",
        event_log=DATA / "spark/events.zstd",
        classpath=DATA / "spark/app.jar",
    )
    assert table.column_names == ["key", "value"]
    lines = gzip.decompress((DATA / "spark/spills.jsonl.gz").read_bytes()).splitlines()
    assert_table_holds(table, [json.loads(line) for line in lines])


def test_java_serialization_gives_the_same_table():
    clicks = table_of(stream("spark41-click"), **SPARK)
    assert clicks.column_names == ["userId", "itemId", "ts", "page"]
    assert table_of(stream("spark41-click.to-java"), **SPARK) == clicks
    assert table_of(stream("spark41-click.to-java")).select(clicks.column_names) == clicks


# The schema


def test_the_classes_type_the_columns_that_the_sample_leaves_null():
    assert types_of(table_of(chosen("option-either", -1), **SPARK).schema) == {
        "count": pa.int32(),
        "name": pa.string(),
        "nested": pa.int64(),
        "result": pa.struct({"@class": pa.string(), "left": pa.string(), "right": pa.int32()}),
    }
    assert types_of(table_of(chosen("java-time", -1), **SPARK).schema) == {
        "instant": pa.timestamp("us", "UTC"),
        "date": pa.date32(),
        "local": pa.timestamp("us"),
        "zoned": pa.struct({"instant": pa.timestamp("us", "UTC"), "zone": pa.string()}),
        "duration": pa.duration("us"),
        "zone": pa.string(),
        "legacy": pa.timestamp("us", "UTC"),
    }
    assert set(table_of(chosen("big-decimal", -1), **SPARK).schema.types) == {pa.decimal128(38, 18)}


def test_type_arguments_reach_the_fields_of_generic_classes():
    types = types_of(table_of(b"", root="com.example.shop.Boxed", **KRYO5).schema)
    assert types["text"]["more"].type == pa.list_(pa.string())
    assert types["point"]["value"].type == pa.struct({"x": pa.int32(), "y": pa.int32()})
    # A StringBox can be a Box<String>, but not a Box<Point>.
    assert ["extra" in types[name].names for name in ("text", "point")] == [True, False]
    assert types["couple"]["first"].type == pa.int64()
    assert types["fixed"]["value"].type == pa.string()
    assert types["unknown"]["value"].metadata == {b"kryopp.type": b"json"}


def test_a_subclass_that_first_comes_after_the_sample_has_its_columns():
    table = table_of(chosen("final-and-polymorphic", 0, 1, 2), **SPARK, sample=1)
    assert [field.name for field in table.field("shape").type] == ["@class", "name", "radius", "low", "high"]
    assert table["shape"][2].as_py()["@class"] == "com.example.shop.Circle"
    assert table["shape"][2].as_py()["radius"] == 7
    assert table["any"].to_pylist() == [None, '{"@class":"com.example.shop.Point","x":5,"y":5}', '"text"']


def test_a_sealed_trait_has_the_fields_of_all_its_cases():
    table = table_of(chosen("case-objects", 1, 2), **SPARK, sample=1)
    assert table["now"].to_pylist() == [
        {"@class": "com.example.lang.Closed$", "reason": None, "days": None},
        {"@class": "com.example.lang.Suspended", "reason": "late", "days": 1},
    ]


def test_a_column_that_has_to_be_json_is_warned_of():
    data = chosen("final-and-polymorphic", 1, 2)
    with pytest.warns(kryopp.Warning, match="any is JSON text, as it can hold both a com.example.shop.Point and a"):
        pa.table(kryopp.read(data, **SPARK))
    assert pa.table(kryopp.read(data, **SPARK, types={"any": "json"})).num_rows == 2


def test_a_class_within_itself_is_json_and_a_cycle_is_a_reference():
    table = table_of(chosen("cycles", 0, 1), **SPARK)
    assert table["name"].to_pylist() == ["self", "head"]
    assert table["next"][0].as_py() == '{"@ref":""}'
    assert [child["name"] for child in json.loads(table["children"][1].as_py())] == ["tail", "kid"]
    assert table_of(chosen("cycles", 2), **SPARK).to_pylist() == [{"value": ['"ring"', '{"@ref":"/value"}']}]


def test_a_very_deep_record_needs_no_deep_stack():
    nested = b"\x01\x00java.util.ArrayLis\xf4\x01" + b"\x01\x00\x01" * 50_000 + b"\x00"
    assert table_of(nested, kryo=4, references=False, as_given=True)["value"][0].as_py().count("[") == 50_001


def test_an_empty_input_has_no_rows():
    assert duckdb.from_arrow(table_of(b"", **SPARK)).fetchall() == []


@pytest.mark.parametrize(
    ("texts", "kind"),
    [
        (["19.99", "-1E+3", "0E+50", "1E-18"], pa.decimal128(38, 18)),
        (["1E-30", "5"], pa.decimal128(38, 33)),
        (["9" * 38, "-" + "9" * 38], pa.decimal128(38, 0)),
        (["1E+30", "1E-30"], pa.string()),
        (["1" * 60], pa.string()),
    ],
)
def test_a_decimal_column_holds_its_numbers_exactly(texts, kind):
    column = table_of(**decimals(texts))["value"]
    assert column.type == kind
    assert [Decimal(value) for value in column.to_pylist()] == [Decimal(text) for text in texts]


@pytest.mark.parametrize(
    ("times", "kind", "last"),
    [
        ([(0, 0), (253402300799, 1000)], pa.timestamp("us", "UTC"), 253402300799000001),
        ([(0, 0), (-1, 1)], pa.timestamp("ns", "UTC"), -999999999),
        ([(0, 1), (253402300799, 0)], pa.string(), "9999-12-31T23:59:59Z"),
    ],
)
def test_a_timestamp_column_has_the_unit_that_its_times_need(times, kind, last):
    assert table_of(**instants(times))["value"][-1] == pa.scalar(last, kind)


# Records after the sample


LATE = {
    "scale": (decimals(["1.5", "1E-30"]), r"decimal\(38, 18\), and cannot hold the java.math.BigDecimal 1E-30"),
    "digits": (decimals(["1.5", "1E+20"]), r"cannot hold the java.math.BigDecimal 1E\+20"),
    "nanos": (instants([(0, 0), (0, 1)]), r"timestamp\[us\], and cannot hold the java.time.Instant 1970"),
    "year": (instants([(0, 1), (253402300799, 0)]), r"timestamp\[ns\], and cannot hold the java.time.Instant 9999"),
    "long": ({"source": b"\x02\x02\x09\x02", "kryo": 5}, "int32, and cannot hold a java.lang.Long"),
    "surrogate": ({"source": b"\x03a\xe2\x03\x82\xed\xa0\x80", "kryo": 5}, "half of a surrogate pair"),
    "class": ({"source": chosen("case-objects", 1, 0), **SPARK}, "Ticket, and cannot hold a com.example.lang.Active"),
    "null": ({"source": chosen("click", 0) + b"\x00", **SPARK}, "cannot hold a record that is null"),
    "key": ({"source": chosen("java-maps", 1, 2), **SPARK}, "cannot hold a key that is null"),
}


@pytest.mark.parametrize("case", LATE)
def test_a_late_value_that_does_not_fit_is_an_error_whose_advice_works(case):
    arguments, message = LATE[case]
    with pytest.raises(pa.ArrowInvalid, match=f"record 2.*{message}") as failure:
        table_of(**arguments, sample=1)
    advised = json.loads(re.search(r'sample="all" .* types=(\{.*\})', str(failure.value))[1])
    assert table_of(**arguments, sample="all").num_rows == 2
    assert table_of(**arguments, sample=1, types=advised).num_rows == 2


def test_types_can_be_given():
    table = table_of(**decimals(["19.99", "5"]), types={"value": "decimal(6, 2)"})
    assert [str(value) for value in table["value"].to_pylist()] == ["19.99", "5.00"]
    table = table_of(ORDERS, **SAMPLE_OPTIONS, types={"placedAt": "timestamp[ns]", "items[].quantity": "int64"})
    assert table.field("placedAt").type == pa.timestamp("ns", "UTC")
    assert table.field("items").type.value_type["quantity"].type == pa.int64()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"types": {"price": "json"}}, r"'price', which is no column. The columns are id, .*items\[\].sku"),
        ({"types": {"id": "decimal(39, 0)"}}, "is not a type of column"),
        ({"schema": pa.schema({"id": pa.uint8()})}, "the given column id has a type that kryopp does not write"),
        ({"schema": pa.schema({"id": pa.int64()})}, "cannot hold the field coupon"),
        ({"sample": 0}, "sample="),
    ],
)
def test_a_wrong_choice_of_types_is_refused(options, message):
    with pytest.raises((kryopp.Error, ValueError), match=message):
        table_of(ORDERS, **SAMPLE_OPTIONS, **options)


def test_a_schema_serves_again_after_it_is_saved():
    first = table_of(stream("spark41-map-fields"), **SPARK)
    saved = pa.ipc.read_schema(first.schema.serialize())
    assert table_of(stream("spark41-map-fields"), **SPARK, schema=saved).equals(first, check_metadata=True)


def test_a_schema_serves_where_its_maps_have_lost_their_metadata():
    first = table_of(chosen("java-maps", 1), **SPARK)
    bare = pa.schema({"value": pa.map_(pa.string(), pa.string())}, first.schema.metadata)
    assert table_of(chosen("java-maps", 1), **SPARK, schema=bare).to_pylist() == first.to_pylist()
    assert first["value"][0].as_py() == [("one", "1"), ("two", "2.0"), ("three", None)]


def test_a_field_that_the_class_has_lost_is_warned_of():
    options = {"kryo": 4, "classpath": JAVA_JAR, "register": "com.example.shop.Account@compatible"}
    with pytest.warns(kryopp.Warning, match="passing over the field"):
        pa.table(kryopp.read(stream("kryo4-compatible-older-class"), **options))


def test_a_record_whose_row_would_be_huge_is_refused():
    text = b"\x01\x00java.util.ArrayLis\xf4\x01" + varint(5001) + b"\x03\x01" + b"x" * 4999 + b"\xf8"
    with pytest.raises(kryopp.Error, match="row takes over 1000000 bytes"):
        table_of(text + b"\x03\x03" * 5000, kryo=4, max_record_size=10**6, as_given=True)


# The consumers


def test_each_consumer_gets_the_same_sums(tmp_path):
    orders = kryopp.read(ORDERS, **SAMPLE_OPTIONS)
    expected = order_sums(orders)
    assert order_sums(pa.table(orders).to_pylist()) == expected
    assert order_sums(pd.DataFrame.from_arrow(orders).to_dict("records")) == expected
    assert order_sums(pl.DataFrame(orders).to_dicts()) == expected
    query = "select count(distinct id), sum(i.quantity * i.priceCents) from (select id, unnest(items) i from orders)"
    assert duckdb.sql(query).fetchall() == [expected]
    assert duckdb.sql("select count(*) from orders a join orders b using (id)").fetchall() == [expected[:1]]
    pq.write_table(pa.table(orders), tmp_path / "orders.parquet")
    assert pq.read_table(tmp_path / "orders.parquet").to_pylist() == pa.table(orders).to_pylist()


@pytest.mark.parametrize("group", ["map-fields", "final-and-polymorphic", "primitive-fields", "user-session"])
def test_each_consumer_takes_each_kind_of_column(group, tmp_path):
    table = table_of(stream(f"spark41-{group}"), **SPARK)
    pq.write_table(table, tmp_path / "table.parquet")
    rows = [len(table.to_pandas()), len(pl.DataFrame(table)), len(duckdb.from_arrow(table).fetchall())]
    assert rows == [table.num_rows] * 3


def test_duckdb_has_real_times_and_decimals():
    times = kryopp.read(chosen("java-time", -2), **SPARK)
    [found] = duckdb.from_arrow(times).select("instant, date, duration").fetchall()
    assert found == (datetime(2024, 9, 29, 22, 46, 40, 123000, UTC), date(2024, 9, 30), timedelta(hours=36))
    assert duckdb.from_arrow(table_of(**decimals(["0.1", "0.2"]))).sum("value").fetchall() == [(Decimal("0.3"),)]


def test_a_table_has_all_records_whatever_has_been_taken():
    orders = kryopp.read(io.BytesIO(ORDERS.read_bytes()), **SAMPLE_OPTIONS)
    first = next(orders)
    assert pa.table(orders)["id"][0].as_py() == first["id"]
    assert pa.table(orders).num_rows == len(list(kryopp.read(ORDERS, **SAMPLE_OPTIONS)))


class Pipe:
    def __init__(self, data, when_read=lambda: None):
        self._file = io.BytesIO(data)
        self._when_read = when_read

    def read(self, size):
        self._when_read()
        return self._file.read(min(size, 4096))


def test_a_pipe_gives_its_records_once():
    shuffle = SAMPLE / "shuffle_0_0_0.data"
    options = {"spark": "4.1", "classpath": SAMPLE / "orders.jar"}
    piped = kryopp.read(Pipe(shuffle.read_bytes()), **options, kind="shuffle", sample=100)
    assert duckdb.sql("select * from piped").to_arrow_table()["key"] == table_of(shuffle, **options)["key"]
    with pytest.raises(OSError, match="cannot be read again"):
        pa.table(piped)


def test_damage_after_the_sample_fails_the_stream():
    with pytest.raises(duckdb.Error, match=r"record \d+"):
        duckdb.from_arrow(kryopp.read(ORDERS.read_bytes()[:-5], **SAMPLE_OPTIONS, sample=1)).fetchall()


def test_ctrl_c_stops_a_stream():
    reader = pa.RecordBatchReader.from_stream(kryopp.read([ORDERS] * 5000, **SAMPLE_OPTIONS, sample=1))
    previous = signal.signal(signal.SIGALRM, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            signal.setitimer(signal.ITIMER_REAL, 0.05)
            try:
                reader.read_all()
            finally:
                os.getpid()
    finally:
        signal.signal(signal.SIGALRM, previous)


def test_the_manual_runs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    names = {}
    exec(python_blocks(with_spark=False), names)
    assert pq.read_table("orders.parquet").num_rows == len(names["frame"]) > 0
