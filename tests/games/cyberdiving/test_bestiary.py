"""What each kind of ICE does in a fight, and the Locks that some of them lay."""

import pytest

from nightdeck import Objection
from tests.games.cyberdiving.sparring import (
    adds,
    end_turns,
    face,
    feet_from_a,
    number,
    piece,
    running,
    take_hit,
    thrown,
)
from tests.games.cyberdiving.tables import (
    asked,
    dive,
    diver,
    fight,
    hunter,
    ice,
    on,
    ready,
    rolls,
    row,
    told,
)

HIT, MISS = ("Attack", 20, "Dodge", 1), ("Attack", 1, "Dodge", 20)
STAIRS = {
    "places": [{"name": "A", "mapped": True}, {"name": "B", "mapped": True, "layer": 1}],
    "links": [{"from": "A", "to": "B", "feet": 30}],
}


def two_divers(kind, *junos_programs):
    """Kira and Juno are both hunted. It is Kira's turn, and then Juno's."""
    foe = ice(kind, post="search", hunts=["Kira", "Juno"], name="Foe")
    table = fight(foe, diver(), diver(*junos_programs, name="Juno"))
    table.seat("juno").act("jack_in")
    # Juno joins in from the next second, and the GM holds the ICE back until then.
    table.gm.edit("ice.foe.by_hand", True)
    end_turns(table, "kira").gm.act("end_turn", who="foe")
    rolls(table, "Initiative", 5)
    table.gm.edit("ice.foe.by_hand", False)
    return table


def pair_of(first, second, *programs, **scenario):
    """Two ICE are hunting Kira, and act in that order after her."""
    table = dive(diver(*programs), ice=[first, second], **scenario)
    return rolls(table, "Initiative", 6, "Initiative", 2, "Initiative", 1), table.seat("kira")


# Watchdog and Barrier


def stalked(kind, *programs):
    """A guard stands 50 ft off, and has not noticed Kira."""
    table = dive(diver(*programs), ice=[ice(kind, "B")], **row("A", "B", feet=50))
    table.seat("kira").act("attack")
    return table


@pytest.mark.parametrize("kind", ["watchdog", "greater-watchdog"])
def test_a_watchdog_that_detects_a_diver_howls_and_starts_a_trace(kind):
    table = dive(diver(on("shield")), ice=[ice(kind)])
    rolls(table, "Perception", 20, "Cyberstealth", 1, "Initiative", 6, "Initiative", 1)

    rolls(end_turns(table, "kira"), "Trace", 12)
    end_turns(table, "kira")

    assert (table.state.alarm.threat, table.state.alarm.trace) == (2, 11)
    assert told(table, "kira").count("A howl") == 1


@pytest.mark.parametrize(
    ("dice", "then"), [([20, "Damage", 10], ""), ([20, "Damage", 9], "Trace"), ([1], "Trace")]
)
def test_a_watchdog_must_be_killed_in_the_second_that_it_is_attacked(dice, then):
    table = dive(diver(on("rifle", 2), skills={"ranged": 0}), ice=[ice("watchdog", "B")])
    table.seat("kira").act("attack")
    rolls(table, "Rifle", *dice)

    assert asked(end_turns(table, "kira")) == then


def test_a_greater_watchdog_howls_even_at_a_killing_blow():
    table = rolls(stalked("greater-watchdog", on("rifle", 4)), "Rifle", 20, "Damage", 24)

    assert (piece(table, "watchdog").state, table.state.alarm.threat) == ("down", 2)


@pytest.mark.parametrize(("kind", "roll"), [("watchdog", ""), ("greater-watchdog", "Perception")])
def test_a_greater_watchdog_scans_40_ft(kind, roll):
    table = dive(diver(on("shield")), ice=[ice(kind, "B")], **row("A", "B", feet=40))

    assert asked(table) == roll


@pytest.mark.parametrize(("kind", "threat"), [("barrier", 0), ("greater-barrier", 1)])
def test_a_greater_barrier_raises_a_flag_when_it_is_struck(kind, threat):
    table = rolls(stalked(kind, on("rifle")), "Damage", 1)

    assert table.state.alarm.threat == threat


# Probe


@pytest.mark.parametrize(("kind", "feet"), [("probe", 10), ("greater-probe", 30)])
def test_a_probes_tag_gives_other_ice_2_more_attack(kind, feet):
    table, _ = pair_of(hunter(kind, "B"), hunter("stun-baton"))

    rolls(end_turns(table, "kira"), *HIT)

    assert (feet_from_a(table, "probe"), adds(table)) == (feet, 12 + 2)


def test_a_probes_tag_gives_other_ice_2_more_perception():
    table = fight(hunter("probe"), diver(on("shield")), ice=[ice("stun-baton", "B")])
    rolls(end_turns(table, "kira"), *HIT)

    table.seat("kira").act("step", to="b")

    assert (asked(table), adds(table)) == ("Perception", 12 + 2)


@pytest.mark.parametrize(("kind", "feet"), [("probe", 20), ("greater-probe", 30)])
def test_a_probe_flees_even_from_a_miss(kind, feet):
    table, kira = face(kind, "maul", kira={"skills": {"melee": 0}})
    kira.act("attack")
    rolls(table, "Maul", 1)

    kira.act("end_turn")

    assert (feet_from_a(table, "probe"), asked(table)) == (feet, "")


# Stun Baton and Net


@pytest.mark.parametrize("kind", ["stun-baton", "greater-stun-baton"])
def test_a_stun_baton_subdues_and_costs_an_action_next_second(kind):
    table, _ = face(kind)

    kira = piece(take_hit(table, 6), "kira")
    assert (kira.damage, kira.subdual, kira.turn.actions) == (0, 6, 1)

    assert piece(rolls(end_turns(table, "kira"), *MISS), "kira").turn.actions == 2


def test_by_the_other_reading_a_stun_baton_deals_hp_damage():
    table, _ = face("stun-baton", rulings=["subdual=baton-hp"])

    kira = piece(take_hit(table, 6), "kira")

    assert (kira.damage, kira.subdual) == (6, 0)


def test_an_epic_stun_baton_strikes_twice_and_the_lost_actions_add_up():
    table, _ = face("epic-stun-baton")

    kira = piece(take_hit(table, 3, *HIT, "Damage", 4), "kira")

    assert (kira.subdual, kira.turn.actions) == (7, 0)


def test_a_netted_diver_cannot_move_dodge_or_start_a_program():
    table, kira = pair_of(hunter("net"), hunter("scorpion"), "maul", on("shield"), "hardshell")
    rolls(end_turns(table, "kira"), *HIT)
    assert thrown(table) == "1d4"

    rolls(table, "Seconds netted", 1, "Damage", 9)
    kira.act("set_power", program="hardshell", rank=1)

    assert (piece(table, "kira").damage, running(table)) == (9 - 2, {"maul": 1, "shield": 1})
    assert not {"step", "attack"} & set(kira.actions)

    rolls(end_turns(table, "kira"), "Damage", 2)
    assert {"step", "attack"} <= set(kira.actions)


def test_a_greater_net_suppresses_one_program_meanwhile():
    table, _ = face("greater-net", on("shield"), on("cloak-field", 2))
    rolls(end_turns(table, "kira"), *HIT)
    assert thrown(table) == "1d6"

    rolls(table, "Seconds netted", 1, "Suppressed", 2)
    assert number(table, "stealth") == 14

    assert number(end_turns(table, "kira"), "stealth") == 14 + 6


def test_an_ally_cuts_a_net():
    table = two_divers("net", "maul")
    rolls(end_turns(table, "kira", "juno"), *HIT, "Seconds netted", 4)

    end_turns(table, "kira").seat("juno").act("attack")
    rolls(table, "Maul", 20, "Damage", 7)

    assert not piece(table, "kira").conditions


# Tracer


def traced(kind, **scenario):
    table, _ = face(kind, **scenario)
    table.gm.edit("alarm.trace", 11)
    return end_turns(table, "kira")


@pytest.mark.parametrize("kind", ["tracer", "greater-tracer"])
def test_a_tracers_hit_halves_the_trace(kind):
    table = rolls(traced(kind), *HIT, "Damage", 3)

    # Halved to 6, and then the second ticks away.
    assert (table.state.alarm.trace, piece(table, "kira").damage) == (5, 3)


@pytest.mark.parametrize(
    ("kind", "dodge", "trace"),
    [("greater-tracer", 15, 5), ("greater-tracer", 16, 10), ("tracer", 9, 10)],
)
def test_a_greater_tracer_halves_it_on_a_miss_by_2(kind, dodge, trace):
    assert rolls(traced(kind), "Attack", 10, "Dodge", dodge).state.alarm.trace == trace


@pytest.mark.parametrize(("attack", "trace"), [(3, 5), (2, 10)])
def test_a_miss_by_2_is_the_same_against_a_fixed_dodge(attack, trace):
    table = traced("greater-tracer", kira={"overrides": {"dodge": 25}}, rulings=["dodge=fixed"])

    assert rolls(table, "Attack", attack).state.alarm.trace == trace


def test_a_tracer_attacks_once_and_pulls_back_for_good():
    table = rolls(traced("tracer"), *MISS)

    end_turns(table, "kira", "kira", "kira")

    assert (feet_from_a(table, "tracer"), asked(table)) == (50, "")


def test_by_the_other_reading_a_tracer_comes_back():
    table = rolls(traced("greater-tracer", rulings=["ice-habits=come-back"]), *MISS)
    assert feet_from_a(end_turns(table, "kira"), "tracer") == 50

    rolls(table, "Initiative", 6, "Initiative", 1)

    assert asked(end_turns(table, "kira")) == "Attack"


# Zapper


@pytest.mark.parametrize(("kind", "attack"), [("zapper", 8 + 2), ("greater-zapper", 10 + 2)])
def test_a_zapper_charges_and_then_hits_other_ice_too(kind, attack):
    table = fight(hunter(kind), diver(), ice=[ice("barrier")])
    assert not asked(end_turns(table, "kira"))

    assert adds(end_turns(table, "kira")) == attack
    rolls(table, *HIT, "Damage", 7)

    assert [piece(table, id).damage for id in ("kira", "barrier", "zapper")] == [7, 7, 0]
    assert not asked(end_turns(table, "kira"))


def test_a_charged_zapper_can_be_baited_into_friendly_fire():
    table = fight(hunter("zapper"), diver(), ice=[ice("stun-baton")])
    kira = end_turns(table, "kira").seat("kira")

    kira.act("set_pace", pace="sprint")
    kira.act("step", to="b")
    rolls(end_turns(table, "kira"), "Attack", 1, "Damage", 12)

    assert (piece(table, "stun-baton").state, piece(table, "kira").damage) == ("down", 0)


def test_an_epic_zapper_fires_every_second():
    table, _ = face("epic-zapper")

    for _ in range(2):
        take_hit(table, 4)

    assert piece(table, "kira").damage == 8


def test_a_searching_epic_zapper_hits_a_diver_that_it_has_not_found():
    foe = ice("epic-zapper", post="search")
    table = dive(diver(on("shield")), ice=[foe], **row("A", "B", feet=5))
    rolls(table, "Perception", 1, "Cyberstealth", 20)

    assert piece(take_hit(table, 6), "kira").damage == 6 - 2


def test_a_watchdog_that_a_zapper_hurts_howls():
    table = fight(hunter("epic-zapper"), diver(), ice=[ice("watchdog")])

    take_hit(table, 4)

    assert table.state.alarm.threat == 2


# Scorpion and Wraith, which lie in wait


def ambushed(kind, eye):
    """Kira has jacked in under it, and has had her roll to spot it."""
    return rolls(dive(diver(on("shield")), ice=[ice(kind)]), "Kira's eye", eye)


@pytest.mark.parametrize("kind", ["scorpion", "greater-scorpion", "wraith", "greater-wraith"])
def test_an_ambusher_that_is_not_spotted_is_dodged_only_after_its_first_strike(kind):
    table = rolls(ambushed(kind, "1 vs 20"), "Cyberstealth", "1 vs 20")
    name = kind.removeprefix("greater-").title()
    assert name not in told(table, "kira")

    rolls(table, "Initiative", 1, "Damage", 3)
    assert f"{name} attacks Kira" in told(table, "kira")

    rolls(end_turns(table, "kira"), "Initiative", 6)
    assert asked(end_turns(table, "kira")) == "Attack"


@pytest.mark.parametrize("kind", ["scorpion", "wraith"])
def test_an_ambusher_that_is_spotted_can_be_dodged(kind):
    table = ambushed(kind, "20 vs 1")
    rolls(table, "Perception", 20, "Cyberstealth", 1, "Initiative", 6, "Initiative", 1)

    assert asked(end_turns(table, "kira")) == "Attack"


@pytest.mark.parametrize(("rank", "roll"), [(2, "Cyberstealth"), (3, "Kira's eye")])
def test_an_epic_wraith_is_spotted_only_by_a_rank_3_sensor_suite(rank, roll):
    # The book's own Sensor Suite stops at Rank 2.
    own = {"add-on": [{"name": "Deep Sensors", "like": "sensor-suite", "top_rank": 3}]}

    table = dive(diver(on("deep-sensors", rank)), ice=[ice("epic-wraith")], own=own)

    assert asked(table).startswith(roll)


@pytest.mark.parametrize(
    ("kind", "body"), [("wraith", 7), ("greater-wraith", 7), ("epic-wraith", 14)]
)
def test_a_wraiths_biofeedback_passes_shields_and_plating_guards_only_the_avatar(kind, body):
    table, _ = face(kind, on("shield", 4), on("hardshell", 4), on("armor-plating"))

    kira = piece(take_hit(table, 7), "kira")

    assert (kira.damage, kira.body.damage) == (7 - 3, body)


def test_an_epic_scorpion_stings_two_divers_and_its_toxin_does_not_stack():
    table = two_divers("epic-scorpion")

    for _ in range(2):
        rolls(end_turns(table, "kira", "juno"), *HIT, "Damage", 4, *HIT, "Damage", 4)

    rolls(end_turns(table, "kira", "juno"), "Attack", 1)
    assert (piece(table, "juno").damage, adds(table)) == (8, 17 - 2)


def test_an_epic_scorpion_stings_a_lone_diver_once():
    table, _ = face("epic-scorpion")

    assert (take_hit(table, 4).state.second, asked(table)) == (2, "")


# Hellhound and Reaper, which do not stop

RELENTLESS = [tier + kind for kind in ("hellhound", "reaper") for tier in ("", "greater-", "epic-")]


@pytest.mark.parametrize("kind", [*RELENTLESS, "scorpion"])
def test_hellhounds_and_reapers_cannot_be_outrun(kind):
    table, _ = face(kind, **row("A", "B", feet=200))
    table.gm.act("put", target="kira", place="b")

    [chaser] = end_turns(table, "kira").state.ice.values()

    assert chaser.detected == (["kira"] if kind in RELENTLESS else [])


def test_a_hellhound_follows_to_another_layer_and_bites_for_2d6_plus_4():
    table = dive(ice=[hunter("hellhound", "B")], **STAIRS)

    rolls(table, "Initiative", 1, *HIT, "Damage", 5)

    assert piece(table, "kira").damage == 9


@pytest.mark.parametrize(("kind", "waiting"), [("epic-hellhound", 1), ("greater-hellhound", 0)])
def test_an_epic_hellhound_is_waiting_at_the_next_login(kind, waiting):
    table, kira = face(kind)
    kira.act("jack_out")
    rolls(table, "Neural feedback", 1, "dazed", 1)
    table.gm.next_scene(ready().state)

    kira.act("jack_in")

    assert [(i.kind, i.detected) for i in table.state.ice.values()] == [(kind, ["kira"])] * waiting


@pytest.mark.parametrize("kind", ["reaper", "greater-reaper"])
def test_a_reaper_ignores_shields_and_not_plating(kind):
    table, _ = face(kind, on("shield", 4), on("hardshell", 4), on("armor-plating"))

    assert piece(take_hit(table, 9), "kira").damage == 9 - 3


def test_an_epic_reaper_ignores_every_defence():
    defences = "combat-staff", on("shield", 2), on("mirror", 6), on("armor-plating", 3)
    table, _ = face("epic-reaper", *defences)

    rolls(end_turns(table, "kira"), "Damage", 9)

    assert (piece(table, "kira").damage, piece(table, "reaper").damage) == (9, 0)


# Spider and Kraken


@pytest.mark.parametrize(("level", "hp"), [(2, 15), (3, 25)])
def test_a_lock_holds_until_it_is_destroyed_and_the_spider_withdraws(level, hp):
    table, kira = face("spider", "ruinblade", level=level)
    take_hit(table, 1)
    for way_out, arguments in {"step": {"to": "b"}, "log_out": {}, "jack_out": {}}.items():
        with pytest.raises(Objection, match="Lock"):
            kira.act(way_out, **arguments)

    kira.act("attack", target="kira/lock")
    rolls(table, "Damage", hp - 8, "no Shield", 4)
    assert "step" not in kira.actions
    kira.act("attack", target="kira/lock")
    rolls(table, "Damage", 3, "no Shield", 1)
    assert "step" in kira.actions

    assert feet_from_a(end_turns(table, "kira"), "spider") == 20


def test_a_lock_stops_movement_programs_while_it_stands():
    table, kira = face("spider", on("levitate"), on("shield"), "wall-climb", "lightcycle")
    kira.act("summon_lightcycle")
    assert not piece(take_hit(table, 1), "kira").session.on_lightcycle

    kira.act("set_power", program="wall-climb", rank=1)
    assert running(table) == {"shield": 1}

    table.gm.edit("locks.kira/lock.damage", 25)
    assert running(end_turns(table, "kira")) == {"levitate": 1, "shield": 1, "wall-climb": 1}


def test_a_locked_diver_is_still_thrown_out_at_0_hp():
    table, _ = pair_of(hunter("spider"), hunter("tracer"))
    table.gm.edit("divers.kira.damage", 38)

    take_hit(table, 1, *HIT, "Damage", 1, "Stun", 2)

    assert (piece(table, "kira").inside, table.state.locks) == (False, {})


@pytest.mark.parametrize("kind", ["greater-spider", "epic-spider"])
def test_a_greater_spider_locks_two(kind):
    table = two_divers(kind)

    rolls(end_turns(table, "kira", "juno"), *HIT, "Damage", 3, *HIT, "Damage", 3)

    assert list(table.state.locks) == ["kira/lock", "juno/lock"]


def test_an_ally_can_attack_a_lock():
    table = two_divers("spider", "maul")
    rolls(end_turns(table, "kira", "juno"), *HIT, "Damage", 3)

    end_turns(table, "kira").seat("juno").act("attack", target="kira/lock")

    assert piece(rolls(table, "Damage", 5), "kira/lock").damage == 8


@pytest.mark.parametrize("kind", ["epic-spider", "epic-kraken"])
@pytest.mark.parametrize(("dice", "locks"), [(HIT, ["kira/lock"]), (MISS, [])])
def test_a_web_slows_to_a_walk_and_locks_on_a_failed_dodge(kind, dice, locks):
    table = dive(diver(on("shield")), ice=[ice(kind, "B")])
    kira = table.seat("kira")

    kira.act("set_pace", pace="sprint")
    kira.act("step", to="b")
    rolls(table, "Perception", 1, "Cyberstealth", 20)
    assert feet_from_a(table, "kira") == 10

    assert list(rolls(end_turns(table, "kira"), *dice).state.locks) == locks


@pytest.mark.parametrize(
    ("kind", "attacks"), [("kraken", 3), ("greater-kraken", 4), ("epic-kraken", 5 + 1)]
)
def test_a_kraken_attacks_with_every_tentacle(kind, attacks):
    table, _ = face(kind, kira={"overrides": {"dodge": 30}})
    # The Epic Kraken's last attack is its tendrils', which only a known intruder meets.
    table.gm.edit("divers.kira.session.flagged", True)

    rolls(end_turns(table, "kira"), *MISS * attacks)

    assert (table.state.second, asked(table)) == (2, "")


@pytest.mark.parametrize(("kind", "place"), [("greater-kraken", "c"), ("epic-kraken", "b")])
def test_only_an_epic_kraken_moves_and_no_further_than_the_next_place(kind, place):
    table, _ = face(kind, at="C", **row("A", "B", "C", feet=25))

    end_turns(table, "kira", "kira", "kira")

    assert piece(table, "kraken").at == (place, 0)
