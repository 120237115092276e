"""Reads and writes the bytes of Kryo and Spark, without a JVM."""

from kryopp._codec import Setup, dumps, loads
from kryopp._errors import Error, Warning  # noqa: A004
from kryopp._native import version as __version__
from kryopp._options import Options
from kryopp._records import Records, read
from kryopp._reports import ADD_ON, Report, doctor, profile
from kryopp._values import Entries, List, Map, Object, Typed

__all__ = [
    "ADD_ON",
    "Entries",
    "Error",
    "List",
    "Map",
    "Object",
    "Options",
    "Records",
    "Report",
    "Setup",
    "Typed",
    "Warning",
    "__version__",
    "doctor",
    "dumps",
    "loads",
    "profile",
    "read",
]
