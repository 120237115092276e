"""What kryopp raises, and what it warns with."""

import sys
import warnings
from types import FrameType


class Error(Exception):
    """Bad data, or a setup that does not fit it. What does not apply of its place is None."""

    kind: str
    """Such as "truncated", "damaged", "unknown_class", "mismatch", "limit", "bad_setup" or "io"."""
    problem: str
    advice: str
    file: str | None
    record: int | None
    """Counted from 1."""
    offset: int | None
    """In uncompressed bytes, counted from 0."""
    path: str | None
    """Such as "clicks[2].page"."""
    class_name: str | None


class Warning(UserWarning):  # noqa: A001
    """What the program would say on standard error, such as which setup it has detected."""


Error.__module__ = Warning.__module__ = "kryopp"


def warn(message: str) -> None:
    """Warns at the line that has called the package."""
    frame: FrameType | None = sys._getframe()
    level = 1
    while frame is not None and frame.f_globals.get("__package__") == __package__:
        frame = frame.f_back
        level += 1
    warnings.warn(message, Warning, stacklevel=level)
