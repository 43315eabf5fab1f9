"""Scan, Tag and Repair. Mask matters only to an IP Scan, and is tested with it."""

from fractions import Fraction

import pytest

from nightdeck import Objection
from tests.games.cyberdiving.sparring import (
    duel,
    face,
    load,
    number,
    piece,
    rook,
    thrown,
)
from tests.games.cyberdiving.tables import dive, diver, ice, on, program, rolls, told


def what_kira_knows(table):
    kira = table.seat("kira")
    offers = [(o.label, o.cost, o.refusal, o.check and o.check.chances) for o in kira.offers()]
    return offers, kira.view.cards, told(table, "kira")


def test_an_ices_tier_is_a_secret_until_it_is_scanned():
    base, epic = (face(kind, "maul", "scan")[0] for kind in ("scorpion", "epic-scorpion"))
    assert what_kira_knows(base) == what_kira_knows(epic)

    epic.seat("kira").act("scan")

    assert "Epic Scorpion, 85 HP, Dodge 18" in told(epic, "kira")
    [attack] = epic.seat("kira").actions["attack"]
    assert attack.check.chances == [("Success", Fraction(15, 20))]


def test_a_rivals_numbers_are_a_secret_until_they_are_scanned():
    rivals = rook(), rook("war-fan", on("shield"), stats={"wil": 9})
    plain, armed = (duel(diver("maul", "scan"), rival)[0] for rival in rivals)
    assert what_kira_knows(plain) == what_kira_knows(armed)

    armed.seat("kira").act("scan")

    assert "45 HP, Dodge +19, running War Fan and Shield" in told(armed, "kira")
    assert "scans" not in told(armed, "rook")
    # She must beat his d20 by 8 or more, which 12 + 11 + ... + 1 of the 400 throws do.
    assert armed.seat("kira").actions["attack"][0].check.chances == [("Success", Fraction(78, 400))]


@pytest.mark.parametrize("tags", [False, True])
def test_a_tag_tracks_its_target_out_of_sight(tags):
    table = dive(diver("tag"), ice=[ice("stun-baton", "B")])
    if tags:
        table.seat("kira").act("tag")

    table.gm.act("put", target="stun-baton", place="e")

    assert ("stun-baton" in table.seat("kira").view.cards) == tags


def test_repair_heals_2d6_a_rank_for_no_power():
    table = dive(diver(program("repair", 3), on("shield", 2), deck="sony-avr"))
    table.gm.edit("divers.kira.damage", 30)

    table.seat("kira").act("repair")
    assert thrown(table) == "6d6"
    rolls(table, "Repair", 20)
    assert (piece(table, "kira").damage, load(table), number(table, "stealth")) == (10, 2, 13)

    table.seat("kira").act("repair")
    assert piece(rolls(table, "Repair", 20), "kira").damage == 0


def test_repair_reaches_an_object_within_10_ft():
    servers = [{"kind": "root-server", "name": f"Server {at}", "at": at} for at in "AB"]
    table = dive(diver("repair"), objects=servers)
    for id in table.state.objects:
        table.gm.edit(f"objects.{id}.damage", 10)

    with pytest.raises(Objection, match="not within 10 ft"):
        table.seat("kira").act("repair", target="server-b")
    table.seat("kira").act("repair", target="server-a")

    assert piece(rolls(table, "Repair", 7), "server-a").damage == 3
