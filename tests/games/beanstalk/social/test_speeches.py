"""The social talents that are actions of their own."""

import pytest

from nightdeck.games.beanstalk import pool
from tests.games.beanstalk.social.talks import talk
from tests.games.beanstalk.tables import (
    allowed,
    attacks,
    chooses,
    does,
    fight,
    gun,
    nemesis,
    next_turn,
    offers,
    options,
    pc,
    pool_for,
    refusal,
    rolls,
    skill_pool,
    the,
    waiting_pool,
)

RHETORIC = ("inspiring-rhetoric", "inspiring-rhetoric-improved", "inspiring-rhetoric-supreme")
TIRADE = ("scathing-tirade", "scathing-tirade-improved", "scathing-tirade-supreme")
COMMAND = ("field-commander", "field-commander-improved")


def kade(*talents, **entry):
    return pc(talents=dict.fromkeys(talents, 1), **entry)


def near(name="Guard", **entry):
    return nemesis(name, zone="Door", **entry)


def strains(table, *cast):
    return [the(table, who).strain for who in cast]


def test_inspiring_rhetoric_heals_one_ally_a_success_and_more_for_advantage():
    allies = pc("Doc", strain=4), pc("Juno", strain=4), pc("Far", strain=4, zone="Hall")
    table = fight(kade(RHETORIC[0], strain=4), *allies, nemesis())
    assert pool_for(table, "kade", "inspiring_rhetoric") == pool("2a2d")
    does(table, "kade", "inspiring_rhetoric")
    table.gm.rolls("1 success, 2 advantage")
    assert list(options(table.gm)) == ["doc", "juno"]

    table.gm.chooses("juno")
    assert "more-doc" not in options(table.gm)
    chooses(table, "more-juno", "more-juno")
    assert strains(table, "kade", "doc", "juno", "far") == [4, 4, 1, 4]
    assert the(table, "kade").turn.action_used


def test_inspiring_rhetoric_needs_an_ally_in_earshot():
    table = fight(kade(RHETORIC[0]), pc("Far", zone="Hall"), nemesis())
    assert "within short range" in refusal(table, "kade", "inspiring_rhetoric")


def test_inspiring_rhetoric_improved_boosts_the_next_check():
    table = fight(kade(*RHETORIC[:2]), pc("Doc"), nemesis())
    does(table, "kade", "inspiring_rhetoric")
    rolls(table, "1 success")
    next_turn(table, "doc")
    assert pool_for(table, "doc", "attack", target="guard").boost == 1
    attacks(table, "nothing", who="doc")
    assert not the(table, "doc").effects


def test_inspiring_rhetoric_improved_as_published_lasts_a_round_a_rank_of_leadership():
    leader = kade(*RHETORIC[:2], skills={"leadership": 2})
    table = fight(leader, pc("Doc"), nemesis(), rulings=["talent-inspiring-rhetoric-improved"])
    does(table, "kade", "inspiring_rhetoric")
    rolls(table, "1 success")
    boosts = []
    for _ in range(3):
        next_turn(table, "doc")
        boosts.append(skill_pool(table, "athletics", "doc").boost)
    assert boosts == [1, 1, 0]


def test_inspiring_rhetoric_supreme_is_a_maneuver_for_one_strain():
    table = fight(kade(*RHETORIC), pc("Doc", strain=1), nemesis())
    does(table, "kade", "inspiring_rhetoric", quickly=True)
    rolls(table, "1 success")
    turn = the(table, "kade").turn
    assert (turn.action_used, turn.maneuvers_taken) == (False, 1)
    assert strains(table, "kade", "doc") == [1, 0]


def test_scathing_tirade_strains_one_foe_a_success_and_more_for_advantage():
    table = fight(kade(TIRADE[0]), near(), near("Boss"), nemesis("Far"))
    does(table, "kade", "scathing_tirade")
    rolls(table, "3 success, 1 advantage", "more-boss")
    assert strains(table, "guard", "boss", "far") == [1, 2, 0]


def test_scathing_tirade_works_in_a_talk_without_rounds_and_a_failure_costs_nothing():
    table = talk(kade(TIRADE[0]), near())
    does(table, "kade", "scathing_tirade")
    rolls(table, "1 failure")
    assert strains(table, "kade", "guard") == [0, 0]


def test_scathing_tirade_improved_disorients_for_the_encounter():
    table = fight(kade(*TIRADE[:2]), near())
    does(table, "kade", "scathing_tirade")
    rolls(table, "1 success")
    next_turn(table, "kade")
    next_turn(table, "kade")
    assert the(table, "guard").statuses == ["disoriented"]


def test_scathing_tirade_improved_as_published_lasts_a_round_a_rank_of_coercion():
    speaker = kade(*TIRADE[:2], skills={"coercion": 1})
    table = fight(speaker, near(), rulings=["talent-scathing-tirade-improved"])
    does(table, "kade", "scathing_tirade")
    rolls(table, "1 success")
    assert skill_pool(table, "athletics", "guard").setback == 1
    next_turn(table, "kade")
    assert skill_pool(table, "athletics", "guard").setback == 0


def test_scathing_tirade_supreme_is_a_maneuver_for_one_strain():
    table = fight(kade(*TIRADE), near())
    does(table, "kade", "scathing_tirade", quickly=True)
    rolls(table, "1 success")
    assert strains(table, "kade", "guard") == [1, 1]
    assert allowed(table, "kade", "attack")


def orders(net, *talents, **scenario):
    """Kade has Presence 1."""
    table = fight(kade(*talents, presence=1), pc("Doc"), pc("Juno"), nemesis(), **scenario)
    does(table, "kade", "field_commander")
    table.gm.rolls(net)
    return table


def test_field_commander_lets_an_ally_a_success_buy_a_maneuver_for_one_strain():
    table = orders("2 success", COMMAND[0])
    table.seat("juno").chooses("decline")
    table.seat("doc").chooses("maneuver")
    assert strains(table, "doc", "juno") == [1, 0]
    assert not allowed(table, "juno", "take_cover")

    does(table, "doc", "take_cover")
    assert not allowed(table, "doc", "aim")


def test_field_commander_as_published_reaches_as_many_as_presence():
    table = orders("2 success", COMMAND[0], rulings=["talent-field-commander"])
    table.seat("kade").chooses("juno")
    assert [prompt.who for prompt in table.gm.prompts] == ["juno"]


def test_field_commander_improved_lets_one_ally_act_out_of_turn():
    table = orders("2 success", *COMMAND)
    table.seat("kade").chooses("doc")
    assert "action" not in options(table.seat("juno"))
    table.seat("juno").chooses("decline")
    table.seat("doc").chooses("action")

    attacks(table, "1 success", who="doc")
    assert (the(table, "guard").wounds, the(table, "doc").strain) == (6 + 1 - 2, 1)
    assert not allowed(table, "doc", "attack")


@pytest.mark.parametrize(("net", "acts"), [("1 success", False), ("1 success, 1 triumph", True)])
def test_field_commander_improved_as_published_doubles_presence_and_needs_a_triumph(net, acts):
    table = orders(net, *COMMAND, rulings=["talent-field-commander-improved"])
    if acts:
        table.seat("kade").chooses("doc")
    assert [prompt.who for prompt in table.gm.prompts] == ["doc", "juno"]
    assert ("action" in options(table.seat("doc"))) == acts


def test_counteroffer_disorients_for_a_round_a_success_once_a_session():
    table = fight(kade("counteroffer"), near(willpower=3, skills={"discipline": 1}))
    assert offers(table, "kade", "counteroffer")[0].check is None
    does(table, "kade", "counteroffer", target="guard")
    assert waiting_pool(table) == pool("2a1c2d")
    assert not table.seat("kade").can_retract
    rolls(table, "2 success")

    lasts = []
    for _ in range(2):
        next_turn(table, "kade")
        lasts.append(the(table, "guard").has("disoriented"))
    assert lasts == [True, False]
    assert "session" in refusal(table, "kade", "counteroffer")


def test_counteroffer_as_published_staggers():
    table = fight(kade("counteroffer"), near(), nemesis("Far"), rulings=["talent-counteroffer"])
    assert "short range" in refusal(table, "kade", "counteroffer", target="far")
    does(table, "kade", "counteroffer", target="guard")
    rolls(table, "2 success")
    assert the(table, "guard").statuses == ["staggered"]


def truce():
    table = fight(kade("cant-we-talk-about-this"), pc("Doc"), near(), nemesis("Far"))
    does(table, "kade", "cant_we_talk_about_this")
    table.gm.chooses("deception")
    assert waiting_pool(table) == pool("2a3d")
    rolls(table, "1 success")
    return table


def test_cant_we_talk_about_this_stays_nearby_foes_through_the_speakers_next_turn():
    table = truce()
    next_turn(table, "guard")
    assert "hearing Kade out" in refusal(table, "guard", "attack", target="kade")
    assert allowed(table, "guard", "attack", target="doc")
    assert not the(table, "far").effects

    next_turn(table, "kade")
    next_turn(table, "guard")
    assert allowed(table, "guard", "attack", target="kade")


def test_cant_we_talk_about_this_ends_when_the_speaker_attacks():
    table = truce()
    next_turn(table, "kade")
    assert the(table, "guard").effects
    attacks(table, "nothing", target="far")
    assert not the(table, "guard").effects


def test_cant_we_talk_about_this_as_published_is_opposed_and_stays_one_foe():
    cast = kade("cant-we-talk-about-this"), near(willpower=4), near("Boss")
    table = fight(*cast, rulings=["talent-cant-we-talk-about-this"])
    does(table, "kade", "cant_we_talk_about_this", target="guard")
    table.gm.chooses("charm")
    assert waiting_pool(table) == pool("2a4d")
    rolls(table, "1 success")
    assert [bool(the(table, foe).effects) for foe in ("guard", "boss")] == [True, False]


@pytest.mark.parametrize(
    ("rulings", "harm"), [([], (3, 3)), (["talent-ruinous-repartee"], (2 * 3 + 2, 0))]
)
def test_ruinous_repartee_wounds_as_much_as_it_strains_or_as_published_only_strains(rulings, harm):
    table = fight(kade("ruinous-repartee", presence=3), nemesis(), rulings=rulings)
    does(table, "kade", "ruinous_repartee", target="guard")
    table.gm.chooses("charm")
    assert waiting_pool(table) == pool("3a3d")
    rolls(table, "2 success")
    assert (the(table, "guard").strain, the(table, "guard").wounds) == harm


def test_range_bars_no_speech_in_a_talk_where_nobody_counts_steps():
    kade = pc(talents={"scathing-tirade": 1, "counteroffer": 1})
    table = talk(kade, nemesis(zone="Roof"))
    assert allowed(table, "kade", "counteroffer")

    does(table, "kade", "scathing_tirade")
    rolls(table, "1 success")

    assert the(table, "guard").strain == 1


def test_inspiring_rhetoric_asks_nothing_when_only_one_ally_has_strain():
    kade = pc(talents={"inspiring-rhetoric": 1})
    table = fight(kade, pc("Doc"), pc("Juno", strain=2), nemesis())

    does(table, "kade", "inspiring_rhetoric")
    rolls(table, "1 success")

    assert (the(table, "juno").strain, table.gm.busy) == (1, False)


def test_cant_we_talk_about_this_keeps_the_speaker_out_of_auto_fire_at_somebody_else():
    guard = nemesis(zone="Door", weapons=[gun(damage=2, qualities={"auto-fire": 1})])
    table = fight(pc(talents={"cant-we-talk-about-this": 1}), pc("Doc"), guard)
    does(table, "kade", "cant_we_talk_about_this")
    table.gm.chooses("charm")
    rolls(table, "1 success")
    next_turn(table, "guard")

    net = "1 success, 2 advantage"
    attacks(table, net, "auto-fire", who="guard", target="doc", action="auto_fire")

    assert (the(table, "kade").wounds, the(table, "doc").wounds, table.gm.busy) == (0, 2, False)
