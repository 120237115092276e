"""The program's source options, as keyword arguments."""

import difflib
import operator
import os
from collections.abc import Callable, Iterable, Mapping
from typing import Any, Literal, TypedDict

StrPath = str | os.PathLike[str]


class Options(TypedDict, total=False):
    """Each is the program's option of that name. None stands for one that is not given."""

    classpath: StrPath | Iterable[StrPath] | None
    spark: str | None
    properties_file: StrPath | Iterable[StrPath] | None
    conf: Mapping[str, str | int | bool] | None
    event_log: StrPath | None
    kryo: int | None
    preset: str | None
    setup: StrPath | None
    register: str | Iterable[str] | None
    configured_by: str | None
    system_property: Mapping[str, str | int | bool] | None
    references: bool | None
    unsafe: bool | None
    fast_output: bool | None
    optimized_generics: bool | None
    jdk: int | None
    root: str | None
    skip_bytes: int | None
    as_given: bool | None
    partition: int | None
    framing: Literal["hex", "base64", "length"] | None
    skip_bad_lines: bool | None
    kind: Literal["shuffle", "stream", "hash"] | None
    max_record_size: int | None
    max_depth: int | None
    max_empty_elements: int | None
    max_classes: int | None
    max_unpacked_size: int | None
    max_expansion: int | None


def _text(value: Any) -> bytes:
    text = os.fsencode(value)
    if b"\0" in text:
        raise ValueError("it has a null character")
    return text


def _version(value: Any) -> bytes:
    return _text(str(value) if type(value) in (int, float) else value)


# A jar is opened when it is first needed, and by then the current folder may be another.
def _path(value: Any) -> bytes:
    return os.path.join(os.getcwdb(), _text(value))


def _several(convert: Callable[[Any], bytes]) -> Callable[[Any], list[bytes]]:
    def convert_all(value: Any) -> list[bytes]:
        if isinstance(value, set | frozenset | Mapping):
            raise TypeError("expected a list, as the order counts")
        return [convert(item) for item in ([value] if isinstance(value, str | bytes | os.PathLike) else value)]

    return convert_all


def _entries(classpath: Any) -> list[bytes]:
    return [entry for entry in b":".join(_several(_text)(classpath)).split(b":") if entry]


def _classpath(value: Any) -> bytes:
    return b":".join(map(_path, _entries(value)))


def _settings(value: Any) -> list[bytes]:
    if not isinstance(value, Mapping) or not all(isinstance(item, str | int | float) for item in value.values()):
        raise TypeError("expected a dict of texts, numbers and booleans")
    return [_text(f"{key}={str(item).lower() if isinstance(item, bool) else item}") for key, item in value.items()]


def _flag(value: Any) -> bool:
    if not isinstance(value, bool):
        raise TypeError("expected True or False")
    return value


def _at_least(least: int) -> Callable[[Any], int]:
    def convert(value: Any) -> int:
        if isinstance(value, bool) or operator.index(value) < least:
            raise ValueError(f"expected a whole number from {least} on")
        return operator.index(value)

    return convert


def _one_of(*choices: str) -> Callable[[Any], bytes]:
    def convert(value: Any) -> bytes:
        if value not in choices:
            raise ValueError(f"expected one of {', '.join(choices)}")
        return _text(value)

    return convert


_Converters = dict[str, Callable[[Any], object]]

OF_KRYO: _Converters = {
    "spark": _version,
    "properties_file": _several(_path),
    "conf": _settings,
    "event_log": _path,
    "kryo": _version,
    "preset": _text,
    "setup": _path,
    "register": _several(_text),
    "configured_by": _text,
    "system_property": _settings,
    "references": _flag,
    "unsafe": _flag,
    "fast_output": _flag,
    "optimized_generics": _flag,
    "jdk": _at_least(1),
}
OF_DOCTOR: _Converters = OF_KRYO | {"classpath": _classpath, "max_unpacked_size": _at_least(1)}
OF_VALUES: _Converters = OF_DOCTOR | {
    "root": _text,
    "skip_bytes": _at_least(0),
    "as_given": _flag,
    "max_record_size": _at_least(1),
    "max_depth": _at_least(1),
    "max_empty_elements": _at_least(1),
    "max_classes": _at_least(1),
}
OF_FILES: _Converters = OF_VALUES | {
    "partition": _at_least(0),
    "framing": _one_of("hex", "base64", "length"),
    "skip_bad_lines": _flag,
    "kind": _one_of("shuffle", "stream", "hash"),
    "max_expansion": _at_least(1),
}


def checked(given: Mapping[str, object], known: _Converters) -> dict[str, object]:
    """The options as the native module takes them, with every text as bytes."""
    options: dict[str, object] = {"spark_home": os.environb.get(b"SPARK_HOME", b"")}
    for keyword, value in given.items():
        if keyword not in known:
            near = [] if keyword in OF_FILES else difflib.get_close_matches(keyword, known, 1)
            raise TypeError(f"this call has no option {keyword}=" + "".join(f". Did you mean {n}=?" for n in near))
        try:
            if value is not None:
                options[keyword] = known[keyword](value)
        except (TypeError, ValueError) as error:
            raise (TypeError if isinstance(error, TypeError) else ValueError)(f"{keyword}=: {error}") from None
    writers = [keyword for keyword in ("spark", "event_log", "kryo", "preset", "setup") if keyword in options]
    if len(writers) > 1 and writers != ["spark", "event_log"]:
        raise TypeError(f"{writers[0]}= and {writers[-1]}= each name the writer, so give only one of them")
    if options.get("skip_bad_lines") and "framing" not in options:
        raise TypeError("skip_bad_lines= needs framing=")
    return options


def paths_in(given: Mapping[str, object]) -> list[bytes]:
    """The files and folders that checked options name, as they name them."""
    files = [given.get(keyword) or () for keyword in ("properties_file", "event_log", "setup")]
    return _entries(given.get("classpath") or ()) + [path for named in files for path in _several(_text)(named)]
