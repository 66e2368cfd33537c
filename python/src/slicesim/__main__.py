"""The `slicesim` command that a wheel puts on the PATH. It turns into the wheel's program."""
import os
import signal
import sys

from ._program import PACKED_PROGRAM


def main() -> None:
    if not os.path.exists(PACKED_PROGRAM):
        sys.exit("this package was installed without the program\n"
                 "  to fix: install the wheel, or run the program that you built")
    for ignored_by_python in (signal.SIGPIPE, signal.SIGXFSZ):
        signal.signal(ignored_by_python, signal.SIG_DFL)
    os.execv(PACKED_PROGRAM, ["slicesim", *sys.argv[1:]])


if __name__ == "__main__":
    main()
