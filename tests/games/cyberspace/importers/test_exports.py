"""Foundry SWADE actors and savaged.us exports. Totals are worked by hand from the core rules."""

from tests.games.cyberspace.importers.actors import actor, die, effect, export, item, trait
from tests.games.cyberspace.importers.files import (
    ATTRIBUTES,
    answer,
    attributes,
    derived,
    record,
    records,
    reminders,
    rolls,
    skills,
)

TORSO = {"locations": {"torso": True}, "equipStatus": 3}
BRAWLER = effect("Brawler", "system.stats.toughness.value", 1)


def test_an_old_actor_has_its_numbers_under_data_and_as_text():
    numbers = {
        "attributes": {name: die("6", "") for name in ATTRIBUTES} | {"strength": die(12, "+3")},
        "stats": {"speed": {"value": "8"}, "parry": {"value": 4}, "toughness": {"value": "11(3)"}},
        "initiative": {"hasLevelHeaded": True},
        "wildcard": False,
    }
    items = [
        {"name": "Notice", "type": "skill", "data": die(10, None)},
        {"name": "Untrained", "type": "skill", "data": die(4, -2)},
    ]
    loader = record({"name": "Loader", "type": "npc", "data": numbers, "items": items})
    assert (attributes(loader), derived(loader)) == ("d6/d6/d6/d12+3/d6", (8, 4, 11, 3))
    assert (loader.kind, loader.entry["wild_card"]) == ("adversary", False)
    assert (skills(loader), loader.entry["edges"]) == ({"Notice": "d10"}, ["level-headed"])


def test_totals_stored_as_zero_are_worked_out():
    vesper = record(
        actor(
            item("Coat", "armor", armor=3, **TORSO),
            item("Vest", "armor", armor=4, **TORSO),
            item("Hide", "armor", armor=1, isNaturalArmor=True, **TORSO),
            item("Helmet", "armor", armor=9, equipStatus=3, locations={"head": True}),
            item("Spare plate", "armor", armor=9, **TORSO | {"equipStatus": 1}),
            item("Buckler", "shield", parry=1, equipStatus=3),
            item("Foil", "weapon", parry=1, equipStatus=2, damage="@str+d4"),
            item("Brawler", "edge", BRAWLER),
        )
    )
    # Parry is 2 + 3 + 1. Armour is 4 + half of 3 + 1, and Toughness 2 + 4 + 1 + 6.
    assert derived(vesper) == (6, 6, 13, 6)
    assert (vesper.kind, vesper.entry["wild_card"]) == ("character", True)
    assert reminders(vesper)["Foil"] == "Damage Str+d4, Parry 1"
    assert "Parry is 6, as Foundry works it out; none is stored." in vesper.guessed


def test_a_stale_total_stands_until_the_other_is_chosen():
    vesper = record(actor(item("Vest", "armor", armor=2, **TORSO), parry=5, toughness=6))
    assert derived(vesper) == (6, 5, 6, 0)
    assert "Toughness is the stored 6; Foundry works out 8." in vesper.guessed
    assert derived(answer(vesper, "body_toughness", "works it out")) == (6, 5, 8, 2)


def test_an_effect_counts_once_and_only_while_it_is_on():
    brawler = item("Brawler", "edge", BRAWLER)
    assert derived(record(actor(brawler, effects=[BRAWLER])))[2] == 7
    assert derived(record(actor(brawler, effects=[BRAWLER | {"disabled": True}])))[2] == 6


def test_an_effect_on_a_stored_number_is_applied_and_reported():
    fleet = item("Fleet-Footed", "edge", effect("Fast", "system.pace", 2))
    keen = effect("Keen", "system.attributes.smarts.die.sides", 6)
    vesper = record(actor(fleet, effects=[keen]))
    assert (vesper.totals["pace"], vesper.totals["smarts"]) == (8, "d12+1")
    assert "Pace is 8: the stored 6, changed by Fleet-Footed." in vesper.guessed


def test_a_modifier_from_an_edge_is_offered_and_not_folded_in():
    change = {"key": "@Skill{Fighting}[system.die.modifier]", "type": "add", "value": 2}
    duelist = item("Duelist", "edge", {"name": "Duelist", "system": {"changes": [change]}})
    vesper = record(actor(duelist))
    assert (skills(vesper), rolls(vesper, "Duelist")) == ({"Fighting": "d6"}, {"Fighting": 2})


def test_translated_items_are_known_by_their_english_ids():
    items = (
        item("Wahrnehmung", "skill", swid="notice", **die(8)),
        item("Flink", "edge", swid="quick"),
    )
    vesper = record(actor(*items))
    assert (skills(vesper)["Notice"], vesper.entry["edges"]) == ("d8", ["quick"])


def test_rich_text_becomes_plain():
    html = "<p>See @UUID[Compendium.a.b]{Fear} &amp; <b>run</b>.</p>"
    vesper = record(actor(item("Phobia", "hindrance", major=True, description=html)))
    assert reminders(vesper, "hindrance") == {"Phobia (Major)": "See Fear & run."}


def test_a_vehicle_is_named_and_does_not_sink_the_others():
    van = {"name": "Van", "type": "vehicle", "system": {}, "_stats": {"systemId": "swade"}}
    refused, vesper = records([van, actor()])
    assert (refused.problem, vesper.problem) == (
        "Van is a Foundry vehicle; only characters and NPCs are read",
        "",
    )


def test_savaged_totals_are_taken_as_stored():
    marrow = record(export(armor=[{"name": "(Unarmored)"}, {"name": "Plate", "armor": 3}]))
    assert (derived(marrow), skills(marrow)) == ((5, 2, 8, 3), {"Shooting": "d8"})
    assert (reminders(marrow), marrow.entry["bennies"]) == ({"Plate": "Armor 3"}, 4)


def test_the_shown_die_wins_and_the_difference_is_reported():
    marrow = record(export(skills=[trait("Riding", "d6-1", 6), trait("Taunt", "d8", 8, -2)]))
    assert skills(marrow) == {"Riding": "d6-1", "Taunt": "d8"}
    assert "Riding is d6-1, as shown; its stored numbers make d6." in marrow.guessed
    assert rolls(marrow, "Modifier on Taunt") == {"Taunt": -2}


def test_an_allied_extra_is_a_record_whose_skills_have_their_modifier_apart():
    hound = export(name="Hound", playerCharacter=False, skills=[trait("Notice", "d12", 12, 2)])
    _, hound = records(export(alliedExtras=[hound]))
    assert (hound.kind, skills(hound)) == ("adversary", {"Notice": "d12+2"})


def test_gear_is_found_inside_other_gear():
    pouch = {"name": "Pouch", "contains": {"weapons": [{"name": "Dart", "range": "3/6/12"}]}}
    marrow = record(export(gear=[{"name": "Bag", "contains": {"gear": [pouch]}}]))
    assert reminders(marrow) == {"Bag": "", "Pouch": "", "Dart": "Range 3/6/12"}
    assert rolls(marrow, "Dart") == {"Shooting": 0}


def test_gear_that_is_stored_is_marked_as_not_carried():
    plate = item("Plate", "armor", armor=9, **TORSO | {"equipStatus": 0})
    vesper = record(actor(plate, item("Vest", "armor", armor=2, **TORSO | {"equipStatus": 1})))
    assert reminders(vesper) == {"Plate": "Not carried. Armor 9", "Vest": "Armor 2"}
