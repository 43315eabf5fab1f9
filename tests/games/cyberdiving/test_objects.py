"""System objects: their HP, their mending, and what the site loses with each."""

import pytest

from tests.games.cyberdiving.sites import already_at, avatar, offer, seated, threat, tower, where
from tests.games.cyberdiving.tables import asked, diver, ice, on, rolls, told

FIREWALL = "a--b/firewall"


def thing(kind, at="A"):
    return {"kind": kind, "name": "Thing", "at": at, "secret": False}


def hp(table, id):
    return table.gm.view.cards[id].meters[0].value


def hits(table, target, dice):
    """For the weapon's dice, and her WIL bonus of 3."""
    table.seat("kira").act("attack", target=target)
    rolls(table, "Damage", dice)


def smashes(table, target):
    damage = table.state.objects[target].damage + hp(table, target) - 1
    table.gm.edit(f"objects.{target}.damage", damage)
    hits(table, target, 4)


def seizes(kind, *divers, **scenario):
    table, kira = seated(*divers, objects=[thing(kind)], **scenario)
    kira.act("seize")
    rolls(table, "Take over", 6)
    return table, kira


@pytest.mark.parametrize(
    ("kind", "printed"),
    [
        ("database", 15),
        ("vault", 40),
        ("authentication-room", 35),
        ("security-room", 30),
        ("communications-room", 25),
        ("power-distribution", 20),
        ("root-server", 60),
    ],
)
def test_an_object_has_its_printed_hp_and_is_hit_without_a_roll(kind, printed):
    table, _ = seated(diver("short-blade"), objects=[thing(kind)])

    hits(table, "thing", 7)

    assert hp(table, "thing") == printed - 10


def test_gateways_waypoints_and_teleporters_cannot_be_attacked():
    site = tower(gateway="turnpike", places={"A": {"waypoint": "public"}})
    table, kira = seated(diver("sovereign-edge"), ice=[ice("forced-teleporter")], **site)
    rolls(table, "eye for", 20)

    assert "forced-teleporter" in kira.view.cards
    assert "attack" not in kira.actions


@pytest.mark.parametrize("kind", ["database", "vault"])
def test_destroying_a_store_loses_its_data_and_is_threat_5(kind):
    table, kira = seated(diver("sovereign-edge"), objects=[thing(kind) | {"encryption": 0}])

    smashes(table, "thing")

    assert not offer(kira, "copy")
    assert threat(table) == 5


def test_striking_the_root_server_is_threat_6_and_destroying_it_takes_all_ice_offline():
    guards = [ice("net", "E"), ice("reaper", "E", "dormant")]
    table, kira = seated(diver("sovereign-edge"), objects=[thing("root-server")], ice=guards)

    hits(table, "thing", 4)
    assert threat(table) == 6
    smashes(table, "thing")
    kira.act("wait")
    rolls(table, "Trace", 3, "spawns", 1)

    assert [each.state for each in table.state.ice.values()] == ["down", "down"]


@pytest.mark.parametrize(
    ("level", "most", "mends"),
    [(1, 20, 0), (2, 20, 0), (3, 50, 5), (4, 50, 5), (5, 100, 10), (6, 100, 10)],
)
def test_a_firewall_mends_by_its_class_and_an_elite_one_flags_whoever_struck_it(level, most, mends):
    table, kira = seated(diver("sovereign-edge"), **tower(firewall=level))

    hits(table, FIREWALL, 12)
    kira.act("end_turn")

    assert (hp(table, FIREWALL), threat(table)) == (most - 15 + mends, int(level >= 5))


@pytest.mark.parametrize(("level", "left"), [(3, 50 - 15), (5, 100 - 15 + 10)])
def test_only_an_elite_firewall_mends_once_the_site_is_breached(level, left):
    table, kira = seated(**tower(firewall=level))
    already_at(table, 3)
    table.gm.edit(f"firewalls.{FIREWALL}.damage", 15)

    kira.act("end_turn")

    assert hp(table, FIREWALL) == left


def test_a_destroyed_firewall_neither_mends_nor_scans():
    table, kira = seated(diver(on("shield")), **tower("day-pass", firewall=6))
    table.gm.edit(f"firewalls.{FIREWALL}.damage", 100)

    kira.act("go", to="c")

    assert (where(table), asked(table)) == ("C", "")
    assert table.state.firewalls[FIREWALL].damage == 100


@pytest.mark.parametrize(("face", "taken"), [(5, False), (6, True)])
def test_a_processing_room_is_taken_with_vr_hacking_less_the_sites_level_and_no_threat(face, taken):
    table, kira = seated(objects=[thing("security-room")])

    kira.act("seize")
    rolls(table, "Take over", face)

    assert (table.state.objects["thing"].ruined, threat(table)) == (taken, 0)


def test_a_flag_in_the_act_of_sabotage_is_threat_5():
    site = tower(firewall=5) | {"objects": [thing("power-distribution", "B")]}
    table, kira = seated(diver(on("shield"), start="B"), **site)

    kira.act("seize")
    rolls(table, "Take over", 20)
    kira.act("end_turn")
    rolls(table, "ping", 1)

    assert threat(table) == 5


@pytest.mark.parametrize(("waits", "ends_at"), [(6, "B"), (7, "A")])
def test_with_no_authentication_server_every_seal_opens_for_1d6_minutes(waits, ends_at):
    table, kira = seizes("authentication-room", **tower("root-token", gateway="root-seal"))
    rolls(table, "Minutes", 1)

    for _ in range(waits):
        kira.act("wait")
    kira.act("step", to="b")

    assert where(table) == ends_at


def test_with_no_communications_node_there_is_no_howl_and_no_trace():
    table, kira = seizes("communications-room", diver("spoof"), ice=[ice("watchdog")])
    kira.act("end_turn")

    kira.act("spoof", credential="day-pass")
    rolls(table, "Spoof", 1)
    kira.act("end_turn")
    rolls(table, "Perception", 20, "Cyberstealth", 1, "Initiative", 6, "Initiative", 1)

    assert (threat(table), table.state.alarm.trace) == (3, None)
    assert "A howl" not in told(table)


def test_with_no_processing_node_ice_takes_2_off_its_rolls():
    table, kira = seizes("power-distribution", diver(on("shield")), ice=[ice("stun-baton", "B")])

    kira.act("step", to="b")
    rolls(table, "Perception", 13, "Cyberstealth", 10)

    assert "In full: 24 against 23" in told(table)


@pytest.mark.parametrize(
    ("kind", "shared"), [("power-distribution", True), ("security-room", False)]
)
def test_with_no_security_hub_ice_does_not_share_where_it_saw_a_diver(kind, shared):
    guards = [ice("net", "B"), ice("watchdog", "E", "dormant")]
    table, kira = seizes(kind, diver(on("shield")), ice=guards)

    kira.act("step", to="b")
    rolls(table, "Perception", 20, "Cyberstealth", 1)
    table.gm.edit("ice.net.state", "down")
    kira.act("end_turn")

    watchdog = table.state.ice["watchdog"]
    assert watchdog.awake
    assert (watchdog.heading == avatar(table).at) == shared


def test_damage_that_the_gm_types_in_crashes_the_site_like_any_other():
    table, _ = seated(objects=[thing("root-server")], ice=[ice("watchdog", "E")])
    table.gm.edit("objects.thing.damage", 60)

    assert table.state.ice["watchdog"].state == "down"
