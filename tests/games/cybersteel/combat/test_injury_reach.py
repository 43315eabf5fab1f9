"""An injury or a Burn reaches every kind of roll that its row describes."""

import pytest

from nightdeck.games.cybersteel.loose import TableCheck
from tests.games.cybersteel.specialists import inside
from tests.games.cybersteel.tables import (
    act,
    edges,
    fight,
    foe,
    offer,
    operator,
    put,
    scene,
)

PETITION = {"social": {"petitions": [{"npc": "Fawzi"}]}}


def injure(table, injury):
    table.gm.act("harm", character="mara", injury=injury)


def on_a_loose_check(table, roll):
    check = TableCheck(who="mara", roll=roll).request(table.state, "gm").check
    return {source: count for source, count in check.edges if count}


def with_every_main_action():
    """Mara can make each of the Skill Checks that take a Main Action."""
    foes = [foe(), foe("Turret", "H5", body="mech", controller="Guard")]
    keys = PETITION | {"foes": foes, "mythos": {"zones": [{"name": "Pit"}]}}
    table = inside(start=fight, file=keys)
    table.gm.act("mythos_hazard", character="mara", marks=0, burn="back-spasm")
    table.gm.act("add_operator", name="Nour")
    put(table, "nour", "corrupted")
    return table


@pytest.mark.parametrize(
    "action", ["scan", "exchange", "stabilize_nexus", "field_treat", "verify", "contest_control"]
)
def test_a_rib_fracture_is_a_bane_on_any_main_action_after_moving(action):
    def banes():
        check = offer(table, "mara", action).action.preview(table.state, "gm")
        return dict(getattr(check, "challenger", check).edges)

    table = with_every_main_action()
    injure(table, "rib-fracture")
    assert banes() == {}
    act(table, "mara", "move", to="D3")
    assert banes() == {"Rib fracture": -1}


def test_a_rib_fracture_is_a_bane_on_a_breach_but_not_on_the_maneuver_to_leave():
    table = inside(start=fight, firewall=1)
    table.gm.edit("ghosting.hins.net.detection", 2)
    injure(table, "rib-fracture")
    act(table, "mara", "move", to="D3")
    assert edges(table, action="breach") == {"Rib fracture": -1}
    assert edges(table, action="disconnect", exit="false-route") == {}


def test_frame_stress_counts_only_a_move_in_the_same_round():
    table = scene([operator(body="mech")])
    injure(table, "frame-stress")
    act(table, "mara", "move", to="D3")
    assert on_a_loose_check(table, "power") == {}


@pytest.mark.parametrize(
    ("body", "injury", "hampered", "spared"),
    [
        ("mech", "manipulator-damage", "fabrication", "sell"),
        ("living", "hand-trauma", "demolitions", "sell"),
        ("living", "hand-trauma", "medicine", "power"),
        ("living", "organ-trauma", "power", "logic"),
        ("living", "organ-trauma", "reflex", "presence"),
        ("living", "organ-trauma", "fabrication", "spin"),
    ],
)
def test_fine_work_and_physical_actions(body, injury, hampered, spared):
    table = scene([operator(body=body)])
    injure(table, injury)
    assert list(on_a_loose_check(table, hampered).values()) == [-1]
    assert on_a_loose_check(table, spared) == {}


def test_a_dislocated_shoulder_cannot_suppress_with_a_two_handed_gun():
    table = fight([operator(weapons=["carbine", "service-pistol"])])
    injure(table, "shoulder-dislocation")
    assert "Shoulder dislocation" in offer(table, "mara", "suppress", gun="carbine").refusal
    assert not offer(table, "mara", "suppress", gun="service-pistol").refusal


def test_auditory_loss_is_a_bane_on_talk():
    table = scene(**PETITION)
    table.gm.act("mythos_hazard", character="mara", marks=0, burn="auditory-loss")
    assert edges(table, action="exchange") == {"Auditory loss": -1}
