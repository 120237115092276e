"""It needs a whole Spark, so `make test-pyspark` runs it and CI does not."""

from datetime import datetime, timezone
from decimal import Decimal

import pyarrow as pa
import pytest
from arrow_support import ORDERS, SAMPLE_OPTIONS, decimals, instants, order_sums, python_blocks, records_in
from pyspark.sql import SparkSession
from support import DATA, ROOT, SAMPLE, SPARK, program, stream

import kryopp
from kryopp.spark import decode

ORDER_OPTIONS = {key: str(value) for key, value in SAMPLE_OPTIONS.items()}
SPARK_OPTIONS = {"spark": "4.1", "classpath": ":".join(map(str, SPARK["classpath"]))}


@pytest.fixture(scope="module")
def spark():
    builder = SparkSession.builder.master("local[2]")
    for key, value in {
        "spark.driver.bindAddress": "127.0.0.1",
        "spark.driver.host": "127.0.0.1",
        "spark.ui.enabled": "false",
        "spark.sql.shuffle.partitions": 2,
        "spark.sql.execution.arrow.maxRecordsPerBatch": 100,
    }.items():
        builder = builder.config(key, str(value))
    with builder.getOrCreate() as session:
        yield session


def load(spark, path, /, **options):
    return spark.read.format("kryopp").options(**options).load(path if isinstance(path, list) else str(path))


def test_a_shuffle_has_a_task_for_each_partition(spark):
    path = SAMPLE / "shuffle_0_0_0.data"
    frame = load(spark, path, classpath=ORDER_OPTIONS["classpath"])
    offsets = path.with_suffix(".index").read_bytes()
    assert frame.rdd.getNumPartitions() == len({offsets[i : i + 8] for i in range(0, len(offsets), 8)}) - 1
    expected = pa.table(kryopp.read(path, spark="4.1", classpath=SAMPLE / "orders.jar"))
    assert frame.toArrow().to_pylist() == expected.to_pylist()


@pytest.mark.parametrize("form", ["{}", "file:{}", "{}/part-*", "local://{}"])
def test_a_folder_has_a_task_for_each_file(spark, form):
    folder = DATA / "spark" / "objects"
    frame = load(spark, form.format(folder))
    assert frame.rdd.getNumPartitions() == 2
    assert frame.toArrow().to_pylist() == pa.table(kryopp.read(folder)).to_pylist()


def test_options_keep_their_types_and_their_case(spark):
    names = [f"kryopp.sample.{name}" for name in ("Order", "Customer", "Item", "Status")]
    conf = {"spark.kryo.classesToRegister": ",".join([*names, "java.time.Instant", "java.util.LinkedHashMap"])}
    options = {"spark": "4.1", "classpath": ORDER_OPTIONS["classpath"], "conf": conf, "as_given": True, "sample": 5}
    frame = load(spark, [str(ORDERS)] * 2, **options, types={"placedAt": "string"})
    assert dict(frame.dtypes)["placedAt"] == "string"
    assert order_sums(frame.collect()) == order_sums(kryopp.read([ORDERS] * 2, **SAMPLE_OPTIONS))


def test_every_task_has_the_schema_of_the_first_records(spark, tmp_path):
    (tmp_path / "part-00000").write_bytes(decimals(["1.5"])["source"])
    (tmp_path / "part-00001").write_bytes(b"")
    (tmp_path / "part-00002").write_bytes(decimals(["1E-30"])["source"])
    options = {"kryo": 5, "root": "java.math.BigDecimal"}
    with pytest.raises(Exception, match=r"part-00002.*cannot hold the java.math.BigDecimal 1E-30"):
        load(spark, tmp_path, **options, sample=1).collect()
    assert [row.value for row in load(spark, tmp_path, **options, sample="all").collect()] == [1.5, Decimal("1E-30")]


@pytest.mark.parametrize("group", ["map-fields", "final-and-polymorphic", "primitive-arrays"])
@pytest.mark.filterwarnings("ignore::kryopp.Warning")
def test_spark_takes_each_kind_of_column(spark, group):
    expected = pa.table(kryopp.read(stream(f"spark41-{group}"), **SPARK)).to_pylist()
    assert str(load(spark, stream(f"spark41-{group}"), **SPARK_OPTIONS).toArrow().to_pylist()) == str(expected)


def test_nanoseconds_are_kept_as_text(spark, tmp_path):
    (tmp_path / "times").write_bytes(instants([(0, 1)])["source"])
    frame = load(spark, tmp_path / "times", kryo=5, root="java.time.Instant")
    assert frame.first().value == "1970-01-01T00:00:00.000000001Z"


def test_another_schema_is_refused(spark):
    with pytest.raises(Exception, match="cannot be read as another"):
        spark.read.format("kryopp").options(**ORDER_OPTIONS).schema("id string").load(str(ORDERS)).collect()


def test_a_column_that_real_encoders_kryo_stored_is_decoded(spark, tmp_path):
    java = spark._jvm
    values = java.java.util.ArrayList()
    for seconds in (0, 86400):
        values.add(java.java.time.Instant.ofEpochSecond(seconds, 5000))
    encoder = java.org.apache.spark.sql.Encoders.kryo(java.java.lang.Class.forName("java.time.Instant"))
    spark._jsparkSession.createDataset(values, encoder).write().parquet(str(tmp_path / "stored"))
    times = decode(spark.read.parquet(str(tmp_path / "stored")), spark="4.1").toArrow()["value"].to_pylist()
    assert sorted(times) == [datetime(1970, 1, day, 0, 0, 0, 5, timezone.utc) for day in (1, 2)]


def test_decoding_keeps_the_other_columns_and_the_nulls(spark):
    orders = list(kryopp.read(ORDERS, **SAMPLE_OPTIONS))
    values = records_in(ORDERS.read_bytes(), SAMPLE_OPTIONS)
    is_null = [n % 7 == 0 or n >= len(values) // 2 - 10 for n in range(len(values))]
    rows = [(n, None if is_null[n] else value, "x") for n, value in enumerate(values)]
    frame = decode(spark.createDataFrame(rows, "n int, kryo binary, tail string"), "kryo", **SAMPLE_OPTIONS)
    assert [frame.columns[0], frame.columns[1], frame.columns[-1]] == ["n", "id", "tail"]
    expected = [(n, None if is_null[n] else order["id"]) for n, order in enumerate(orders)]
    assert [(row.n, row.id) for row in frame.collect()] == expected


def test_decoding_refuses_what_it_cannot_place(spark):
    frame = spark.createDataFrame([(1, records_in(ORDERS.read_bytes(), SAMPLE_OPTIONS)[0])], "ID int, value binary")
    with pytest.raises(ValueError, match="one binary column named ID"):
        decode(frame, "ID")
    with pytest.raises(ValueError, match="has too: id"):
        decode(frame, **SAMPLE_OPTIONS)
    with_empty = spark.createDataFrame([(frame.first().value,), (b"",)], "value binary").coalesce(1)
    with pytest.raises(Exception, match="a value has no bytes"):
        decode(with_empty, **SAMPLE_OPTIONS, sample=1).collect()


def test_the_manual_runs(spark, monkeypatch):
    # Spark's workers keep the folder that the session began in.
    monkeypatch.chdir(ROOT)
    options = {"spark": "4.1", "classpath": SAMPLE / "orders.jar"}
    objects = program(
        "convert", SAMPLE / "shuffle_0_0_0.data", "-o", "-", "--spark=4.1", "--classpath", options["classpath"]
    )
    values = [(value,) for value in records_in(objects, options)[1::2]]
    spark.createDataFrame(values, "value binary").createOrReplaceTempView("stored_orders")
    names = {"spark": spark}
    exec(python_blocks(with_spark=True), names)
    assert names["shuffle"].count() == names["orders"].where("id is not null").count() == len(values)
