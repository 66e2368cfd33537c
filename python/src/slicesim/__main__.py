"""The `slicesim` command that a wheel puts on the PATH. It turns into the wheel's program."""
import os
import signal
import sys

from ._program import PACKED_FOLDER, START_PACKED


def main() -> None:
    if not os.path.isdir(PACKED_FOLDER):
        sys.exit("this package was installed without the program\n"
                 "  to fix: install the wheel, or run the program that you built")
    for ignored_by_python in (signal.SIGPIPE, signal.SIGXFSZ):
        signal.signal(ignored_by_python, signal.SIG_DFL)
    os.execv(START_PACKED[0], [*START_PACKED, *sys.argv[1:]])


if __name__ == "__main__":
    main()
