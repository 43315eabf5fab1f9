"""Whatever is at a table can be written as TOML, and reads back equal."""

from copy import deepcopy

import msgspec
import pytest

from nightdeck.content import scenarios
from nightdeck.content.importing import own_files
from nightdeck.content.importing.tables import add_to, held
from nightdeck.engine.table import Table
from nightdeck.games.beanstalk.adversaries.catalog import READY
from nightdeck.games.beanstalk.characters import Suffered
from nightdeck.games.beanstalk.game import GAME
from nightdeck.games.beanstalk.state import Scene
from nightdeck.games.beanstalk.vehicles.state import Harm
from tests.contract.play import generated
from tests.games.beanstalk.importers.exports import actor, adversary, arms, derived, item, weapon
from tests.games.beanstalk.importers.files import admitted, record, records, says, told
from tests.games.beanstalk.tables import build, fight, ice, pc, rival, runner, scene, server, sysop


def written(state, *kinds):
    return records(own_files.write(each for each in held(GAME, state) if each.kind in kinds))


def sheets(cast):
    """Where somebody stands belongs to the scene."""
    return {each.name: msgspec.to_builtins(each) | {"zone": each.zone is None} for each in cast}


def moved(state, *kinds):
    """To an empty table, by way of a file."""
    table = Table.start(GAME, Scene(title="Elsewhere"))
    assert add_to(table, written(state, *kinds))[1] == []
    return table.state


def reopened(state):
    name, text = scenarios.write(GAME, state)
    return Table.start(*scenarios.read(name, text.encode())).state


@pytest.mark.parametrize("name", generated("beanstalk"))
def test_characters_forged_at_random(name):
    state = Table.start(GAME, deepcopy(generated("beanstalk")[name])).state
    party = [each for each in state.characters.values() if each.kind == "player"]
    assert sheets(moved(state, "character").characters.values()) == sheets(party)


def test_every_ready_adversary():
    state = build(reserves=[{"like": id} for id in READY])
    back = [each.entry for each in written(state, "adversary")]
    assert build(reserves=back).reserves == state.reserves


def test_imported_sheets_keep_their_reminders_innate_numbers_and_own_entries():
    wren = actor(
        arms(damageCharacteristic="-"),
        item("Rowing", "skill", rank=1),
        item("Hum", "talent", tier=1),
    )
    boss = adversary(
        derived=derived(6), abilities=["Bellow: on Cool checks"], weapons=[weapon(damage=1)]
    )
    state = admitted(record(wren), record(boss)).state
    assert reopened(state) == state
    back = moved(state, "character", "adversary")
    assert sheets([back.characters["wren"]]) == sheets([state.characters["wren"]])
    assert sheets(back.reserves.values()) == sheets(state.reserves.values())


def test_a_character_is_written_with_the_harm_of_a_fight():
    table = fight()
    table.gm.act("injure", character="kade", injury="winded")
    table.gm.edit("characters.kade.wounds", 7)
    kade = moved(table.state, "character").characters["kade"]
    assert (kade.wounds, kade.injuries) == (7, [Suffered("winded")])


def test_a_scenario_keeps_injuries_and_critical_hits():
    hurt = pc(injuries=[{"injury": "horrific-injury", "lowers": "brawn"}])
    van = {"kind": next(iter(GAME.catalog["vehicle"])), "broken": ["brakes"], "jury_rigged": True}
    state = scene(hurt, vehicles=[van | {"critical_hits": [{"hit": "rattled"}]}]).state
    (vehicle,) = reopened(state).traffic.vehicles.values()
    assert (vehicle.harms, vehicle.broken, vehicle.jury_rigged) == (
        [Harm("rattled")],
        ["brakes"],
        True,
    )
    assert reopened(state) == state


def test_a_network_moves_to_another_table_and_says_what_it_left_behind():
    system = server(
        ice("enigma", strength=5), ice("great-wall", "Vault", "Lights"), terminal="Hall"
    )
    state = scene(runner(), sysop(), systems=[system | {"sysops": ["Moth"]}]).state
    same = scene(runner(), sysop())
    add_to(same, written(state, "network"))
    assert same.state.systems == state.systems
    bare = Table.start(GAME, Scene(title="Elsewhere"))
    add_to(bare, written(state, "network"))
    assert bare.state.systems["server"].ice == state.systems["server"].ice
    assert says(told(bare.gm), "without Moth and Hall")


def test_a_network_imported_again_keeps_the_goal_that_it_can():
    table = scene(runner(), systems=[server("enigma")], goal={"commands": ["Vault", "Lights"]})
    add_to(
        table, written(scene(systems=[server("ice-wall", subsystems=["Vault"])]).state, "network")
    )
    assert table.state.goal.commands == [("server", "vault")]
    assert [each.kind for each in table.state.systems["server"].ice.values()] == ["ice-wall"]


def test_a_later_scene_that_has_not_begun_is_saved_as_it_was_set():
    table = fight()
    cast = pc("Sable"), rival("Boss", wounds=4, engaged_with="Sable"), rival(engaged_with="Boss")
    table.gm.next_scene(build(*cast))
    saved = reopened(table.state)
    assert saved.characters["boss"].wounds == 4
    assert [set(ids) for ids in saved.engagements] == [{"boss", "guard"}]


@pytest.mark.parametrize("zones", [[], ["Door"], ["Door", "Farther off"]])
@pytest.mark.parametrize("places", [(0, 0), (0, 3), (1, 1), (-2, 0)])
def test_ranges_are_kept_where_zones_have_no_names(zones, places):
    table = scene(zones=zones)
    for id, zone in zip(("kade", "guard"), places, strict=True):
        table.gm.edit(f"characters.{id}.zone", zone)
    kade, guard = reopened(table.state).characters.values()
    assert guard.zone - kade.zone == places[1] - places[0]


def test_a_terminal_is_kept_where_zones_have_no_names():
    table = scene(zones=[], systems=[server()])
    table.gm.edit("systems.server.terminal", 2)
    assert reopened(table.state).systems["server"].terminal == 2


@pytest.mark.parametrize(
    ("path", "value"),
    [
        ("characters.guard.ready", True),
        ("characters.guard.left", True),
        ("characters.guard.weapons.pistol.planetary", True),
        ("traffic.terrain", 2),
        ("traffic.hull_price", 250),
        ("traffic.fire_wounds", 1),
        ("traffic.component_repair", 3),
    ],
)
def test_what_the_gm_sets_before_play_is_saved(path, value):
    table = scene()
    table.gm.edit(path, value)
    assert reopened(table.state) == table.state


def test_a_facet_that_the_party_knows_beforehand_is_saved():
    state = scene(pc(), rival(motivations={"fear": "Dogs"}, learned=["fear"])).state
    assert reopened(state).characters["guard"].learned == ["fear"]


def test_a_party_too_large_for_the_scenes_vehicle_is_saved_aboard():
    table = scene(pc(), pc("Juno"), pc("Doc"))
    bike = {"kind": "hopperbike", "seats": 2, "crew": {"Sable": "pilot"}}
    table.gm.next_scene(build(pc("Sable"), vehicles=[bike]))
    (vehicle,) = reopened(table.state).traffic.vehicles.values()
    assert (vehicle.seats, set(vehicle.crew)) == (2, {"kade", "juno", "doc"})
