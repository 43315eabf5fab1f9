"""A file saved in mid-run has the network as built, and what the players' characters take away."""

import msgspec
import pytest

from nightdeck.content.scenarios import read, write
from nightdeck.games.cyberspace.game import GAME
from tests.games.cyberspace.tables import ADMIN, PASSED, SUPER, hacker, inside, outside, stored


def saved(play):
    return read("saved", write(GAME, play.run)[1].encode())[1]


def caster(power):
    return hacker(arcane="nanomancy", power_points=9, programs=[power])


def after_breaking_a_barrier():
    play = inside(nodes={"Hub": {"barrier": 7}}, network={"levels": [1, 2]})
    play.do("ada", "break_barrier", "Attack: 2", "Damage: 7", *PASSED)
    assert play.run.network.nodes["hub"].barrier is None
    return play


def test_a_broken_barrier_is_put_back():
    assert saved(after_breaking_a_barrier()).network.nodes["hub"].barrier == 7


def test_what_the_gm_has_edited_since_stays_edited():
    play = after_breaking_a_barrier()
    play.edit("network.nodes.hub.barrier", 12)
    assert saved(play).network.nodes["hub"].barrier == 12


def test_a_node_that_can_no_longer_have_a_barrier_gets_none_back():
    play = after_breaking_a_barrier()
    play.gm("place_entry", on="node/hub", entry="type/x")
    assert saved(play).network.nodes["hub"].barrier is None


def test_a_dispelled_lock_is_put_back():
    play = inside(caster("dispel"), at="store", data=stored(lock="wipe"))
    play.do("ada", "cast", "Cast Dispel: 9", "System: 1")
    assert play.run.network.data["files"].lock is None
    assert saved(play).network.data["files"].lock == "wipe"


def test_hardwiring_and_an_opened_choke_are_put_back():
    scene = {"nodes": {"Hub": {"hardwired": True}}, "links": {"Hub-Gate": {"bandwidth": "poor"}}}
    play = inside(caster("elemental-manipulation"), session=ADMIN, **scene)
    play.do("ada", "cast", "Cast Elemental: 9")
    play.do("ada", "link_status", "Link Status: 5", node="gate")
    play.do("ada", "open_choke", "Open the choke: 5")
    assert saved(play).network == outside(**scene).run.network


def test_a_lowered_load_is_put_back():
    play = inside(at="core", session=SUPER)
    play.do("ada", "lower_load", "Lower: 4", *PASSED)
    play.next_round()
    assert (play.run.network.load, saved(play).network.load) == ("light", "moderate")


def test_a_node_that_was_built_off_stays_off():
    play = inside(nodes={"Cam": {"active": False}})
    play.gm("shut_down", node="gate", how="power-cut")
    nodes = saved(play).network.nodes
    assert (nodes["cam"].active, nodes["gate"].active) == (False, True)


def test_a_theft_of_accounts_leaves_everybody_the_account_that_they_came_with():
    party = hacker(valid_account="user"), hacker("Bo", valid_account="admin")
    play = inside(*party, at="store", data=stored(encryption=4, accounts=True))
    play.do("ada", "decrypt", "Decrypt: 13", "Encryption: 1")
    play.do("ada", "copy")
    assert play.ada.valid_account == "super-admin"
    assert [each.valid_account for each in saved(play).party()] == ["user", "admin"]


@pytest.mark.parametrize("arrives", [None, 9])
def test_a_guard_who_was_called_comes_when_they_were_meant_to(arrives):
    guard = {"name": "Guard", "called_at": 1} | ({"arrives": arrives} if arrives else {})
    play = inside(guards=[guard])
    play.gm("raise_alert", offender="gm")
    assert play["guard"].arrives == (arrives or 6)
    assert saved(play).people["guard"].arrives == arrives


def test_the_players_keep_what_outlasts_a_run_and_the_staff_do_not():
    viruses = [{"name": "Moth", "status": "destroyed"}, {"name": "Wasp", "status": "inside"}]
    play = inside(hacker(viruses=viruses), friends=[{"name": "Bo"}], guards=[{"name": "Guard"}])
    for path in "personas.ada.body", "people.bo", "people.guard":
        play.edit(f"{path}.wounds", 2)
    for field, value in {"wounds": 1, "wanted": True, "on_file": 3}.items():
        play.edit(f"personas.ada.{field}", value)

    again = saved(play)
    ada = again.personas["ada"]
    assert (ada.body.wounds, ada.wounds, ada.wanted, ada.on_file) == (2, 0, True, 3)
    assert [virus.status for virus in ada.viruses.values()] == ["destroyed", "ready"]
    assert (again.people["bo"].wounds, again.people["guard"].wounds) == (2, 0)


@pytest.mark.parametrize("bennies", [2, 5])
def test_a_hacker_has_their_own_number_of_bennies_in_the_file_and_in_the_next_scene(bennies):
    play, next_scene = inside(hacker(bennies=bennies)), outside().run
    play.edit("personas.ada.bennies", 1)
    assert saved(play).personas["ada"].bennies == bennies
    GAME.carry_over(play.run, next_scene)
    assert next_scene.personas["ada"].bennies == bennies


def test_an_opened_choke_is_put_back_after_a_node_is_put_on_its_link():
    links = {"Hub-Gate": {"bandwidth": "poor", "adjustable": True}}
    play = inside(session=ADMIN, links=links)
    play.do("ada", "link_status", "Link Status: 5", node="gate")
    play.do("ada", "open_choke", "Open the choke: 5")
    play.gm("place_entry", on="link/hub--gate", entry="new/l")
    assert saved(play).network.links["hub--relay"].bandwidth == "poor"


def test_a_scene_that_ends_with_a_hacker_inside_brings_them_out():
    """A nakid mech's wounds go to its body, and a mark that was not cleared goes on file."""
    mech = hacker(mech=True, nakid=True, charisma=2, edges=["one-with-the-matrix"])
    play = inside(mech)
    play.edit("personas.ada.wounds", 2)
    play.gm("next_scene", scene=msgspec.to_builtins(outside().run))
    assert (play.ada.body.wounds, play.ada.wounds, play.ada.on_file) == (2, 0, 1)


def test_an_account_that_was_stolen_in_an_earlier_scene_is_saved():
    play = inside(at="store", data=stored(encryption=4, accounts=True))
    play.do("ada", "decrypt", "Decrypt: 13", "Encryption: 1")
    play.do("ada", "copy", "Copy: 9")
    play.gm("next_scene", scene=msgspec.to_builtins(outside().run))
    assert saved(play).personas["ada"].valid_account == "super-admin"
