import pytest

from tests.games.beanstalk.tables import (
    allowed,
    breaker,
    breaks,
    can_command,
    chooses,
    does,
    heard,
    ice,
    injuries,
    next_turn,
    offers,
    options,
    pool_for,
    refusal,
    rolls,
    run,
    run_against,
    runner,
    server,
    sysop,
    the,
    the_ice,
    the_run,
)

ICE = {
    "archer": ("sentry", 5),
    "authenticator": ("code-gate", 3),
    "enigma": ("code-gate", 3),
    "fire-wall": ("barrier", 6),
    "great-wall": ("barrier", 6),
    "hadrians-wall": ("barrier", 8),
    "hawks-eye": ("sentry", 4),
    "heimdall": ("barrier", 7),
    "ice-wall": ("barrier", 5),
    "janus": ("sentry", 9),
    "pop-up": ("code-gate", 2),
    "sentinel": ("sentry", 3),
    "shinobi": ("sentry", 3),
    "syn": ("code-gate", 6),
    "tollbooth": ("code-gate", 3),
    "viktor": ("code-gate", 4),
}


def harm(table):
    return the(table, "juno").strain, the(table, "juno").wounds


def as_remembered(table):
    return table.seat("juno").view.systems["server"].lanes[0].layers[0]


@pytest.mark.parametrize("kind", ICE)
def test_each_ice_falls_to_one_more_than_its_strength_and_then_does_nothing(kind):
    type, strength = ICE[kind]
    table = run_against(kind)

    breaks(table, f"{strength + 1} successes")

    assert (as_remembered(table).type, as_remembered(table).strength) == (type, strength)
    assert can_command(table)
    assert (harm(table), the_run(table).noticed, the_run(table).traces) == ((0, 0), False, 0)


@pytest.mark.parametrize("kind", [kind for kind in ICE if ICE[kind][0] == "barrier"])
def test_a_barrier_that_holds_only_blocks(kind):
    table = run_against(kind)

    breaks(table, f"{ICE[kind][1]} successes")

    assert (can_command(table), can_command(table, "lights")) == (False, True)
    assert (harm(table), the_run(table).noticed) == ((0, 0), False)


@pytest.mark.parametrize("kind", ["authenticator", "enigma", "syn", "tollbooth", "viktor"])
def test_a_code_gate_that_holds_throws_the_runner_out_and_adds_nothing_to_the_return(kind):
    table = run_against(kind)

    breaks(table, "nothing")
    next_turn(table, "juno")

    assert "Access the system first" in refusal(table, "juno", "enact_command", subsystem="lights")
    assert pool_for(table, "juno", "access_system").difficulty == 2


@pytest.mark.parametrize(
    ("kind", "noticed", "traces", "strain"),
    [
        ("archer", True, 0, 0),
        ("hawks-eye", True, 1, 0),
        ("pop-up", False, 0, 2),
        ("sentinel", True, 0, 0),
    ],
)
def test_ice_that_does_not_block_has_its_say_and_stands_down_through_next_turn(
    kind, noticed, traces, strain
):
    table = run_against(kind)

    breaks(table, "nothing")
    assert (the_run(table).noticed, the_run(table).traces) == (noticed, traces)
    assert harm(table) == (strain, 0)

    next_turn(table, "juno")
    assert can_command(table)
    next_turn(table, "juno")
    assert not can_command(table)


def test_failing_archer_destroys_an_icebreaker_of_the_gms_choice():
    table = run_against("archer", "garrote", "torch")

    breaks(table, "nothing")
    assert not table.seat("juno").prompts
    table.gm.chooses("torch")

    assert (breaker(table, "garrote").damage, breaker(table, "torch").damage) == (0, 4)


@pytest.mark.parametrize(("symbols", "damage"), [("2t", 0), ("3t", 2), ("1d", 4), ("3t 1d", 4)])
def test_archer_bites_an_icebreaker_even_as_it_breaks(symbols, damage):
    table = run_against("archer", "torch")

    breaks(table, f"6s {symbols}")

    assert breaker(table, "torch").damage == damage
    assert can_command(table)


@pytest.mark.parametrize(("net", "traces"), [("5s 1t", 0), ("5s 2t", 1), ("2t", 2)])
def test_hawks_eye_also_traces_on_two_threat(net, traces):
    table = run_against("hawks-eye")

    breaks(table, net)

    assert the_run(table).traces == traces


@pytest.mark.parametrize(
    ("kind", "interface", "suffered"),
    [
        ("janus", None, (4, 0)),
        ("janus", "bmi", (2, 2)),
        ("shinobi", None, (4, 0)),
        ("shinobi", "bmi", (4, 0)),
        ("viktor", None, (2, 0)),
        ("viktor", "bmi", (0, 2)),
    ],
)
def test_black_ice_hurts_for_each_threat_and_uses_it_up(kind, interface, suffered):
    table = run_against(kind, interface=interface)
    does(table, "juno", "attempt_access", subsystem="vault")

    table.gm.rolls("10 successes, 2 threat")

    assert (harm(table), table.gm.busy) == (suffered, False)


def test_by_the_other_reading_ice_threat_is_the_gms_to_spend():
    table = run_against("shinobi", rulings=["ice-threat"])

    breaks(table, "4 successes, 2 threat", "ice-threat")

    assert harm(table) == (2, 0)


def test_wounds_from_ice_can_put_a_runner_down_with_an_injury():
    table = run(server("viktor"), runner(interface="bmi", wounds=12))

    breaks(table, "5 successes, 1 threat")
    rolls(table, 50)

    assert (the(table, "juno").down, injuries(table, "juno")) == (True, ["head-ringer"])


def test_enigma_takes_a_maneuver_of_study_as_it_is_revealed():
    table = run_against("enigma")

    breaks(table, "4 successes")

    assert the(table, "juno").turn.maneuvers_taken == 1


def test_studying_enigma_can_be_paid_in_strain_and_never_with_the_action():
    table = run_against("enigma")
    does(table, "juno", "take_cover")

    does(table, "juno", "attempt_access", subsystem="vault")

    assert options(table.gm) == {"strain": "2 strain"}


def test_with_no_maneuver_to_study_enigma_there_is_no_attempt_and_no_harm():
    table = run_against("enigma")
    table.gm.act("set_condition", character="juno", condition="immobilized")

    does(table, "juno", "attempt_access", subsystem="vault")

    assert as_remembered(table).name == "Enigma"
    assert (table.gm.busy, the_run(table).inside) == (False, True)
    assert not the(table, "juno").turn.action_used


def test_great_wall_covers_three_sub_systems_and_other_ice_one():
    subsystems = ["A", "B", "C", "D"]

    def problems(layer):
        table = run(server(layer, subsystems=subsystems))
        return "".join(problem.text for problem in table.game.cartographer.problems(table.state))

    assert not problems(ice("great-wall", *"ABC"))
    assert "can protect only 3 sub-systems" in problems(ice("great-wall", *"ABCD"))
    assert "can protect only 1 sub-system" in problems(ice("fire-wall", *"AB"))


def test_hadrians_wall_is_reinforced_to_ten_through_the_sysops_next_turn():
    table = run(server("hadrians-wall"), runner("battering-ram"), sysop())
    next_turn(table, "moth")
    does(table, "moth", "reinforce")

    for _ in range(2):
        next_turn(table, "juno")
        breaks(table, "4 successes")
        assert (as_remembered(table).strength, can_command(table)) == (10, False)
    next_turn(table, "juno")
    breaks(table, "3 successes")

    assert (as_remembered(table).strength, can_command(table)) == (8, True)


def met_heimdall(**entry):
    table = run(server(ice("heimdall", **entry)), runner("battering-ram"))
    assert not offers(table, "juno", "talk_to_heimdall")
    breaks(table, "nothing")
    return table


def test_talking_to_heimdall_adds_up_and_wears_off_as_the_next_round_ends():
    table = met_heimdall()
    strengths = []

    for talks in (True, True, False, False):
        if talks:
            does(table, "juno", "talk_to_heimdall")
        strengths.append(as_remembered(table).strength)
        next_turn(table, "juno")

    assert strengths == [6, 5, 6, 7]


def test_heimdall_talked_down_breaks_more_easily_and_remembers_each_encounter():
    table = met_heimdall()
    next_turn(table, "juno")
    breaks(table, "nothing")
    does(table, "juno", "talk_to_heimdall")
    next_turn(table, "juno")

    breaks(table, "1 success")

    assert "1 Success, 2 Threat" in heard(table.gm)
    assert can_command(table)


def test_heimdall_is_never_talked_below_one():
    table = met_heimdall(strength=1)

    does(table, "juno", "talk_to_heimdall")

    assert as_remembered(table).strength == 1


def test_janus_destroys_the_rig_of_a_runner_with_no_bmi():
    table = run_against("janus")

    breaks(table, "nothing")
    next_turn(table, "juno")

    assert "destroyed" in refusal(table, "juno", "access_system")
    assert injuries(table, "juno") == []


def test_janus_attacks_the_brain_instead_and_worse_each_time():
    table = run_against("janus", interface="bmi")

    for _ in range(3):
        breaks(table, "nothing")
        assert not can_command(table)
        next_turn(table, "juno")

    assert injuries(table, "juno") == ["head-ringer", "at-the-brink", "the-end-is-nigh"]
    assert the(table, "juno").rig.damage == 0


def test_janus_must_be_tried_again_before_any_other_action_or_the_end_of_the_turn():
    table = run_against("janus", interface="bmi")
    breaks(table, "nothing")
    next_turn(table, "juno")

    for action in ("burn_system", "use_skill", "end_turn"):
        assert "Janus has hold" in refusal(table, "juno", action)
    assert "Janus has hold" in refusal(table, "juno", "attempt_access", subsystem="lights")

    breaks(table, "10 successes")
    assert allowed(table, "juno", "end_turn")


def test_janus_can_be_tried_again_after_the_layer_outside_it_has_come_back():
    table = run(server("ice-wall", "janus"), runner("battering-ram", interface="bmi"))
    breaks(table, "1 success")
    next_turn(table, "juno")
    breaks(table, "nothing")
    next_turn(table, "juno")
    assert the_ice(table, 0).up

    breaks(table, "10 successes")

    assert (the_ice(table, 1).up, can_command(table)) == (False, False)


def test_by_the_other_reading_janus_takes_the_rig_as_well():
    table = run_against("janus", interface="bmi", rulings=["janus-bmi"])

    breaks(table, "nothing")

    assert injuries(table, "juno") == ["head-ringer"]
    assert (the(table, "juno").rig.damage, the_run(table).inside) == (4, False)


def test_shinobi_strikes_and_moves_to_where_it_must_be_met_anew():
    table = run(server("shinobi", subsystems=["Vault", "Lights", "Doors"]), runner("garrote"))

    breaks(table, "nothing")
    table.gm.chooses("doors")

    assert (harm(table), breaker(table, "garrote").damage) == ((6, 0), 1)
    assert (can_command(table), can_command(table, "doors")) == (True, False)
    assert "Doors" not in heard(table.seat("juno"))


def test_shinobi_with_nowhere_to_go_stays_and_does_not_block():
    table = run(server("shinobi", subsystems=["Vault"]))

    breaks(table, "nothing")

    assert (the_ice(table).up, can_command(table)) == (True, True)


@pytest.mark.parametrize(
    ("rulings", "left"), [([], "1 Success"), (["syn-penalty"], "3 Success, 2 Threat")]
)
def test_syn_learns_from_a_failure_once(rulings, left):
    table = run_against("syn", rulings=rulings)
    for _ in range(2):
        breaks(table, "nothing")
        next_turn(table, "juno")
        does(table, "juno", "access_system")
        rolls(table, "1 success")
        next_turn(table, "juno")

    does(table, "juno", "attempt_access", subsystem="vault")
    table.gm.rolls("3 successes")

    assert f"Syn 2.2: {left}\n" in heard(table.gm) + "\n"


@pytest.mark.parametrize(("house", "left"), [({}, 75), ({"toll": 50}, 50)])
def test_tollbooth_breaks_for_its_fee_with_no_check(house, left):
    table = run(server("tollbooth"), runner(credits=100), house=house)
    does(table, "juno", "attempt_access", subsystem="vault")

    chooses(table, "pay")

    assert (the(table, "juno").credits, can_command(table)) == (left, True)
    assert the(table, "juno").turn.action_used


def test_a_runner_who_will_not_pay_tollbooth_rolls():
    table = run(server("tollbooth"), runner(credits=100))
    does(table, "juno", "attempt_access", subsystem="vault")

    chooses(table, "decline")
    rolls(table, "4 successes")

    assert (the(table, "juno").credits, can_command(table)) == (100, True)
