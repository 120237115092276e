import base64
import copy
import gzip
import io
import json
import os
import pickle
import signal
import struct
import threading
from datetime import date, datetime, time, timedelta, timezone
from decimal import Decimal

import fsspec
import pytest
from support import DATA, JAVA_JAR, KRYO5, SAMPLE, SPARK, STREAMS, options_of, stream

import kryopp

UTC = timezone.utc
CLICKS = stream("spark41-click")
TEXT_GROUPS = {"big-numbers", "dates", "java-time"}
VIEWED = [row for row in STREAMS if (DATA / "json" / f"{row['group']}.jsonl").exists() and row["references"] == "true"]


def at_pointer(root, pointer):
    for token in pointer.split("/")[1:]:
        key = token.replace("~1", "/").replace("~0", "~")
        if isinstance(root, dict):
            root = root[key] if key in root else list(root.items())[int(key)]
        else:
            root = root[int(key)]
    return root


def assert_shows_as(value, view, root):
    if isinstance(view, dict) and "@ref" in view:
        assert value is at_pointer(root, view["@ref"])
    elif isinstance(view, dict):
        assert dict(value).keys() == view.keys()
        for key, item in dict(value).items():
            assert_shows_as(item, view[key], root)
    elif isinstance(view, list):
        for item, shown in zip(value.items() if isinstance(value, dict) else value, view, strict=True):
            assert_shows_as(item, shown, root)
    elif isinstance(value, bytes):
        assert value == base64.b64decode(view)
    elif isinstance(value, float):
        assert value == pytest.approx(float(view), rel=1e-7, nan_ok=True)
    elif isinstance(value, datetime):
        assert value == datetime.fromisoformat(view.replace("Z", "+00:00"))
    elif isinstance(value, Decimal):
        assert str(value) == view
    else:
        assert value == view
        assert isinstance(value, type(view))


@pytest.mark.parametrize("row", [row for row in VIEWED if row["group"] not in TEXT_GROUPS], ids=lambda row: row["file"])
def test_values_are_those_of_the_jvm(row):
    lines = (DATA / "json" / f"{row['group']}.jsonl").read_text().splitlines()
    for record, line in zip(kryopp.read(DATA / "streams" / row["file"], **options_of(row)), lines, strict=True):
        assert_shows_as(record, json.loads(line), record)


def test_times_are_pythons_where_it_has_a_type():
    times = list(kryopp.read(stream("spark41-java-time"), **SPARK))
    assert times[1:9] == [
        datetime(2024, 9, 29, 22, 46, 40, 120000, UTC),
        datetime(1969, 12, 31, 23, 59, 59, 1, UTC),
        timedelta(hours=25, minutes=1, seconds=1.005),
        timedelta(seconds=-1.5),
        timedelta(),
        date(2024, 2, 29),
        "-0044-03-15",
        "+12345-01-01",
    ]
    assert (times[12], times[12].nanosecond) == (time(23, 59, 58, 123456), 789)
    assert pickle.loads(pickle.dumps(times[14])).nanosecond == copy.deepcopy(times[14]).nanosecond == 789
    assert times[19].utcoffset() == timedelta(hours=-8)
    assert times[24] == "P1Y-2M3D"


def test_big_numbers_are_exact():
    assert list(kryopp.read(stream("spark41-big-numbers"), **SPARK))[5] == -(2**200)
    price = list(kryopp.read(stream("spark41-big-decimal"), **SPARK))[2]
    assert (type(price["exact"]), str(price["exact"])) == (Decimal, "2.50")


def test_keys_that_a_dict_would_merge_are_kept_apart():
    one_as_int_and_as_long = b"\x01\x00java.util.HashMa\xf0\x03\x02\x02\x03\x82a\x09\x02\x03\x82b"
    entries = kryopp.loads(one_as_int_and_as_long, kryo=5)
    assert isinstance(entries, kryopp.Entries)
    assert entries.items() == [(1, "a"), (1, "b")]


def test_a_long_chain_needs_no_stack():
    (path,) = (DATA / "long-list").glob("*kryo*")
    node, length = next(kryopp.read(path, **SPARK)), 0
    while node is not None:
        node, length = node["next"], length + 1
    assert length == 100_000


def test_a_shuffle_gives_pairs():
    expected = [
        json.loads(line) for line in gzip.decompress((DATA / "spark" / "spills.jsonl.gz").read_bytes()).splitlines()
    ]
    job = DATA / "spark"
    records = list(kryopp.read(job / "spills-lz4", event_log=job / "events.zstd", classpath=job / "app.jar"))
    assert all(isinstance(record, tuple) for record in records)
    assert [key for key, _ in records] == [key for key, _ in expected]


class Trickle:
    """It cannot seek, and gives few bytes at a time."""

    def __init__(self, data):
        self._file = io.BytesIO(data)

    def read(self, size):
        return self._file.read(min(size, 7))


@pytest.mark.parametrize("wrap", [bytes, bytearray, memoryview, io.BytesIO, Trickle])
def test_bytes_and_file_objects_read_as_their_file_does(wrap):
    assert list(kryopp.read(wrap(CLICKS.read_bytes()), **SPARK)) == list(kryopp.read(str(CLICKS), **SPARK)) != []


def test_fsspec_brings_other_file_systems():
    shuffle = SAMPLE / "shuffle_0_0_0.data"
    options = {"spark": "4.1", "classpath": SAMPLE / "orders.jar"}
    for folder in "ab":
        fsspec.filesystem("memory").pipe(f"/{folder}/{shuffle.name}", shuffle.read_bytes())
    expected = list(kryopp.read(shuffle, **options))
    assert list(kryopp.read(fsspec.open(f"memory://a/{shuffle.name}"), **options)) == expected
    assert list(kryopp.read(fsspec.open_files("memory://*/shuffle_*"), **options)) == expected * 2
    with pytest.raises(ValueError, match="matches no file"):
        kryopp.read(fsspec.open_files("memory://*/part-*"), **options)


def test_each_loop_reads_again():
    file = io.BytesIO(b"head" + CLICKS.read_bytes())
    file.seek(4)
    records = kryopp.read(file, **SPARK)
    first = next(records)
    rest = list(records)
    assert [first, *rest] == list(records) == list(kryopp.read(CLICKS, **SPARK))
    once = kryopp.read(Trickle(CLICKS.read_bytes()), **SPARK)
    assert list(once) == [first, *rest]
    with pytest.raises(ValueError, match="only once"):
        list(once)


def test_a_detected_setup_is_named_in_a_warning():
    with pytest.warns(kryopp.Warning, match="the bytes fit --spark") as caught:
        records = kryopp.read(CLICKS, classpath=SPARK["classpath"])
    assert caught[0].filename == __file__
    assert list(records) == list(kryopp.read(CLICKS, **SPARK))


def test_a_wrong_setup_is_an_error_of_the_call():
    with pytest.raises(kryopp.Error, match=r"It reads cleanly with --conf spark\.kryo\.unsafe=true$"):
        kryopp.read(CLICKS, **SPARK, conf={"spark.kryo.unsafe": False})


def test_an_error_has_its_place():
    data = stream("spark41-session").read_bytes()
    count = len(list(kryopp.read(data, **SPARK)))
    records = iter(kryopp.read(data * 50 + data[:-20], **SPARK, as_given=True))
    with pytest.raises(kryopp.Error) as caught:
        list(records)
    error = pickle.loads(pickle.dumps(caught.value))
    assert (error.kind, error.file, error.record) == ("truncated", "the bytes", 51 * count)
    assert 50 * len(data) < error.offset <= 51 * len(data) - 20
    assert error.path.startswith("[0].clicks[")
    with pytest.raises(ValueError, match="has failed"):
        next(records)


def test_bad_lines_are_warnings_on_request():
    text = b"0341e2\r\nzz\r\n\r\n0343e4\r\n"
    with pytest.warns(kryopp.Warning, match="passing over the bytes:2"):
        assert list(kryopp.read(text, kryo=5, framing="hex", skip_bad_lines=True)) == ["Ab", "Cd"]


@pytest.mark.parametrize(
    ("path", "options", "kind", "words"),
    [
        (CLICKS, {"class_path": "a"}, TypeError, "Did you mean classpath="),
        (CLICKS, {"spark": "4.1", "kryo": 5}, TypeError, "only one"),
        (CLICKS, {"kryo": 5, "references": "false"}, TypeError, "references=: expected True or False"),
        (CLICKS, {"kryo": 5, "register": {"a.B", "a.C"}}, TypeError, "order"),
        (CLICKS, {"kryo": 5, "partition": 2**40}, ValueError, "out of range"),
        (CLICKS, {"framing": "hexx"}, ValueError, "one of hex"),
        (CLICKS, {"kryo": 6}, kryopp.Error, "no dialect"),
        (CLICKS, {"kryo": 5, "classpath": "no.jar"}, kryopp.Error, "no such jar"),
        (DATA / "nothing", {}, FileNotFoundError, "nothing"),
        ("s3://bucket/key", {}, ValueError, "fsspec"),
        (io.StringIO("text"), {}, TypeError, "'rb'"),
        (None, {}, TypeError, "NoneType"),
    ],
)
def test_slips_are_named(path, options, kind, words):
    with pytest.raises(kind, match=words):
        kryopp.read(path, **options)


def test_a_files_own_exception_comes_through():
    class Broken(Trickle):
        def read(self, size):
            raise ConnectionResetError

    with pytest.raises(ConnectionResetError):
        kryopp.read(Broken(b""), **KRYO5)


class Stop(Exception):
    pass


@pytest.fixture
def interrupt_soon():
    """Another thread sends the signal, which it can do only if the GIL is free."""

    def stop(*_):
        raise Stop

    previous = signal.signal(signal.SIGUSR1, stop)
    timer = threading.Timer(0.2, signal.pthread_kill, [threading.get_ident(), signal.SIGUSR1])
    yield timer.start
    timer.join()
    signal.signal(signal.SIGUSR1, previous)


@pytest.fixture
def endless_file(tmp_path):
    """A terabyte that takes no room: null records, after some that show the setup."""
    path = tmp_path / "endless"
    path.write_bytes(b"\x03Ad\xe1" * 20_000)
    os.truncate(path, 1 << 40)
    yield path
    path.unlink()


@pytest.mark.parametrize(
    "work",
    [
        lambda path: any(record == "never" for record in kryopp.read(path, kryo=5)),
        lambda path: kryopp.profile(path, kryo=5),
    ],
    ids=["read", "profile"],
)
def test_long_work_heeds_signals(work, endless_file, interrupt_soon):
    interrupt_soon()
    with pytest.raises(Stop):
        work(endless_file)


def test_doctor_heeds_signals(endless_file, interrupt_soon):
    with endless_file.open("r+b") as file:
        file.write(b"INFO all is well\n" * 10_000)
    interrupt_soon()
    with pytest.raises(Stop):
        kryopp.doctor(endless_file)


def test_a_wait_for_a_pipe_heeds_signals(tmp_path, interrupt_soon):
    os.mkfifo(tmp_path / "pipe")
    with open(tmp_path / "pipe", "r+b", buffering=0):
        interrupt_soon()
        with pytest.raises(Stop):
            kryopp.read(tmp_path / "pipe", kryo=5)


def test_a_record_is_plain_data():
    record = next(kryopp.read(stream("spark41-session"), **SPARK))
    assert json.loads(json.dumps(record)) == pickle.loads(pickle.dumps(record)) == copy.deepcopy(record) == record
    assert record["@class"] == "com.example.events.Session"


def test_values_may_follow_their_lengths():
    values = b"".join(struct.pack(">I", len(value)) + value for value in [b"\x03Ad\xe1", b"\x02\x54"])
    assert list(kryopp.read(values, kryo=5, classpath=JAVA_JAR, framing="length")) == ["Ada", 42]
