import copy
import json
from datetime import date, datetime, time, timedelta, timezone
from decimal import Decimal
from uuid import UUID
from zoneinfo import ZoneInfo

import numpy as np
import pandas as pd
import pytest
from support import DATA, KRYO5, SPARK, STREAMS, options_of, program, stream, value_of, values_in

import kryopp
from kryopp import Typed

UTC = timezone.utc
SHOP = "com.example.shop."
BASKET = {"kryo": 5, "classpath": DATA / "basket" / "basket.jar", "references": True}
BASKETS = list(values_in((DATA / "basket" / "kryo5-references.bin").read_bytes(), **BASKET))
SERIALIZERS = {"kryo": 4, "configured_by": "ser.Cases.newKryo", "classpath": DATA / "serializers" / "java.jar"}


def class_bytes(name):
    return name[:-1].encode() + bytes([ord(name[-1]) | 0x80])


@pytest.mark.parametrize("row", [row for row in STREAMS if ".to-reg" not in row["file"]], ids=lambda row: row["file"])
def test_what_is_not_changed_is_written_as_it_came(row):
    setup = kryopp.Setup(**options_of(row), as_given=True)
    for data in values_in((DATA / "streams" / row["file"]).read_bytes(), **options_of(row)):
        # None cannot remember that it was an empty optional.
        if (value := setup.loads(data)) is not None:
            assert setup.dumps(value) == data


def test_so_is_what_serializers_and_java_serialization_wrote():
    for line in (DATA / "serializers" / "expected.tsv").read_text().splitlines():
        name, written, *_ = line.split("\t")
        for data in values_in(bytes.fromhex(written), **SERIALIZERS) if name not in ("route", "stub") else []:
            assert kryopp.dumps(kryopp.loads(data, **SERIALIZERS, as_given=True), **SERIALIZERS, as_given=True) == data
    bag = (DATA / "loss" / "bag.ser").read_bytes()
    assert kryopp.dumps(kryopp.loads(bag, classpath=DATA / "loss" / "bag.jar")) == bag


def test_a_field_of_java_serialization_changes_alone():
    whole = stream("javaser-own-write-object").read_bytes()
    thing = next(kryopp.read(whole, classpath=KRYO5["classpath"]))
    before = kryopp.dumps(thing)
    assert whole.startswith(before)
    label, thing["label"] = thing["label"], "#" * len(thing["label"])
    assert kryopp.dumps(thing) == before.replace(label.encode(), thing["label"].encode())


def test_one_change_leaves_every_other_byte():
    data = next(data for data in BASKETS if kryopp.loads(data, **BASKET)["billTo"])
    basket = kryopp.loads(data, **BASKET)
    assert basket["billTo"] is basket["shipTo"]
    city, basket["billTo"]["city"] = basket["billTo"]["city"], "Ur"
    assert kryopp.dumps(basket, **BASKET) == data.replace(class_bytes(city), class_bytes("Ur"))
    assert kryopp.dumps(copy.deepcopy(basket)) == kryopp.dumps(basket | {}) == kryopp.dumps(basket)


def mixed(*items):
    return kryopp.dumps(list(items), kryo=5)


LONG, SHORT = Typed("java.lang.Long", 1), Typed("java.lang.Short", 1)
FINE = Typed("java.time.Instant", "2024-01-02T03:04:05.123456789Z")


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        (lambda items: items.insert(0, "new"), ["new", LONG, FINE, SHORT]),
        (lambda items: items.pop(0), [FINE, SHORT]),
        (lambda items: items.insert(0, items.pop(1)), [FINE, LONG, SHORT]),
        (lambda items: items.append(items[1]), [LONG, FINE, SHORT, FINE]),
        (lambda items: items.__setitem__(2, 9), [LONG, FINE, Typed("java.lang.Short", 9)]),
        (lambda items: items.__setitem__(0, 1.0), [1.0, FINE, SHORT]),
        (lambda items: items.__setitem__(0, True), [True, FINE, SHORT]),
    ],
)
def test_elements_keep_their_classes_as_a_list_changes(change, expected):
    items = kryopp.loads(mixed(LONG, FINE, SHORT), kryo=5)
    change(items)
    assert kryopp.dumps(items) == mixed(*expected)


def test_a_new_entry_is_like_the_others():
    counts = kryopp.loads(kryopp.dumps(Typed("java.util.LinkedHashMap", {"a": LONG}), kryo=5), kryo=5)
    counts["b"] = 1
    assert kryopp.dumps(counts) == kryopp.dumps(Typed("java.util.LinkedHashMap", {"a": LONG, "b": LONG}), kryo=5)


def test_a_root_keeps_its_class_through_arithmetic():
    count = kryopp.loads(b"\x09\x0a", kryo=5)
    count += 1
    assert kryopp.dumps(count) == b"\x09\x0c"
    legacy = kryopp.loads(value_of("spark41-dates", 1, **SPARK), **SPARK) + timedelta(days=1)
    assert kryopp.dumps(legacy) == kryopp.dumps(Typed("java.util.Date", "2024-09-30T22:46:40.123Z"), **SPARK)


def test_a_collection_that_is_replaced_keeps_its_class_and_comparator():
    for data in BASKETS:
        basket = kryopp.loads(data, **BASKET)
        for field in "tags", "names", "sizes", "queue", "lines", "ranks":
            basket[field] = json.loads(json.dumps(basket[field]))
        assert kryopp.dumps(basket) == data


def test_scalas_collections_take_the_class_of_their_size():
    maps = list(values_in(stream("spark41-small-maps").read_bytes(), **SPARK))
    grown = kryopp.loads(maps[0], **SPARK)
    grown["a"] = 1000
    assert kryopp.dumps(grown) == maps[1]
    shrunk = kryopp.loads(maps[1], **SPARK)
    shrunk.clear()
    assert kryopp.dumps(shrunk) == maps[0]


def test_the_one_empty_list_of_the_jvm_is_a_list_for_each_place():
    empty = Typed("scala.collection.immutable.List", [])
    first, second = both = kryopp.loads(kryopp.dumps((empty, empty), **SPARK), **SPARK)
    first.append("x")
    assert kryopp.loads(kryopp.dumps(both), **SPARK) == (["x"], []) == (first, second)


def test_options_come_and_go():
    values = list(values_in(stream("spark41-option-either").read_bytes(), **SPARK))
    for source, target in (6, 7), (7, 8), (8, 6):
        maybe = kryopp.loads(values[source], **SPARK)
        maybe.update(json.loads(json.dumps(kryopp.loads(values[target], **SPARK))))
        assert kryopp.loads(kryopp.dumps(maybe), **SPARK) == kryopp.loads(values[target], **SPARK)
    assert kryopp.dumps(Typed("scala.Option", None), **SPARK) == values[1]


@pytest.mark.parametrize(("name", "index"), [("kryo5-enum-sets", 2), ("kryo5-optionals", -1)])
def test_enum_sets_and_optionals_are_made_of_plain_values(name, index):
    data = value_of(name, index, **KRYO5)
    plain = json.loads(json.dumps(kryopp.loads(data, **KRYO5)))
    if "operations" in plain:
        plain["operations"] = Typed("java.util.RegularEnumSet", plain["operations"])
    assert kryopp.dumps(plain, **KRYO5) == data


def test_none_empties_an_optional():
    optionals = kryopp.loads(value_of("kryo5-optionals", -1, **KRYO5), **KRYO5)
    optionals |= {"text": None, "count": None}
    assert kryopp.loads(kryopp.dumps(optionals), **KRYO5) == optionals
    assert kryopp.dumps(Typed("java.util.Optional", None), **KRYO5) == value_of("kryo5-optionals", 1, **KRYO5)


def test_an_empty_enum_set_knows_its_constants():
    colors = kryopp.loads(value_of("kryo5-enum-sets", 1, **KRYO5), **KRYO5)
    colors += ["RED", "BLUE"]
    assert kryopp.dumps(colors) == value_of("kryo5-enum-sets", 0, **KRYO5)


@pytest.mark.parametrize("name", ["scalars", "tuples", "specialised-tuples", "java-time", "enums"])
def test_the_records_of_read_remember_their_classes_too(name):
    records = kryopp.read(stream(f"spark41-{name}"), **SPARK)
    assert b"".join(kryopp.dumps(record, **SPARK) for record in records) == stream(f"spark41-{name}").read_bytes()


def test_what_is_moved_takes_the_declared_type_of_its_new_place():
    fields = dict.fromkeys(["texts", "numbers", "points", "shapes", "nested", "wild", "ids", "rows"])
    plain = {"@class": SHOP + "Lists", **fields, "numbers": [1, 2]}
    lists = kryopp.loads(kryopp.dumps(plain, **KRYO5), **KRYO5)
    lists["ids"] = lists["numbers"].copy()
    lists["numbers"] = [kryopp.loads(b"\x09\x0a", kryo=5)]
    assert kryopp.dumps(lists) == kryopp.dumps(plain | {"ids": [1, 2], "numbers": [5]}, **KRYO5)


def test_a_copy_is_another_object_and_an_alias_the_same():
    data = kryopp.dumps([{"@class": SHOP + "Point", "x": 1, "y": 2}], **KRYO5, references=True)
    points = kryopp.loads(data, **KRYO5, references=True)
    points += [points[0], points[0].copy()]
    points[2]["x"] = 5
    first, alias, other = kryopp.loads(kryopp.dumps(points), **KRYO5, references=True)
    assert first is alias
    assert (first["x"], other["x"]) == (1, 5)


@pytest.mark.parametrize("name", ["click", "user-action", "primitive-fields", "primitive-arrays", "inheritance"])
def test_plain_values_give_the_jvms_bytes_where_the_classes_say_enough(name):
    def plain(value):
        if isinstance(value, dict):
            return {key: plain(item) for key, item in value.items()}
        return [plain(item) for item in value] if isinstance(value, list) else value

    options = {**SPARK, "conf": {"spark.kryo.referenceTracking": False}}
    objects = [value for value in kryopp.read(stream(f"spark41-{name}"), **SPARK) if isinstance(value, kryopp.Object)]
    assert objects
    for value in objects:
        assert kryopp.dumps(plain(value), **options) == kryopp.dumps(value, **options)


def test_other_options_give_what_the_jvm_writes_under_those():
    values = kryopp.read(stream("spark41-user-session"), **SPARK)
    written = [kryopp.dumps(value, **SPARK, conf={"spark.kryo.referenceTracking": False}) for value in values]
    assert b"".join(written) == stream("spark41-user-session.to-no-references").read_bytes()


@pytest.mark.parametrize(
    ("value", "shown"),
    [
        (None, None),
        (2**40, 2**40),
        (-(10**30), str(-(10**30))),
        ("\ud800\U0001f600", "\ud800\U0001f600"),
        (b"\0\1", "AAE="),
        (Decimal("-1.50"), "-1.50"),
        (UUID(int=2**127 + 1), "80000000-0000-0000-0000-000000000001"),
        (date(1, 1, 1), "0001-01-01"),
        (time(1, 2, 3, 4), "01:02:03.000004"),
        (timedelta(microseconds=-1), "PT-0.000001S"),
        (datetime(9999, 12, 31, 23, 59, 59), "9999-12-31T23:59:59"),
        (datetime(2024, 1, 1, tzinfo=timezone(timedelta(hours=2))), "2023-12-31T22:00:00Z"),
        ({"a": [1.5, True, (1, "b")]}, {"a": [1.5, True, [1, "b"]]}),
    ],
    ids=repr,
)
def test_pythons_types_have_their_classes(value, shown):
    data = kryopp.dumps(value, spark="4.1")
    assert json.loads(program("dump", "-", "--spark", "4.1", "--as-given", stdin=data)) == shown
    assert kryopp.loads(data, spark="4.1", as_given=True) == value


def test_a_zoned_time_keeps_its_zone():
    times = kryopp.loads(value_of("spark41-java-time", 28, **SPARK), **SPARK)
    times["zoned"] = datetime(2024, 7, 1, 12, tzinfo=ZoneInfo("Europe/Paris"))
    again = kryopp.loads(kryopp.dumps(times), **SPARK)
    assert (again["zoned"], again["zoned"].tzinfo.key) == (times["zoned"], "Europe/Paris")
    assert again["local"].nanosecond == 789


CUSTOMER = {"@class": SHOP + "Customer", "id": 1} | dict.fromkeys(
    ["name", "age", "balance", "tags", "home", "referrer", "photo"]
)


@pytest.mark.parametrize(
    ("fields", "path", "words"),
    [
        ({"nmae": "Ada"}, None, "has no field 'nmae'"),
        ({"id": None}, "id", "does not fit the type long"),
        ({"id": 2**63}, "id", "over 64 bits"),
        ({"id": 1.5}, "id", "Python float"),
        ({"id": "7"}, "id", "Python str"),
        ({"age": 2**31}, "age", "does not fit the type int"),
        ({"age": True}, "age", "Python bool"),
        ({"name": 5}, "name", "Python int"),
        ({"name": date.min}, "name", "date"),
        ({"balance": 0.1}, "balance", "Python float"),
        ({"tags": "one"}, "tags", "Python str"),
        ({"tags": ["a", 2]}, "tags[1]", "Python int"),
        ({"home": {"x": 1}}, "home.y", "lacks this field"),
        ({"home": CUSTOMER}, "home", "is not a"),
        ({"referrer": CUSTOMER | {"photo": object()}}, "referrer.photo", "Python object"),
    ],
    ids=repr,
)
def test_a_value_that_does_not_fit_is_named_with_its_place(fields, path, words):
    with pytest.raises(kryopp.Error, match=words) as caught:
        kryopp.dumps(CUSTOMER | fields, **KRYO5)
    assert caught.value.path == path
    assert kryopp.loads(kryopp.dumps(CUSTOMER, **KRYO5), **KRYO5) == CUSTOMER


def test_a_naive_time_is_not_taken_for_an_instant():
    times = kryopp.loads(value_of("spark41-java-time", 28, **SPARK), **SPARK)
    times["instant"] = datetime(2024, 1, 1)
    with pytest.raises(kryopp.Error, match="tzinfo"):
        kryopp.dumps(times)


def test_a_cycle_needs_references():
    ring = dict(CUSTOMER)
    ring["referrer"] = ring
    again = kryopp.loads(kryopp.dumps(ring, **KRYO5, references=True), **KRYO5, references=True)
    assert again["referrer"] is again
    with pytest.raises(kryopp.Error) as caught:
        kryopp.dumps(ring, **KRYO5)
    assert caught.value.kind == "cycle"


def test_deep_nesting_needs_no_stack():
    nested = []
    for _ in range(20_000):
        nested = [nested]
    data = kryopp.dumps(nested, kryo=5)
    assert kryopp.dumps(kryopp.loads(data, kryo=5)) == data


def test_a_header_and_a_root_class_are_kept():
    options = {**KRYO5, "root": SHOP + "Point", "skip_bytes": 2}
    point = kryopp.loads(b"v1\x02\x04", **options)
    point["y"] = 3
    assert kryopp.dumps(point) == kryopp.dumps(point, **options) == b"v1\x02\x06"
    with pytest.raises(kryopp.Error, match="such a header"):
        kryopp.dumps(dict(point), **options)
    with pytest.raises(kryopp.Error, match="is not a"):
        kryopp.dumps(CUSTOMER, **KRYO5, root=SHOP + "Point")


def test_a_loss_is_refused_unless_it_is_allowed():
    user = {"@class": SHOP + "VersionedAccount", "id": 1, "owner": "a", "email": "b"}
    data = kryopp.dumps(user, **KRYO5, register=f"{SHOP}VersionedAccount=40@compatible-chunked")
    with pytest.warns(kryopp.Warning, match="passing over the field"):
        older = kryopp.loads(data, **KRYO5, register=f"{SHOP}Annotated=40@compatible-chunked", as_given=True)
    with pytest.raises(kryopp.Error, match="owner"):
        kryopp.dumps(older)
    with pytest.warns(kryopp.Warning, match="losing the field"):
        assert kryopp.dumps(older, allow_loss=True)


def test_java_serialization_takes_a_trees_keys_only_in_order():
    java = {"spark": "4.1", "conf": {"spark.serializer": "org.apache.spark.serializer.JavaSerializer"}}
    tree = kryopp.loads(kryopp.dumps(Typed("java.util.TreeMap", {"b": "1"}), **java), **java)
    tree["c"] = "2"
    assert kryopp.loads(kryopp.dumps(tree)) == tree
    tree["a"] = "3"
    with pytest.raises(kryopp.Error, match="out of order"):
        kryopp.dumps(tree)


JAVA = {**SPARK, "conf": {"spark.serializer": "org.apache.spark.serializer.JavaSerializer"}}
SCALA_SET = "scala.collection.immutable.Set"


@pytest.mark.parametrize(
    "element", ["a", 5, Decimal("1.50"), ("a", date.min), Typed("scala.Option", "a"), None], ids=repr
)
def test_a_set_that_goes_by_its_fields_takes_no_element_twice(element):
    items = kryopp.loads(kryopp.dumps(Typed(SCALA_SET, [element, "b"]), **JAVA), **JAVA)
    items.append(element)
    with pytest.raises(kryopp.Error, match="equal elements at 0 and 2"):
        kryopp.dumps(items)


def test_a_set_that_came_with_an_element_twice_is_written_so():
    data = kryopp.dumps(Typed(SCALA_SET, ["first", "other"]), **JAVA).replace(b"other", b"first")
    assert kryopp.dumps(kryopp.loads(data, **JAVA)) == data
    exact = program("dump", "-", "--exact", "--spark", "4.1", stdin=data)
    assert program("encode", "-", "-o", "-", "--java", "--spark", "4.1", stdin=exact) == data


@pytest.mark.parametrize(
    ("name", "good", "bad"),
    [
        ("TreeSet", ["a"], ["a", None]),
        ("TreeMap", {"a": None}, {None: "a"}),
        ("ArrayDeque", ["a"], [None]),
        ("PriorityQueue", ["a"], [None]),
        ("Hashtable", {"a": "b"}, {"a": None}),
        ("concurrent.ConcurrentHashMap", {"a": "b"}, {None: "b"}),
    ],
)
def test_null_is_refused_where_the_jvm_would_refuse_it(name, good, bad):
    assert kryopp.loads(kryopp.dumps(Typed(f"java.util.{name}", good), kryo=5), kryo=5) == good
    with pytest.raises(kryopp.Error, match="cannot hold null"):
        kryopp.dumps(Typed(f"java.util.{name}", bad), kryo=5)


def test_only_java_serialization_has_the_hour_that_comes_again():
    later = Typed("java.time.ZonedDateTime", datetime(2025, 10, 26, 2, 30, fold=1, tzinfo=ZoneInfo("Europe/Berlin")))
    assert kryopp.loads(kryopp.dumps(later, **JAVA), **JAVA).utcoffset() == timedelta(hours=1)
    with pytest.raises(kryopp.Error, match="would be read back"):
        kryopp.dumps(later, **SPARK)


def test_a_missing_class_of_scala_asks_for_the_release():
    items = kryopp.loads(kryopp.dumps(Typed(SCALA_SET, ["a"]), **JAVA))
    items.append("b")
    with pytest.raises(kryopp.Error, match='spark="4'):
        kryopp.dumps(items)


def test_numpys_scalars_pass_for_pythons():
    assert mixed(np.bool_(True), np.float32(0.5), np.int64(4)) == mixed(True, 0.5, 4)


@pytest.mark.parametrize(
    ("class_name", "value", "advice"),
    [
        ("java.lang.Byte", 200, "from -128 to 127"),
        ("[B", "abcd", "Give bytes"),
        ("java.time.LocalDate", datetime(2024, 1, 1), "Give its date"),
        ("java.time.LocalDateTime", pd.NaT, "Give None"),
    ],
)
def test_the_advice_fits_the_mistake(class_name, value, advice):
    with pytest.raises(kryopp.Error, match=advice):
        kryopp.dumps(Typed(class_name, value), kryo=5)


def test_a_new_value_needs_a_writer():
    with pytest.raises(kryopp.Error, match="Give spark="):
        kryopp.dumps("Ada")


def test_an_enumeration_takes_only_the_ids_that_it_has():
    text = b'{"@class": "com.example.lang.Weekday$", "id": 0}'
    options = ("--spark", "4.1", "--classpath", SPARK["classpath"][0])
    day = kryopp.loads(program("encode", "-", "-o", "-", *options, stdin=text), **SPARK)
    day["id"] = 1
    assert kryopp.loads(kryopp.dumps(day), **SPARK)["id"] == 1
    day["id"] = 99
    with pytest.raises(kryopp.Error, match="no value with the id 99"):
        kryopp.dumps(day)


def set_with_its_view():
    text = b"""{"@version": 1, "@format": "java", "@class": "[Ljava.lang.Object;", "@value": [
      {"@class": "java.util.HashSet", "@id": 1, "@value": ["a"]},
      {"@class": "java.util.Collections$UnmodifiableSet", "@java": "java.util.Collections$UnmodifiableSet",
       "c": {"@ref": 1}}]}"""
    return kryopp.loads(program("encode", "-", "-o", "-", stdin=text))


@pytest.mark.parametrize("changed", [0, 1])
def test_a_change_to_a_collection_or_to_its_view_shows_in_both(changed):
    both = set_with_its_view()
    both[changed].append("b")
    assert kryopp.loads(kryopp.dumps(both)) == [["a", "b"], ["a", "b"]]
    both[1 - changed].clear()
    with pytest.raises(kryopp.Error, match="a view of it"):
        kryopp.dumps(both)


def test_a_tree_with_a_comparator_and_its_copy_lose_keys_apart():
    text = b"""{"@version": 1, "@format": "java", "@class": "java.util.TreeSet", "@value": ["c", "b", "a"],
      "comparator": {"@class": "java.util.Collections$ReverseComparator"}}"""
    tree = kryopp.loads(program("encode", "-", "-o", "-", stdin=text))
    fewer = tree.copy()
    fewer.remove("b")
    assert kryopp.loads(kryopp.dumps([fewer, tree], **JAVA)) == [["c", "a"], ["c", "b", "a"]]
    tree.append("z")
    with pytest.raises(kryopp.Error, match="out of order"):
        kryopp.dumps(tree)


@pytest.mark.parametrize(("value", "bare_class"), [(None, "java.lang.Object"), (True, "boolean")])
@pytest.mark.parametrize(("options", "optional"), [(SPARK, "scala.Option"), (KRYO5, "java.util.Optional")])
def test_a_value_that_cannot_remember_its_optional_is_not_written_without_it(options, optional, value, bare_class):
    setup = kryopp.Setup(**options)
    bare = setup.dumps(value)
    assert setup.dumps(setup.loads(bare)) == bare
    assert setup.loads(setup.dumps(Typed(optional, value))) is value
    with pytest.raises(kryopp.Error, match="ambiguous"):
        setup.dumps(value)
    assert setup.dumps(Typed(bare_class, value)) == bare
