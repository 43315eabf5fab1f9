"""What is imported can be played with at once, and imported again."""

import pytest

from nightdeck.content.importing.tables import add_to
from nightdeck.games.beanstalk import pool
from nightdeck.games.beanstalk.checks import skill_check
from nightdeck.games.beanstalk.forge import xp
from tests.games.beanstalk.importers.exports import (
    actor,
    adversary,
    arms,
    book,
    derived,
    item,
    program,
    weapon,
)
from tests.games.beanstalk.importers.files import Seen, admitted, record, records, says, seen, told
from tests.games.beanstalk.tables import (
    fight,
    ice,
    pc,
    pool_of,
    rival,
    rolls,
    runner,
    scene,
    server,
)

XP = {"entries": [{"amount": 30, "type": "Award"}]}


def test_a_character_joins_a_fight_and_attacks():
    table = fight()
    sling = arms("Sling", skills=["Ranged (Light)"], range="medium", baseDamage=3)
    add_to(table, [record(actor(sling))])
    assert (table.seats["wren"], table.state.story_points.party) == ("Wren", 2)
    table.gm.act("end_turn", "kade")
    table.gm.force("take_turn", "wren", {})
    table.seat("wren").act("attack", weapon="sling", target="guard")
    rolls(table, "2 success")
    # 3, Brawn 3 and 2 Success, less soak 2.
    assert table.state.characters["guard"].wounds == 6


def test_an_adversary_waits_unseen_and_outlives_the_scene():
    table = scene()
    add_to(table, [record(adversary())])
    assert not says(told(table.seat("kade")), "Dock Boss")
    table.gm.next_scene(scene().state)
    table.gm.act("add_kept", adversary="Dock Boss")
    assert Seen(table, "Dock Boss").totals == "3/2/2/2/2/1 3 15 12 0/0"


def test_known_talents_are_rules_and_the_rest_are_reminders():
    fog = {"name": "Fog Eyes", "desription": "Ignores mist on Perception checks :setback:."}
    talents = ["Adversary II", "Improved Parry", "Parry 1", "Parry 2", "Sea Legs 2"]
    boss = seen(adversary(talents=talents, abilities=[fog, "Snare", "Silhouette 2", "Mechanical"]))
    assert boss.talents == {
        **dict.fromkeys(["Adversary 2", "Parry (Improved)", "Parry 3", "Mechanical"], "automatic"),
        **dict.fromkeys(["Sea Legs 2", "Fog Eyes", "Snare"], "reminder"),
    }
    assert (boss.character.silhouette, boss.table.state.own.talent) == (2, {})
    notes = {
        id: skill_check(boss.table.state, boss.character, id).notes for id in ("perception", "cool")
    }
    assert notes == {
        "perception": ("Fog Eyes: Ignores mist on Perception checks [Setback].",),
        "cool": (),
    }


def test_an_unknown_quality_is_shown_at_the_attack():
    hook = weapon(qualities=["Disoriant 2", "AutoFire", "Barbed 3"], details="Sticks in wood.")
    boss = seen(adversary(weapons=[hook, weapon()]))
    assert boss.weapon("Hook").qualities == {"disorient": 2, "auto-fire": 1, "special": 1}
    assert (boss.weapon("Hook").note, list(boss.damage)) == (
        "Barbed 3; Sticks in wood.",
        ["Hook", "Hook 2"],
    )


def test_an_unknown_skill_is_rolled_with_its_characteristic():
    wren = seen(actor(item("Sjömanskap", "skill", rank=2, characteristic="brawn")))
    assert pool_of(wren.table.seat("wren").preview(skill="Sjömanskap")) == pool("1a2p2d")


@pytest.mark.parametrize(
    ("skills", "used", "ranks", "weapon_has"),
    [
        ({"Melee: Light": 2}, "Melee: Light", {"Melee": 2}, 2),
        ({"Melee: Light": 2}, "Melee: Heavy", {"Melee": 2}, 0),
        (
            {"Melee: Light": 1, "Melee: Heavy": 3},
            "Melee: Light",
            {"Melee": 3, "Melee (Light)": 1},
            1,
        ),
        ({"Ranged": 2}, "Ranged", {"Ranged (Heavy)": 2, "Ranged (Light)": 2}, 2),
        ({"Ranged": 1, "Ranged: Heavy": 3}, "Ranged", {"Ranged (Heavy)": 3, "Ranged": 1}, 1),
        ({"Skullduggery": 2, "Tech": 1}, "Brawl", {"Skulduggery": 2, "Tech (skill)": 1}, 0),
        ({"Arcana": 3}, "Arcana", {"Arcana": 3}, 3),
    ],
)
def test_skills_of_other_settings_keep_every_pool(skills, used, ranks, weapon_has):
    boss = seen(adversary(skills=skills, weapons=[weapon(skill=used)]))
    assert (boss.skills, boss.sheet.gear.weapons[0].training[1]) == (ranks, weapon_has)


def test_gear_is_the_books_where_it_can_be():
    gear = [
        "3 slap-patches, two frag grenades, lucky coin",
        "Big rig with Corroder (p. 9) and Yog.0",
        "BMI.",
    ]
    found = record(adversary(gear=gear, weapons=["Frag grenade", "Harpoon gun"]))
    boss = Seen(admitted(found), found.name).character
    assert (boss.items["slap-patch"].count, boss.weapons["frag-grenade"].count) == (3, 2)
    assert (boss.rig.computer, boss.rig.interface) == ("big-rig", "bmi")
    assert list(boss.rig.breakers) == ["corroder", "yog"]
    assert says([boss.reminders[0].text], "Harpoon gun", "lucky coin")
    assert says(found.skipped, "Harpoon gun")


def test_importing_again_updates_the_sheet_and_keeps_what_play_did():
    wren = seen(actor(item("Grit", "talent", rank=1), notes="From the file"))
    gm = wren.table.gm
    gm.act("injure", character="wren", injury="head-ringer")
    for key, value in {"wounds": 5, "strain": 2, "notes": "Owes the ferryman.", "zone": 3}.items():
        gm.edit(f"characters.wren.{key}", value)
    later = actor(
        arms(), item("Cool", "skill", rank=2), wounds={"value": 1, "max": 15}, notes="New"
    )
    add_to(wren.table, [record(later | {"name": "WREN"})])
    now = wren.character
    assert (wren.totals, wren.skills, wren.damage) == (
        "3/2/2/2/2/1 3 15 12 0/0",
        {"Cool": 2},
        {"Hook": 5},
    )
    assert (now.wounds, now.strain, now.notes, now.zone) == (5, 2, "Owes the ferryman.", 3)
    assert ([each.injury for each in now.injuries], now.talents) == (["head-ringer"], {})
    assert (list(wren.table.seats), wren.table.state.story_points.party) == (["kade", "wren"], 2)


def test_importing_an_adversary_again_updates_it_everywhere():
    boss = seen(adversary())
    boss.table.gm.edit("characters.dock-boss.wounds", 4)
    add_to(boss.table, [record(adversary(type="Rival", derived=derived(5, 11, None)))])
    state = boss.table.state
    assert (boss.totals, boss.character.wounds) == ("3/2/2/2/2/1 5 11 - 0/0", 4)
    assert [(c.kind, c.wounds) for c in (*state.reserves.values(), *state.kept.values())] == [
        ("rival", 0)
    ] * 2


def test_a_character_cannot_take_an_adversarys_name():
    table = scene(pc(), rival("Wren"))
    assert says(add_to(table, [record(actor())])[1], "Something else here is called Wren")
    assert table.state.characters["wren"].kind == "rival"


def test_a_file_fills_a_draft_of_the_same_name():
    table = scene()
    table.gm.act("add_character", name="Wren")
    add_to(table, [record(actor())])
    wren = Seen(table, "Wren")
    assert (wren.totals, wren.character.draft, wren.character.able) == (
        "3/2/2/2/2/1 3 13 12 0/0",
        False,
        True,
    )


def test_an_unknown_talent_holds_its_place_in_the_pyramid():
    talents = item("Sea Legs", "talent", tier=1, rank=1), item("Grit", "talent", rank=1)
    wren = seen(actor(*talents, experienceJournal=XP))
    wren.table.seat("wren").act("take_talent", id="side-step")
    assert (wren.talents["Sea Legs"], xp.left(wren.character.build)) == ("reminder", 20)


def test_imported_gear_talents_and_programs_are_used_as_the_books_are():
    prod = {
        "name": "Prod",
        "type": "weapon",
        "skill": {"name": "Melee"},
        "damage": "6",
        "critical": 5,
    }
    knack = {
        "name": "Whistle",
        "tier": 1,
        "activation": "active (maneuver)",
        "description": ["Loud. " * 99],
    }
    found = records(
        book(
            gear=[prod | {"range": "Engaged"}, {"name": "Oilskin", "type": "armor", "soak": "+2"}],
            talent=[knack],
            optionFeature=[
                program("Sea Wall", "ice", {"class": "barrier"}, Program_Strength=7),
                program("Limpet", "icebreaker", Able_to_Affect="Barriers", Override_Strength="6"),
            ],
        )
    )
    table = scene(runner(), systems=[server(ice("ice-wall"))])
    assert add_to(table, found)[1] == []
    for thing in ("Prod", "Oilskin", "Limpet"):
        table.gm.act("give", character="juno", item=thing)
    table.gm.act("grant", character="juno", trait="talent", id="Whistle")
    table.gm.act("place_entry", on="server/vault", entry="Sea Wall")
    juno = Seen(table, "Juno")
    assert (juno.damage["Prod"], juno.sheet.derived["soak"].value) == (6, 4)
    assert juno.character.rig.breakers["limpet"].strength == 6
    assert [each.strength for each in table.state.systems["server"].ice.values()] == [5, 7]
    table.seat("juno").act("use_talent", talent="whistle")
    assert says(told(table.gm)[:2], "Juno", "Whistle")


def test_a_file_with_no_xp_in_it_leaves_what_was_earned_at_the_table():
    wren = seen(actor())
    wren.table.gm.act("award_xp", amount=20)
    wren.table.gm.edit("characters.wren.credits", 300)
    add_to(wren.table, [record(actor(item("Runner", "career")))])
    now = wren.character
    assert (xp.left(now.build), now.credits, now.build.career) == (20, 300, "runner")


def test_an_archetype_brings_its_ability():
    wren = seen(actor(item("Bioroid", "archetype")))
    wren.table.gm.act("give", character="wren", item="cyberarm")
    assert wren.sheet.derived["strain_threshold"].value == 12


def test_what_a_talent_was_taken_for_may_be_in_its_name():
    knack = item("Knack for It (Stealth)", "talent", tier=1, description="Not for Melee.")
    wren = seen(actor(knack, item("Dedication: Cunning", "talent", tier=5))).character
    assert wren.talents == {"knack-for-it": 1, "dedication": 1}
    assert wren.chosen == {"knack-for-it": ["stealth"], "dedication": ["cunning"]}


@pytest.mark.parametrize(
    ("written", "name"),
    [("9 mm pistol",) * 2, ("12 gauge",) * 2, ("45 revolver",) * 2, ("2 darts", "Darts")],
)
def test_a_calibre_is_not_a_count(written, name):
    gun = f"{written} (Ranged [Light]; Damage 6; Critical 3; Range [Short])"
    assert seen(adversary(gear=[gun])).damage == {name: 6}
