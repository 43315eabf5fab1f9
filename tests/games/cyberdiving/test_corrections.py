"""What follows from the values that the GM types in, and from typing them back."""

import pytest

from nightdeck.errors import BadInput
from tests.games.cyberdiving.sites import already_at, avatar, seated, tower, where
from tests.games.cyberdiving.sparring import face, running
from tests.games.cyberdiving.tables import diver, on, ready, rolls, told


def test_lowering_threat_lifts_its_lockdown():
    staff = diver(credentials=["day-pass"])
    table, kira = seated(staff, **tower(gateway="turnpike"))
    already_at(table, 6)

    table.gm.edit("alarm.threat", 1)
    kira.act("go", to="b")

    assert where(table) == "B"


def test_a_trace_that_is_typed_in_locates_the_party():
    table, kira = seated()

    table.gm.edit("alarm.trace", 3)
    kira.act("wait")

    assert avatar(table).located_at == 3


def test_an_authentication_server_that_is_put_right_checks_credentials_again():
    server = {"kind": "authentication-room", "name": "Server", "at": "D"}
    table, kira = seated(objects=[server], **tower(gateway="turnpike"))
    table.gm.edit("objects.server.damage", 35)

    table.gm.edit("objects.server.damage", 3)
    table.gm.edit("objects.server.ruined", False)
    kira.act("go", to="b")

    assert where(table) == "A"


def test_typing_in_a_rivals_last_hp_brings_them_down():
    goal = {"destroy": ["Rook"], "get_out": False}
    table, _ = seated(rivals=[diver(name="Rook", start="E")], goal=goal)

    table.gm.edit("divers.rook.damage", 40)

    assert table.outcome == "won"


def test_an_ai_is_added_to_a_deck_with_a_co_processor_and_joins_its_crew():
    table = ready(diver(mods={"ai-co-processor": 4}), diver(name="Moss"))

    table.gm.act("add_diver", name="Echo", run_by="gm", ai_of="Kira")

    assert table.seat("kira").view.consoles["echo"].power == 8
    with pytest.raises(BadInput, match="Co-Processor"):
        table.gm.act("add_diver", name="Ping", ai_of="Moss")


def test_one_ice_takes_its_own_hp_and_dodge():
    table, kira = face("scorpion", "maul")
    table.gm.edit("ice.scorpion.overrides.dodge", 20)
    table.gm.edit("ice.scorpion.overrides.hp", 5)

    kira.act("attack")
    rolls(table, "Maul", 8, "Damage", 2)

    assert "20 against TN 20" in told(table)
    assert table.state.ice["scorpion"].state == "down"


def test_an_ai_that_the_gm_runs_stays_out_while_its_deck_does():
    table = ready(diver(), diver(name="Moss", mods={"ai-co-processor": 4}))
    table.gm.act("add_diver", name="Echo", run_by="gm", ai_of="Moss")

    table.seat("kira").act("jack_in")

    assert not avatar(table, "echo").inside


@pytest.mark.parametrize(
    ("state", "status"), [("guard", "on guard"), ("dormant", "dormant"), ("down", "down")]
)
def test_ice_that_is_given_another_state_stops_hunting(state, status):
    table, kira = face("scorpion")

    table.gm.edit("ice.scorpion.state", state)

    assert kira.view.cards["scorpion"].status == status


def test_a_better_copy_of_a_running_program_runs_on():
    table, _ = seated(diver(on("shield", 2)))

    table.gm.act("give", diver="kira", program="shield", rank=4)

    assert running(table) == {"shield": 2}
