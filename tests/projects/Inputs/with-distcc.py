"""Usage: with-distcc.py COMPILER ARGUMENT...

Compiles through a distccd of its own. The test holds the listening socket, on a loopback port that
the system chooses, and hands the daemon the one connection.
"""

import os
import shutil
import socket
import subprocess
import sys
import tempfile

with tempfile.TemporaryDirectory() as farm, socket.create_server(("127.0.0.1", 0)) as listener:
    # distccd gives up root, so its copy of the compiler must be where any user can run it.
    os.chmod(farm, 0o755)
    commands = os.path.join(farm, "commands")
    with open(commands, "w") as allowed:
        print(shutil.copy(sys.argv[1], farm), file=allowed)
    os.chmod(commands, 0o644)

    environment = dict(os.environ, DISTCC_HOSTS=f"127.0.0.1:{listener.getsockname()[1]}",
                       DISTCC_FALLBACK="0", DISTCC_DIR=os.getcwd(), DISTCC_CMDLIST=commands)
    listener.settimeout(60)
    with subprocess.Popen(["distcc", *sys.argv[1:]], env=environment) as client:
        with listener.accept()[0] as connection:
            subprocess.run(["distccd", "--inetd", "--allow", "127.0.0.1", "--log-stderr"],
                           env=dict(environment, TMPDIR="/tmp"), stdin=connection,
                           stdout=connection, check=True)
sys.exit(client.returncode)
