"""Archetypes, careers, free ranks and debt, and changing one's mind about them."""

import pytest

from nightdeck.errors import BadInput
from nightdeck.games.beanstalk.game import GAME
from tests.games.beanstalk.forge.drafts import (
    ada,
    bench,
    buys,
    draft,
    finalized,
    problems,
    refused,
    step,
    takes,
)
from tests.games.beanstalk.tables import SCORES, derived, pc, rival, scene

ARCHETYPES = {
    "natural": ("222222", 10, 10, 120, ""),
    "bioroid": ("311111", 11, 8, 170, ""),
    "clone": ("222222", 9, 9, 85, ""),
    "cyborg": ("322221", 11, 8, 100, "mechanics"),
    "g-mod": ("223212", 11, 11, 90, "resilience"),
    "loonie": ("132222", 9, 11, 100, "coordination"),
}
CAREERS = {
    "academic": "discipline science society the-net leadership medicine melee negotiation",
    "bounty-hunter": "brawl coercion discipline driving melee ranged-heavy resilience streetwise",
    "con-artist": "charm coordination deception melee negotiation ranged-light skulduggery stealth",
    "courier": "athletics brawl charm coordination driving piloting stealth survival",
    "investigator": "coercion hacking society leadership perception ranged-light streetwise"
    " vigilance",
    "ristie": "charm cool deception society leadership negotiation perception vigilance",
    "roughneck": "athletics gunnery mechanics operating piloting ranged-heavy resilience vigilance",
    "runner": "hacking sysops cool deception the-net perception skulduggery streetwise",
    "soldier": "athletics coercion gunnery melee ranged-light ranged-heavy resilience survival",
    "tech": "brawl sysops science the-net mechanics medicine operating piloting",
}


def test_the_catalogue_lists_six_archetypes_and_ten_careers():
    assert list(GAME.catalog["archetype"]) == list(ARCHETYPES)
    assert {id: " ".join(c.skills) for id, c in GAME.catalog["career"].items()} == CAREERS


@pytest.mark.parametrize("id", ARCHETYPES)
def test_an_archetype_gives_its_scores_thresholds_xp_and_free_rank(id):
    scores, wounds, strain, xp, skill = ARCHETYPES[id]
    table = draft(id, career=None)

    assert "".join(str(getattr(ada(table).characteristics, name)) for name in SCORES) == scores
    assert derived(table, "ada", "wound_threshold") == wounds + int(scores[0])
    assert derived(table, "ada", "strain_threshold") == strain + int(scores[4])
    assert bench(table).left == xp
    assert ada(table).skills == ({skill: 1} if skill else {})
    assert ada(table).bioroid == (id == "bioroid")


def test_a_career_gives_one_free_rank_in_each_of_four_of_its_skills():
    table = draft()
    assert ada(table).skills == {"athletics": 1, "coercion": 1, "melee": 1, "ranged-light": 1}
    with pytest.raises(BadInput, match="Give one up first"):
        step(table, "pick_free_rank", skill="gunnery")

    step(table, "pick_free_rank", skill="melee", take=False)
    with pytest.raises(BadInput, match="hacking"):
        step(table, "pick_free_rank", skill="hacking")
    step(table, "pick_free_rank", skill="athletics")
    assert ada(table).skills == {"athletics": 1, "coercion": 1, "ranged-light": 1}
    assert "1 more skill" in refused(table, "finalize")


def test_a_naturals_free_ranks_lie_outside_the_career():
    table = draft("natural")
    with pytest.raises(BadInput, match="gunnery"):
        step(table, "pick_free_rank", source="archetype", skill="gunnery")
    step(table, "pick_free_rank", source="archetype", skill="hacking")

    assert ada(table).skills["hacking"] == 1


def test_a_clone_has_two_ranks_in_two_skills_and_cannot_stack_a_third():
    table = draft("clone")
    step(table, "pick_free_rank", source="archetype", skill="gunnery")

    assert ada(table).skills["gunnery"] == 2
    assert "rank 2 at most" in refused(table, "pick_free_rank", source="archetype", skill="melee")


def test_a_new_archetype_keeps_every_purchase_and_prices_it_afresh():
    table = draft()
    assert buys(table, "raise_characteristic", "agility", "agility", "agility") == [20, 30, 40]
    takes(table, "grit")
    step(table, "choose_archetype", archetype="loonie")

    assert ada(table).characteristics.agility == 6
    assert ada(table).talents == {"grit": 1, "loonie-resourcefulness": 1, "at-home-in-zero-g": 1}
    assert bench(table).spent == 40 + 50 + 60 + 5
    assert "Agility is 6" in refused(table, "finalize")
    assert "55 XP too much" in refused(table, "finalize")

    step(table, "choose_archetype", archetype="bioroid")
    assert (ada(table).characteristics.agility, bench(table).spent) == (4, 95)


def test_a_new_career_sets_aside_the_free_ranks_that_it_does_not_give_and_says_so():
    table = draft()
    assert buys(table, "raise_skill", "melee") == [10]
    step(table, "choose_career", career="investigator")

    assert ada(table).skills == {"coercion": 1, "ranged-light": 1, "melee": 1}
    assert bench(table).spent == 10
    assert "Athletics and Melee are set aside" in problems(table)

    step(table, "choose_career", career="soldier")
    assert ada(table).skills == {"athletics": 1, "coercion": 1, "ranged-light": 1, "melee": 2}


def test_what_the_gm_gave_a_draft_outlasts_a_change_of_archetype():
    table = draft()
    table.gm.act("grant", character="ada", id="charm")
    table.gm.edit("characters.ada.build.starting_xp", 200)
    step(table, "choose_archetype", archetype="cyborg")

    assert (ada(table).skills["charm"], bench(table).left) == (1, 130)


@pytest.mark.parametrize(
    ("debt", "size", "xp", "credits"),
    [
        ("small-credits", "small", 0, 100),
        ("regular-credits", "regular", 0, 500),
        ("regular-xp", "regular", 10, 0),
        ("big-credits", "big", 0, 1500),
        ("big-xp", "big", 20, 0),
    ],
)
def test_one_starting_debt_brings_xp_or_credits_and_goes_in_the_ledger(debt, size, xp, credits):
    table = draft()
    step(table, "take_debt", debt="big-xp", faction="Jinteki")
    step(table, "take_debt", debt=debt)
    (favor,) = ada(table).favors.favors.values()

    assert (favor.way, favor.size, favor.contact) == ("owing", size, "Jinteki")
    assert (bench(table).total, bench(table).cash) == (170 + xp, 1000 + credits)

    step(table, "take_debt")
    assert (bench(table).total, bench(table).cash, ada(table).favors.favors) == (170, 1000, {})


def test_debt_xp_buys_characteristics_and_earned_xp_does_not():
    table = draft("cyborg")
    buys(table, "raise_characteristic", "brawn", "brawn")
    table.gm.act("award_xp", amount=50, to={"ada": True})
    assert "Earned XP cannot" in refused(table, "raise_characteristic", id="agility")

    step(table, "take_debt", debt="big-xp")
    assert buys(table, "raise_characteristic", "agility") == [30]
    assert ada(table).build.earned_xp == 50


def test_motivations_and_notes_can_be_written_at_any_time():
    table = finalized()
    step(table, "describe", field="fear", text="Being switched off")
    step(table, "describe", field="notes", text="Session 4")

    assert (ada(table).motivations.fear, ada(table).notes) == ("Being switched off", "Session 4")
    with pytest.raises(BadInput, match="the limit is 300"):
        step(table, "describe", field="flaw", text="x" * 301)


def test_a_new_name_keeps_the_seat_and_gives_no_secret_away():
    table = draft(table=scene(pc(), rival("Moth", secret=True)))
    for name in ("Kade", "", "GM"):
        with pytest.raises(BadInput):
            step(table, "describe", field="name", text=name)
    step(table, "describe", field="name", text="Moth")

    assert table.seats == {"kade": "Kade", "ada": "Moth"}
