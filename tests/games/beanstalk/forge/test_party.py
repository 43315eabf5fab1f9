"""Drafts at a table that plays on, and what the GM does for the party."""

from random import Random

import pytest

from nightdeck.content import scenarios
from nightdeck.engine import bots
from nightdeck.errors import BadInput
from nightdeck.games.beanstalk.game import GAME
from nightdeck.pages.page import Page
from nightdeck.web.commands import Act
from tests.games.beanstalk.forge.drafts import (
    ada,
    bench,
    buys,
    draft,
    empty,
    finalized,
    step,
    takes,
)
from tests.games.beanstalk.tables import (
    all_shown_to,
    build,
    does,
    fight,
    heard,
    pc,
    rival,
    roll_initiative,
    rolls,
    runner,
    scene,
    server,
    the,
)


def half_built(table=None):
    table = draft("cyborg", table=table)
    buys(table, "raise_characteristic", "agility")
    takes(table, "knack-for-it")
    step(table, "choose_with_talent", talent="knack-for-it", pick="cool")
    step(table, "take_debt", debt="big-xp", faction="NBN")
    step(table, "pack", item="cybereyes")
    return table


def test_a_new_character_has_a_seat_and_an_unused_name():
    table = empty()
    for name in ("", "", "Ada"):
        table.gm.act("add_character", name=name)

    assert list(table.seats.values()) == ["New character 1", "New character 2", "Ada"]
    with pytest.raises(BadInput, match="is taken"):
        table.gm.act("add_character", name="ADA")


def test_a_draft_takes_no_part_in_play_and_the_others_see_nothing_of_it():
    plain, table = scene(), half_built(scene())
    assert all_shown_to(table.seat("kade")) == all_shown_to(plain.seat("kade"))

    table.gm.act("new_session")
    roll_initiative(table)
    assert [slot.rolled_by for slot in table.state.slots] == ["kade", "guard"]
    assert table.state.story_points.party == 1


def test_a_player_forges_beneath_somebody_elses_open_attack_and_then_joins_the_fight():
    table = fight()
    does(table, "kade", "attack", weapon="pistol")
    prompt = table.seat("kade").prompts[0].id
    half_built(table)
    step(table, "finalize")
    assert table.seat("kade").prompts[0].id == prompt
    rolls(table, "1 success")

    assert the(table, "guard").wounds == 5
    assert [slot.rolled_by for slot in table.state.slots] == ["kade", "guard", "ada"]
    assert table.state.story_points.party == 2


def test_forging_makes_nobodys_tap_stale_and_is_made_stale_by_nobody():
    table = draft(table=fight())
    stamps = [table.seat(seat).stamp for seat in ("gm", "kade", "ada")]
    takes(table, "grit")
    assert [table.seat(seat).stamp for seat in ("gm", "kade", "ada")] == stamps

    does(table, "kade", "end_turn")
    tap = Act("take_talent", "ada", {"id": "swift"}, key="12345678", stamp=stamps[-1])
    tap.run(table.seat("ada"))
    assert "swift" in ada(table).talents


def test_undoing_play_leaves_what_was_forged_meanwhile():
    table = draft(table=fight())
    does(table, "kade", "end_turn")
    takes(table, "grit")
    table.gm.undo()

    assert the(table, "kade").turn
    assert "grit" in ada(table).talents


def test_a_draft_survives_a_reload_and_the_next_scene_with_the_journal():
    table = half_built(scene())
    table.gm.act("award_xp", note="The heist")
    before = ada(table)
    table = table.copy()
    table.gm.next_scene(build(pc("Somebody"), rival()))

    assert ada(table) == before
    assert [(award.xp, award.to) for award in table.gm.view.forge.journal] == [(20, ["Kade"])]


@pytest.mark.parametrize("finished", [False, True])
def test_a_character_round_trips_through_a_scenario_file(finished):
    table = half_built()
    if finished:
        step(table, "finalize")
        table.gm.act("award_xp")
    name, text = scenarios.write(GAME, table.state)
    _, loaded = scenarios.read(name, text.encode())

    assert loaded.characters["ada"] == ada(table)


def test_an_award_goes_to_those_ticked_and_can_be_corrected():
    table = scene(pc("Ada"), pc("Kade"))
    table.gm.act("award_xp", amount=25, note="Session 4", to={"ada": True, "kade": False})
    table.gm.act("award_xp", amount=-5, to={"ada": True})

    assert (bench(table).left, bench(table, "kade").left) == (20, 0)
    assert "+25 XP for Ada: Session 4" in heard(table.seat("kade"))
    with pytest.raises(BadInput, match="somebody to have it"):
        table.gm.act("award_xp", to={"ada": False})


def test_a_grant_costs_nothing_heeds_no_limit_and_is_noted_as_free():
    table = finalized(table=scene())
    table.gm.act("grant", character="ada", id="charm")
    table.gm.act("grant", character="ada", trait="talent", id="indomitable")
    table.gm.act("grant", character="ada", id="melee", take_away=True)

    assert (bench(table).spent, ada(table).talents["indomitable"]) == (0, 1)
    assert "melee" not in ada(table).skills
    assert buys(table, "raise_skill", "charm") == [15]
    assert table.seat("ada").view.forge.journal[-1].note == "Charm 1, free"
    assert table.seat("kade").view.forge.journal == []


def test_a_removed_character_loses_their_seat_and_play_goes_on():
    cast = runner(name="Ada", engaged_with="Guard"), pc(), rival()
    table = fight(*cast, systems=[server()], goal={"defeat_opposition": True})
    does(table, "ada", "access_system")
    rolls(table, "1 success")
    with pytest.raises(BadInput):
        table.gm.act("remove_character", character="ada")
    table.gm.act("end_encounter")
    table.gm.act("remove_character", character="ada")
    bots.play_out(table, Random(1))

    assert list(table.seats) == ["kade"]
    assert table.outcome


@pytest.mark.parametrize("start", [lambda: draft(None, None), half_built, finalized])
def test_every_step_of_the_screen_can_be_drawn_and_only_for_ones_own_character(start):
    table = start()
    table.gm.act("add_character", name="Kade")
    steps = "archetype career characteristics skills talents story gear finish paper nonsense"
    for name in steps.split():
        ui = {"tab": "forge", "step": name, "sheet": "kade", "free": "1", "tier": "x"}
        html = Page(GAME, table.seat("ada"), ui).board()
        assert 'id="forge-ada"' in html
        assert "Kade" not in html
        assert "&#34;grant&#34;" not in html
