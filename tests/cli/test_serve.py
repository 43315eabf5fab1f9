import socket
import subprocess
import sys

import pytest

from nightdeck.errors import BadInput
from nightdeck.web.server import listen
from tests.web.process import Server


def test_the_first_link_printed_is_the_gms(tmp_path):
    with Server(tmp_path) as server:
        assert "First Night" in server.client().get(server.gm_link).text


def test_a_port_in_use_is_one_clear_message(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        options = ["--host", "127.0.0.1", "--port", str(taken.getsockname()[1]), "--data", tmp_path]
        command = [sys.executable, "-m", "nightdeck", "serve", "--no-browser", *options]
        result = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert result.returncode == 2
    assert "try another --port" in result.stderr
    assert "Traceback" not in result.stderr


@pytest.mark.parametrize("host", ["", "::"])
def test_a_host_that_no_link_could_name_is_refused(host, monkeypatch):
    monkeypatch.delattr(socket, "create_server")
    with pytest.raises(BadInput, match="leave it out"):
        listen(host, 0)
