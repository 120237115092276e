"""Starts the program that the wheel holds. It is no part of the package, as importing that takes longer."""

import os
import signal
import sys


def main() -> None:
    # Python ignores these, and the program and its children would inherit that.
    for ignored in signal.SIGPIPE, signal.SIGXFSZ:
        signal.signal(ignored, signal.SIG_DFL)
    folder = os.path.join(os.path.dirname(__file__), "kryopp", "bin")
    program = os.path.join(folder, "kryopp")
    # Where there is no /proc, as in a chroot, the loader needs this to find the wheel's libraries.
    os.execve(program, [program, *sys.argv[1:]], os.environ | {"LD_ORIGIN_PATH": folder})
