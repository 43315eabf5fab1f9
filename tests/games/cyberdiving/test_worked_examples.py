"""The book's own examples, played with its dice."""

import pytest

import nightdeck
from nightdeck import Objection
from nightdeck.games.cyberdiving.combat.absorption import shield_of
from nightdeck.games.cyberdiving.site.plan import Spot
from tests.games.cyberdiving.tables import asked, dive, diver, ice, on, program, ready, rolls, told

AS_PRINTED = ["weapon-power", "melee-damage=example", "shield"]


def past_a_firewall(firewall, *divers, **scenario):
    """Kira starts at B, on layer 1, having crossed a firewall."""
    places = [{"name": "A"}, *({"name": name, "layer": 1, "mapped": True} for name in "BCD")]
    links = [
        {"from": "A", "to": "B", "firewall": firewall},
        {"from": "B", "to": "C", "feet": 10},
        {"from": "C", "to": "D", "feet": 200},
    ]
    return dive(*divers, places=places, links=links, **scenario)


def detection_example():
    """Only the scan is at issue, so her target is one that neither sees nor strikes back."""
    kira = diver(on("pistol", 3), on("shield", 2), "decrypt", start="B")
    database = {"kind": "database", "name": "Files", "at": "C", "secret": False}
    sleeper, wall = ice("watchdog", "D", "dormant"), ice("barrier", "B")
    table = past_a_firewall(2, kira, level=2, ice=[sleeper, wall], objects=[database])
    kira = table.seat("kira")

    kira.act("step", to="c")
    assert kira.view.consoles["kira"].numbers["stealth"].value == 14
    kira.act("end_turn")
    rolls(table, "Scan", 3)
    assert not asked(table)

    kira.act("attack", target="barrier", weapon="pistol-slash")
    rolls(table, "Damage", 3)
    assert kira.view.consoles["kira"].numbers["stealth"].value == 11
    kira.act("end_turn")
    rolls(table, "Scan", 2, "ping", 7)
    assert "In full: 16 against TN 15" in told(table)
    assert table.state.alarm.threat == 0
    return table, kira


@pytest.mark.parametrize(("fires", "total"), [(True, 11), (False, 14)])
def test_detection(fires, total):
    table, kira = detection_example()

    if fires:
        kira.act("attack", target="barrier", weapon="pistol-slash")
        rolls(table, "Damage", 3)
    kira.act("decrypt", target="files")
    rolls(table, "Decrypt", 10)
    kira.act("end_turn")
    rolls(table, "Scan", 1, "ping", 4)

    assert f"In full: {total} against TN 15" in told(table)
    assert (table.state.alarm.threat, table.state.alarm.trace) == (1, None)
    assert table.state.ice["watchdog"].state == "search"


def duel(**options):
    table = nightdeck.load("cyberdiving/duel", **options)
    table.gm.edit("site_dice_wait", True)
    table.gm.edit("divers.kira.waits_for", "every-roll")
    return table, table.seat("kira")


def hp(table, id):
    return table.gm.view.cards[id].meters[0].value


def test_combat_under_the_default_rulings():
    table, kira = duel()
    sheet = kira.view.consoles["kira"]
    assert (sheet.numbers["hp"].value, sheet.numbers["dodge"].value) == (40, 17)
    assert (sheet.load, sheet.numbers["power"].value) == (4, 8)

    kira.act("jack_in")
    rolls(table, "Initiative", 2, "Initiative", 2)
    assert [(slot.name, slot.initiative) for slot in table.gm.view.order] == [
        ("Kira", 5),
        ("Scorpion", 4),
    ]

    kira.act("attack")
    rolls(table, "Damage", 9)
    assert hp(table, "scorpion") == 18
    assert table.state.ice["scorpion"].at == Spot("middle--far-corner", 10)
    kira.act("end_turn")
    rolls(table, "Attack", 8, "Dodge", 1, "Damage", 9)
    assert "Kira, Dodge: 18 against 22" in told(table, "kira")
    assert hp(table, "kira") == 39

    kira.act("attack")
    rolls(table, "Damage", 12)
    assert hp(table, "scorpion") == 3
    assert not table.outcome


def test_combat_as_printed():
    table, kira = duel(rulings=AS_PRINTED)
    table.gm.act("add_entry", kind="melee-weapon", name="Plain Sword", like="short-blade")
    table.gm.edit("own.melee-weapon.plain-sword.rank", 4)
    kira.act("unload", program="sovereign-edge")
    kira.act("load", program="plain-sword")
    assert kira.view.consoles["kira"].load == 8

    kira.act("jack_in")
    rolls(table, "Initiative", 2, "Initiative", 2)
    kira.act("attack")
    rolls(table, "Plain Sword", 7, "Damage", 9)
    assert "In full: 19 against TN 12" in told(table)
    assert hp(table, "scorpion") == 16
    kira.act("end_turn")
    rolls(table, "Attack", 8, "Dodge", 1, "Damage", 9)
    assert hp(table, "kira") == 33

    kira.act("attack")
    rolls(table, "Plain Sword", 16, "Damage", 12)
    assert "In full: 28 against TN 12" in told(table)
    assert "Scorpion takes 18." in told(table)
    assert table.outcome == "won"


def test_a_rank_4_enchantment_and_a_rank_4_shield_fill_a_power_8_deck():
    programs = "short-blade", on("fire-blade", 4), on("shield", 4), "wall-climb"
    kira = dive(diver(*programs, deck="titan-concordance")).seat("kira")

    assert kira.view.consoles["kira"].load == 8
    with pytest.raises(Objection, match="9 Power, and the deck has 8"):
        kira.act("set_power", program="wall-climb", rank=1)


def test_a_rank_5_pistol_and_flight_fit_but_a_sprinter_cannot_fire():
    programs = on("pistol", 5), on("flight")
    table = dive(diver(*programs, deck="titan-concordance"), ice=[ice("barrier", "C")])
    kira = table.seat("kira")
    assert kira.view.consoles["kira"].load == 8

    kira.act("set_pace", pace="sprint")
    kira.act("step", to="b")
    with pytest.raises(Objection, match="sprinting"):
        kira.act("attack", target="barrier")


def test_power_moves_from_the_shield_to_the_pistol_at_the_start_of_a_second():
    programs = on("shield", 4), program("pistol", 6, running=4)
    table = dive(diver(*programs, deck="titan-concordance"))
    kira = table.seat("kira")

    kira.act("set_power", program="shield", rank=2)
    kira.act("set_power", program="pistol-slash", rank=6)

    assert [each.running for each in table.state.divers["kira"].programs.values()] == [2, 6]
    assert shield_of(table.state, table.state.divers["kira"]) == 4


@pytest.mark.parametrize(("watcher", "threat"), [(False, 3), (True, 4)])
def test_a_known_intruder_who_is_flagged_reading_a_file(watcher, threat):
    files = {"kind": "file-cabinet", "name": "Files", "at": "B", "secret": False, "encryption": 0}
    kira = diver(on("shield"), start="B")
    table = past_a_firewall(2, kira, objects=[files | {"watcher": watcher}])
    for name, value in {"threat": 2, "answered": 2, "trace": 10}.items():
        table.gm.edit(f"alarm.{name}", value)

    table.seat("kira").act("copy")
    table.seat("kira").act("end_turn")
    rolls(table, "Scan", 1, "ping", 1)
    if watcher:
        rolls(table, "spawns", 4)

    # Halved to 5, and then the second ticks away.
    assert (table.state.alarm.threat, table.state.alarm.trace) == (threat, 4)


def test_a_spoofed_badge_and_a_backdoor_get_into_the_corporate_tower():
    layers = [{"number": n, "name": "Inside", "credential": "employee-badge"} for n in (-1, 2)]
    places = [
        {"name": "Plaza"},
        {"name": "Services", "layer": -1, "mapped": True},
        {"name": "Gates", "layer": 2, "mapped": True},
    ]
    links = [
        {"from": "Plaza", "to": "Services", "gateway": "badge-seal"},
        {"from": "Services", "to": "Gates", "firewall": 5},
    ]
    programs = "spoof", "backdoor", program("cloak-field", 1)
    table = ready(diver(*programs), level=5, layers=layers, places=places, links=links)
    kira = table.seat("kira")
    kira.act("jack_in")

    kira.act("spoof", credential="employee-badge")
    rolls(table, "Spoof", 6)
    kira.act("step", to="services")
    kira.act("backdoor", link="services--gates", through="firewall")
    rolls(table, "Backdoor", 8)
    assert told(table).count("In full: 15 against TN 15") == 2

    rolls(table, "re-check", 6)
    kira.act("set_power", program="cloak-field", rank=1)
    kira.act("step", to="gates")
    for _ in range(2):
        kira.act("end_turn")
        rolls(table, "ping", 20)
    assert (table.state.second, table.state.alarm.threat) == (4, 0)
