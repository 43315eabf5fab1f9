"""The book's numbers, as the pages print them."""

import pytest

from tests.games.cybersteel.campaign.cities import city, run_the_test
from tests.games.cybersteel.pages import screen
from tests.games.cybersteel.specialists import attempt, inside
from tests.games.cybersteel.tables import act, fight, operator, row, scene


def test_a_sheet_gives_each_cost_and_range():
    table = scene([operator(talents=["vanish", "brace", "kinetic-lash"])])
    sheet = table.gm.view.cards["mara"].sheet
    assert [(each.cost, each.range) for each in sheet.weapons + sheet.talents] == [
        ("Main Action", "Ideal 10, Maximum 20"),
        ("Main Action", "adjacent"),
        ("Maneuver", "self"),
        ("Reaction", ""),
        ("Main Action", "8 hexes"),
    ]
    assert "Reflex · Ideal 10, Maximum 20" in screen(table, "mara", tab="sheet")


def test_a_critical_from_a_maneuver_shows_a_second_main_action():
    table = fight([operator(talents=["read-the-lines"])])
    act(table, "mara", "use_talent")
    table.gm.rolls(d10=[10, 10])
    assert "Main Action ×2" in screen(table, "mara")  # noqa: RUF001


def test_a_tapped_enemys_cover_is_named():
    assert 'cover">Fortified<' in screen(fight(rows=row(".......=")), "mara", on="guard")


def test_the_ghosting_pages():
    table = inside(firewall=3)
    attempt(table, "breach")
    table.gm.edit("ghosting.agora", True)
    assert "Firewall Layers standing: 2 of 3" in screen(table)
    assert "all but a Ghost take a Bane" in screen(table, "mara")
    assert "From Detection 2" in screen(table, "mara", on="hin:net:exit")
    assert "3 locations, 12 Anchors and 1 defender" in screen(table, on="hin:new")


def test_the_social_track_from_its_second_step_to_its_agreement():
    petition = {"npc": "Fawzi", "position": "considering"}
    table = scene([operator(skills={"sell": 60})], social={"petitions": [petition]})
    page = screen(table)
    assert 'aria-current="true">Considering' in page
    assert "Modifiers, 2 at most" in page
    attempt(table, "exchange", skill="sell")
    table.gm.chooses("aloud")
    assert "Strength, from 1 to 5" in screen(table)


@pytest.mark.parametrize(
    ("noes", "words"),
    [(2, ["1 Influence lost", "can no longer reliably…"]), (1, ["no Influence lost", "Although"])],
)
def test_the_close_out_gives_the_tests_verdict(noes, words):
    table = city()
    run_the_test(table, noes)
    assert [each for each in words if each not in screen(table)] == []


def test_a_ghosts_sheet_lists_their_link_and_ghost_talents():
    link = {"tier": 2, "talents": ["drain"]}
    crew = [operator(archetype="ghost", link=link), operator("Tarek", link=link)]
    ghosts, others = (screen(scene(crew), id, tab="sheet") for id in ("mara", "tarek"))
    assert ("Neural Link · Tier 2" in others, "Performs Loop" in others) == (True, False)
    assert "Performs Loop" in ghosts


def test_a_new_tracker_names_its_three_sizes():
    assert "4, 6 or 8 boxes" in screen(scene(), panel="tracker")
