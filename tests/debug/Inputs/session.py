"""Usage: session.py IMAGE GDB-ARGUMENTS...

Starts `mcc run --gdb` on a free loopback port, and prints what gdb says in batch mode.
"""

import socket
import subprocess
import sys

image = sys.argv[1]
with socket.socket() as probe:
    probe.bind(("127.0.0.1", 0))
    port = probe.getsockname()[1]

board = subprocess.Popen(["mcc", "run", f"--gdb={port}", image], stdin=subprocess.DEVNULL)
try:
    status = subprocess.call(
        ["gdb-multiarch", "-nx", "-batch", "-iex", "set debuginfod enabled off",
         "-ex", "set filename-display basename", "-ex", f"target remote 127.0.0.1:{port}",
         *sys.argv[2:], image],
        stdin=subprocess.DEVNULL, stderr=subprocess.STDOUT)
finally:
    board.terminate()
    board.wait()
sys.exit(status)
