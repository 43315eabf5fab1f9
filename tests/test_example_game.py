"""A game outside the package needs no change to it: `examples/vault`, found by its entry point."""

import json
import os
import re
import shutil
import subprocess
import sys
import tomllib
from fractions import Fraction
from math import comb
from pathlib import Path

import pytest

from tests.docs.pages import blocks, page
from tests.web.process import Server
from tests.web.visitors import Visitor

EXAMPLE = Path(__file__).parents[1] / "examples" / "vault"
SCENARIO = "vault/counting-house"


@pytest.fixture
def installed(tmp_path, monkeypatch):
    """What an installer leaves behind, in a folder that only this test's processes look in."""
    site = tmp_path / "site"
    project = tomllib.loads((EXAMPLE / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    package = project["name"].replace("-", "_")
    shutil.copytree(EXAMPLE / package, site / package)
    metadata = site / f"{package}-{project['version']}.dist-info"
    metadata.mkdir()
    (metadata / "METADATA").write_text(f"Name: {project['name']}\nVersion: {project['version']}\n")
    with (metadata / "entry_points.txt").open("w") as file:
        for group, points in project["entry-points"].items():
            print(f"[{group}]", *map(" = ".join, points.items()), sep="\n", file=file)
    monkeypatch.setenv("PYTHONPATH", str(site), prepend=os.pathsep)


@pytest.mark.usefixtures("installed")
def test_it_is_played_on_the_web_table(tmp_path):
    with Server(tmp_path / "data") as server, server.client() as laptop, server.client() as phone:
        assert "The Counting House" in laptop.get(server.gm_link).text
        gm = Visitor.start_table(laptop, server.gm_link, data={"scenario": SCENARIO})
        wren = gm.invite(phone, "wren")
        for dice in ("6", "5", "12", "7"):
            wren.act("pick_lock")
            wren.send("Roll", prompt=wren.prompts[0], net=dice)

        assert "Locks left: 0. Noise: 1 of 3." in wren.page()
        assert "The job is won." in wren.page()
        assert "A lock opens on 8." in gm.page("?panel=table")
        assert "opens on" not in wren.page()
        assert laptop.get("/games/vault.css").status_code == 200


@pytest.mark.usefixtures("installed")
def test_it_is_simulated():
    arguments = ["--runs", "2000", "--seed", "1", "--workers", "1", "--json"]
    arguments += ["--vary", "thieves.moss.skill=2"]
    command = [sys.executable, "-m", "nightdeck", "sim", SCENARIO, *arguments]
    (results,) = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)

    # 2d6 + 2 reaches 8 in 26 ways of 36. Three locks before three noises is three in five tries.
    opens = Fraction(26, 36)
    exact = sum(comb(5, n) * opens**n * (1 - opens) ** (5 - n) for n in (3, 4, 5))
    assert results["outcomes"]["won"]["share"] == pytest.approx(exact, abs=0.025)


@pytest.mark.usefixtures("installed")
def test_the_commands_that_the_docs_give_for_it_work():
    lines = re.findall(r"nightdeck (\w+ vault[^`\n]*)", page("adding-a-game.md"))
    assert len(lines) == 3
    for line in lines:
        few = ["--runs", "10", "--workers", "1"] * line.startswith("sim")
        command = [sys.executable, "-m", "nightdeck", *line.split(), *few]
        assert subprocess.run(command, input=b"quit\n", capture_output=True, check=True).stdout


def test_the_docs_quote_its_toml_as_it_is():
    quoted = blocks(page("adding-a-game.md"), "toml")
    sources = [file.read_text(encoding="utf-8") for file in EXAMPLE.rglob("*.toml")]
    assert quoted
    assert not [text for _, text in quoted if not any(text in source for source in sources)]
