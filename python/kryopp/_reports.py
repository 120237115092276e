"""profile and doctor."""

import json
import os
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from kryopp import _native, _options
from kryopp._inputs import Input, Inputs

if TYPE_CHECKING:
    from typing_extensions import Unpack

ADD_ON = Path(__file__).parent / "bin" / "kryopp-spark.jar"
"""The Spark add-on, for spark.jars."""


class Report(Mapping[str, Any]):
    """It has the keys of the program's JSON, prints as its text, and shows in a notebook as its page."""

    def __init__(self, as_json: str, text: str, html: str) -> None:
        self.json: dict[str, Any] = json.loads(as_json)
        self.text = text
        self.html = html

    def __getitem__(self, key: str) -> Any:
        return self.json[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self.json)

    def __len__(self) -> int:
        return len(self.json)

    def __repr__(self) -> str:
        return self.text

    def _repr_html_(self) -> str:
        # In a frame, the page's style and script cannot reach the notebook.
        page = self.html.replace("&", "&amp;").replace('"', "&quot;")
        return f'<iframe sandbox="allow-scripts" style="width: 100%; height: 48em; border: 0" srcdoc="{page}"></iframe>'


def profile(
    path: Input | Iterable[Input],
    *,
    what_if: bool = True,
    to: _options.Options | None = None,
    hide_keys: bool = False,
    threads: int | None = None,
    **options: "Unpack[_options.Options]",
) -> Report:
    """Where the bytes go, and what other settings would save. It takes what read does, or a job's folder.

    `to` has the options of one more what-if, such as {"conf": {"spark.kryo.unsafe": False}}.
    """
    if to and not what_if:
        raise TypeError("to= is for the what-if, so leave it out, or what_if=False")
    if threads is not None and threads < 1:
        raise ValueError("threads=: expected a whole number from 1 on")
    source = _options.checked(options, _options.OF_FILES)
    target = _options.checked(to or {}, _options.OF_KRYO)
    inputs = Inputs.of_records(path).open()
    threads = threads or os.cpu_count() or 1
    return Report(*_native.profile(source, inputs, target, bool(what_if), bool(hide_keys), threads, bytes(ADD_ON)))


def doctor(path: Input | Iterable[Input] = (), **options: "Unpack[_options.Options]") -> Report:
    """Causes and fixes, from logs, settings files and event logs. For a pasted stack trace, give text.encode()."""
    inputs = Inputs(path).open()
    # Here an event log is one more input, which is read to its end.
    if (event_log := options.pop("event_log", None)) is not None:
        inputs += Inputs(event_log).open()
    if not inputs and not options:
        raise ValueError("there is nothing to examine. Give logs, settings files, event logs or conf=.")
    return Report(*_native.doctor(_options.checked(options, _options.OF_DOCTOR), inputs, bytes(ADD_ON)))
