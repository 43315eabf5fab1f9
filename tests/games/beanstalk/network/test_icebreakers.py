import pytest

from nightdeck import BadInput
from tests.games.beanstalk.tables import (
    allowed,
    breaker,
    breaks,
    can_command,
    chooses,
    does,
    heard,
    ice,
    next_turn,
    options,
    pc,
    refusal,
    rolls,
    run,
    run_against,
    runner,
    scene,
    server,
    the,
    the_ice,
    the_run,
)

# What each adds against a barrier, a sentry and a code gate.
ICEBREAKERS = {
    "athena": (5, 0, 5),
    "battering-ram": (6, 0, 0),
    "corroder": (4, 0, 0),
    "crypsis": (3, 3, 3),
    "faerie": (0, 5, 0),
    "femme-fatale": (0, 4, 0),
    "garrote": (0, 2, 0),
    "gordian-blade": (0, 0, 3),
    "remora": (0, 0, 0),
    "sagittarius-a": (6, 6, 6),
    "torch": (0, 0, 9),
    "yog": (0, 0, 1),
}


def menu_after(table, net):
    does(table, "juno", "attempt_access", subsystem="vault")
    table.gm.rolls(net)
    return options(table.gm)


@pytest.mark.parametrize("kind", ICEBREAKERS)
def test_each_icebreaker_adds_its_strength_against_its_types(kind):
    for target, adds in zip(["ice-wall", "sentinel", "syn"], ICEBREAKERS[kind], strict=True):
        table = run_against(target, kind)
        does(table, "juno", "attempt_access", subsystem="vault")
        while "decline" in options(table.gm):
            table.gm.chooses("decline")

        rolls(table, "1 success")

        assert f"override {1 + adds} (" in heard(table.gm)


@pytest.mark.parametrize("kind", ["athena", "crypsis"])
def test_the_largest_do_not_fit_a_pad(kind):
    with pytest.raises(BadInput, match="too large for a PAD"):
        scene(pc(rig={"computer": "pad", "icebreakers": [kind]}))


def test_athena_identifies_another_piece_of_ice_for_two_advantage():
    table = run(server("ice-wall", "janus", ice("archer", "Lights")), runner("athena"))

    breaks(table, "2 advantage", "athena", "vault-2")

    assert "Janus 1.0: a sentry of strength 9" in heard(table.seat("juno"))
    assert "Archer" not in heard(table.seat("juno"))


def test_corroder_weakens_ice_before_the_strengths_are_compared_and_for_good():
    table = run_against("fire-wall", "corroder")

    breaks(table, "1s 4a", "corroder", "corroder")
    assert can_command(table)

    next_turn(table, "juno")
    next_turn(table, "juno")
    breaks(table, "1 success")
    assert can_command(table)


def test_corroder_stops_at_strength_one():
    table = run_against("pop-up", "corroder")
    assert menu_after(table, "4 advantage")["corroder"] == "2 Advantage"

    table.seat("juno").chooses("corroder")

    assert "corroder" not in options(table.gm)


@pytest.mark.parametrize("net", ["3 successes", "nothing"])
@pytest.mark.parametrize(("maintained", "damage"), [(True, 0), (False, 1)])
def test_crypsis_needs_a_maneuver_by_the_end_of_the_turn_of_any_attempt(net, maintained, damage):
    table = run_against("ice-wall", "crypsis")
    breaks(table, net)

    if maintained:
        does(table, "juno", "maintain_crypsis")
    does(table, "juno", "end_turn")

    assert breaker(table, "crypsis").damage == damage


def test_faerie_is_good_for_one_attempt_an_encounter():
    table = run_against("sentinel", "faerie")

    breaks(table, "nothing")
    assert "spent" in refusal(table, "juno", "activate_breaker")

    table.gm.act("end_encounter")
    assert allowed(table, "juno", "activate_breaker")


def test_faerie_is_not_used_up_by_ice_that_it_does_not_affect():
    table = run_against("ice-wall", "faerie")

    breaks(table, "nothing")

    assert breaker(table, "faerie").active


def test_femme_fatale_breaks_one_sentry_an_encounter_for_a_story_point():
    table = run(server("janus", "archer"), runner("femme-fatale"), pc())
    does(table, "juno", "attempt_access", subsystem="vault")

    table.seat("juno").chooses("femme-fatale")
    assert (the_ice(table).up, table.gm.busy, table.state.story_points.party) == (False, False, 1)

    next_turn(table, "juno")
    does(table, "juno", "attempt_access", subsystem="vault")
    assert "femme-fatale" not in options(table.gm)


def test_femme_fatale_adds_the_gms_despair_once_an_encounter():
    table = run(server("sentinel", "sentinel"), runner("femme-fatale"))
    table.gm.edit("story_points.opposition", 2)
    does(table, "juno", "attempt_access", subsystem="vault")

    chooses(table, "decline", "betray")
    rolls(table, "2 successes")
    assert "1 Success, 1 Despair" in heard(table.gm)
    assert table.state.story_points.opposition == 1

    next_turn(table, "juno")
    does(table, "juno", "attempt_access", subsystem="vault")
    chooses(table, "decline")
    assert table.gm.prompts[0].can_roll


def test_femme_fatale_has_nothing_to_say_to_a_barrier():
    table = run_against("ice-wall", "femme-fatale")

    does(table, "juno", "attempt_access", subsystem="vault")

    assert table.gm.prompts[0].can_roll


def test_garrote_has_no_rule_of_its_own():
    menu = menu_after(run_against("archer", "garrote"), "2 advantage")

    assert not [spend for spend in menu if "garrote" in spend]


def test_by_the_other_reading_garrote_silences_a_sentry_and_helps_the_next_attempt():
    table = run_against("sentinel", "garrote", rulings=["garrote"])

    breaks(table, "2 advantage", "garrote-silence", "garrote-opening")
    assert not the_run(table).noticed

    next_turn(table, "juno")
    next_turn(table, "juno")
    breaks(table, "1 success")
    assert "Sentinel breaks: override 4" in heard(table.gm)


def test_gordian_blade_is_strength_four_at_once_and_through_the_next_turn():
    table = run(server("viktor", "viktor"), runner("gordian-blade"))

    breaks(table, "1s 2a", "gordian-blade")
    next_turn(table, "juno")
    breaks(table, "1 success")
    assert can_command(table)

    next_turn(table, "juno")
    breaks(table, "1 success")
    assert not the_run(table).inside


@pytest.mark.parametrize("symbols", ["3 advantage", "1 triumph"])
def test_remora_escapes_a_code_gates_fail_line_without_breaking_it(symbols):
    table = run_against("authenticator", "remora")

    breaks(table, symbols, "remora")

    assert (the_run(table).inside, can_command(table)) == (True, False)


@pytest.mark.parametrize("sentry", ["archer", "hawks-eye", "janus", "sentinel", "shinobi"])
def test_remora_slips_past_a_sentry_unharmed(sentry):
    table = run_against(sentry, "remora")

    breaks(table, "3 advantage", "remora")

    assert can_command(table)
    assert (the_run(table).noticed, the(table, "juno").strain) == (False, 0)


def test_remora_does_not_escape_the_ices_other_rules():
    table = run_against("shinobi", "remora")

    breaks(table, "1 triumph, 1 threat", "remora")

    assert the(table, "juno").strain == 2


def test_sagittarius_destroys_what_it_breaks():
    table = run_against("fire-wall", "sagittarius-a")

    breaks(table, "1 success")
    next_turn(table, "juno")
    next_turn(table, "juno")

    assert can_command(table)


@pytest.mark.parametrize("symbol", ["1 advantage", "1 triumph"])
def test_sagittarius_must_spend_a_good_symbol_on_other_ice_of_the_runners_choice(symbol):
    table = run(server("ice-wall", "janus", ice("archer", "Lights")), runner("sagittarius-a"))

    assert list(menu_after(table, symbol)) == ["vault-2", "lights-1"]
    table.seat("juno").chooses("lights-1")

    assert [the_ice(table, n).up for n in range(3)] == [True, True, False]


@pytest.mark.parametrize("symbol", ["1 threat", "1 despair"])
def test_sagittarius_must_spend_a_bad_symbol_on_another_icebreaker(symbol):
    table = run_against("ice-wall", "sagittarius-a", "torch")

    breaks(table, symbol)

    assert (breaker(table, "sagittarius-a").damage, breaker(table, "torch").damage) == (0, 4)


def test_sagittarius_destroys_the_system_when_no_other_ice_is_left():
    table = run_against("ice-wall", "sagittarius-a")

    breaks(table, "1 success, 1 advantage")

    assert (table.state.systems["server"].damage, the_run(table).inside) == (4, False)
    assert "reaches" not in heard(table.gm)


def test_torch_keeps_broken_ice_down_for_one_advantage():
    assert "torch" not in menu_after(run_against("syn", "torch"), "1 advantage")
    table = run_against("syn", "torch")

    breaks(table, "1s 1a", "torch")
    next_turn(table, "juno")
    next_turn(table, "juno")

    assert can_command(table)


@pytest.mark.parametrize("net", ["1s 3a", "2f 3a", "1tr"])
def test_yog_overrides_a_code_gate_even_on_a_failed_check(net):
    table = run_against("syn", "yog")

    breaks(table, net, "yog")

    assert can_command(table)


def test_yog_does_nothing_to_a_barrier():
    assert "yog" not in menu_after(run_against("ice-wall", "yog"), "3 advantage")
