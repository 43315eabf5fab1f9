"""Each tool's own traps."""

import pytest

from nightdeck import BadInput
from nightdeck.content.importing.sheets import template
from nightdeck.engine.admitting import answered
from nightdeck.games.beanstalk.forge import xp
from nightdeck.games.beanstalk.game import GAME
from nightdeck.games.beanstalk.gear.carrying import load
from nightdeck.games.beanstalk.importers import IMPORTER
from tests.games.beanstalk.importers.exports import (
    SCORES,
    actor,
    adversary,
    arms,
    book,
    effect,
    item,
    nds,
    program,
    session,
    weapon,
)
from tests.games.beanstalk.importers.files import record, records, reported, says, seen


def test_adversary_json_minions_list_their_skills_and_leave_defense_out():
    thugs = adversary(
        type="Minion", skills=["Brawl", "Ranged: Light"], tags=["Combat CR:3", "Social CR:0"]
    )
    thugs = seen(
        [thugs | {"derived": {"soak": "3", "wounds": 5.0}, "gear": "Vest (+0 soak), flashlight"}]
    )
    assert (thugs.totals, thugs.skills) == (
        "3/2/2/2/2/1 3 5 - 0/0",
        {"Brawl": 2, "Ranged (Light)": 2},
    )
    assert (thugs.character.power.combat, list(thugs.character.items)) == (3, ["flashlight"])


def test_one_bad_record_does_not_sink_the_others():
    giant = adversary(name="Giant", characteristics=SCORES | {"brawn": 14})
    found = records(
        [adversary(), 7, {"name": "Ghost"}, giant, adversary(name="Last", type="Apex Nemesis")]
    )
    assert [bool(each.problem) for each in found] == [False, True, True, True, False]
    assert (found[3].name, "brawn" in found[3].problem) == ("Giant", True)


def test_genesysref_adversary():
    baton = weapon(skill={"name": "Melee"}, qualities=[{"name": "Disorient", "ranks": 3}])
    rule = "Spend {@symbols aa or t} for {@dice boost|2} on a {@i {@difficulty hard|cool}}."
    boss = adversary(
        type="nemesis",
        characteristics=SCORES,
        derived={"soak": 4, "wounds": 15, "strain": 12, "defense": [1, 0]},
        skills=[{"name": "Seamanship", "characteristic": "cunning", "ranks": 2}],
        talents=[{"name": "Adversary 1", "source": "crb"}],
        abilities=["Bellow 2"],
        weapons=[baton],
        gear=["{@gear heavy coat|Oilskin|crb}: +1 soak."],
        motivations=[{"name": "Fear", "description": "Deep water"}],
        powerLevels={"combat": 4, "social": 2, "general": 1},
    )
    boss = seen(
        book(adversary=[boss], adversaryAbility=[{"name": "Bellow", "description": [rule]}])
    )
    character = boss.character
    assert (boss.totals, boss.skills) == ("3/2/2/2/2/1 4 15 12 1/0", {"Seamanship": 2})
    assert (character.armor.name, boss.weapon("Hook").qualities) == ("Oilskin", {"disorient": 3})
    assert (character.motivations.fear, character.power.combat) == ("Deep water", 4)
    assert [(each.name, each.text) for each in character.reminders] == [
        ("Bellow 2", "Spend 2 Advantage or 1 Triumph for 2 Boost on a Hard Cool check.")
    ]


CLUB = {"type": "weapon", "skill": {"name": "Melee"}, "critical": 4, "range": "Engaged"}
EYES = {"skills": [{"name": "Vigilance", "ranks": 1}], "stats": {"st": -1}}
ARM = [{"name": "Brawn", "type": "characteristic", "value": "+1"}]


@pytest.mark.parametrize(
    ("keys", "entry"),
    [
        (
            CLUB | {"damage": "+1", "special": [{"name": "stun", "value": 2}]},
            {"damage": 1, "qualities": {"stun": 2}},
        ),
        (
            CLUB | {"damage": 9, "price": "priceless"},
            {"damage": 9, "adds_brawn": False, "price": 0},
        ),
        (
            {"type": "armor", "soak": "+1", "defense": 2, "restricted": True},
            {"soak": 1, "defense": 2, "restricted": True},
        ),
        ({"type": "gear", "encumbrance": -3}, {"holds": 3, "encumbrance": 0}),
        (
            {"type": "cybernetic", "modifiers": EYES},
            {"implant": True, "skills": ["vigilance"], "adds": {"strain_threshold": -1}},
        ),
        ({"type": "g-mod", "modifiers": ARM}, {"g_mod": True, "characteristics": ["brawn"]}),
    ],
)
def test_genesysref_gear(keys, entry):
    assert record(book(gear=[{"name": "Thing"} | keys])).entry.items() >= entry.items()


def test_genesysref_programs_keep_their_numbers_in_labels():
    labels = {
        "Price/Rarity": "1,250 (R)/6",
        "Effects": "It {@b barks}.",
        "Additional_Rules": "None.",
    }
    dog, key = records(
        book(
            optionFeature=[
                program("Watchdog", "ice", {"class": "code gate"}, Program_Strength="4", **labels),
                program(
                    "Latchkey",
                    "icebreaker",
                    Able_to_Affect="Sentries, Code Gates",
                    Override_Strength=2,
                ),
                {"name": "Sling Swivel", "type": "attachment"},
            ],
            vehicle=[{"name": "Tug"}],
        )
    )
    numbers = {"type": "code-gate", "strength": 4, "price": 1250, "rarity": 6, "restricted": True}
    assert dog.entry.items() >= (numbers | {"summary": "It barks."}).items()
    assert (key.entry["affects"], key.entry["strength"]) == (["sentry", "code-gate"], 2)
    assert says(dog.skipped, "1 vehicle", "1 option")


def test_what_the_book_has_already_is_not_added_twice():
    wall = program("Heimdall 1.0", "ice", {"class": "barrier"}, Program_Strength=7)
    talent = {"name": "Improved Parry", "tier": 3, "description": ["Other words."]}
    found = records(
        book(talent=[talent], optionFeature=[wall], gear=[{"name": "PAD", "type": "gear"}])
    )
    assert [(each.name, each.problem) for each in found] == [
        ("Parry (Improved)", ""),
        ("Heimdall 1.0", ""),
    ]


def test_foundry_derives_a_characters_soak_and_defense():
    coat = item("Coat", "armor", soak=2, defense=2, state="equipped")
    spare = item("Plate", "armor", soak=3, defense=1, state="carried")
    wren = seen(actor(coat, spare, soak=1, defense={"melee": 3, "ranged": 0}))
    assert (wren.totals, wren.character.armor.name) == ("3/2/2/2/2/1 6 13 12 4/2", "Coat")
    assert list(wren.character.kit.spare_armor) == ["plate"]


def test_foundry_has_an_adversarys_soak_final():
    wren = seen(actor(item("Coat", "armor", soak=1, state="carried"), kind="nemesis", soak=4))
    assert str(wren.sheet.derived["soak"]) == "3 Brawn + 1 Coat"


TOUGH = effect("Toughened", "wounds.max", "2")
COPY = TOUGH | {"origin": "Actor.a.Item.idToughened"}
WORDED = {
    "name": "Toughened",
    "system": {"changes": [{"key": "system.wounds.max", "type": "add", "value": 2}]},
}


@pytest.mark.parametrize(
    ("on_talent", "on_actor", "wounds"),
    [
        ([], [], 13),
        ([TOUGH], [COPY], 17),
        ([TOUGH], [COPY | {"disabled": True}], 13),
        ([WORDED], [], 17),
        ([TOUGH | {"transfer": False}], [], 13),
        ([], [effect("Frail", "wounds.max", "-1")], 12),
        ([], [effect("Set", "wounds.max", "9", mode=5), effect("More", "wounds.max", "1")], 9),
    ],
)
def test_foundry_effects_count_once(on_talent, on_actor, wounds):
    wren = actor(item("Toughened", "talent", *on_talent, rank=2), effects=on_actor)
    assert seen(wren).totals == f"3/2/2/2/2/1 3 {wounds} 12 0/0"


def test_foundry_effect_on_brawn_reaches_soak_and_one_on_dice_is_reported():
    effects = effect("Tonic", "characteristics.brawn", "1"), effect("Lucky", "pool.check", "B")
    found = record(actor(effects=effects))
    assert (reported(found), says(found.skipped, "Lucky")) == ("4/2/2/2/2/1 4 13 12 0/0", True)


def test_foundry_melee_weapon_without_brawn_is_flat_and_warned_of():
    wren = actor(arms(), arms("Oar", damageCharacteristic="-", state="dropped", damage="minor"))
    assert says(record(wren).guessed, "Oar adds no Brawn")
    oar = seen(wren).weapon("Oar")
    assert (oar.damage, oar.adds_brawn, oar.stashed, oar.wear) == (2, False, True, 1)


def test_a_dropped_stack_does_not_stash_the_carried_one():
    stacks = [item("Backpack", "gear", state=state) for state in ("carried", "dropped")]
    assert "stashed" not in record(actor(*stacks)).entry
    assert record(actor(stacks[1])).entry["stashed"] == ["backpack"]


def test_spare_armor_that_was_left_behind_weighs_nothing_and_keeps_its_damage():
    suits = [
        item("Coat", "armor", soak=1, encumbrance=2, state="carried"),
        item("Coat", "armor", soak=1, encumbrance=4, state="dropped", damage="minor"),
    ]
    wren = seen(actor(*suits)).character
    spares = wren.kit.spare_armor.values()
    assert [(each.stashed, each.wear) for each in spares] == [(False, 0), (True, 1)]
    assert load(wren).value == 2

    vest = {"name": "Vest", "soak": 1, "encumbrance": 3, "equipped": False, "carrying": False}
    assert load(seen(session(armor=[vest])).character).value == 0


def test_a_dropped_computer_is_a_spare_and_not_the_one_in_use():
    rigs = item("PAD", "gear", state="carried"), item("Big Rig", "gear", state="dropped")
    wren = seen(actor(*rigs)).character
    assert (wren.rig.computer, list(wren.kit.spare_rigs)) == ("pad", ["big-rig"])


def test_a_dropped_implant_is_not_fitted():
    wren = actor(item("Cyberarm", "gear", state="dropped"))
    assert says(record(wren).skipped, "Cyberarm is not fitted")
    assert seen(wren).character.items == {}


def test_foundry_minions():
    wounds = {"value": 6, "threshold": 4}
    crew = actor(item("Brawl", "skill", rank=0), kind="minion", soak=3, groupSize=5, wounds=wounds)
    crew["system"] |= {"strain": None, "motivations": {"fear": {"name": "Storms"}}}
    crew = seen(crew)
    assert (crew.totals, crew.skills) == ("3/2/2/2/2/1 3 4 - 0/0", {"Brawl": 3})
    assert (crew.character.members, crew.character.wounds, crew.character.notes) == (
        4,
        2,
        "Fear: Storms",
    )


def test_foundry_story_and_experience():
    entries = [
        {"amount": n, "type": t} for n, t in [(110, "Starting"), (-100, "Skill"), (25, "Award")]
    ]
    items = (
        item("Runner", "career"),
        item("Winded", "injury"),
        item("Rope", "gear", encumbrance=1, quantity=2),
    )
    notes = "<p>Fish &amp; chips</p><p>@UUID[Actor.x]{Old Tom} &lt;b&gt;</p>"
    wren = seen(
        actor(*items, experienceJournal={"entries": entries}, notes=notes, currency=12.5)
    ).character
    assert (xp.left(wren.build), xp.earned(wren), wren.build.career) == (35, 25, "runner")
    assert (wren.notes, wren.credits) == ("Fish & chips\nOld Tom <b>", 12)
    assert (wren.injuries[0].injury, wren.items["rope"].count) == ("winded", 2)


def test_a_foundry_item_alone_joins_the_catalogue():
    found = record(arms() | {"_stats": {"systemId": "genesys"}})
    assert (found.kind, found.totals["damage"]) == ("weapon", 2)


def test_rpg_sessions():
    ammo = {"type": nds("modifier type", "narrative"), "name": "LimitedAmmo", "description": "3"}
    darts = {"name": "Darts", "linkedSkillId": "s1", "baseDamage": 1, "damageAddsBrawn": True}
    darts |= {"critRating": 3, "range": nds("range band", "short"), "modifiers": [ammo]}
    talents = [
        {"name": "Grit", "ranks": 0},
        {"name": "Grit"},
        {"name": "Swift", "purchased": False},
    ]
    wren = seen(
        session(attributes={"wounds current": 2}, weapons=[darts], talents={"talents": talents})
    )
    assert (wren.totals, wren.character.wounds) == ("3/2/2/2/2/1 4 13 12 1/0", 2)
    assert (wren.damage, wren.weapon("Darts").qualities) == ({"Darts": 4}, {"limited-ammo": 3})
    assert (wren.weapon("Darts").skill, wren.character.talents) == ("ranged-light", {"grit": 2})


def test_rpg_sessions_takes_the_kind_from_the_configuration_and_may_lack_numbers():
    found = record(session("rival", {"soak": None, "strain threshold": 0, "adversary level": 1}))
    assert (found.entry["kind"], found.entry["talents"]) == ("rival", {"adversary": 1})
    assert reported(found) == "3/2/2/2/2/1 - 13 - 1/0"


def test_rpg_sessions_asks_whether_armor_is_counted_already():
    found = record(session(armor=[{"name": "Coat", "soak": 1, "equipped": True}]))
    assert (found.totals["soak"], answered(GAME, found, "modifiers", 1).totals["soak"]) == (4, 5)


@pytest.mark.parametrize(
    ("document", "cause"),
    [
        ({"characters": [{"name": "Wren", "masterSkills": {}}]}, "Emporium export"),
        ([{"character": {"creationCharacteristics": {}}}], "Emporium export"),
        ({"name": "Wren", "data": {"characteristics": {"Brawn": {"value": 2}}}}, "StarWarsFFG"),
        (actor() | {"_stats": {"systemId": "starwarsffg"}}, "StarWarsFFG"),
        (session(rulesSystem="[rules] other"), "not for Genesys"),
        (book(spell=[{"name": "Gust"}]), "has no adversaries, gear"),
    ],
)
def test_a_near_miss_is_named(document, cause):
    with pytest.raises(BadInput, match=cause):
        records(document)


@pytest.mark.parametrize("sheet", IMPORTER.sheets, ids=lambda sheet: sheet.kind)
def test_each_template_reads_as_its_own_kind_with_nothing_guessed(sheet):
    found = record(template(sheet))
    assert (found.kind, found.guessed) == (sheet.kind, [])


def test_a_spreadsheet_of_adversaries():
    boss = seen(
        "Name;Type;Br;Ag;Int;Cun;Will;Pr;Soak;WT;ST;M/R Defense;Skills;Talents;Equipment\n"
        'Dock Boss;Nemesis;3;2;2;2;2;1;4;17;12;1/0;Melee 2, Cool: 1;Toughened 1;"Coat (+1 soak)\n'
        'Hook: Melee; Damage 5; Crit 4; Engaged; Pierce 1, Knockdown"\n'
    )
    assert (boss.totals, boss.skills) == ("3/2/2/2/2/1 4 17 12 1/0", {"Cool": 1, "Melee": 2})
    assert (boss.damage, boss.weapon("Hook").qualities) == (
        {"Hook": 5},
        {"pierce": 1, "knockdown": 1},
    )


def test_a_spreadsheet_of_gear():
    found = records(
        "Name,Skill,Dam,Crit,Range,Soak,Defense,Encum,Price,Rarity,Special\n"
        "Oar,Melee,2,4,Engaged,,,3,15,0,Knockdown\n"
        'Flare Gun,Ranged (Light),5,4,Medium,,,1,"1,200 (R)",3,"Burn 1, Limited Ammo 1"\n'
        "Oilskin,,,,,+1,0,1,40,1,\nBucket,,,,,,,1,2,0,\nNet,Melee,lots,4,Engaged,,,1,5,0,\n"
    )
    oar, gun, coat, _, net = found
    assert [each.kind for each in found] == ["weapon", "weapon", "armor", "item", "weapon"]
    assert (oar.totals["adds_brawn"], says(oar.guessed, "Brawn + 2")) == ("yes", True)
    assert (gun.entry["price"], gun.entry["restricted"], coat.entry["soak"]) == (1200, True, 1)
    assert "Damage" in net.problem


def test_a_total_with_a_remark_keeps_both():
    found = record([adversary() | {"derived": {"soak": "4 (6 against fire)", "wounds": 9}}])
    assert (found.totals["soak"], found.entry["notes"]) == (4, "Soak: 4 (6 against fire)")


def test_a_long_description_gives_up_its_colour_before_its_rule():
    said = ["It gleams. " * 40, "It lifts one person.", "{@b Models Include:} Hoist 9."]
    winch = record({"name": "Winch", "type": "gear", "price": 9, "rarity": 1, "description": said})
    assert winch.entry["summary"] == "It lifts one person."
    assert says(winch.guessed, "its text is cut")


def test_the_actors_of_a_foundry_adventure_are_read():
    adventure = {"name": "Heist", "_stats": {"systemId": "genesys"}, "actors": [actor()]}
    assert record(adventure).totals == record(actor()).totals
