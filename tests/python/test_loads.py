import io
import os
import pickle
import random
import shutil
import zipfile
from concurrent.futures import ThreadPoolExecutor

import pytest
from support import DATA, JAVA_JAR, KRYO5, SPARK, stream, value_of, values_in

import kryopp
from kryopp import _kept

ADA = b"\x03Ad\xe1"
DOUBLE_OF_KRYO4 = bytes.fromhex("0a4023000000000000")
DOUBLE_OF_KRYO5 = bytes.fromhex("0a0000000000002340")
POINT = b"\x01\x00com.example.shop.Poin\xf4\x02\x04"


@pytest.mark.parametrize("wrap", [bytes, bytearray, memoryview, io.BytesIO])
def test_it_takes_bytes_in_any_form(wrap):
    assert kryopp.loads(wrap(POINT), **KRYO5) == {"@class": "com.example.shop.Point", "x": 1, "y": 2}


def test_it_takes_a_path(tmp_path):
    (tmp_path / "value").write_bytes(ADA)
    assert kryopp.loads(tmp_path / "value", kryo=5) == "Ada"


def test_each_value_is_judged_and_not_only_the_first():
    setup = kryopp.Setup(kryo=5)
    assert [setup.loads(DOUBLE_OF_KRYO5) for _ in range(100)] == [9.5] * 100
    for _ in range(20):
        with pytest.raises(kryopp.Error, match="It reads cleanly with --kryo 4"):
            setup.loads(DOUBLE_OF_KRYO4)
    assert kryopp.loads(DOUBLE_OF_KRYO4, kryo=5, as_given=True) < 1e-300


def test_a_wrong_spark_setting_is_refused():
    click = value_of("spark41-click", **SPARK)
    with pytest.raises(kryopp.Error, match=r"spark\.kryo\.unsafe=true"):
        kryopp.loads(click, **SPARK, conf={"spark.kryo.unsafe": "false"})


def test_with_no_writer_named_each_value_is_detected():
    for data in DOUBLE_OF_KRYO4, DOUBLE_OF_KRYO5:
        with pytest.warns(kryopp.Warning, match="the bytes fit"):
            value = kryopp.loads(data)
        assert (value, kryopp.dumps(value, **({"kryo": 4} if data == DOUBLE_OF_KRYO4 else {"kryo": 5}))) == (9.5, data)


def test_java_serialization_needs_no_options():
    assert kryopp.loads(b"\xac\xed\x00\x05t\x00\x03Ada") == "Ada"


@pytest.mark.parametrize(
    ("data", "kind", "words"),
    [
        (b"", "truncated", "no bytes"),
        (POINT[:-1], "truncated", "field y"),
        (ADA + ADA, "damaged", "offset 4: the value ends here"),
        ((DATA / "spark" / "partition.lz4").read_bytes(), "mismatch", "stream under lz4"),
    ],
    ids=["empty", "cut", "two", "compressed"],
)
def test_the_bytes_must_be_one_value(data, kind, words):
    with pytest.raises(kryopp.Error, match=words) as caught:
        kryopp.loads(data, **KRYO5)
    assert (caught.value.kind, caught.value.file) == (kind, None)
    assert kryopp.loads(ADA, **KRYO5) == "Ada"


def test_a_missing_key_and_options_for_files_are_named():
    with pytest.raises(TypeError, match="key that does not exist"):
        kryopp.loads(None, kryo=5)
    with pytest.raises(TypeError, match="no option framing="):
        kryopp.loads(ADA, kryo=5, framing="hex")


def test_redissons_wrappings_are_read():
    cache_entry = bytes(8) + len(ADA).to_bytes(8, "little") + ADA
    for _ in range(2):
        assert kryopp.loads(cache_entry, preset="redisson") == "Ada"
        assert kryopp.loads(b"4711", preset="redisson") == 4711
    with pytest.raises(kryopp.Error, match="only bare values"):
        kryopp.dumps(kryopp.loads(cache_entry, preset="redisson"))


def test_equal_options_share_a_setup_until_their_owner_changes_them():
    conf = {"spark.kryo.unsafe": True}
    first = _kept.codec_for({"spark": "4.1", "conf": conf, "classpath": iter([JAVA_JAR])})
    assert _kept.codec_for({"conf": dict(conf), "spark": "4.1", "classpath": [JAVA_JAR]}) is first
    conf["spark.kryo.unsafe"] = False
    assert _kept.codec_for({"spark": "4.1", "conf": conf, "classpath": [JAVA_JAR]}) is not first


def point_class(first_field):
    with zipfile.ZipFile(JAVA_JAR) as jar:
        return jar.read("com/example/shop/Point.class").replace(b"\x01\x00\x01x", b"\x01\x00\x01" + first_field)


@pytest.mark.parametrize("entry", ["app.jar", "*", "."])
def test_a_class_that_changes_is_read_again(entry, tmp_path, monkeypatch):
    monkeypatch.setattr(_kept, "_SECONDS_PER_FILE", 0)
    (tmp_path / "com/example/shop").mkdir(parents=True)
    for field in "x", "a":
        with zipfile.ZipFile(tmp_path / "new", "w") as jar:
            jar.writestr("com/example/shop/Point.class", point_class(field.encode()))
        os.replace(tmp_path / "new", tmp_path / "app.jar")
        (tmp_path / "new").write_bytes(point_class(field.encode()))
        os.replace(tmp_path / "new", tmp_path / "com/example/shop/Point.class")
        assert kryopp.loads(POINT, kryo=5, classpath=tmp_path / entry)[field] == 1


def test_a_setup_outlasts_a_change_of_folder(tmp_path, monkeypatch):
    shutil.copy(JAVA_JAR, tmp_path / "app.jar")
    monkeypatch.chdir(tmp_path)
    setup = kryopp.Setup(kryo=5, classpath="app.jar")
    monkeypatch.chdir(DATA)
    assert setup.loads(POINT)["y"] == 2


def test_threads_share_a_setup():
    setup = kryopp.Setup(kryo=5)
    texts = [str(number) * (70_000 if number % 2 else 1) for number in range(40)]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda text: setup.loads(setup.dumps([text, text]))[1], texts)) == texts


def test_a_root_with_its_origin_pickles_as_a_plain_value():
    long_five = kryopp.loads(b"\x09\x0a", kryo=5)
    assert type(pickle.loads(pickle.dumps(long_five))) is int


def test_damaged_bytes_give_a_value_or_an_error():
    chance = random.Random(1)
    setup = kryopp.Setup(**SPARK, as_given=True, max_record_size=1 << 20)
    outcomes = set()
    for name in "shared-scala", "cycles", "java-special-collections", "java-time", "mutable", "option-either":
        for value in values_in(stream(f"spark41-{name}").read_bytes(), **SPARK):
            for _ in range(15):
                damaged = bytearray(value)
                damaged[chance.randrange(len(damaged))] = chance.choice([chance.randrange(12), chance.randrange(256)])
                try:
                    outcomes.add(type(setup.dumps(setup.loads(damaged))))
                except kryopp.Error as error:
                    outcomes.add(type(error))
    assert outcomes == {bytes, kryopp.Error}
