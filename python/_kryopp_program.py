"""Starts the program that the wheel holds. It is no part of the package, as importing that takes longer."""

import os
import signal
import sys


def main() -> None:
    # Python ignores these, and the program and its children would inherit that.
    for ignored in signal.SIGPIPE, signal.SIGXFSZ:
        signal.signal(ignored, signal.SIG_DFL)
    program = os.path.join(os.path.dirname(__file__), "kryopp", "bin", "kryopp")
    os.execv(program, [program, *sys.argv[1:]])
