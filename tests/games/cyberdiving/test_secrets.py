"""What a crew must not learn of rivals and of the site from what is out of its sight."""

import pytest

from nightdeck.games.cyberdiving.divers import PARTY
from nightdeck.games.cyberdiving.views.drawing import features
from tests.games.cyberdiving.sites import offer, seated, where
from tests.games.cyberdiving.sparring import HIT, end_turns, rook
from tests.games.cyberdiving.tables import diver, ice, ready, rolls, row, told


def beside_the_server(*others):
    """Kira stands at C, with a corporate waypoint behind her at A and the server at D."""
    site = row("A", "B", "C", "D", feet=70)
    site["places"][0]["waypoint"] = "corporate"
    server = {"kind": "authentication-room", "name": "Server", "at": "D"}
    table, kira = seated(diver("teleport"), *others, objects=[server], **site)
    for place in "dc":
        table.gm.act("put", target="kira", place=place)
    return table, kira


def test_a_rival_who_takes_the_authentication_server_out_of_sight_gives_nothing_away():
    table, kira = beside_the_server(rook(start="D"))
    table.seat("rook").act("jack_in")
    before = kira.view.cards["server"], kira.view.sheets

    table.gm.force("seize", "rook")
    rolls(table, "Take over", 20, "Minutes", 6)

    assert (kira.view.cards["server"], kira.view.sheets) == before
    assert "needs a credential" in offer(kira, "teleport").refusal


def test_a_crew_remembers_the_server_as_it_last_saw_it_and_counts_on_that():
    table, kira = beside_the_server()
    table.gm.edit("objects.server.damage", 35)
    for place in "dc":
        table.gm.act("put", target="kira", place=place)
    assert kira.view.cards["server"].status == "offline"

    kira.act("teleport")

    assert where(table) == "A"


def test_a_crew_learns_that_credentials_are_checked_again_only_by_trying():
    table, kira = beside_the_server()
    table.gm.act("put", target="kira", place="d")
    kira.act("seize")
    rolls(table, "Take over", 20, "Minutes", 1)
    table.gm.edit("alarm.open_until", 0)
    assert not offer(kira, "teleport").refusal

    kira.act("teleport")
    kira.act("end_turn")

    assert (where(table), "turned away" in told(table, "kira")) == ("D", True)
    assert "needs a credential" in offer(kira, "teleport").refusal


@pytest.mark.parametrize(("seat", "style"), [("kira", "ice"), ("gm", "ice hunting")])
def test_ice_that_hunts_an_unseen_rival_is_not_drawn_as_hunting(seat, style):
    net = ice("net", "C", "search", hunts=["Rook"])
    table, _ = seated(diver(), rook(start="D"), ice=[net])
    table.seat("rook").act("jack_in")

    parts = table.seat(seat).view.sheets[0].parts()

    assert [part.style.strip() for part in parts if part.id == "net"] == [style]


def test_a_newcomers_name_does_not_count_a_guard_who_has_yet_to_come():
    table, kira = seated(guards=[{"name": "Guard"}])

    table.gm.act("add_person", name="Guard", number=2)

    assert [id for id in kira.view.cards if id != "kira"] == ["guard", "guard-2"]
    assert not table.state.people["guard-a"].present


def test_ice_that_hunts_an_unseen_rival_is_not_in_the_crews_turn_order():
    net = ice("net", "C", "search", hunts=["Rook"])
    table, kira = seated(diver(), rook(start="D"), ice=[net])
    table.seat("rook").act("jack_in")
    table.gm.edit("ice.net.by_hand", True)
    end_turns(table, "kira").gm.act("end_turn", who="net")
    rolls(table, "Initiative", 6, "Initiative", 1)

    assert "net" in kira.view.cards
    assert [slot.name for slot in kira.view.order] == ["Kira"]


def test_the_firewall_of_a_secret_way_is_found_with_it():
    site = row("A", "Lab")
    site["places"][1]["mapped"] = False
    site["links"][0] |= {"secret": True, "firewall": 2}
    table, kira = seated(diver("maul"), **site)
    assert (list(kira.view.cards), offer(kira, "attack")) == (["kira"], None)

    kira.act("search")
    rolls(table, "Search", 20)

    assert offer(kira, "attack").label == "Attack Firewall to Lab: Maul"


def test_a_mapped_place_that_is_marked_secret_leaves_the_crews_map():
    table = ready()

    table.gm.edit("site.places.e.secret", True)

    assert list(table.seat("kira").view.places) == ["a", "b", "c", "d"]


def test_the_lock_on_an_unseen_rival_does_not_name_them():
    spider = ice("spider", "C", "search", hunts=["Rook"])
    table, kira = seated(diver(), rook(start="C"), ice=[spider])
    table.seat("rook").act("jack_in")
    rolls(table, "Rook's eye", "1 vs 20", "Kira's eye", "1 vs 20")
    end_turns(table, "kira")
    rolls(table, *HIT, "Damage", 1)

    assert table.state.locks
    assert list(kira.view.cards) == ["kira", "spider"]


def test_a_table_that_shows_alarms_does_not_name_a_rival_who_is_located():
    table, kira = seated(diver(), rook(start="E"), house={"alarms_shown": True})
    table.seat("rook").act("jack_in")
    table.gm.edit("divers.rook.session.traced", True)
    table.gm.edit("alarm.trace", 1)

    kira.act("end_turn")

    assert "Rook's body is located" in told(table, "rook")
    assert "Rook" not in told(table, "kira")


def test_a_bombs_id_does_not_name_the_unseen_rival_who_planted_it():
    table, kira = seated(diver(), rook("data-bomb", start="C"))
    table.seat("rook").act("jack_in")
    rolls(table, "Rook's eye", "1 vs 20", "Kira's eye", "1 vs 20")

    table.gm.force("plant", "rook")

    [bomb] = [card for card in kira.view.cards.values() if card.kind == "bombs"]
    assert "rook" not in bomb.id


def test_a_rivals_black_nuke_marks_a_place_only_once_it_has_been_seen():
    site = row(*"ABCDEFGHIJ")
    site["places"][-1] |= {"mapped": True}
    table, _ = seated(diver(), rook("black-nuke", start="J"), **site)
    table.seat("rook").act("jack_in")
    table.gm.force("plant", "rook", {"on": "floor"})
    table.gm.force("detonate", "rook")
    while table.gm.busy:
        table.gm.skip()

    def note():
        return features(table.state, PARTY, table.state.site.places["j"])

    assert (len(table.state.corrupted), note()) == (1, [])
    table.gm.act("put", target="kira", place="i")
    assert note() == ["corrupted"]
