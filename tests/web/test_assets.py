import subprocess
import sys

AS_ON_SOME_WINDOWS_MACHINES = """
import mimetypes
for suffix in ".js", ".css", ".svg":
    mimetypes.add_type("text/plain", suffix)

from starlette.applications import Starlette
from starlette.testclient import TestClient
from nightdeck.web.assets import ROUTES

for name in "table.js", "base.css", "icon.svg":
    response = TestClient(Starlette(routes=ROUTES)).get(f"/static/{name}")
    print(response.headers["content-type"].partition(";")[0])
"""


def test_the_machines_own_list_of_file_types_cannot_break_the_page():
    printed = subprocess.check_output([sys.executable, "-c", AS_ON_SOME_WINDOWS_MACHINES])
    assert printed.split() == [b"text/javascript", b"text/css", b"image/svg+xml"]
