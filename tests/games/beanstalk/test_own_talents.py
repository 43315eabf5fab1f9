"""The GM's own skills and talents, which characters hold by id as they do the book's."""

import pytest

from nightdeck.content.scenarios import read, write
from nightdeck.errors import BadInput
from nightdeck.games.beanstalk import pool
from nightdeck.pages.inspector import inputs_of, inspect
from tests.games.beanstalk.tables import (
    allowed,
    attack_pool,
    attacks,
    brawl,
    chooses,
    derived,
    does,
    fight,
    gun,
    heard,
    next_turn,
    offer,
    options,
    pc,
    refusal,
    rival,
    rolls,
    scene,
    skill_pool,
    the,
    waiting_pool,
)

OWN = {
    "weapon": [{"name": "Bow", "like": "pistol", "skill": "Archery"}],
    "talent": [
        {"name": "Iron Hide", "like": "passive", "ranked": True, "adds": {"soak": 2}},
        {"name": "Gourmet", "like": "passive", "dice": {"boost": 1}, "on": ["Cooking", "social"]},
        {"name": "Flash a Badge", "like": "narrated", "strain": 2},
        {"name": "Read the Room", "like": "rolled", "check": {"skill": "cooking", "difficulty": 3}},
        {"name": "Cheap Parry", "like": "parry", "strain": 1},
    ],
    "skill": [
        {"name": "Cooking", "like": "athletics", "characteristic": "cunning"},
        {"name": "Archery", "like": "ranged-light"},
    ],
}


def test_an_own_skill_builds_its_pool_from_its_own_characteristic():
    table = scene(pc(cunning=4, skills={"Cooking": 1}), own=OWN)
    assert skill_pool(table, "cooking") == pool("1p3a2d")
    assert "cooking" in [skill.id for skill in table.seat("kade").view.cards["kade"].sheet.skills]


def test_an_own_skill_can_be_a_turns_action():
    table = fight(pc(cunning=3), rival(), own=OWN)
    assert inputs_of(offer(table, "kade", "use_skill"))[0].choices["cooking"] == "Cooking"
    does(table, "kade", "use_skill", skill="Cooking", difficulty=1)
    assert waiting_pool(table) == pool("3a1d")


def test_an_own_weapon_can_use_an_own_skill():
    table = fight(pc(agility=3, skills={"archery": 2}, weapons=["Bow"]), rival(), own=OWN)
    assert attack_pool(table) == pool("2p1a2d")
    attacks(table, "1 success")
    assert the(table, "guard").wounds == 6 + 1 - 2


def test_a_passive_talent_adds_its_numbers_for_each_rank():
    table = scene(pc(talents={"Iron Hide": 2}), own=OWN)
    assert derived(table, "kade", "soak") == 2 + 4
    table.gm.edit("own.talent.iron-hide.adds.soak", 3)
    assert derived(table, "kade", "soak") == 2 + 6


def test_a_passive_talent_adds_its_dice_to_the_checks_that_it_names():
    table = scene(pc(talents={"gourmet": 1}), own=OWN)
    assert [skill_pool(table, s).boost for s in ("cooking", "charm", "stealth")] == [1, 1, 0]


def test_a_narrated_talent_is_offered_charged_for_and_counted():
    table = fight(pc(talents={"Flash a Badge": 1}), rival(), own=OWN)
    does(table, "kade", "use_talent", talent="flash-a-badge")
    assert the(table, "kade").strain == 2
    assert refusal(table, "kade", "use_talent") == "Flash a Badge has been used in this encounter."
    table.gm.act("end_encounter")
    rolls(table, "nothing")
    assert allowed(table, "kade", "use_talent")


def test_a_talent_with_a_check_rolls_it_as_the_action():
    table = fight(pc(talents={"Read the Room": 1}), rival(), own=OWN)
    does(table, "kade", "use_talent")
    assert waiting_pool(table) == pool("2a3d")
    rolls(table, "1 failure")
    assert "It comes to nothing." in heard(table.gm)
    assert the(table, "kade").turn.action_used


def test_a_talent_like_the_books_has_its_rule_at_its_own_price():
    defender = pc(weapons=["monoblade"], talents={"Cheap Parry": 1})
    table = brawl(defender, rival(weapons=[gun(skill="melee", range="engaged")]), own=OWN)
    next_turn(table, "guard")
    does(table, "guard", "attack", weapon="gun", target="kade")
    table.gm.rolls("1 success")
    assert options(table.gm)["parry"] == "1 strain"
    chooses(table, "parry")
    assert (the(table, "kade").wounds, the(table, "kade").strain) == (6 + 2 + 1 - 3 - 2, 1)


def test_both_are_made_and_given_with_edits_alone():
    table = scene()
    table.gm.act("add_entry", kind="skill", name="Poker", like="deception")
    table.gm.act("add_entry", kind="talent", name="Card Sharp", like="passive")
    assert inspect(table.state, "own.talent.card-sharp.on").addable["poker"] == "Poker"
    table.gm.edit("own.talent.card-sharp.on.0", "poker")
    table.gm.edit("own.talent.card-sharp.dice.boost", 2)
    assert inspect(table.state, "characters.kade.talents").addable["card-sharp"] == "Card Sharp"
    table.gm.edit("characters.kade.talents.card-sharp", 1)
    table.gm.edit("characters.kade.skills.poker", 1)
    assert skill_pool(table, "poker") == pool("1p1a2b2d")


@pytest.mark.parametrize(("kind", "entry"), [("skill", "cooking"), ("talent", "iron-hide")])
def test_one_that_is_held_cannot_be_deleted(kind, entry):
    table = scene(pc(skills={"cooking": 1}, talents={"iron-hide": 1}), own=OWN)
    with pytest.raises(BadInput, match="is in use"):
        table.gm.act("delete_entry", kind=kind, entry=entry)


def test_they_come_back_from_a_file_and_into_the_next_scene():
    table = scene(pc(skills={"cooking": 2}, talents={"gourmet": 1}), rival(), own=OWN)
    _, text = write(table.game, table.state)
    assert read("mine.toml", text.encode())[1].characters == table.state.characters

    table.gm.next_scene(scene().state)
    assert skill_pool(table, "cooking") == pool("2p1b2d")


def test_a_skill_that_the_file_does_not_make_is_refused_with_the_nearest():
    with pytest.raises(BadInput, match=r"unknown skill 'cookin'.*cooking"):
        scene(pc(skills={"cookin": 1}), own=OWN)
