"""The JVM's streams of tests/data, and the options that each was written under."""

import csv
import os
import subprocess
from pathlib import Path

import kryopp

ROOT = Path(__file__).parents[2]
DATA = ROOT / "tests" / "data"
SAMPLE = ROOT / "examples" / "sample"
JAVA_JAR = DATA / "app-java.jar"
SPARK = {"spark": "4.1", "classpath": [DATA / "app-2.13.jar", JAVA_JAR]}
KRYO5 = {"kryo": 5, "classpath": JAVA_JAR}

with (DATA / "streams.tsv").open() as _table:
    STREAMS = list(csv.DictReader(_table, delimiter="\t"))


def stream(name):
    return DATA / "streams" / f"{name}.bin"


def options_of(row):
    unsafe, references = row["unsafe"] == "true", row["references"] == "true"
    register = [] if row["registered"] == "-" else row["registered"].split(",")
    if row["system"].startswith("kryo"):
        version = int(row["system"][-1])
        return {
            "kryo": version,
            "classpath": JAVA_JAR,
            "unsafe": unsafe,
            "references": references,
            "register": register,
        }
    return {
        "spark": row["system"],
        "classpath": [DATA / ("app-2.12.jar" if row["system"] == "3.5" else "app-2.13.jar"), JAVA_JAR],
        "conf": {"spark.kryo.unsafe": unsafe, "spark.kryo.referenceTracking": references},
        "register": register,
    }


def program(*arguments, stdin=None):
    command = [os.environ.get("KRYOPP_PROGRAM", "kryopp"), *map(str, arguments)]
    return subprocess.run(command, input=stdin, stdout=subprocess.PIPE, check=False).stdout


def values_in(data, **options):
    """The bytes of each record of a stream. An error of loads says where the first one ends."""
    setup = kryopp.Setup(**options, as_given=True)
    while data:
        try:
            setup.loads(data)
            end = len(data)
        except kryopp.Error as error:
            if "its bytes go on" not in error.problem:
                raise
            end = error.offset
        yield data[:end]
        data = data[end:]


def value_of(name, index=0, **options):
    return list(values_in(stream(name).read_bytes(), **options))[index]
