"""The catalogue of ready adversaries: finding one, bringing it in, and naming it in a file."""

import subprocess
import sys

import pytest

from nightdeck.errors import BadInput
from nightdeck.games.beanstalk.game import GAME
from nightdeck.pages.reference.page import Reference
from tests.games.beanstalk.tables import (
    all_shown_to,
    fight,
    minions,
    next_turn,
    offers,
    pc,
    rival,
    scene,
    secret_ones,
    the,
)

READY = GAME.catalog["adversary"]


def from_a_file(**entry):
    data = {"game": "beanstalk", "title": "A test", "party": [pc()], "opposition": [entry]}
    return list(GAME.read_scenario(data).build().characters.values())[1]


def names(table, query="", tier="", circle="", skip=0):
    return [
        each.card.name for each in table.gm.view.workshop.results(query, tier, circle, skip).shown
    ]


def test_there_are_thirty_or_more_and_all_are_marked_as_ours():
    assert len(READY) >= 30
    assert all(entry.ours and entry.summary for entry in READY.values())


def test_loading_the_game_does_not_read_them():
    script = (
        "from nightdeck.games.beanstalk.game import GAME;"
        "print('data' in vars(GAME.catalog['adversary']))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "False"


@pytest.mark.parametrize("id", READY)
def test_each_joins_a_fight_and_takes_its_turn(id):
    table = fight()
    table.gm.act("add_ready", adversary=id)

    power = table.gm.view.cards[id].power
    assert power.basis == ("built" if "packages" in READY[id].sheet.keys else "estimated")
    assert not table.gm.view.workshop.draft(READY[id].tier, " ".join(power.packages), "", "").faults
    next_turn(table, id)
    assert the(table, id).turn


def test_minions_come_three_strong_in_the_last_slot_beside_their_side():
    table = fight(pc(), rival(zone="Stairs"))
    table.gm.act("add_ready", adversary="beat-patrol")

    assert (the(table, "beat-patrol").members, the(table, "beat-patrol").zone) == (3, 2)
    assert [slot.rolled_by for slot in table.state.slots] == ["kade", "guard", "beat-patrol"]
    assert offers(table, "kade", "attack", target="beat-patrol")


@pytest.mark.parametrize(("party", "zone"), [("Door", 1), ("Street", 4)])
def test_the_first_adversary_comes_in_at_medium_range(party, zone):
    table = scene(pc(zone=party))
    table.gm.act("add_ready", adversary="cutpurse")

    assert the(table, "cutpurse").zone == zone


def test_a_sysop_stays_remote_whatever_the_zone():
    table = scene()
    table.gm.act("add_ready", adversary="night-shift-sysop", zone=2)

    assert the(table, "night-shift-sysop").zone is None


@pytest.mark.parametrize("to", ["secretly", "reserves", "kept"])
def test_the_players_learn_nothing_of_one_who_is_not_in_the_open(to):
    tables = fight(), fight()
    tables[0].gm.act("add_ready", adversary="beat-patrol", to=to)
    for table in tables:
        table.gm.act("add_ready", adversary="beat-patrol")

    with_it, without = (table.seat("kade") for table in tables)
    assert with_it.view == without.view
    assert with_it.view.cards["beat-patrol"].power is None
    assert not any(each.name in all_shown_to(with_it) for each in secret_ones(tables[0]))


def test_the_rules_reference_gives_away_no_numbers_or_motivations():
    page = Reference(GAME).document({"rules": "adversary/orgcrime-boss"})

    assert "Orgcrime Boss" in page
    assert "heir" not in page.replace("their", "")


def test_a_reserve_keeps_its_size_and_can_come_in_secretly():
    table = scene()
    table.gm.act("add_ready", adversary="riot-line", to="reserves", members=5)
    table.gm.act("bring_in", reserve="riot-line", secretly=True)

    assert [group.members for group in secret_ones(table)] == [5]
    table.gm.act("discard_adversary", home="reserves", adversary="riot-line")
    assert not table.state.reserves


def test_search_finds_by_name_first_and_by_what_they_carry():
    table = scene()

    assert names(table, "drone")[:2] == ["Hunter Drone", "Patrol Drones"]
    assert names(table, "shotg") == ["Chromed Enforcer"]
    assert names(table, "police", "minions", "napd") == ["Beat Patrol", "Riot Line"]
    assert names(table, "x" * 500) == []


def test_results_come_a_page_at_a_time_with_the_gms_own_first():
    table = scene(pc(), rival("Zed"))
    table.gm.act("keep_adversary", adversary="zed")
    pages = [names(table, skip=skip) for skip in range(0, len(READY) + 1, 12)]

    assert (pages[0][0], len(pages[0])) == ("Zed", 12)
    assert len({name for page in pages for name in page}) == len(READY) + 1
    assert names(table, circle="kept") == ["Zed"]


def test_a_file_can_name_one_and_change_what_does_not_bear_on_its_power():
    squad = from_a_file(like="Beat Patrol", name="Night Shift", members=4, secret=True)

    assert (squad.id, squad.members, squad.secret) == ("night-shift", 4, True)
    assert (squad.power.combat, squad.power.basis) == (2, "built")


def test_changed_numbers_merge_with_the_rest_and_leave_the_built_power_behind():
    doc = from_a_file(like="street-doc", skills={"Medicine": 5, "melee": 0}, wound_threshold=20)

    assert doc.skills == {"medicine": 5, "cool": 2, "discipline": 2, "leadership": 1}
    assert (doc.wound_threshold, doc.power) == (20, None)


def test_other_weapons_replace_those_in_hand():
    assert list(from_a_file(like="riot-line", weapons=["pistol"]).weapons) == ["pistol"]


def test_a_file_can_build_one_from_packages():
    squad = from_a_file(kind="minions", packages=["Tough", "Soldier"])

    assert (squad.name, squad.characteristics.brawn, squad.power.combat) == ("Soldiers", 3, 1)


@pytest.mark.parametrize(
    ("entry", "complaint"),
    [
        ({"like": "beat-petrol"}, "opposition > #1 > like: .*did you mean 'beat-patrol'"),
        ({"like": 3}, "like: expected text"),
        ({"like": "cutpurse", "packages": []}, "not both"),
        ({"like": "cutpurse", "skills": 3}, "skills: expected a table"),
        ({"like": "cutpurse", "colour": "red"}, "unknown key 'colour'"),
        ({"packages": ["cop"]}, "'kind' is missing"),
        ({"kind": "rival", "packages": ["cop", "cop"]}, "listed twice"),
    ],
)
def test_a_mistake_in_a_file_is_named(entry, complaint):
    with pytest.raises(BadInput, match=complaint):
        from_a_file(**entry)


def test_a_card_that_was_edited_is_kept_as_it_would_be_unharmed():
    table = fight(pc(), minions(members=1, wounds=2))
    table.gm.edit("characters.guard.skills.melee", 1)
    table.gm.act("keep_adversary", adversary="guard")

    kept = table.state.kept["guard"]
    assert (kept.members, kept.wounds, kept.skills) == (3, 0, {"melee": 1})


@pytest.mark.parametrize("basis", ["built", "estimated"])
def test_a_search_for_where_power_comes_from_agrees_with_the_cards(basis):
    workshop = scene().gm.view.workshop
    pages = (workshop.results(basis, "", "", skip).shown for skip in (0, 12))

    assert {result.card.power.basis for page in pages for result in page} == {basis}
