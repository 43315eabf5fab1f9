import pytest

from nightdeck import BadInput
from nightdeck.games.beanstalk import pool
from tests.games.beanstalk.tables import (
    allowed,
    attack_pool,
    attacks,
    brawl,
    derived,
    does,
    fight,
    heard,
    minions,
    nemesis,
    next_turn,
    offer,
    offers,
    options,
    pc,
    refusal,
    rival,
    rolls,
    run,
    runner,
    scene,
    server,
    sysop,
    the,
    the_run,
)


def test_adversary_upgrades_attacks_once_a_rank():
    assert attack_pool(fight(pc(), rival(talents={"adversary": 1}))) == pool("2a1c1d")


def test_bought_info_is_marked_as_a_reminder_and_shown_at_knowledge_checks():
    kade = scene(pc(talents={"bought-info": 1})).seat("kade")

    assert kade.view.cards["kade"].sheet.talents[0].automation == "reminder"
    assert kade.preview(skill="society").reminders[0].startswith("Bought Info")
    assert not kade.preview(skill="athletics").reminders


def test_custom_rig_hosts_one_more_icebreaker_a_rank():
    pad = {"computer": "pad", "icebreakers": ["garrote", "corroder"]}

    assert len(the(scene(pc(rig=pad, talents={"custom-rig": 1})), "kade").rig.breakers) == 2
    with pytest.raises(BadInput, match="room for 1"):
        scene(pc(rig=pad))


def test_deep_pockets_is_a_maneuver_once_a_session():
    table = fight(pc(talents={"deep-pockets": 1}), rival())

    does(table, "kade", "use_talent")
    table.seat("kade").chooses("write", "a door wedge")
    assert "a door wedge" in heard(table.gm)
    assert the(table, "kade").turn.maneuvers_taken == 1

    table.gm.act("end_encounter")
    assert not allowed(table, "kade", "use_talent")
    table.gm.act("new_session")
    assert allowed(table, "kade", "use_talent")


@pytest.mark.parametrize(("strain", "left"), [(6, 5), (7, 4)])
def test_desperate_recovery_needs_strain_above_half_the_threshold(strain, left):
    table = fight(pc(strain=strain, talents={"desperate-recovery": 1}), rival())

    table.gm.act("end_encounter")
    rolls(table, "1 success")

    assert the(table, "kade").strain == left


@pytest.mark.parametrize(("foes", "dice"), [(1, "2a2d1b"), (2, "2a2d"), (3, "2a2d1s")])
def test_duelist_counts_each_engaged_opponent(foes, dice):
    table = brawl(pc(weapons=["monoblade"], talents={"duelist": 1}), minions(members=foes))

    assert attack_pool(table) == pool(dice)


def test_duelist_does_nothing_for_a_gun():
    assert attack_pool(brawl(pc(talents={"duelist": 1}))).boost == 0


def test_grit_adds_one_strain_threshold_a_rank():
    assert derived(scene(pc(talents={"grit": 2})), "kade", "strain_threshold") == 14


def test_toughened_adds_two_wound_threshold_a_rank():
    assert derived(scene(pc(talents={"toughened": 2})), "kade", "wound_threshold") == 16


def test_nethunter_adds_one_to_a_successful_trace():
    table = run(server(), runner(), sysop(talents={"nethunter": 1}))
    table.gm.edit("systems.server.runs.juno.noticed", True)

    does(table, "moth", "trace_user")
    rolls(table, "1 success")

    assert the_run(table).traces == 2


def fencer(kind=nemesis, **entry):
    return kind(**{"weapons": ["monoblade"], "talents": {"parry": 2}} | entry)


def test_parry_trades_three_strain_for_two_plus_ranks_of_damage():
    table = brawl(defender=fencer())

    attacks(table, "3 successes")
    assert the(table, "guard").wounds == 0
    assert options(table.gm)["parry"] == "3 strain"
    table.gm.chooses("parry")

    # 1 + Brawn 2 + 3 Success, less 4; Pierce 2 leaves no soak.
    assert (the(table, "guard").wounds, the(table, "guard").strain) == (2, 3)


def test_a_skipped_parry_takes_the_whole_hit():
    table = brawl(defender=fencer())
    attacks(table, "3 successes")

    table.gm.skip()

    assert (the(table, "guard").wounds, the(table, "guard").strain) == (6, 0)


def test_a_rival_pays_for_parry_in_wounds_and_keeps_its_ranks_secret():
    table = brawl(defender=fencer(rival))

    attacks(table, "3 successes", "parry")

    assert the(table, "guard").wounds == 2 + 3
    assert "Guard parries." in heard(table.seat("kade"))
    assert "4 less damage" not in heard(table.seat("kade"))


def test_a_players_parry_is_asked_on_their_own_phone():
    table = brawl(fencer(pc), rival(weapons=["monoblade"]))
    next_turn(table, "guard")

    attacks(table, "1 success", who="guard", target="kade")
    table.seat("kade").chooses("parry")

    assert (the(table, "kade").wounds, the(table, "kade").strain) == (0, 3)


@pytest.mark.parametrize(
    ("attacker", "defender"),
    [
        pytest.param(pc(), fencer(), id="shot"),
        pytest.param(None, fencer(in_hand=[]), id="blade stowed"),
        pytest.param(None, fencer(weapons=["brass-knuckles"]), id="no melee weapon"),
        pytest.param(None, fencer(brawn=8), id="soaked anyway"),
        pytest.param(None, fencer(minions), id="minions"),
    ],
)
def test_damage_does_not_wait_for_a_parry_that_cannot_change_it(attacker, defender):
    table = brawl(attacker, defender)

    attacks(table, "1 success")

    assert not table.gm.busy


@pytest.mark.parametrize(("path", "value"), [("weapons.monoblade.wear", 3), ("talents.parry", 0)])
def test_there_is_no_parry_with_a_wrecked_blade_or_no_ranks(path, value):
    table = brawl(defender=fencer())
    table.gm.edit(f"characters.guard.{path}", value)

    attacks(table, "1 success")

    assert the(table, "guard").wounds == 4


def test_quick_draw_makes_one_draw_a_round_an_incidental():
    table = fight(pc(in_hand=[], talents={"quick-draw": 1}), rival())

    does(table, "kade", "draw")
    assert the(table, "kade").turn.maneuvers_taken == 0
    assert offer(table, "kade", "stow").cost == "maneuver"

    next_turn(table, "kade")
    does(table, "kade", "stow")
    assert the(table, "kade").turn.maneuvers_taken == 0


def test_quick_strike_boosts_attacks_until_the_target_has_had_a_turn():
    table = fight(pc(talents={"quick-strike": 2}), rival())
    assert attack_pool(table) == pool("2a2d2b")

    next_turn(table, "kade")

    assert attack_pool(table) == pool("2a2d")


def test_second_wind_sheds_a_strain_a_rank_once_an_encounter():
    table = fight(pc(strain=5, talents={"second-wind": 2}), rival())

    does(table, "kade", "second_wind")
    assert the(table, "kade").strain == 3
    assert allowed(table, "kade", "attack")

    next_turn(table, "kade")
    assert "has been used" in refusal(table, "kade", "second_wind")


def test_a_talent_with_no_ranks_does_nothing():
    table = fight(pc(strain=1), rival())

    for talent in ("second-wind", "deep-pockets", "quick-draw", "bought-info"):
        table.gm.edit(f"characters.kade.talents.{talent}", 0)

    assert not offers(table, "kade", "second_wind") + offers(table, "kade", "use_talent")
    assert offer(table, "kade", "stow").cost == "maneuver"
    assert not table.seat("kade").preview(skill="society").reminders
