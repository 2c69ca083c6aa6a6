"""The `wherefore` command, which is the same program that cargo builds."""

import signal
import sys

from . import _native


def main() -> int:
    """Runs the command that the process's arguments name, and gives its exit status."""
    # Python's handler would only note Ctrl-C, until the command ended.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _native.command(["wherefore", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
