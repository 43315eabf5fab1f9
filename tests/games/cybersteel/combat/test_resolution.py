"""What using a Talent costs, whom it gives away, and what its Tier line leaves behind."""

import pytest

from tests.games.cybersteel.tables import (
    TIERS,
    act,
    asked,
    fight,
    foe,
    hit,
    machine,
    offer,
    operator,
    put,
    scene,
    told,
    who,
)


def own(name, like, **changes):
    return {"talent": [{"name": name, "like": like} | changes]}


def area(table, id, talent, tier=2, **targets):
    """With those whom the map proposes."""
    action = "use_area" if "at" in targets else "use_talent"
    table.gm.force(action, id, {"talent": talent} | targets)
    table.gm.skip()
    table.gm.rolls(d10=TIERS[tier])


def overlays(table):
    return {(each.name, each.hexes[0]) for each in table.gm.view.board.overlays}


@pytest.mark.parametrize(
    ("talent", "target", "stays_hidden"),
    [("dig-in", "mara", True), ("foresight", "tarek", False), ("wrongness", "mara", False)],
)
def test_only_a_talent_kept_to_oneself_leaves_one_hidden(talent, target, stays_hidden):
    table = fight([operator(talents=[talent]), operator("Tarek")])
    put(table, "mara", "hidden")
    act(table, "mara", "use_talent", target=target)
    assert who(table, "mara").has("hidden") == stays_hidden


def test_a_talent_with_no_roll_is_announced_with_its_note():
    keys = own("Flare", "mark-target", tier_1={"note": "Red light."})
    table = fight([operator(talents=["flare"])], own=keys)
    act(table, "mara", "use_talent")
    assert told(table, "mara").endswith("Mara uses Flare on Guard.\nRed light.")


def test_a_talent_that_is_rolled_is_told_by_its_roll_alone():
    table = fight()
    hit(table)
    assert "Mara uses" not in told(table)


def test_a_zone_takes_the_place_of_its_users_last_and_of_no_other():
    crew = [operator(talents=["gas-canister"])]
    table = fight(crew, [foe(at="N7", talents=["gas-canister"])], first="guard")
    area(table, "guard", "gas-canister", target="mara", at="K2")
    table.gm.force("take_turn", "mara")
    area(table, "mara", "gas-canister", target="guard", at="F2")
    area(table, "mara", "gas-canister", target="guard", at="F6")
    assert overlays(table) == {("Gas Canister", "K1"), ("Gas Canister", "F5")}


def test_nothing_remains_of_a_burst_or_of_a_zone_outside_a_fight():
    burst = fight([operator(talents=["frag-grenade"])])
    area(burst, "mara", "frag-grenade", at="F6")
    zone = scene([operator(talents=["gas-canister"])])
    area(zone, "mara", "gas-canister", at="F6")
    assert overlays(burst) == overlays(zone) == set()


@pytest.mark.parametrize(
    ("span", "used_up"), [("round", False), ("fight", True), ("operation", True)]
)
def test_outside_a_fight_only_what_is_once_a_round_is_not_used_up(span, used_up):
    table = scene([operator(talents=["rally"])], own=own("Rally", "dig-in", once_per=span))
    act(table, "mara", "use_talent")
    assert bool(offer(table, "mara", "use_talent").refusal) == used_up


def test_whoever_has_left_or_is_out_cannot_be_added_to_an_area():
    foes = [foe(), foe("Gone", "H5"), foe("Out", "H6")]
    table = fight([operator(talents=["frag-grenade"])], foes)
    table.gm.act("leave", character="gone")
    table.gm.act("harm", character="out", damage=40)
    act(table, "mara", "use_area", target="guard")
    assert [option.id for option in table.gm.prompts[0].options] == ["mara", "guard", "gm"]


def test_a_helpful_area_picks_its_side():
    keys = own("Mist", "patch-up", shape="burst", size=2, reach=9)
    crew = [operator(talents=["mist"]), operator("Tarek")]
    table = fight(crew, [foe(at="D5")], own=keys)
    act(table, "mara", "use_area", target="tarek")
    assert asked(table) == ["Mist catches Mara and Tarek. Is that right?"]


def test_nothing_blocks_what_a_talent_costs_its_own_side():
    """3 and Level 1."""
    keys = own("Jolt", "dig-in", tier_1={"damage": 3})
    table = fight([operator(talents=["jolt", "brace"])], own=keys)
    act(table, "mara", "use_talent")
    assert (asked(table), who(table, "mara").harm) == ([], 4)


@pytest.mark.parametrize(("had", "has"), [(0, 8), (8, 8), (9, 9)])
def test_temporary_points_do_not_add_up(had, has):
    table = fight([operator(talents=["dig-in"])])
    table.gm.edit("characters.mara.temporary", had)
    act(table, "mara", "use_talent")
    assert who(table, "mara").temporary == has
    assert ("has 8 temporary points" in told(table, "mara")) == (had < 8)


def test_a_hit_that_temporary_points_take_whole_brings_no_consequence():
    table = fight()
    table.gm.edit("characters.guard.harm", 30)
    table.gm.edit("characters.guard.temporary", 4)
    hit(table)
    assert (asked(table), who(table, "guard").current, who(table, "guard").temporary) == ([], 10, 0)


def test_a_hit_is_no_ongoing_damage_by_either_reading():
    table = fight(rulings=["ongoing-damage"])
    table.gm.edit("characters.guard.harm", 20)
    hit(table)
    assert asked(table) == ["Consequence, capped at 6"]


def test_damage_that_is_all_resisted_says_so():
    table = fight(None, [foe(resistances={"kinetic": 9})])
    hit(table)
    assert told(table, "mara").endswith("Guard takes no damage from Mara's Service pistol.")


def test_all_that_is_lost_is_counted_whatever_is_regained():
    table = fight()
    for _ in range(2):
        table.gm.act("harm", character="mara", damage=3)
        act(table, "mara", "catch_breath")
    assert (who(table, "mara").harm, who(table, "mara").lost_in_all) == (0, 6)


def test_the_disabled_and_those_who_are_out_take_no_death_marks():
    table = fight(None, [foe(), foe("Turret", "H5", body="mech")])
    for id in ("guard", "turret"):
        table.gm.edit(f"characters.{id}.harm", 40)
        table.gm.edit(f"characters.{id}.out", id == "guard")
        table.gm.act("harm", character=id, damage=5)
        assert who(table, id).death_marks == 0


@pytest.mark.parametrize(("secret", "heard"), [(False, ["Guard recovers."]), (True, [])])
def test_players_hear_that_a_foe_recovers_and_not_by_how_much(secret, heard):
    table = scene(foes=[foe(secret=secret, archetype="brawler", gear={"medical-kit": 1})])
    table.gm.edit("characters.guard.harm", 9)
    before = len(told(table, "mara").splitlines())
    act(table, "guard", "catch_breath")
    assert told(table, "mara").splitlines()[before:] == heard


def test_disabled_weapons_are_named_and_come_back_one_at_a_time():
    guns = ["service-pistol", "machete", "knife"]
    crew = [operator(gear={"repair-kit": 9}, skills={"fabrication": 90})]
    table = fight(crew, [foe(at="D3")], machines=[machine(weapons=guns)], first="guard")
    for gun in guns:
        table.gm.force("called_shot", "guard", {"target": "drone", "weapon": "service-pistol"})
        table.gm.rolls(d10=[10, 10])
        table.gm.chooses(gun)
        table.gm.edit("characters.drone.harm", 0)
    assert "Drone: Machete disabled." in told(table, "mara")
    table.gm.force("take_turn", "mara")
    table.gm.edit("characters.drone.components.sensor", "impaired")
    table.gm.force("field_repair", "mara", {"patient": "drone", "trouble": "sensor"})
    table.gm.rolls("1")
    for left in (guns[1:], guns[2:], []):
        table.gm.force("field_repair", "mara", {"patient": "drone", "trouble": "weapon"})
        table.gm.rolls("1")
        assert [id for id in guns if who(table, "drone").mount_disabled(id)] == left
    assert not who(table, "drone").components


@pytest.mark.parametrize(("condition", "added"), [("slowed", "Reflex"), ("frightened", "Logic")])
def test_where_a_save_adds_an_attribute_it_is_the_best_that_suits(condition, added):
    table = fight([operator(power=1, reflex=2, logic=3)], rulings=["save-modifiers"])
    put(table, "mara", condition)
    act(table, "mara", "end_turn")
    assert [part.source for part in table.gm.prompts[0].check.parts] == [added]


def test_a_death_save_is_physical_and_its_stability_marks_are_counted_aloud():
    table = fight([operator(reflex=2, logic=3)], rulings=["save-modifiers"], first=None)
    table.gm.edit("characters.mara.harm", 17)
    act(table, "mara", "take_turn")
    table.gm.rolls(d10=4)
    assert "Mara has 1 of 3 Stability marks." in told(table, "mara")


def test_a_critical_is_one_chance_in_a_hundred():
    table = fight()
    chances = dict(offer(table, "mara", "attack", weapon="machete").check.chances)
    assert chances["Critical"] * 100 == 1


def test_dice_are_kept_apart_for_an_attack_and_for_any_other_power_roll():
    table = fight(None, [foe(at="D3")])
    names = [
        offer(table, "mara", id).action.preview(table.state, "gm").name
        for id in ("attack", "shove")
    ]
    assert names == ["attack", "power"]


def test_an_area_is_on_the_map_only_while_the_gm_confirms_it():
    table = fight([operator(talents=["frag-grenade"])])
    act(table, "mara", "use_area", at="F6")
    assert overlays(table) == {("Proposed", "F5")}
    table.gm.skip()
    assert overlays(table) == set()


def test_with_no_map_an_area_catches_its_target_and_draws_nothing():
    table = fight([operator(talents=["frag-grenade"])], rows=None)
    act(table, "mara", "use_talent")
    assert asked(table) == ["Frag Grenade catches Guard. Is that right?"]
    assert table.gm.view.board.overlays == []


def test_no_effect_is_said_aloud():
    table = fight(None, [foe(armor_tier=3)])
    hit(table)
    assert told(table, "mara").endswith("No Effect: Service pistol cannot get through Guard.")


def test_by_the_other_reading_an_attacks_critical_still_earns_its_main_action():
    table = fight(rulings=["critical"])
    act(table, "mara", "attack", weapon="service-pistol")
    table.gm.rolls(d10=[10, 10])
    assert who(table, "mara").bonus_actions == 1


@pytest.mark.parametrize(
    ("knobs", "tier"), [({"bonus": 1}, 1), ({"edge": 1}, 2), ({"edge": 1, "bane": 1}, 1)]
)
def test_the_gms_edges_and_banes_cancel_like_any_others(knobs, tier):
    """9 is Tier 1, as is 10, and an Edge makes it 11."""
    check = offer(table := fight(), "mara", "attack").action.preview(table.state, "gm")
    assert check.adjusted(knobs).result(9).tier == tier


def test_an_injury_alone_leaves_one_unhurt():
    table = fight()
    table.gm.act("harm", character="guard", injury="hand-trauma")
    assert table.seat("mara").view.cards["guard"].health == "unhurt"


def test_a_skill_check_is_titled_by_its_purpose_and_its_skill():
    table = fight()
    assert offer(table, "mara", "search").check.title == "Search (Investigation)"
    assert table.seat("mara").preview(roll="investigation").title == "Investigation"


def test_only_special_rounds_are_used_up_and_one_load_however_many_shots():
    loads = {"ammunition": {"service-pistol": "ap"}, "spare_ammunition": ["ap", "ap"]}
    table = fight([operator(**loads)])
    for id, target in (("mara", "guard"), ("mara", "guard"), ("guard", "mara")):
        hit(table, id, target, tier=1)
    table.gm.act("end_fight")
    assert who(table, "mara").spare_ammunition == ["ap"]
    lines = told(table).splitlines()
    assert [each for each in lines if "used up" in each] == [
        "Mara has used up a load of AP rounds."
    ]


def test_the_end_of_a_fight_stabilizes_and_a_breath_restores_a_third():
    table = fight([operator(), operator("Tarek")])
    table.gm.edit("characters.tarek.harm", 17)
    table.gm.force("end_fight")
    for _ in range(2):
        act(table, "tarek", "catch_breath")
    assert "Tarek is stable." in told(table, "mara")
    assert told(table, "mara").endswith("Tarek regains 5 Rūḥ, to 10/17.")


def test_a_shift_that_a_talent_gives_is_announced():
    table = fight([operator(talents=["vanish"])])
    act(table, "mara", "use_talent")
    assert told(table, "mara").endswith("Mara may move freely before the turn ends.")


@pytest.mark.parametrize(("weapon", "rulings"), [("service-pistol", 2), ("machete", 0)])
def test_cover_is_the_gms_to_overrule_only_at_range(weapon, rulings):
    table = fight(None, [foe(at="D3")])
    act(table, "mara", "attack", weapon=weapon)
    assert len(table.gm.prompts[0].options) == rulings


def test_an_area_that_catches_a_secret_foe_shows_the_players_no_working_for_it():
    table = fight([operator(talents=["frag-grenade"])], [foe(), foe("Spy", "I3", secret=True)])
    area(table, "mara", "frag-grenade", at="H3")
    assert (told(table).count("Damage:"), told(table, "mara").count("Damage:")) == (2, 1)


def test_whoever_compels_gives_the_command():
    keys = own("Obey", "mark-target", tier_1={"conditions": {"compelled": 0}})
    table = fight([operator(talents=["obey"])], own=keys)
    act(table, "mara", "use_talent")
    table.seat("mara").chooses("turn-on-its-allies")
    assert who(table, "guard").turned


def test_automatic_fire_takes_a_gun_and_its_ammo_and_reaches_no_farther_than_its_cone():
    def refusal(weapon, at="H3"):
        table = fight([operator(weapons=[weapon], talents=["automatic-fire"])], [foe(at=at)])
        return offer(table, "mara", "use_area").refusal

    assert "needs a gun" in refusal("machete")
    assert "the limit is 6" in refusal("machine-pistol", "J3")
    table = fight([operator(weapons=["machine-pistol"], talents=["automatic-fire"])])
    act(table, "mara", "use_area")
    table.gm.chooses("gm")
    table.gm.rolls(d10=TIERS[1])
    assert who(table, "mara").ammo_spent == {"machine-pistol": 1}
