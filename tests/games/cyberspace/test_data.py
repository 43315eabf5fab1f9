"""Finding, copying, editing and deleting data."""

import pytest

from tests.games.cyberspace.tables import ADMIN, PASSED, hacker, inside, stored


def test_data_is_found_then_decrypted_then_copied():
    play = inside(at="store", known=False, data=stored(encryption=8, contents="All of it."))
    assert play.offer("ada", "copy") is None
    play.do("ada", "investigate", "Investigate: 4")
    play.next_round()
    assert "Decrypt it first" in play.offer("ada", "copy").refusal
    play.do("ada", "decrypt", "Decrypt: 7", "Encryption: 5")
    play.do("ada", "copy", "Copy: 4")
    assert "Ada has Files. All of it." in play.feed()


@pytest.mark.parametrize(
    ("features", "dice"),
    [
        ({}, ["Edit: 4"]),
        ({"streaming": True}, ["Edit: 6"]),
        ({"streaming": True, "watched": True}, ["Edit: 6", "System: 3"]),
    ],
)
def test_editing_takes_stealth(features, dice):
    play = inside(hacker(edges=["hacker"]), at="store", data=stored(**features))
    play.do("ada", "edit_data", *dice)
    assert play.sums["Edit"] == ({"Streaming": -2} if features else {})
    assert play.run.network.data["files"].edited


@pytest.mark.parametrize(("rulings", "at_once"), [([], False), (["delay"], True)])
def test_when_a_deletion_lands(rulings, at_once):
    play = inside(at="store", data=stored(), rulings=rulings)
    play.do("ada", "move_data", "Move out: 4")
    files = play.run.network.data["files"]
    assert (files.copied, files.deleted) == (True, at_once)


@pytest.mark.parametrize(("roll", "told"), [(4, "some command here"), (9, "attached to Delete")])
def test_investigation_spots_an_attached_alert(roll, told):
    play = inside(at="store", known=False, nodes={"Store": {"alerts": ["delete"]}})
    play.do("ada", "investigate", f"Investigate: {roll}")
    assert told in play.feed()
    play.do("ada", "delete", "Delete: 4", *PASSED)
    assert (play.alert, len(play.run.orders)) == (1, 1)


def test_moving_data_out_trips_an_alert_that_is_attached_to_delete():
    play = inside(at="store", data=stored(), nodes={"Store": {"alerts": ["delete"]}})
    play.do("ada", "move_data", "Move out: 5", *PASSED)
    assert play.alert == 1


def test_a_security_lock_wipes_its_data_on_a_failure():
    play = inside(at="store", data=stored(encryption=4, lock="wipe"))
    play.do("ada", "decrypt", "Decrypt: 9", *PASSED)
    assert play.sums["Decrypt"] == {"Security Lock": -6}
    assert play.run.network.data["files"].deleted


def test_an_administrator_countermands_with_two_for_each_level_above():
    play = inside(
        at="store", alert=1, data=stored(), administrators=[{"name": "Sysop", "called_at": 1}]
    )
    play.do("ada", "delete", "Delete: 7", "System: 2", data="files")
    play.next_round("Countermand: 3", "Lockpicking: 4")
    assert play.sums["Countermand"] == {"Authority": 4, "Remote access": -2}
    assert play.run.orders == []


@pytest.mark.parametrize(("session", "illegal"), [({}, ["deactivate"]), (ADMIN, [])])
def test_the_view_says_which_commands_are_illegal(session, illegal):
    """Switching a node off takes an Admin, and anyone may ask for a Report."""
    play = inside(session=session)
    offers = [play.offer("ada", name, node="hub") for name in ("report", "deactivate", "examine")]
    assert [offer.name for offer in play.view().illegal(offers)] == illegal
