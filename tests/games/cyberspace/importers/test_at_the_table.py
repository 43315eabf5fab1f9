"""An imported character's questions, its rolls, importing it again, and writing it out."""

import pytest

import nightdeck
from nightdeck import BadInput
from nightdeck.content import scenarios
from nightdeck.content.importing import own_files, sheets
from nightdeck.content.importing.tables import held
from nightdeck.games.cyberspace.game import GAME
from nightdeck.games.cyberspace.importers.sheets import SHEETS
from tests.games.cyberspace.importers.files import admit, answer, derived, lost, record, records
from tests.games.cyberspace.tables import inside, outside

WREN = """Wren (Wild Card)
She keeps pigeons.
Attributes: Agility d6, Smarts d12+1, Spirit d8, Strength d4, Vigor d6
Skills: Electronics d10, Knowledge (Programming) d8+1, Psionics d8, Shooting d6-1, Stealth d8
Pace: 6; Parry: 2; Toughness: 6 (1)
Edges: Arcane Background (Psionics), Hacker (Stealth), Level Headed, <b>Lucky</b>
Powers: Bolt, fly, protection. Power Points: 10
Gear: Laser sight (+2 Shooting)
"""


def wren(text=WREN, role="player's hacker"):
    return answer(record(text), "role", role)


def parts(preview):
    return {part.source: part.effect for part in preview.parts}


def test_a_deck_and_a_hacking_skill_are_asked_only_of_those_who_hack():
    assert [question.id for question in record(WREN).asked] == ["role"]
    assert [question.id for question in wren().asked] == ["role", "deck", "hacking"]


@pytest.mark.parametrize("role", ["hacker", "administrator", "friend", "not here", "in the room"])
def test_the_totals_are_the_same_in_every_part(role):
    changed = answer(answer(wren(), "deck", "Whisper"), "role", role)
    assert (changed.problem, derived(changed)) == ("", (6, 2, 6, 1))


def test_the_answers_make_a_hacker_who_can_jack_in():
    play = outside()
    admit(play.table, answer(answer(wren(), "deck", "Prototype"), "hacking", "Electronics"))
    # The deck's d10s, under a skill of d10.
    assert play.view("wren").consoles["wren"].traits["vigor"] == 10
    assert not play.offer("wren", "jack_in").refusal
    assert play["wren"].edges == {"hacker": 1, "level-headed": 1}
    assert (play["wren"].hacker_skill, play["wren"].arcane) == ("stealth", "psionics")
    assert list(play["wren"].programs)[5:] == ["bolt", "armour"]


def test_the_sheets_modifier_is_always_added_and_a_reminders_only_when_chosen():
    play = outside()
    admit(play.table, wren())
    seat = play.table.seat("wren")
    plain = seat.preview(who="wren", skill="shooting")
    assert (parts(plain), plain.reminders) == (
        {"Sheet": "-1"},
        ["Laser sight: +2 where it applies. +2 Shooting"],
    )
    aimed = seat.preview(who="wren", skill="shooting", using="laser-sight")
    assert parts(aimed) == {"Sheet": "-1", "Laser sight": "+2"}
    with pytest.raises(BadInput):
        seat.preview(who="wren", skill="stealth", using="laser-sight")


def test_a_knowledge_skill_serves_the_rule_that_names_it():
    play = outside(days=1)
    admit(play.table, wren())
    check = play.offer("wren", "refresh", program="notice").check
    assert (check.dice[0].name, parts(check)) == ("skill d8", {"Sheet": "+1"})


def test_a_level_headed_guard_acts_once_on_the_better_card():
    play = inside()
    admit(play.table, wren(role="in the room"))
    play.hands["wren"] = ["3D 10D"]
    play.next_round()
    assert [slot.card for slot in play.run.order if slot.who == "wren"] == ["10D"]


def test_the_players_learn_nothing_of_a_guard_who_is_not_here():
    play = outside()
    before = play.feed(), list(play.view().cards)
    admit(play.table, record(WREN))
    assert (play.feed(), list(play.view().cards)) == before
    assert list(play.view().characters) == ["ada"]


def test_importing_again_updates_the_sheet_and_keeps_what_happened_at_the_table():
    play = outside()
    admit(play.table, answer(wren(), "deck", "Whisper"))
    play.do("wren", "load", program="Weapon d4")
    for path, value in {"body.wounds": 2, "notes": "Owes Bram.", "power_points": 7}.items():
        play.edit(f"personas.wren.{path}", value)
    admit(play.table, wren(WREN.replace("6 (1)", "8 (3)").replace("Points: 10", "Points: 15")))
    now = play["wren"]
    assert (now.body.toughness, now.armour, now.power_points, now.most_points) == (8, 3, 12, 15)
    assert (now.body.wounds, now.notes, now.deck) == (2, "Owes Bram.", "Whisper deck")
    assert "weapon-d4" in now.programs
    assert list(play.run.personas) == ["ada", "wren"]


def test_importing_again_does_not_undo_the_choice_of_a_hacking_skill():
    play, text = outside(), WREN.replace("Electronics", "Thievery").replace("Programming", "Law")
    admit(play.table, answer(wren(text), "hacking", "Thievery"))
    admit(play.table, wren(text))
    assert play["wren"].hacking == 10


def test_a_namesake_in_another_part_is_not_overwritten():
    play = outside()
    admit(play.table, wren())
    with pytest.raises(BadInput, match="another part"):
        admit(play.table, record(WREN))


@pytest.mark.parametrize("role", ["hacker", "administrator", "friend", "not here"])
def test_a_table_with_an_imported_character_reads_back_equal(role):
    table = nightdeck.load("cyberspace/night-ferry")
    admit(table, wren(role=role))
    _, state = scenarios.read("my.toml", scenarios.write(GAME, table.state)[1].encode())
    now = table.state
    assert (state.people, state.designs, state.network) == (now.people, now.designs, now.network)
    assert state.figure("wren") == now.figure("wren")
    written = held(GAME, now)
    assert [(r.kind, r.entry) for r in records(own_files.write(written))] == [
        (r.kind, r.entry) for r in written
    ]


@pytest.mark.parametrize("sheet", SHEETS, ids=lambda sheet: sheet.kind)
def test_each_template_imports_and_goes_on_a_table(sheet):
    play, example = outside(), record(sheets.template(sheet))
    admit(play.table, example)
    assert lost(example) == []
    assert example.name in [each.name for each in held(GAME, play.run)]


def test_a_spreadsheet_of_people():
    sysop, guard = records(
        "Name;Role;WC;Vigor;Skills;Toughness;Hacking;Deck\n"
        "Sysop;Sysop;Yes;8;Notice d8, Repair d6+1;7 (1);D10;Whisper deck\n"
        "Porter;;no;d6;;5;;\n"
    )
    assert (sysop.kind, sysop.entry["deck"], sysop.entry["hacking"]) == (
        "administrator",
        "whisper",
        10,
    )
    assert (sysop.totals["vigor"], derived(sysop)) == ("d8", (None, None, 7, 1))
    assert (guard.kind, guard.entry["wild_card"]) == ("adversary", False)


def test_ice_has_totals_only_with_a_die_of_its_own():
    own, usual = records(
        'Name,Class,Die,Powers\nMastiff,black,d8,"Armour, Smite"\nGnat,ordinary,,\n'
    )
    # Parry is 2 + 4 + 1 for Combat ICE, and Toughness 2 + 4 + 4 for Armour.
    assert (own.totals["parry"], own.totals["toughness"]) == (7, 10)
    assert (usual.totals["parry"], usual.totals["toughness"]) == (None, None)


@pytest.mark.parametrize(("line", "bennies"), [("", 2), ("Bennies: 3\n", 3)])
def test_bennies_for_a_run_change_only_when_a_new_sheet_states_them(line, bennies):
    play, next_scene = outside(), outside().run
    admit(play.table, wren(WREN + "Bennies: 2\n"))
    admit(play.table, wren(WREN + line))
    GAME.carry_over(play.run, next_scene)
    assert next_scene.personas["wren"].bennies == bennies
