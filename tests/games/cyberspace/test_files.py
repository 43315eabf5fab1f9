"""The catalogue, scenario files and their lint, and the bots."""

import re
from collections import Counter
from pathlib import Path
from random import Random

import pytest

import nightdeck
from nightdeck.engine import playout
from nightdeck.engine.bots import Company
from nightdeck.errors import BadInput
from nightdeck.games.cyberspace.catalog import RULINGS
from nightdeck.games.cyberspace.editor.problems import problems
from nightdeck.games.cyberspace.game import GAME
from tests.cli.running import as_json
from tests.games.cyberspace.tables import hacker, outside

TESTS = "".join(path.read_text(encoding="utf-8") for path in Path(__file__).parent.glob("*.py"))


def test_the_catalogue_is_complete():
    kinds = Counter(entry["kind"] for entry in as_json("catalog", "cyberspace"))
    counts = {"ice-power": 24, "power": 31, "edge": 8, "node": 8, "weapon": 5, "command": 7}
    assert {kind: kinds[kind] for kind in counts} == counts


def test_every_power_edge_and_switchable_ruling_is_played_in_some_test():
    ids = [id for kind in ("power", "edge", "ice-power", "trap") for id in GAME.catalog[kind]]
    ids += [id for id, ruling in RULINGS.items() if ruling.others]
    assert not [id for id in ids if f'"{id}"' not in TESTS]


@pytest.mark.parametrize(
    ("scene", "message"),
    [
        ({"nodes": {"Odd": {}}}, "'type' is missing"),
        ({"nodes": {"Hub": {"master": True}}}, "Hub is the Master already"),
        ({"nodes": {"Store": {"controller": "Gate"}}}, "Gate cannot control Store"),
        ({"nodes": {"Hub": {"die": 7}}}, "multiple of 2"),
        ({"nodes": {"Port": {"in_reach": False}}}, "no way in"),
        ({"links": {"Hub-Hubb": {}}}, "unknown node 'Hubb'; did you mean 'hub'?"),
        ({"links": {"Hub-Port": {}}}, "Hub and Port are linked already"),
        ({"links": {"Hub-Hub": {}}}, "Hub cannot be linked to itself"),
        ({"data": [{"name": "Files", "at": "Gate"}]}, "Gate holds no data"),
        ({"goal": {"copy": ["Nothing"]}}, "unknown data"),
        ({"guards": [{"name": "Ada"}]}, "'Ada' is taken"),
    ],
)
def test_a_malformed_network_is_refused_by_name(scene, message):
    with pytest.raises(BadInput, match=re.escape(message)):
        outside(**scene)


@pytest.mark.parametrize(
    ("scene", "message"),
    [
        ({"nodes": {"Attic": {"type": "x"}}}, "Attic cannot be reached"),
        ({"ice": [{"name": "Ice", "at": ["Hub"] * 8}]}, "Hub runs 1 point of ICE, and supports 0"),
        ({"nodes": {"Attic": {"type": "b"}}}, "Attic has no s-Node"),
        ({"nodes": {"Store": {"kaleidoscope": True}}}, "Store has a Kaleidoscope"),
        ({"nodes": {"Gate": {"trap": "worm-hole"}}}, "Gate is a Worm Hole"),
        ({"nodes": {"Gate": {"die": 12}}, "network": {"wealth": 8}}, "Gate, at d12, is beyond"),
        ({"network": {"wealth": 6}}, "A System of d8 is beyond Wealth d6"),
        ({"network": {"wealth": 6}, "ice": [{"name": "Orca", "class": "black"}]}, "Orca is beyond"),
        ({"ice": [{"name": "Orca", "powers": ["haze", "stun"]}]}, "Orca has 2 extra powers"),
        ({"ice": [{"name": "Orca", "outside": True}]}, "Orca comes from IntruderSystems"),
        ({"nodes": {"Store": {"alerts": list(GAME.catalog["command"])}}}, "7 alerts are attached"),
    ],
)
def test_a_doubtful_network_gets_a_warning_that_names_the_place(scene, message):
    assert message in " ".join(problem.text for problem in problems(outside(**scene).run))


def test_the_usual_test_network_and_our_scenario_have_no_problems():
    assert not list(problems(outside(hacker()).run))
    assert not list(problems(nightdeck.load("cyberspace/night-ferry").state))


@pytest.mark.parametrize("bot", ["aggressive", "cautious"])
def test_bots_win_the_night_ferry_sometimes(bot):
    table, outcomes = nightdeck.load("cyberspace/night-ferry"), set()
    for seed in range(20):
        run = table.gm.editable
        playout.play(Company(GAME, bot), run, Random(seed), playout.Taken())
        outcomes.add(run.outcome)
    assert outcomes == {"won", "lost"}
