"""The Ghost Talents that change the action which they perform. Each is tried with and without."""

import pytest

from tests.games.cybersteel.specialists import attempt, ghost, hin, states, steeljack
from tests.games.cybersteel.tables import (
    act,
    edges,
    fight,
    foe,
    machine,
    next_round,
    offer,
    place,
    scene,
)

VAULT = {"anchors": [{"name": "Vault", "known": True}]}


def holding(*talents, **entry):
    return ghost(link={"tier": 3, "talents": list(talents)}, **entry)


def inside(*talents, **store):
    table = scene([holding(*talents)], ghosting=hin(store=store))
    table.gm.force("connect", "mara", {"route": "breach"})
    return table


def test_walk_follows_a_channel_through_a_barrier():
    assert not offer(inside(), "mara", "ghost_follow", anchor="radio")
    table = inside("walk", sealed=True)
    assert "sealed" in offer(table, "mara", "go_to").refusal
    attempt(table, "ghost_follow", anchor="radio")
    assert states(table, "radio") == ["Followed"]
    act(table, "mara", "go_to")
    assert table.state.ghosting.runs["mara"].location == "store"


def test_phase_strike_begins_a_crash_in_another_location_only_during_a_ghost_follow():
    plain, table = inside(**VAULT), inside("phase-strike", **VAULT)
    assert not offer(table, "mara", "crash", anchor="vault")
    for each in plain, table:
        attempt(each, "ghost_follow", anchor="clerk")
    assert not offer(plain, "mara", "crash", anchor="vault")
    for _ in range(2):
        attempt(table, "crash", anchor="vault")
    table.gm.chooses("1")  # The one Maneuver keeps the Crash, and the Ghost-Follow lapses.
    assert states(table, "clerk") == []
    attempt(table, "crash", anchor="vault")
    assert states(table, "vault") == ["Crashed"]


def at_the_drive(*talents):
    table = fight([holding(*talents)], [foe("Drone", like="gun-drone")])
    act(table, "mara", "jack_in", mode="remote")
    attempt(table, "breach")
    next_round(table)
    act(table, "mara", "go_to", location="act")
    return table


def test_throw_slides_a_machine_two_hexes_by_its_drive():
    assert not offer(at_the_drive(), "mara", "override", anchor="drive-core")
    table = at_the_drive("throw")
    table.gm.act("set_value", path="characters.drone.stability", value=0)
    attempt(table, "override", anchor="drive-core")
    table.gm.chooses("east")
    assert place(table, "drone") == "J3"


@pytest.mark.parametrize(
    ("talents", "rolls", "signal"),
    [
        ([], "20 vs 30", {"guard": -1}),
        (["dead-field"], "20 vs 30", {"guard": -1, "near": -1}),
        (["dead-field"], "30 vs 20", {"guard": 1}),
    ],
)
def test_dead_field_spreads_a_won_ecm_check_three_hexes(talents, rolls, signal):
    drone = machine(controller="Guard") | {"at": "H7"}
    table = fight([holding(*talents)], [foe(), foe("Near", "K3"), foe("Far", "L3"), drone])
    attempt(table, "jam_signal", rolls, target="guard")
    assert table.state.steeljacking.signal == signal


@pytest.mark.parametrize(
    ("talents", "edge"), [([], {"ECM": -1}), (["signal-restore"], {"ECCM": 1})]
)
def test_signal_restore_makes_the_eccm_check_for_an_ally(talents, edge):
    """The jammer passes on 50. A 40 fails for Mara, but for Nour it passes, and is lower."""
    mara = steeljack(skills={"cyber-operations": 60, "electronic-surveillance": 30})
    jammer = foe(skills={"electronic-surveillance": 60})
    crew, drone = [mara, holding(*talents, name="Nour")], machine(like="gun-drone")
    table = fight(crew, [jammer], machines=[drone], first="guard", rows=None)
    attempt(table, "jam_signal", "50 vs 40", id="guard")
    assert edges(table, "drone") == edge
