import pytest

from nightdeck.games.cybersteel import stats
from nightdeck.games.cybersteel.game import GAME
from tests.games.cybersteel.specialists import attempt
from tests.games.cybersteel.tables import (
    TIERS,
    act,
    asked,
    edges,
    fight,
    foe,
    next_round,
    offer,
    operator,
    put,
    scene,
    who,
)


def in_zone(start=scene, rulings=(), gear=(), talents=("dread-word",), **zone):
    attunement = {"tolerance": 2, "gear": list(gear)}
    mara = operator(attunement=attunement, talents=list(talents), skills={"fabrication": 60})
    crew = [mara, operator("Yusuf", skills={"medicine": 60})]
    plan = {"name": "Pit", "surge_every": 0, "safe_interval": 0} | zone
    table = start(crew, mythos={"zones": [plan]}, rulings=rulings)
    act(table, "mara", "cross_zone")
    return table


def track(table):
    return table.seat("mara").view.mythos.subjects["mara"]


def pit(table):
    return table.state.mythos.zones["pit"]


def expose(table, marks=1, **more):
    table.gm.act("mythos_hazard", character="mara", marks=marks, **more)


def overload(table):
    table.gm.force("use_talent", "mara", {"talent": "dread-word"})
    table.gm.chooses(table.gm.prompts[0].options[0].id)
    table.gm.rolls(d10=TIERS[1])


def test_the_catalogue_has_the_books_lists():
    counts = {"burn": 10, "exposure-event": 6, "exposure-tier": 3, "intensity": 4}
    counts |= {"ghosting-action": 13, "ghost-talent": 15, "defender": 4, "defender-action": 6}
    counts |= {"exit": 4, "fallback": 6, "control-state": 3, "interlock": 6}
    assert {kind: len(GAME.catalog[kind]) for kind in counts} == counts


def test_the_books_nara_overloads_past_tolerance_at_intensity_3():
    table = in_zone(fight, gear=["survey-suit"], intensity=1)
    overload(table)
    overload(table)
    assert (track(table).overloads, track(table).burns, who(table, "guard").harm) == (2, [], 12)
    table.gm.act("set_value", path="mythos.zones.pit.intensity", value=3)
    overload(table)
    assert who(table, "guard").harm == 18
    table.gm.rolls(d10=5)
    assert (track(table).overloads, len(track(table).burns), track(table).exposure) == (4, 1, 0)
    assert (who(table, "mara").current, who(table, "mara").maximum) == (12, 12)


def test_only_a_talent_with_an_overload_entry_is_asked_about():
    table = in_zone(fight, talents=["foresight"])
    act(table, "mara", "use_talent", target="yusuf")
    assert not asked(table)


@pytest.mark.parametrize(
    ("gear", "marks"), [([], 1), (["survey-suit"], 0), (["lead-thread-coat"], 1)]
)
def test_only_the_first_unprotected_entry_at_intensity_3_marks(gear, marks):
    table = in_zone(gear=gear, intensity=3)
    act(table, "mara", "cross_zone")
    act(table, "mara", "cross_zone")
    assert track(table).exposure == marks


@pytest.mark.parametrize(("rulings", "left"), [([], 1), (["exposure-overflow"], 0)])
def test_three_marks_clear_the_track_for_an_event(rulings, left):
    table = in_zone(rulings=rulings, gear=["lead-thread-coat"])
    expose(table, 5)
    table.gm.rolls(d6=3)
    assert (track(table).exposure, track(table).shield, track(table).tier) == (left, 0, "")
    assert who(table, "mara").recoveries_spent == 1


@pytest.mark.parametrize(
    ("face", "shows"),
    [
        (1, lambda t: edges(t, action="search") == {"Sensory distortion": -1}),
        (2, lambda t: who(t, "mara").has("dazed")),
        (4, lambda t: track(t).gear == {"Brass compass": False}),
        (5, lambda t: edges(t, action="hide") == {"Signal echo": -1}),
        (6, lambda t: (track(t).attention, track(t).signs) == (1, ["Visible manifestation"])),
    ],
)
def test_each_exposure_event_lasts_until_full_recovery_at_most(face, shows):
    table = in_zone(gear=["brass-compass"])
    expose(table, 3)
    table.gm.rolls(d6=face)
    assert shows(table)
    table.gm.force("end_operation")
    assert not shows(table)


@pytest.mark.parametrize(("rulings", "works"), [([], False), (["intensity-limit"], True)])
def test_gear_past_its_limit_stays_off_until_the_zone_is_left(rulings, works):
    table = in_zone(rulings=rulings, gear=["lead-thread-coat"], intensity=3)
    table.gm.act("set_value", path="mythos.zones.pit.intensity", value=2)
    assert track(table).gear["Lead-thread coat"] == works
    act(table, "mara", "cross_zone")
    assert track(table).gear["Lead-thread coat"]


@pytest.mark.parametrize(
    ("intensity", "rulings", "edge"),
    [(0, [], 0), (1, [], 1), (2, [], 1), (3, [], 0), (3, ["intensity-rows"], 1)],
)
def test_sensing_by_intensity(intensity, rulings, edge):
    table = in_zone(rulings=rulings, talents=["read-the-lines"], intensity=intensity)
    assert sum(edges(table, action="use_talent").values()) == edge


def test_a_focus_and_a_school_each_give_their_edge():
    table = in_zone(fight, gear=["prayer-bracelet", "brass-compass"], intensity=2)
    assert edges(table, action="use_talent") == {"Prayer bracelet": 1, "Nexus 2": 1}


@pytest.mark.parametrize(
    ("talent", "condition", "said"),
    [("blessing", "silenced", "Vocal"), ("closing-figure", "prone", "Posture")],
)
def test_channeling_tags(talent, condition, said):
    table = in_zone(talents=[talent])
    put(table, "mara", condition)
    assert said in offer(table, "mara", "use_talent").refusal


def test_staying_past_the_safe_interval_marks_once_an_interval():
    table, marks = in_zone(fight, safe_interval=2), []
    for _ in range(5):
        next_round(table)
        marks.append(track(table).exposure)
    assert marks == [0, 0, 1, 1, 2]


def test_a_surge_comes_on_time_and_escalates_unless_containment_is_spent():
    surge = {"damage": 2, "escalates": True}
    table = in_zone(gear=["grounding-stakes"], surge_every=1, surge=surge, escalates_at=1)
    for choice in "containment", "decline":
        table.gm.act("run_zone", what="round")
        table.seat("mara").chooses(choice)
    assert (who(table, "mara").harm, who(table, "yusuf").harm) == (2, 0)
    assert (pit(table).intensity, track(table).exposure, track(table).containment) == (2, 0, 1)


def test_stabilizing_buys_one_of_three_things():
    table = in_zone(surge_every=12, segments=1, difficulty=-10)
    attempt(table, "stabilize_nexus", 51)
    assert (pit(table).escalation, track(table).exposure) == (1, 0)
    for gain in "calm", "hold", "segment":
        attempt(table, "stabilize_nexus", 50)
        if asked(table):
            table.seat("mara").chooses(gain)
    assert (pit(table).escalation, pit(table).held_off, pit(table).felt) == (0, True, 0)


@pytest.mark.parametrize(
    ("burn", "shows"),
    [
        ("hand-tremor", lambda t: edges(t) == {"Hand tremor": -1}),
        ("back-spasm", lambda t: t.gm.view.cards["mara"].hexes_left == (5, 5)),
        ("auditory-loss", lambda t: edges(t, action="use_talent") == {"Auditory loss": -1}),
        ("memory-disruption", lambda t: edges(t, action="search") == {"Memory disruption": -1}),
        ("neural-fatigue", lambda t: who(t, "mara").maximum == 12),
        ("reflex-delay", lambda t: edges(t) == {"Reflex delay": -1}),
        ("leg-nerve-damage", lambda t: stats.speed(who(t, "mara")) == 2),
        ("arm-nerve-failure", lambda t: who(t, "mara").forbidden_by(["two-handed"])),
        ("vision-degradation", lambda t: edges(t) == {"Vision degradation": -1}),
        ("resonance-escape", lambda t: who(t, "mara").has("dazed")),
    ],
)
def test_each_burn_holds_until_it_is_removed(burn, shows):
    table = in_zone(fight)
    expose(table, 0, burn=burn)
    assert shows(table)
    table.gm.act("remove_burn")
    assert not shows(table)


def test_reflex_delay_spoils_the_next_physical_save_whatever_the_attributes():
    table = in_zone(fight)
    expose(table, 0, burn="reflex-delay")
    table.gm.act("set_condition", character="mara", condition="slowed")
    act(table, "mara", "end_turn")
    table.gm.rolls(d10=7)
    assert who(table, "mara").has("slowed")


def test_stabilizing_stops_a_burn_worsening_and_field_treatment_lasts_the_operation():
    table = in_zone()
    expose(table, 0, burn="neural-fatigue")
    act(table, "yusuf", "stabilize_burn")
    expose(table, 0, burn="neural-fatigue")
    assert who(table, "mara").maximum == 12
    attempt(table, "field_treat", id="yusuf")
    assert who(table, "mara").maximum == 17
    table.gm.force("end_operation")
    assert who(table, "mara").maximum == 12


def test_a_blessed_ally_acts_next():
    crew = [operator(talents=["blessing"]), operator("Yusuf"), operator("Salma")]
    table = fight(crew, [foe()])
    act(table, "mara", "use_talent", target="yusuf")
    table.gm.chooses("normal")
    act(table, "mara", "end_turn")
    assert table.gm.view.claimants == ["yusuf"]


def test_a_gesture_while_restrained_is_a_bane_besides_that_on_any_attack():
    table = fight([operator(talents=["kinetic-lash"])])
    put(table, "mara", "restrained")
    assert edges(table, action="use_talent") == {"Restrained": -1, "Gesture while Restrained": -1}
