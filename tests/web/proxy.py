"""A real nginx with TLS on loopback, set up as the manual says."""

import re
import socket
import subprocess
import time
from contextlib import contextmanager

from tests import programs
from tests.docs.pages import blocks, page

NGINX = programs.nginx()
_TEMPORARY = "client_body", "proxy", "fastcgi", "uwsgi", "scgi"


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


@contextmanager
def nginx(folder, port, upstream, certificate, without=None):
    """`without` drops the manual's lines that hold that word."""
    certificate.private_key_and_cert_chain_pem.write_to_path(folder / "table.pem")
    ((_, block),) = blocks(page("remote.md"), "nginx")
    block = block.replace("listen 443", f"listen 127.0.0.1:{port}")
    block = block.replace("127.0.0.1:8347", f"127.0.0.1:{upstream}")
    block = re.sub(r"/etc/ssl/table\.\w+", "table.pem", block)
    lines = [line for line in block.splitlines() if not (without and without in line)]
    lines += [f"{kind}_temp_path {kind};" for kind in _TEMPORARY]
    head = "daemon off; master_process off; pid nginx.pid; events {} http {"
    (folder / "nginx.conf").write_text("\n".join([head, *lines, "}"]), encoding="utf-8")
    command = [NGINX, "-p", folder, "-c", "nginx.conf", "-e", "error.log"]
    with subprocess.Popen(command) as process:
        try:
            while not (folder / "nginx.pid").exists():  # It is written once nginx listens.
                assert process.poll() is None, (folder / "error.log").read_text(encoding="utf-8")
                time.sleep(0.01)
            yield
        finally:
            process.terminate()
