"""Times, big numbers and UUIDs, to and from the text that the JSON view has for them."""

import re
from collections.abc import Callable
from datetime import date, datetime, time, timedelta
from decimal import Decimal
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


PARSERS: dict[str, Callable[[str], object]] = {
    "java.math.BigDecimal": Decimal,
    "java.math.BigInteger": _big_integer,
    "java.sql.Date": _datetime,
    "java.sql.Time": _datetime,
    "java.sql.Timestamp": _datetime,
    "java.time.Duration": _duration,
    "java.time.Instant": _datetime,
    "java.time.LocalDate": _date,
    "java.time.LocalDateTime": _datetime,
    "java.time.LocalTime": _time,
    "java.time.OffsetDateTime": _datetime,
    "java.time.OffsetTime": _time,
    "java.time.ZonedDateTime": _zoned_datetime,
    "java.util.Date": _datetime,
    "java.util.UUID": UUID,
    "scala.math.BigDecimal": Decimal,
    "scala.math.BigInt": _big_integer,
}
