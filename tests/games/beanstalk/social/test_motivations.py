import pytest

from nightdeck.errors import BadInput
from nightdeck.games.beanstalk import pool
from tests.games.beanstalk.social.talks import DRIVES, speaks, talk, wears_down
from tests.games.beanstalk.tables import (
    all_shown_to,
    allowed,
    chooses,
    does,
    minions,
    nemesis,
    offers,
    options,
    pc,
    refusal,
    rival,
    rolls,
    scene,
    waiting_pool,
)


def known(table, seat="kade", of="guard"):
    return {f.id: f.text for f in table.seat(seat).view.cards[of].motivations if f.text}


def studies(table, net, target="guard", facet="fear"):
    does(table, "kade", "study", target=target)
    table.seat("kade").chooses(facet)
    rolls(table, net)


@pytest.mark.parametrize(("facet", "n"), [("strength", 1), ("flaw", 1), ("desire", 2), ("fear", 2)])
def test_a_facet_that_one_player_learns_earns_any_of_them_its_boost(facet, n):
    table = talk(pc(), pc("Doc"), nemesis(motivations=DRIVES))
    wears_down(table, "1 failure, 1 triumph", f"learn-{facet}")
    assert known(table, "doc") == {facet: DRIVES[facet]}

    speaks(table, who="doc")
    assert waiting_pool(table) == pool("2a2d")
    table.seat("doc").chooses(f"with-{facet}")
    assert waiting_pool(table) == pool(f"2a2d{n}b")


def test_the_gm_judges_words_that_touch_an_unknown_facet_and_gives_nothing_away():
    table = talk()
    speaks(table)
    assert list(options(table.seat("kade"))) == ["upgrade-ability"]

    table.gm.chooses("nerve-2")
    table.gm.chooses("chord-1")
    assert waiting_pool(table) == pool("2a2d1b2s")
    assert not {"nerve-1", "chord-2"} & options(table.gm).keys()
    rolls(table, "1 success")
    shown = all_shown_to(table.seat("kade"))
    assert not [text for text in (*DRIVES.values(), "Desire or Fear") if text in shown]


def test_studying_is_perception_against_cool_and_a_success_learns_one_facet():
    table = talk(pc(cunning=3), nemesis(skills={"cool": 1}, motivations=DRIVES))
    does(table, "kade", "study", target="guard")
    table.seat("kade").chooses("desire")
    assert waiting_pool(table) == pool("3a1c1d")
    rolls(table, "3 successes")
    assert known(table) == {"desire": "A pension"}


def test_studying_is_once_a_target_and_twice_an_encounter():
    table = talk(pc(), rival(), rival("Clerk"), rival("Boss"))
    studies(table, "nothing")
    assert known(table) == {}
    assert "has studied them" in refusal(table, "kade", "study", target="guard")
    studies(table, "nothing", "clerk")
    assert "the most" in refusal(table, "kade", "study", target="boss")

    table.gm.act("end_encounter")
    table.gm.act("begin_talk")
    assert allowed(table, "kade", "study", target="guard")


def test_the_gm_makes_up_a_facet_that_nobody_wrote():
    table = talk(pc(), rival())
    studies(table, "1 success")
    table.gm.chooses("write", "Spiders")
    assert known(table) == {"fear": "Spiders"}


def test_minions_have_no_motivation():
    assert not offers(talk(pc(), minions()), "kade", "study")
    with pytest.raises(BadInput, match="minions have no"):
        scene(pc(), minions(motivations=DRIVES))


def test_threat_leaks_a_players_facet_to_the_gms_side_and_not_to_other_players():
    table = talk(pc(motivations=DRIVES), pc("Doc"), nemesis())
    wears_down(table, "1 success, 3 threat", "leak-fear")

    assert "Heights" not in all_shown_to(table.seat("doc"))
    speaks(table, who="guard", target="kade")
    assert options(table.gm)["with-fear"] == "2 Boost"


def test_a_despair_can_give_away_an_allys_facet():
    table = talk(pc(), nemesis(), rival("Clerk", motivations=DRIVES))
    wears_down(table, "1 success, 1 despair", "leak-ally", "flaw", who="guard", target="kade")
    assert known(table, of="clerk") == {"flaw": "Vain"}


def test_a_misread_facet_looks_true_until_it_is_tried():
    table = talk()
    wears_down(table, "1 success, 1 despair", "misread", "fear")
    table.gm.chooses("write", "Dogs")
    chooses(table)
    assert known(table) == {"fear": "Dogs"}
    assert "misread" not in all_shown_to(table.seat("kade"))

    speaks(table)
    assert options(table.seat("kade"))["with-fear"] == "2 Boost"
    table.seat("kade").chooses("with-fear")
    assert (waiting_pool(table), known(table)) == (pool("2a2d"), {})
