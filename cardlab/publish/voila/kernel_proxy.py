"""What Jupyter starts and watches in place of a kernel.

It asks `fork_server.py` for the real kernel. When either of the two ends, so does the other.
It is run as a file, without site-packages, to start in a few milliseconds.
"""

import json
import os
import select
import signal
import socket
import sys


def main(fork_server: str, connection_file: str) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    server = os.getppid()
    order = {"connection_file": connection_file, "folder": os.getcwd(), "environment": dict(os.environ)}  # noqa: PTH109
    with socket.socket(socket.AF_UNIX) as line:
        try:
            line.connect(fork_server)
        except OSError:  # it has died, so be an ordinary kernel
            os.execv(sys.executable, [sys.executable, "-P", "-m", "cardlab.publish.voila.kernel", connection_file])
        line.sendall(json.dumps(order).encode() + b"\n")
        while not select.select([line], [], [], 1)[0] and os.getppid() == server:
            continue


if __name__ == "__main__":
    main(*sys.argv[1:])
