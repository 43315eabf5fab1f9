"""ICE: its numbers, its release, its functions, its powers, and fighting it."""

import pytest

from nightdeck.games.cyberspace import dealing, sheet
from tests.games.cyberspace.tables import hacker, inside

SUSPENDED = {"suspended": True, "challenged": True}
MISS = "Attack Ada: 2"


def ice(*powers, at="Hub", **design):
    return {"name": "Ice", "powers": list(powers), "at": [at] if at else [], "copies": 0} | design


def facing(*powers, ada=None, scene=None, **design):
    """Ada, with Parry 6 and Toughness 6, is suspended beside a d6 Combat ICE with two cards."""
    return inside(ada or hacker(), session=SUSPENDED, ice=[ice(*powers, **design)], **scene or {})


def defences(play):
    return sheet.parry(play.run, play["ice-1"]).value, sheet.toughness(
        play.run, play["ice-1"]
    ).value


def reported(play, *dice):
    play.gm("raise_alert", *dice, offender="ada")


@pytest.mark.parametrize(
    ("grade", "network", "die", "wild_card"),
    [
        ("ordinary", 8, 6, False),
        ("ordinary", 4, 4, False),
        ("black", 8, 8, True),
        ("obsidium", 8, 10, True),
    ],
)
def test_the_three_classes(grade, network, die, wild_card):
    play = inside(network={"die": network}, ice=[ice(at="Core", **{"class": grade})])
    assert (sheet.die(play.run, play["ice-1"], "notice"), play["ice-1"].wild_card) == (
        die,
        wild_card,
    )


def test_an_alert_releases_ice_nearest_first_until_capacity_is_gone():
    play = inside(
        alert=1,
        ice=[ice(at=None, copies=9, alert=2, **{"class": "black"})],
        network={"levels": [1, 2]},
    )
    for _ in range(4):
        reported(play)
    assert [each.at for each in play.run.running()] == ["gate", "core", "core"]
    assert [(s.used, s.most) for s in play.view("gm").capacity] == [(2, 3), (4, 4)]
    assert "no capacity" in play.feed("gm")
    assert all(turn.who != "ice-1" for turn in play.view("gm").order)


def test_intruder_systems_bring_their_own_ice_at_a_set_level():
    play = inside(
        nodes={"Gate": {"intruder_systems": True}},
        ice=[ice(at=None, copies=1, alert=2, outside=True)],
    )
    play.gm("raise_alert", offender="gm")
    assert not play.run.ice
    play.gm("raise_alert", offender="gm")
    assert (play["ice-1"].at, play.view("gm").capacity[0].used) == ("gate", 0)


def test_the_gm_can_release_and_play_the_ice():
    play = inside(alert=1, ice=[ice(at=None, copies=1)])
    play.edit("by_hand", True)
    reported(play)
    assert not play.run.ice
    play.gm("release_ice", design="ice")
    play.do("ice-1", "prowl", "Challenge: 9", "System: 2", node="hub")
    play.do("ice-1", "strike", "Attack Ada: 5", "Damage: 7")
    assert play.ada.shaken


def test_ice_challenges_on_meeting_and_again_at_each_new_level():
    play = inside(at="store", ice=[ice()])
    play.do("ada", "move", "Challenge: 5", "System: 4", node="hub")
    play.next_round()
    play.gm("raise_alert", offender="gm")
    play.next_round("Challenge: 5", "System: 4")
    assert play.feed().count("ICE (1) challenges Ada") == 2


def test_discovery_ice_flags_an_account_and_suspends_it_on_its_next_card():
    play = inside(ice=[ice(function="discovery")])
    play.next_round("Challenge: 5", "System: 4", "Withstand: 5", "Notice: 5")
    assert (play.sums["Notice"], play.ada.session.suspended) == ({"Discovery ICE": 1}, True)


def test_a_tracker_finds_the_way_in_and_repair_ice_shuts_it():
    designs = [ice(function="tracker"), ice(at=None, name="Fixer", function="repair")]
    play = inside(session=SUSPENDED, ice=designs)
    reported(play)
    play.next_round("Track: 3")  # The Hub has two wrong turnings, which take a card each.
    assert play["ice-1"].at == "hub"
    play.next_round()
    assert (play["ice-1"].at, play.run.alert.traced) == ("port", ["port"])
    play.next_round("Repair: 3")
    assert [order.text for order in play.view().pending] == ["Shutting down Port"]


def test_repair_ice_ends_a_filter():
    play = inside(
        at="cam", data=[{"name": "Feed", "at": "Cam"}], ice=[ice(function="repair", at="Gate")]
    )
    play.do("ada", "filter_data", "Filter: 4")
    play.gm("put", target="ada", node="port")
    play.next_round("Repair: 3")
    assert not play.run.network.data["feed"].filtered


def test_a_ghost_follows_unseen_and_reports():
    play = inside(alert=1, ice=[ice("ethereal", function="ghost")])
    reported(play)
    play.next_round("Notice ICE: 7")
    play.do("ada", "move", "Leave: 9", node="store")
    assert (play["ice-1"].at, play.run.alert.reports, list(play.view().cards)) == (
        "store",
        {"ada": "store"},
        ["ada"],
    )
    play.do("ada", "search", "Search: 11", "Stay hidden: 4")
    assert list(play.view().cards) == ["ada", "ice_1"]


def test_ice_must_find_a_hidden_persona_and_hiding_in_a_fight_is_harder():
    play = facing()
    play.do(
        "ada", "hide", "Hide: 9", "Stay hidden: 5", "Search: 5", "Stay hidden: 3", "Search: 4", MISS
    )
    assert (play.sums["Hide"], play.ada.hidden) == ({"In combat": -2, "Suspended": -2}, False)


def test_in_an_alert_a_node_searches_for_whoever_hides_in_it():
    play = inside(alert=1)
    play.do("ada", "hide", "Hide: 4", "Stay hidden: 4", "System: 5")
    assert (play.ada.hidden, play.run.alert.reports) == (False, {"ada": "hub"})


def test_examining_ice_gives_its_function_and_a_raise_its_numbers():
    play = facing("armour")
    assert play.offer("ada", "attack").check.chances[0][0] == "Against Parry 4"
    play.do("ada", "examine_ice", "Examine: 10", MISS, MISS)
    assert "Combat ICE. d6, Parry 6, Toughness 8. Level Headed and Armour." in play.feed()
    assert play.offer("ada", "attack").check.chances[0][0] == "Success"


# Fighting


def test_a_raise_adds_a_d6_and_destroying_ice_raises_an_alert():
    play = facing(ada=hacker(programs=["weapon-d12", "shooting"]))
    play.do("ada", "attack", "Attack: 13", "Damage: 9", skill="shooting")
    assert play.sums["Damage"] == {"Strength": "d8", "Weapon program": "d8", "Raise": "d6"}
    assert (play["ice-1"].down, play.alert) == (True, 1)


def test_being_shaken_twice_is_a_wound_and_each_wound_is_a_penalty():
    play = facing()
    play.next_round(*["Attack Ada: 5", "Damage: 7"] * 2, "Recover: 9")
    assert (play.ada.wounds, play.sums["Recover"]) == (1, {"Wounds": -1})


@pytest.mark.parametrize(("vigor", "wounds", "then"), [(9, 0, []), (4, 1, ["Recover: 9"])])
def test_a_benny_soaks_a_wound_for_the_success_and_each_raise(vigor, wounds, then):
    play = facing(ada=hacker(bennies=1))
    play.next_round("Attack Ada: 5", "Damage: 14", "soak", f"Soak: {vigor}", MISS, *then)
    assert play.ada.wounds == wounds


@pytest.mark.parametrize(("rulings", "acts"), [([], False), (["shaken"], True)])
def test_a_plain_recovery_takes_the_action(rulings, acts):
    play = facing(ada=hacker(bennies=1), scene={"rulings": rulings})
    play.next_round("Attack Ada: 5", "Damage: 7", MISS, "Recover: 4")
    assert play.view().consoles["ada"].can_act == acts
    if not acts:
        play.do("ada", "shake_off")
        assert (play.view().consoles["ada"].can_act, play.ada.bennies) == (True, 0)


def test_a_fourth_wound_dumps_a_persona_with_dump_shock():
    play = facing(scene={"house": {"dump_shock": 2}})
    play.next_round("Attack Ada: 5", "Damage: 22", "Dump shock: 9")
    assert (play.ada.at, play.ada.body.wounds, play.ada.felled_by) == ("", 1, "Ice")


# Powers


@pytest.mark.parametrize(
    ("powers", "design", "rulings", "numbers"),
    [
        ([], {}, [], (6, 5)),
        ([], {"function": "repair"}, [], (5, 5)),
        (["armour"], {}, [], (6, 8)),
        (["armour"], {}, ["ice-defence"], (6, 7)),
        (["haze"], {}, [], (8, 5)),
        ([], {"size": 4}, [], (4, 9)),
        ([], {"size": -2}, [], (8, 3)),
        ([], {"enhanced": ["vigor", "vigor", "fighting"]}, [], (7, 7)),
    ],
)
def test_armour_haze_size_and_enhanced(powers, design, rulings, numbers):
    assert defences(facing(*powers, scene={"rulings": rulings}, **design)) == numbers


def test_burrowing_crosses_the_network_in_one_move():
    play = facing("burrowing", at="Core")
    reported(play)
    play.next_round(MISS, MISS)
    assert play["ice-1"].at == "hub"


def test_elemental_and_smite_add_dice():
    play = facing("elemental", "smite")
    play.next_round("Attack Ada: 5", "Damage: 3", MISS)
    assert play.sums["Damage"] == {"Strength": "d6", "Smite": "d4", "Shock": "d6"}


def test_fear_takes_a_guts_roll_on_first_contact_only():
    play = facing("fear")
    play.next_round("Resist Fear: 5", MISS, MISS, "Recover: 9")
    assert play.sums["Resist Fear"] == {"Untrained": -2}


def test_a_feature_is_the_gms_reminder():
    play = facing("feature", flaw="It sings.")
    assert "It sings." in play.view("gm").cards["ice-1"].details[-1]
    assert "sings" not in repr(play.view())


@pytest.mark.parametrize(("power", "damage"), [("hardy", 5), ("invulnerability", 30)])
def test_hardy_and_invulnerability_keep_wounds_off(power, damage):
    play = facing(power)
    play.edit("ice.ice-1.shaken", True)
    play.gm("deal_damage", target="ice-1", damage=damage)
    assert (play["ice-1"].wounds, play["ice-1"].shaken) == (0, True)


@pytest.mark.parametrize(
    ("power", "adds"),
    [
        ("immunity", {"Strength": "d8"}),
        ("weakness", {"Strength": "d8", "Weapon program": "d4", "Weakness": 4}),
    ],
)
def test_immunity_and_weakness(power, adds):
    ada = hacker(programs=[{"kind": "weapon-d4", "element": "heat"}])
    play = facing(power, "armour", ada=ada, element="heat", weak_to="heat")
    play.do("ada", "attack", "Attack: 9", "Damage: 2", MISS, MISS)
    assert play.sums["Damage"] == adds


def test_infection_lowers_every_die():
    play = facing("infection")
    play.next_round("Attack Ada: 5", "Damage: 7", "Resist Infection: 3", MISS, "Recover: 9")
    assert set(play.view().consoles["ada"].traits.values()) == {6}


@pytest.mark.parametrize("advanced", [[], ["paralysis"]])
def test_paralysis_takes_cards_and_its_advanced_form_holds_the_body(advanced):
    play = inside(
        hacker(), hacker("Bo"), session=SUSPENDED, ice=[ice("paralysis", advanced=advanced)]
    )
    play.gm("put", target="bo", node="port")
    play.next_round("Attack Ada: 5", "Damage: 7", "Resist Paralysis: 3", "Cards: 2", MISS)
    assert (play.ada.paralysed, play.view().acting) == (2, "bo")
    assert bool(play.offer("ada", "jack_out").refusal) == bool(advanced)


@pytest.mark.parametrize("advanced", [[], ["poison"]])
def test_poison_wounds_and_its_advanced_form_reaches_the_body(advanced):
    play = facing("poison", advanced=advanced)
    play.next_round("Attack Ada: 5", "Damage: 7", "Resist Poison: 3", MISS, "Recover: 9")
    assert (play.ada.wounds, play.ada.body.wounds) == (1, len(advanced))


def test_a_hacker_whose_body_is_felled_by_poison_plays_no_more_cards():
    play = facing("poison", advanced=["poison"], ada=hacker(wounds=3))
    play.next_round("Attack Ada: 5", "Damage: 7", "Resist Poison: 3")
    assert (play.ada.body.wounds, play.ada.at, play.run.outcome) == (4, "", "lost")


def test_stun_needs_only_a_hit_and_stops_recovery():
    play = facing("stun")
    play.next_round("Attack Ada: 5", "Damage: 2", "Resist Stun: 3", "Rounds: 1", MISS)
    assert play.ada.shaken
    play.next_round(MISS, MISS, "Recover: 9")
    assert not play.ada.shaken


def test_regeneration_heals_once_a_round():
    play = inside(ice=[ice("regeneration", at="Core", **{"class": "black"})])
    play.edit("ice.ice-1.wounds", 3)
    play.next_round("Regeneration: 11")
    assert play["ice-1"].wounds == 1


@pytest.mark.parametrize(("advanced", "at", "attacks"), [([], "gate", 2), (["spawning"], "hub", 1)])
def test_spawning(advanced, at, attacks):
    play = facing("spawning", advanced=advanced)
    play.next_round(*[MISS] * attacks)
    assert [each.at for each in play.run.running()] == ["hub", at]


@pytest.mark.parametrize(
    ("powers", "speed", "alert", "cards"),
    [
        ([], "never", 1, 2),
        (["quickness"], "never", 0, 3),
        ([], "in-alert", 0, 2),
        ([], "in-alert", 1, 3),
        ([], "always", 0, 3),
    ],
)
def test_level_headed_and_quickness_each_add_a_card(powers, speed, alert, cards):
    play = inside(alert=alert, house={"ice_speed": speed}, ice=[ice(*powers, at="Core")])
    assert dealing.hand_size(play.run, play["ice-1"]) == cards


def test_quick_ice_draws_again_for_each_low_card():
    play = inside(ice=[ice("quick", at="Core")])
    play.hands["ice-1"] = ["5S 2D", "6D 3H", "7D"]
    play.next_round()
    assert play.view("gm").cards["ice-1"].hand == ["7D", "6D"]


@pytest.mark.parametrize(("spares_ice", "adds"), [(True, {}), (False, {"Bandwidth": -2})])
def test_bandwidth_may_spare_ice(spares_ice, adds):
    play = facing(scene={"links": {"Hub-Gate": {"bandwidth": "poor", "spares_ice": spares_ice}}})
    play.next_round(MISS, MISS)
    assert play.sums["Attack Ada"] == {"Combat ICE": 1} | adds


def test_a_light_load_helps_every_skill_once():
    play = inside(network={"load": "light"}, ice=[ice()])
    play.next_round("Challenge: 9", "System: 2")
    play.edit("personas.ada.session.suspended", True)
    play.next_round(MISS, MISS)
    assert (play.sums["System"], play.sums["Attack Ada"]) == ({"Light load": 1}, {"Combat ICE": 1})


def test_under_a_heavy_load_the_players_take_one_card_a_round():
    play = facing(scene={"network": {"load": "heavy"}})
    play.do("ada", "slow_ice")
    assert (play.view().cards["ice_1"].hand, play.offer("ada", "slow_ice")) == (["8H"], None)


def test_a_held_card_cuts_in_on_an_agility_contest():
    play = facing()
    play.do("ada", "hold", "cut-in", "Interrupt: 5", "Agility: 4")
    assert play.view().acting == "ada"
    play.do("ada", "attack", "Attack: 9", "Damage: 9")
    assert play["ice-1"].down


def test_an_entangled_ghost_cannot_follow():
    caster = hacker(arcane="nanomancy", power_points=9, programs=["entangle"])
    play = inside(caster, alert=1, ice=[ice(function="ghost")])
    reported(play)
    play.next_round("Notice ICE: 9")
    play.do("ada", "cast", "Cast: 9", "Agility: 1")
    assert play["ice-1"].held
    play.do("ada", "move", "Leave: 9", node="store")
    assert (play.ada.at, play["ice-1"].at) == ("store", "hub")
