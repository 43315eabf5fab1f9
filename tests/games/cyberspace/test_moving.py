"""Moving from node to node, and what each does to a persona."""

import pytest

from nightdeck.errors import Objection
from tests.games.cyberspace.tables import PASSED, SUPER, hacker, inside


def test_a_card_is_a_move_and_an_action_or_two_moves():
    play = inside(hacker(), hacker("Bo"))
    play.do("ada", "move", node="store")
    assert play.view().consoles["ada"].can_act
    play.do("ada", "move", node="hub")
    assert play.view().acting == "bo"


@pytest.mark.parametrize(
    ("kind", "alert", "rulings", "dice"),
    [
        ("s", 0, [], []),
        ("s", 1, [], ["Leave: 4"]),
        *((kind, 0, [], ["Leave: 4"]) for kind in ("x", "l", "vr")),
        *((kind, 1, [], ["Leave: 4", "System: 3"]) for kind in ("x", "l", "vr")),
        ("x", 0, ["exit-roll"], ["Leave: 4", "System: 3"]),
    ],
)
def test_what_leaving_a_node_takes(kind, alert, rulings, dice):
    gate = {"type": kind}
    play = inside(
        at="gate",
        alert=alert,
        nodes={"Gate": gate},
        rulings=rulings,
        session={"entry": "gate", "clean_tap": True},
    )
    play.do("ada", "move", *dice, node="core")
    assert play.ada.at == "core"


def test_a_suspended_move_is_contested_and_takes_the_card():
    play = inside(hacker(), hacker("Bo"), session={"suspended": True})
    play.do("ada", "move", "Leave: 7", "System: 4", node="store")
    assert (play.sums["Leave"], play.view().acting) == ({"Suspended": -2}, "bo")


def test_lag_adds_up_and_only_the_worst_bandwidth_counts():
    relays = {"Gate": {"type": "l", "distance": "earth"}, "Far": {"type": "l", "distance": "mars"}}
    links = {"Port-Hub": {"bandwidth": "limited"}, "Gate-Far": {"bandwidth": "weak"}}
    play = inside(at="far", nodes=relays, links=links)
    assert play.adds("ada", "search") == {"Bandwidth": -4, "Lag": -12}


@pytest.mark.parametrize(("die", "penalty"), [(4, 0), (6, -2), (8, -4), (10, -6), (12, -8)])
def test_a_biometric_check(die, penalty):
    play = inside(at="gate", nodes={"Gate": {"type": "xb", "die": die}})
    assert sum(play.adds("ada", "move", node="core").values()) == penalty
    assert play.adds("ada", "examine", node="gate") == {}


def test_a_biometric_check_hits_whatever_is_rolled_within_its_node():
    scanner, ice = {"Gate": {"type": "xb", "die": 8}}, [{"name": "Ice", "at": ["Gate"]}]
    play = inside(nodes=scanner, ice=ice)
    play.do("ada", "move", "Challenge: 11", "System: 1", node="gate")
    assert play.sums["Challenge"] == play.adds("ada", "tunnel") == {"Biometric check": -4}


def test_a_biometric_check_does_not_hit_a_command_from_afar():
    play = inside(at="core", session=SUPER, nodes={"Gate": {"type": "xb", "die": 8}})
    assert play.adds("ada", "report", node="gate") == {"SuperAdmin": 2}


def test_a_biometric_check_is_not_shown_before_its_node_is_known():
    play = inside(at="gate", known=False, nodes={"Gate": {"type": "xb", "die": 8}})
    assert play.adds("ada", "tunnel") == play.adds("ada", "hide") == {}


def test_staying_hidden_is_a_stealth_roll_like_any_other():
    nodes = {"Port": {"grade": "makeshift"}, "Hub": {"type": "l"}, "Gate": {"type": "xb"}}
    play = inside(at="gate", alert=1, session={"mode": "bluffing"}, nodes=nodes)
    play.do("ada", "hide", "Hide: 9", "Stay hidden: 9", "System: 1")
    adds = {"Makeshift access": -1, "Lag": -1, "Bluffing": 1, "Biometric check": -2}
    assert play.sums["Stay hidden"] == adds


def test_makeshift_access_hits_even_a_soak_and_lag_only_skills():
    nodes = {"Port": {"grade": "makeshift"}, "Hub": {"type": "l"}}
    play = inside(hacker(bennies=1), at="gate", nodes=nodes)
    play.gm("deal_damage", "soak", "Soak: 5", target="ada", damage=10)
    assert play.sums["Soak"] == {"Makeshift access": -1}


def test_a_restriction_lifts_after_one_command_and_returns_on_reentry():
    play = inside(nodes={"Hub": {"restricted": True}})
    play.do("ada", "report", "Report: 7", node="hub")
    assert (play.sums["Report"], play.adds("ada", "report")) == ({"Restricted node": -2}, {})
    play.do("ada", "move", node="store")
    play.do("ada", "move", node="hub")
    assert play.adds("ada", "report") == {"Restricted node": -2}


def test_a_tunnel_is_free_to_its_maker_and_takes_stealth_from_an_equal():
    play = inside(hacker(), hacker("Bo"))
    play.do("ada", "tunnel", "Tunnel: 7", "System: 3", node="core")
    play.do("ada", "move", node="core")
    play.do("bo", "move", "Enter the tunnel: 4", node="core")
    assert (play.ada.at, play["bo"].at) == ("core", "core")


def test_a_secret_link_spares_nobody_a_relays_lag_until_it_is_found():
    relay, tunnel = {"Gate": {"type": "l", "distance": "earth"}}, {"Hub-Core": {"secret": True}}
    play = inside(at="core", nodes=relay, links=tunnel)
    assert play.adds("ada", "search") == {"Lag": -4}
    play.do("ada", "examine", "Examine: 13", node="core")
    assert play.adds("ada", "search") == {}


def test_a_secret_link_takes_a_raise_to_find():
    play = inside(known=False, links={"Hub-Core": {"secret": True}})
    play.do("ada", "examine", "Examine: 7", node="hub")
    assert len(play.view().links) == 4
    play.do("ada", "examine", "Examine: 9", node="hub")
    assert len(play.view().links) == 5


@pytest.mark.parametrize(("rulings", "dice"), [([], ["System: 2"]), (["examine"], [])])
def test_a_node_can_be_examined_from_next_door(rulings, dice):
    play = inside(rulings=rulings)
    play.do("ada", "examine", "Examine: 7", *dice, node="gate")
    assert play.sums["Examine"] == {"From next door": -2}


def test_breaking_a_barrier_raises_the_highest_alert():
    play = inside(nodes={"Hub": {"barrier": 7}}, network={"levels": [1, 2]})
    with pytest.raises(Objection, match="Barrier"):
        play.do("ada", "move", node="gate")
    play.do("ada", "break_barrier", "Attack: 9", "Damage: 6")
    play.do("ada", "break_barrier", "Attack: 2", "Damage: 7", *PASSED)
    assert (play.alert, play.offer("ada", "break_barrier")) == (2, None)


@pytest.mark.parametrize(
    ("trap", "plain"), [("power-filter", "s"), ("power-choke", "s"), ("worm-hole", "b")]
)
def test_a_trap_looks_exactly_like_what_it_imitates(trap, plain):
    views = []
    for pit in {"trap": trap}, {"type": plain, "controller": "Core"}:
        play = inside(nodes={"Pit": pit | {"controller": "Core"}}, links={"Hub-Pit": {}})
        play.do("ada", "examine", "Examine: 7", node="pit")
        views.append((play.view(), play.feed()))
    assert views[0] == views[1]


@pytest.mark.parametrize(
    ("harsh", "die", "adds"), [(False, "d6", {}), (True, "d4", {"Untrained": -2})]
)
def test_a_power_filter_holds_dice_down(harsh, die, adds):
    play = inside(nodes={"Pit": {"trap": "power-filter", "harsh": harsh}}, links={"Hub-Pit": {}})
    play.do("ada", "move", node="pit")
    assert play.offer("ada", "search").check.dice[0].name == f"skill {die}"
    assert (play.adds("ada", "search"), play.view().nodes["pit"].trap) == (adds, True)


def test_a_worm_hole_takes_slots_until_the_next_jack_in():
    armed = hacker(slots=8, programs=["guts", "weapon-d6"])
    play = inside(
        armed,
        hacker("Bo"),
        nodes={"Pit": {"trap": "worm-hole", "rating": 2}},
        links={"Hub-Pit": {}},
    )
    play.do("ada", "move", node="pit")
    assert play.ada.offline == ["weapon-d6"]
    play.do("ada", "jack_out")
    assert play.ada.offline == []


@pytest.mark.parametrize(
    ("rulings", "skill", "die"), [([], "climbing", 12), (["vr-traits"], "notice", 8)]
)
def test_a_virtual_reality(rulings, skill, die):
    lounge = {"Gate": {"type": "vr", "strangeness": 2}}
    play = inside(hacker(skills={"Climbing": 12}), at="gate", nodes=lounge, rulings=rulings)
    play.do("ada", "enter_vr", "Leave: 4")
    check = play.table.seat("ada").preview(skill=skill)
    assert (check.dice[0].name, check.parts[0].effect) == (f"skill d{die}", "-2")
    assert play.offer("ada", "move") is None


def test_a_strange_world_hits_an_attack_too():
    lounge, ice = {"Gate": {"type": "vr", "strangeness": 2}}, [{"name": "Ice", "at": ["Gate"]}]
    play = inside(at="gate", nodes=lounge, ice=ice, session={"in_vr": True})
    assert play.adds("ada", "attack") == {"Strange world": -2}
