"""Times, big numbers and UUIDs, to and from the text that the JSON view has for them."""

import re
from collections.abc import Callable
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from numbers import Integral
from typing import Any, TypeVar
from uuid import UUID
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError


class _Nanoseconds:
    nanosecond = 0
    """Those beyond the microseconds, from 0 to 999, as in pandas."""

    def __reduce_ex__(self, protocol: Any) -> tuple[Any, ...]:
        return (*super().__reduce_ex__(protocol)[:2], vars(self))


class NanoDateTime(_Nanoseconds, datetime):
    """A datetime that is finer than a microsecond."""


class NanoTime(_Nanoseconds, time):
    """A time that is finer than a microsecond."""


class NanoTimedelta(_Nanoseconds, timedelta):
    """A timedelta that is finer than a microsecond."""


_Clock = TypeVar("_Clock", datetime, time)
_NANOSECONDS = re.compile(r"(?<=\.\d{6})\d{3}")
_DURATION = re.compile(r"PT(?:(-?\d+)H)?(?:(-?\d+)M)?(?:(-?)(\d+)(?:\.(\d+))?S)?")


def _with_clock(text: str, usual: type[_Clock], fine: type[_Clock]) -> _Clock:
    text = text.replace("Z", "+00:00")
    nanos = _NANOSECONDS.search(text) if "." in text else None
    if nanos is None:
        return usual.fromisoformat(text)
    value = fine.fromisoformat(text[: nanos.start()] + text[nanos.end() :])
    vars(value)["nanosecond"] = int(nanos[0])
    return value


def _time(text: str) -> time:
    return _with_clock(text, time, NanoTime)


# Each of these leaves a value that Python's type cannot hold as its text.
def _datetime(text: str) -> datetime | str:
    return _with_clock(text, datetime, NanoDateTime) if _has_usual_year(text) else text


def _date(text: str) -> date | str:
    return date.fromisoformat(text) if _has_usual_year(text) else text


def _has_usual_year(text: str) -> bool:
    return text >= "0001"  # The others have a sign, which sorts before the digits.


def _zoned_datetime(text: str) -> datetime | str:
    fixed_text, _, zone = text.rstrip("]").partition("[")
    fixed = _datetime(fixed_text)
    if isinstance(fixed, str):
        return text
    try:
        rules = ZoneInfo(zone)
    except (ZoneInfoNotFoundError, ValueError, OSError):  # It is an offset, such as UTC+02:00.
        return fixed
    for fold in 0, 1:
        zoned = fixed.replace(tzinfo=rules, fold=fold)
        if zoned.utcoffset() == fixed.utcoffset():
            if isinstance(fixed, NanoDateTime):
                vars(zoned).update(vars(fixed))
            return zoned
    return fixed


def _duration(text: str) -> timedelta | str:
    parts = _DURATION.fullmatch(text)
    if parts is None:
        return text
    hours, minutes, sign, seconds, fraction = parts.groups("")
    nanos = (int(hours or 0) * 60 + int(minutes or 0)) * 60 * 10**9 + int(sign + seconds + fraction.ljust(9, "0"))
    micros, rest = divmod(nanos, 1000)
    try:
        value = (NanoTimedelta if rest else timedelta)(microseconds=micros)
    except OverflowError:
        return text
    if rest:
        vars(value)["nanosecond"] = rest
    return value


def _big_integer(text: str) -> int:
    return int(Decimal(text))  # int() alone refuses over 4300 digits.


_INSTANTS = ("java.time.Instant", "java.util.Date", "java.sql.Timestamp", "java.sql.Date", "java.sql.Time")
_DECIMALS = ("java.math.BigDecimal", "scala.math.BigDecimal")
_INTEGERS = ("java.math.BigInteger", "scala.math.BigInt")
_ZONED = "java.time.ZonedDateTime"

PARSERS: dict[str, Callable[[str], object]] = {
    **dict.fromkeys(_INSTANTS, _datetime),
    **dict.fromkeys(_DECIMALS, Decimal),
    **dict.fromkeys(_INTEGERS, _big_integer),
    _ZONED: _zoned_datetime,
    "java.time.Duration": _duration,
    "java.time.LocalDate": _date,
    "java.time.LocalDateTime": _datetime,
    "java.time.LocalTime": _time,
    "java.time.OffsetDateTime": _datetime,
    "java.time.OffsetTime": _time,
    "java.util.UUID": UUID,
}


def _is_missing(value: object) -> bool:
    """Whether it is a NaN or a NaT, which pandas has in place of None."""
    return isinstance(value, float | datetime) and value != value


def classes_of(value: object) -> tuple[str, ...]:
    """Those that can be made of the value's text, with the usual one first."""
    match value:
        case datetime() if _is_missing(value):
            return ()
        case datetime() if value.tzinfo is not None:
            return (*_INSTANTS, "java.time.OffsetDateTime", _ZONED)
        case datetime():
            return ("java.time.LocalDateTime",)
        case date():
            return ("java.time.LocalDate",)
        case time():
            return ("java.time.LocalTime" if value.tzinfo is None else "java.time.OffsetTime",)
        case timedelta():
            return ("java.time.Duration",)
        case Decimal():
            return _DECIMALS
        case UUID():
            return ("java.util.UUID",)
        case Integral():
            return _INTEGERS + _DECIMALS
    return ()


def text_of(value: Any, class_name: str = _ZONED) -> str:
    nanos = getattr(value, "nanosecond", 0)
    if isinstance(value, datetime | time):
        # pandas' own isoformat would add its nanoseconds.
        base: Any = datetime if isinstance(value, datetime) else time
        text = base.isoformat(value, timespec="microseconds")
        end = text.index(".") + 7
        zone = getattr(value.tzinfo, "key", None) or getattr(value.tzinfo, "zone", None)
        return f"{text[:end]}{nanos:03}{text[end:]}" + (f"[{zone}]" if zone and class_name == _ZONED else "")
    if isinstance(value, timedelta):
        nanos = getattr(value, "nanoseconds", nanos)
        total = ((value.days * 86400 + value.seconds) * 10**6 + value.microseconds) * 1000 + nanos
        return f"PT{'-' if total < 0 else ''}{abs(total) // 10**9}.{abs(total) % 10**9:09}S"
    return str(Decimal(int(value)) if isinstance(value, Integral) else value)


def is_same(value: object, read: object) -> bool:
    """Whether it is what was read, with its zone, its scale and its nanoseconds."""
    return classes_of(value) == classes_of(read) and text_of(value) == text_of(read)


def advice_on(misfit: object, class_name: str) -> str:
    if _is_missing(misfit):
        return "Give None for a value that is missing."
    if isinstance(misfit, str) and class_name == "[B":
        return "Give bytes, such as those of its encode()."
    if isinstance(misfit, datetime) and class_name == "java.time.LocalDate":
        return "Give its date()."
    if isinstance(misfit, datetime) and PARSERS.get(class_name) in (_datetime, _zoned_datetime):
        return "A LocalDateTime takes a datetime without a tzinfo, and the other classes take one with it."
    return "Give a value of the type that loads gives for this class."
