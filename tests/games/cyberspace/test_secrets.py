"""No name, id or order that the players are given depends on what they have yet to find."""

import pytest

from tests.contract.seats import seat_bytes
from tests.games.cyberspace.tables import ADMIN, hacker, inside, outside, stored
from tests.pages.test_page import board

CASTER = hacker(arcane="nanomancy", power_points=9, programs=["light", "armour"])


def known(play):
    return seat_bytes(play.table, "ada")


@pytest.mark.parametrize("action", ["add_person", "add_hacker"])
def test_a_newcomer_is_named_as_though_there_were_no_hidden_node_of_that_name(action):
    plays = [outside(nodes={name: {"type": "b"}}) for name in ("Vault", "Cellar")]
    for play in plays:
        play.gm(action, name="Vault")
    assert known(plays[0]) == known(plays[1])
    assert plays[0]["vault"].name == plays[0].run.network.nodes["vault"].name == "Vault"


def test_powers_on_a_node_and_on_its_namesake_are_kept_apart():
    play = inside(CASTER, hacker("Hub"))
    play.do("ada", "cast", "Cast Light: 7", power="light")
    play.do("ada", "cast", "Cast Armour: 7", power="armour", target="hub")
    assert [tag.name for tag in play.view().nodes["hub"].tags] == ["Light"]
    assert [tag.name for tag in play.view().cards["hub"].tags] == ["User", "Armour"]
    play.gm("send_away", target="hub")
    assert [spell.power for spell in play.run.spells] == ["light"]


def test_the_first_names_of_a_node_and_of_data_are_not_in_their_ids():
    play = inside(
        at="bait",
        known=False,
        nodes={"Bait": {"type": "b"}, "Ambush": {"type": "s"}},
        links={"Hub-Bait": {}},
        data=[{"name": "Forgery", "at": "Bait", "contents": "Sums."}],
        goal={"copy": ["Forgery"]},
    )
    play.edit("network.nodes.ambush.name", "Payroll")
    play.edit("network.data.forgery.name", "Ledger")
    play.gm("reveal", node="ambush")
    play.do("ada", "investigate", "Investigate: 5")
    play.do("ada", "copy", "Copy: 5")
    assert "Ada has Ledger. Sums." in play.feed()
    assert b"Payroll" in known(play)
    assert b"ambush" not in known(play)
    assert b"forgery" not in known(play)


def test_ice_is_offered_in_the_order_that_it_was_met():
    def met(*names):
        play = inside(ice=[{"name": name, "at": ["Core"]} for name in names])
        for id in "cat-1", "dog-1":
            play.gm("put", target=id, node="hub")
        return [offer.label for offer in play.table.seat("ada").offers() if "ICE" in offer.label]

    attacks, looks = ([f"{verb} ICE ({n})" for n in (1, 2)] for verb in ("Attack", "Examine"))
    assert met("Cat", "Dog") == met("Dog", "Cat") == attacks + looks


def test_what_the_gm_leaves_unnamed_has_no_number_to_count_the_rest_by():
    play = outside(data=stored())
    for node in "store", "core":
        play.gm("place_entry", on=f"node/{node}", entry="data/plain")
        play.gm("place_entry", on=f"node/{node}", entry="new/x")
        play.gm("place_entry", on=f"node/{node}", entry="new-ice/ghost")
    play.gm("design_ice", function="ghost")
    network = play.run.network
    things = *network.nodes.values(), *network.data.values(), *play.run.designs.values()
    assert [thing.name for thing in things if thing.name.split()[-1].isdigit()] == []
    assert [design.function for design in play.run.designs.values()] == ["ghost"] * 3


def test_an_unseen_administrator_is_not_named_in_a_clash():
    play = inside(session=ADMIN, alert=2, administrators=[{"name": "Sysop"}])
    play.edit("personas.sysop.by_hand", True)
    play.do("sysop", "deactivate", "Rounds for Store: 3", node="hub")
    play.do("ada", "countermand", "Countermand: 9", "Lockpicking: 1", node="hub")
    assert "Ada versus Somebody" in play.feed()
    assert b"Sysop" not in known(play)


def test_an_alert_level_that_was_read_is_not_passed_off_as_the_present_one():
    play = inside(alert=2)
    play.gm("raise_alert", offender="gm")
    assert "Alert level 2 when last read" in board(play.table, "ada", "")


def test_an_administrators_unseen_tunnel_does_not_shorten_a_hackers_connection():
    staff = [{"name": "Sysop", "called_at": 1}]
    play = inside(
        at="core", links={"Hub-Gate": {"bandwidth": "poor"}}, administrators=staff, alert=1
    )
    play.edit("personas.sysop.by_hand", True)
    play.gm("put", target="sysop", node="hub")
    play.do("sysop", "tunnel", node="core")
    assert play.run.network.between("hub", "core")
    assert play.view().consoles["ada"].connection == [("Bandwidth", -2)]
