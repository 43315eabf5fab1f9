import pytest

from tests.games.cybersteel.tables import (
    TIERS,
    act,
    asked,
    edges,
    fight,
    foe,
    hit,
    machine,
    next_round,
    offer,
    operator,
    put,
    scene,
    skip_turn,
    who,
)


def harm(table, id, damage=0, **more):
    table.gm.act("harm", character=id, damage=damage, **more)


def injuries(table, id):
    return [suffered.injury for suffered in who(table, id).injuries]


@pytest.mark.parametrize(
    ("entry", "rulings", "taken"),
    [
        ({"resistances": {"cold": 2}}, [], 4),
        ({"resistances": {"cold": 9}}, [], 0),
        ({"resistances": {"shock": 2}}, [], 6),
        ({"immunities": ["cold"]}, [], 0),
        ({"weaknesses": {"cold": 3}}, [], 9),
        ({"weaknesses": {"cold": 0}}, [], 12),
        ({"weaknesses": {"cold": 3}}, ["weakness"], 12),
        ({"weaknesses": {"cold": 0}, "resistances": {"cold": 2}}, [], 10),
    ],
)
def test_resistance_immunity_and_weakness(entry, rulings, taken):
    table = fight(foes=[foe(**entry)], rulings=rulings)
    harm(table, "guard", 6, type="cold")
    assert who(table, "guard").harm == taken


def test_weakened_halves_damage_downward():
    table = fight([operator(reflex=1)])
    put(table, "mara", "weakened")
    hit(table)
    assert who(table, "guard").harm == (3 + 1 + 1) // 2


def test_temporary_points_go_first():
    table = fight()
    table.gm.edit("characters.mara.temporary", 4)
    harm(table, "mara", 6)
    assert (who(table, "mara").temporary, who(table, "mara").current) == (0, 15)


@pytest.mark.parametrize(("hexes", "taken"), [(1, 0), (4, 5), (40, 47)])
def test_a_fall(hexes, taken):
    table = fight(foes=[foe(reflex=3, durability=200)])
    harm(table, "guard", fall=hexes)
    assert who(table, "guard").harm == taken


def test_the_books_drone_going_down():
    table = fight([operator(talents=["patch-up"])], [foe(like="sentinel-drone")])
    harm(table, "guard", 9)
    assert (table.gm.view.cards["guard"].health, asked(table)) == ("Vulnerable", [])
    assert edges(table) == {"Target: Vulnerable": 1}
    hit(table, tier=3)
    table.gm.rolls(d10=9)
    assert table.seat("mara").view.cards["guard"].health == "Disabled"
    assert injuries(table, "guard") == ["reactor-instability"]
    assert not list(table.gm.offers("guard"))


def test_what_restores_ruh_never_repairs_a_machine():
    table = fight([operator(talents=["patch-up"])], machines=[machine(harm=5)])
    assert "never Énergeia" in offer(table, "mara", "use_talent", target="drone").refusal
    table.gm.force("use_talent", "mara", {"target": "drone"})
    table.gm.rolls(d10=TIERS[3])
    assert who(table, "drone").harm == 5


def test_a_machine_can_be_destroyed_at_0():
    table = fight(foes=[foe(like="spotter-drone")])
    harm(table, "guard", 5)
    assert table.gm.view.cards["guard"].health == "destroyed"


@pytest.mark.parametrize(
    ("lost", "rulings", "injury"),
    [
        (20, [], "leg-fracture"),
        (29, [], "leg-fracture"),
        (29, ["zone-timing"], "organ-trauma"),
        (30, [], "organ-trauma"),
    ],
)
def test_a_consequence_is_capped_at_6_until_the_critical_zone(lost, rulings, injury):
    table = fight(foes=[foe(harm=lost)], rulings=rulings)
    harm(table, "guard", 1)
    table.gm.rolls(d10=9)
    assert injuries(table, "guard") == [injury]


def test_one_consequence_a_round_and_a_repeat_worsens_the_cure():
    table = fight(foes=[foe(harm=20)])
    for cure in ("field", "shop", "facility", "permanent", "permanent"):
        harm(table, "guard", 1)
        table.gm.rolls(d10=1)
        harm(table, "guard", 1)
        assert not asked(table)
        assert [each.cure for each in who(table, "guard").injuries] == [cure]
        next_round(table)


@pytest.mark.parametrize(("rulings", "again"), [([], False), (["consequence-limit"], True)])
def test_whether_reaching_0_rolls_a_second_time(rulings, again):
    table = fight([operator(harm=10)], rulings=rulings, first="guard")
    harm(table, "mara", 1)
    table.gm.rolls(d10=1)
    harm(table, "mara", 9)
    assert bool(asked(table)) == again


def test_a_tier_line_can_bring_an_uncapped_consequence():
    line = {"damage": 1, "injures": True}
    own = {"weapon": [{"name": "Saw", "like": "machete", "tier_3": line}]}
    table = fight([operator(weapons=["saw"])], own=own)
    hit(table, tier=3)
    table.gm.rolls(d10=9)
    assert injuries(table, "guard") == ["organ-trauma"]


def dying(**keys):
    table = fight(
        [operator(), operator("Yusuf", talents=["patch-up"])],
        first=None,
        entry=["C3", "D3"],
        **keys,
    )
    harm(table, "mara", 30)
    table.gm.rolls(d10=1)
    return table


def death_save(table, face):
    table.gm.force("take_turn", "mara")
    table.seat("mara").rolls(d10=face)


def marks(table):
    return who(table, "mara").stability_marks, who(table, "mara").death_marks


@pytest.mark.parametrize(
    ("faces", "end"), [([6, 5, 10, 1, 6], "stable"), ([5, 6, 5, 6, 5], "dead")]
)
def test_dying_is_a_race_to_three_marks(faces, end):
    table = dying()
    assert "mara" in table.gm.view.claimants
    for face in faces:
        assert table.gm.view.cards["mara"].health == "Dying"
        death_save(table, face)
    assert table.gm.view.cards["mara"].health == end
    assert not offer(table, "mara", "take_turn")


def test_damage_to_the_dying_marks_one_death_and_a_critical_two():
    table = dying()
    hit(table, "guard", "mara")
    assert marks(table) == (0, 1)
    table = dying()
    table.gm.force("attack", "guard", {"target": "mara", "weapon": "service-pistol"})
    table.gm.rolls(d10=[10, 10])
    assert marks(table) == (0, 2)


def test_new_damage_starts_dying_again():
    table = dying()
    for _ in range(3):
        death_save(table, 6)
    harm(table, "mara", 1)
    assert (who(table, "mara").dying, marks(table)) == (True, (0, 1))


@pytest.mark.parametrize(("rulings", "deaths"), [([], 1), (["ongoing-damage"], 0)])
def test_whether_bleeding_marks_the_dying(rulings, deaths):
    table = dying(rulings=rulings)
    put(table, "mara", "bleeding", 2)
    death_save(table, 6)
    table.gm.rolls(d10=6)
    assert marks(table) == (1, deaths)


def test_first_aid_gives_the_dying_a_save_with_an_edge():
    table = dying()
    act(table, "yusuf", "take_turn")
    act(table, "yusuf", "first_aid", trouble="dying")
    table.seat("mara").rolls(d10=4)
    assert marks(table) == (1, 0)


def test_healing_clears_the_marks_and_spends_no_recovery():
    table = dying()
    death_save(table, 1)
    table.gm.force("use_talent", "yusuf", {"target": "mara"})
    table.gm.rolls(d10=TIERS[2])
    card = table.seat("mara").view.cards["mara"]
    assert (card.vitals.current, card.sheet.recoveries, marks(table)) == (7, 3, (0, 0))


def test_after_the_fight_the_dying_are_stable_and_can_catch_a_breath():
    table = dying()
    table.gm.force("end_fight")
    act(table, "mara", "catch_breath")
    assert who(table, "mara").current == 5


@pytest.mark.parametrize(("drop", "state"), [(True, "out"), (False, "Dying")])
def test_an_adversary_at_0(drop, state):
    table = fight(house={"adversaries_drop": drop})
    harm(table, "guard", 40)
    assert table.gm.view.cards["guard"].health == state


@pytest.mark.parametrize(
    ("archetype", "level_1", "level_10", "recoveries", "fewer"),
    [
        ("brawler", 17, 80, 4, 2),
        ("gunslinger", 17, 80, 3, 1),
        ("assassin", 16, 70, 3, 1),
        ("veinrunner", 16, 70, 4, 2),
        ("steeljack", 16, 70, 3, 1),
        ("shepard", 15, 69, 3, 1),
        ("ghost", 15, 60, 3, 1),
        ("shaper", 14, 59, 2, 1),
        ("oracle", 14, 59, 2, 1),
    ],
)
def test_each_archetypes_ruh_and_recoveries(archetype, level_1, level_10, recoveries, fewer):
    table = fight([operator(archetype=archetype, power=2)])
    card = table.gm.view.cards["mara"]
    assert (card.vitals.maximum, card.sheet.recoveries) == (level_1, recoveries + 2)
    table.gm.edit("characters.mara.level", 10)
    table.gm.act("switch_ruling", ruling="recoveries-count", reading="fewer")
    card = table.gm.view.cards["mara"]
    assert (card.vitals.maximum, card.sheet.recoveries) == (level_10, fewer + 2)


def test_catching_a_breath_spends_a_recovery_for_a_third():
    table = fight([operator(harm=16)])
    for current in (6, 11, 16):
        act(table, "mara", "catch_breath")
        assert who(table, "mara").current == current
        next_round(table)
    assert "no Recovery left" in offer(table, "mara", "catch_breath").refusal


@pytest.mark.parametrize(("rulings", "refused"), [([], True), (["catch-breath"], False)])
def test_whether_catching_a_breath_needs_a_kit(rulings, refused):
    table = fight([operator(harm=3, gear={})], rulings=rulings)
    assert ("Medical Kit" in offer(table, "mara", "catch_breath").refusal) == refused


def test_first_aid_stops_bleeding_and_cures_only_what_lists_it():
    table = fight([operator(), operator("Tarek")], entry=["C3", "D3"])
    for injury in ("hand-trauma", "organ-trauma"):
        harm(table, "tarek", injury=injury)
    assert "surgery" in offer(table, "mara", "first_aid", trouble="organ-trauma").refusal
    for trouble in ("bleeding", "hand-trauma"):
        act(table, "mara", "first_aid", trouble=trouble)
        next_round(table)
    assert [tag.name for tag in table.gm.view.cards["tarek"].tags] == ["Organ trauma"]
    table.gm.act("treat", character="tarek")
    assert not injuries(table, "tarek")


@pytest.mark.parametrize(("state", "percent", "uses"), [("impaired", 60, 2), ("disabled", 40, 1)])
def test_field_repair(state, percent, uses):
    mechanic = operator(skills={"fabrication": 60}, gear={"repair-kit": 2})
    for roll, mended in ((percent, True), (percent + 1, False)):
        table = fight([mechanic], machines=[machine(harm=5)], entry=["C3", "D3"])
        table.gm.edit("characters.drone.components.sensor", state)
        act(table, "mara", "field_repair")
        table.seat("mara").rolls(str(roll))
        assert (not who(table, "drone").components, who(table, "drone").harm) == (mended, 5)
        assert who(table, "mara").gear["repair-kit"] == uses


def test_a_turn_ends_with_ongoing_damage_and_then_saves():
    table = fight(first=None)
    put(table, "guard", "bleeding", 2)
    put(table, "guard", "burning", 3)
    skip_turn(table, "guard")
    assert who(table, "guard").harm == 5
    table.gm.rolls(d10=5)
    table.gm.rolls(d10=6)
    assert [effect.name for effect in who(table, "guard").effects] == ["Bleeding 2"]


def test_a_talent_that_heals_once_a_fight_is_not_free_between_fights():
    table = scene([operator(talents=["patch-up"], harm=16)])
    act(table, "mara", "use_talent")
    table.gm.rolls(d10=TIERS[1])
    assert "until the next fight or scene" in offer(table, "mara", "use_talent").refusal
    table.gm.act("start_fight")
    table.gm.rolls(d10=9)
    table.gm.rolls(d10=5)
    act(table, "mara", "take_turn")
    assert (who(table, "mara").current, offer(table, "mara", "use_talent").refusal) == (1 + 4, "")
