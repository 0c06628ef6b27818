"""The native module and the command. They stand apart so that the command needs no NumPy import."""

import signal
import sys

from . import native


def main() -> int:
    """Runs the `battlesim` command."""
    # The command handles Ctrl-C itself where it has work to save, and elsewhere must die of it.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return native.command(["battlesim", *sys.argv[1:]])
