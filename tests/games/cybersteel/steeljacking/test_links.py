import msgspec
import pytest

from tests.games.cybersteel.specialists import attempt, ghost, hin, steeljack
from tests.games.cybersteel.tables import (
    TIERS,
    act,
    edges,
    fight,
    foe,
    machine,
    next_round,
    offer,
    operator,
    put,
    scene,
    skip_turn,
    told,
    who,
)

DRONE = machine(like="gun-drone")
MECH = machine("Mech", like="light-mech")
WASPS = [machine(name, like="wasp-drone") for name in ("Wasp", "Hornet")]


def groups(table):
    return {g.name: g.control for g in table.seat("mara").view.steeljacking.groups.values()}


def refusal(table, id, action="attack"):
    return offer(table, id, action).refusal


def against(enemy, *more, crew=None):
    """Mara is through the Firewall of the first of them."""
    table = fight(crew or [steeljack(rank=3, link={"tier": 3})], [enemy, *more])
    act(table, "mara", "jack_in", mode="remote")
    attempt(table, "breach")
    next_round(table)
    return table


def test_the_books_mara_moves_marks_with_a_drone_and_fires_a_mech():
    table = fight([steeljack(series="series-iii")], machines=[DRONE, MECH], rows=None)
    act(table, "mara", "take_control", machine="mech", control="full-jack")
    next_round(table)
    act(table, "mara", "reposition", target="guard")
    act(table, "drone", "use_talent", talent="mark-target")
    act(table, "mech", "attack", weapon="autocannon")
    table.gm.rolls(d10=TIERS[2])
    turn = who(table, "mara").turn
    assert (turn.movement, turn.maneuver, turn.main) == (False, False, False)
    assert "used this turn's Main Action" in refusal(table, "drone")
    assert not offer(table, "mech", "take_turn")


def test_a_ghost_a_steeljack_and_a_gunner_share_one_round():
    crew = [steeljack(), ghost("Nour"), operator("Salma")]
    table = fight(crew, machines=[DRONE], ghosting=hin(firewall=1), rows=None)
    act(table, "drone", "attack")
    table.gm.rolls(d10=TIERS[1])
    assert "Main Action" in offer(table, "mara", "attack").refusal
    table.gm.force("take_turn", "nour")
    act(table, "nour", "connect")
    attempt(table, "breach", id="nour")
    assert "Main Action" in offer(table, "nour", "attack").refusal
    table.gm.force("take_turn", "salma")
    assert not offer(table, "salma", "attack", weapon="service-pistol").refusal
    assert table.state.round == 1


def test_series_i_commands_one_group_a_turn_and_cannot_full_jack():
    table = fight([steeljack()], machines=[DRONE, machine("Other", like="gun-drone")], rows=None)
    assert "Series III" in refusal(table, "mara", "take_control")
    act(table, "drone", "use_talent", talent="mark-target")
    assert "one Machine Group" in refusal(table, "other")
    assert not refusal(table, "drone")


def test_groups_past_the_attention_limit_fall_back_but_a_swarm_is_one():
    table = scene([steeljack(rank=1)], machines=[*WASPS, DRONE])
    table.gm.act("set_value", path="briefing", value="Go.")
    assert groups(table) == {"Wasp swarm": "Guided Control", "Drone": "On its fallback"}
    assert "1 Machine Group" in offer(table, "mara", "link_machine", machine="drone").refusal
    act(table, "mara", "form_group", joins="drone")
    assert groups(table) == {"Wasp swarm": "Guided Control"}
    act(table, "mara", "split_group")
    assert list(groups(table).values()).count("On its fallback") == 2


def test_a_swarm_is_six_at_most_and_moves_on_one_movement():
    wasps = [machine(f"Wasp {n}", like="wasp-drone") for n in range(1, 8)]
    table = fight([steeljack()], machines=wasps)
    assert list(groups(table)) == ["Wasp swarm", "Wasp 7"]
    act(table, "wasp-1", "move", to="F6")
    assert offer(table, "wasp-6", "shift")
    assert not offer(table, "wasp-7", "shift")


def test_a_swarm_ends_when_too_few_are_left_for_its_job():
    wasps = [machine(f"Wasp {n}", like="wasp-drone") for n in range(1, 5)]
    table = scene([steeljack()], machines=wasps)
    act(table, "mara", "size_swarm", fewest=3)
    table.gm.act("harm", character="wasp-1", damage=99)
    assert list(groups(table)) == ["Wasp swarm"]
    table.gm.act("harm", character="wasp-2", damage=99)
    assert list(groups(table)) == ["Wasp 3", "Wasp 4"]


def test_by_the_other_reading_one_group_is_active():
    machines = [DRONE, machine("Other", like="gun-drone")]
    table = fight([steeljack()], machines=machines, rulings=["group-limit"], rows=None)
    assert "Routine Command" in refusal(table, "other")
    act(table, "mara", "take_control", machine="other", control="guided")
    assert groups(table) == {"Drone": "Routine Command", "Other": "Guided Control"}


def test_a_routine_command_moves_for_nothing_and_never_attacks():
    table = fight([steeljack()], machines=[DRONE])
    act(table, "mara", "give_order", order="Circle the yard.")
    next_round(table)
    act(table, "drone", "shift", to="E6")
    assert who(table, "mara").turn.movement
    assert "Routine Command" in refusal(table, "drone")
    assert "Routine Command" in refusal(table, "drone", "take_aim")


def test_a_talent_that_needs_only_routine_control_works_under_it():
    own = {
        "talent": [{"name": "Siren", "like": "mark-target", "cost": "main", "control": "routine"}]
    }
    table = fight([steeljack()], machines=[machine(talents=["siren"])], own=own)
    act(table, "mara", "give_order", order="Circle the yard.")
    act(table, "drone", "use_talent", talent="siren")
    assert who(table, "guard").has("exposed")


def test_a_machine_whose_drive_is_taken_cannot_shift_either():
    table = against(foe("Drone", like="gun-drone", talents=["vanish"]))
    (domain,) = table.state.ghosting.hins.values()
    drive = next(a for a in domain.locations["act"].anchors.values() if a.part == "locomotion")
    if table.state.ghosting.runs["mara"].location != "act":
        act(table, "mara", "go_to", location="act")
    attempt(table, "hijack", anchor=drive.id)
    table.gm.force("use_talent", "drone", {"talent": "vanish"})
    assert any(
        "Hijacked" in why for why in offer(table, "drone", "shift").action.objections(table.state)
    )


def test_a_mech_fights_under_full_jack_or_from_its_cockpit():
    table = fight([steeljack()], machines=[MECH], rows=None)
    assert "Full Jack or its cockpit" in refusal(table, "mech")
    who(table, "mara").aboard = "mech"
    assert not refusal(table, "mech")


def test_one_full_jack_at_a_time_and_losing_it_feeds_back():
    table = scene([steeljack(series="series-iii")], machines=[MECH, WASPS[0]])
    for id in "mech", "wasp":
        act(table, "mara", "take_control", machine=id, control="full-jack")
    assert groups(table) == {"Mech": "Guided Control", "Wasp": "Full Jack"}
    table.gm.act("harm", character="wasp", damage=4)
    assert who(table, "mara").harm == 2


@pytest.mark.parametrize(
    ("fallback", "has_turn", "moves", "attacks"),
    [
        ("hold-position", False, False, False),
        ("emergency-stop", False, False, False),
        ("return-home", True, True, False),
        ("continue-route", True, True, False),
        ("protect-target", True, True, True),
        ("independent", True, True, True),
    ],
)
def test_a_lost_link_follows_the_written_fallback(fallback, has_turn, moves, attacks):
    table = fight([steeljack()], machines=[DRONE | {"jack": {"fallback": fallback}}], rows=None)
    act(table, "mara", "release_machine")
    next_round(table, first=None)
    assert ("drone" in table.gm.view.claimants) == has_turn
    table.gm.force("take_turn", "drone")
    assert (not refusal(table, "drone", "reposition"), not refusal(table, "drone")) == (
        moves,
        attacks,
    )


def test_a_hard_link_breaks_when_the_two_part():
    table = fight([steeljack()], machines=[DRONE], entry=("C3", "D3"))
    act(table, "mara", "link_machine", mode="hard")
    act(table, "mara", "move", to="A3")
    assert groups(table) == {"Drone": "On its fallback"}


@pytest.mark.parametrize(("port", "through"), [(True, True), (False, False)])
def test_a_hard_link_to_a_legitimate_port_skips_a_layer(port, through):
    table = fight([steeljack()], [foe("Drone", "D3", like="gun-drone", jack={"port": port})])
    act(table, "mara", "jack_in", mode="hard")
    assert bool(offer(table, "mara", "hijack")) == through


def test_a_hijacked_machine_is_the_crews_for_two_more_turns():
    table = against(foe("Drone", like="gun-drone"), foe(at="J3"))
    attempt(table, "hijack", anchor="autopilot")
    for _ in range(2):
        next_round(table)
        assert (who(table, "drone").seat, refusal(table, "drone")) == ("mara", "")
    next_round(table)
    assert (who(table, "drone").side, who(table, "drone").seat) == ("opposition", "gm")


def test_one_seize_of_three_successes_takes_a_whole_swarm():
    table = against(foe("Wasp", "H3 H4", like="wasp-drone"), foe(at="J3"))
    for _ in range(3):
        assert who(table, "wasp-2").side == "opposition"
        table.gm.force("seize", "mara", {"anchor": "autopilot"})
        table.gm.rolls("60")
    assert groups(table) == {"Wasp swarm": "Guided Control"}


def test_a_mech_is_taken_by_subsystem():
    table = against(foe("Mech", like="light-mech"), foe(at="K3"))
    attempt(table, "hijack", anchor="autopilot")
    next_round(table)
    assert "one subsystem at a time" in refusal(table, "mech")
    act(table, "mara", "go_to", location="act")
    attempt(table, "hijack", anchor="weapon-router")
    next_round(table)
    assert not offer(table, "mech", "attack", weapon="autocannon").refusal


def test_the_lock_talent_denies_a_machine_its_main_action():
    crew = [ghost(link={"tier": 2, "talents": ["lock"]})]
    table = against(foe("Drone", like="gun-drone"), crew=crew)
    act(table, "mara", "go_to", location="sense")
    attempt(table, "loop")
    table.gm.force("take_turn", "drone")
    assert "Sensor mast Looped" in refusal(table, "drone")


@pytest.mark.parametrize(("rolls", "controller"), [("20 vs 30", "guard"), ("30 vs 20", "mara")])
def test_a_contest_settles_one_anchor_until_the_round_ends(rolls, controller):
    rival = foe(skills={"cyber-operations": 60})
    table = fight([steeljack()], [rival], machines=[DRONE], first="guard")
    attempt(table, "contest_control", rolls, id="guard")
    assert who(table, "drone").controller == controller
    next_round(table)
    assert (who(table, "drone").controller, who(table, "drone").side) == ("mara", "crew")


@pytest.mark.parametrize(
    ("rolls", "mode", "edge"),
    [
        ("20 vs 30", "remote", {"ECM": -1}),
        ("30 vs 20", "remote", {"ECCM": 1}),
        ("20 vs 30", "hard", {}),
    ],
)
def test_ecm_is_once_a_round_and_misses_a_hard_link(rolls, mode, edge):
    jammer = foe(skills={"electronic-surveillance": 60})
    table = fight([steeljack()], [jammer], machines=[DRONE], first="guard", rows=None)
    if mode == "hard":
        table.gm.force("take_turn", "mara")
        act(table, "mara", "link_machine", mode=mode)
        table.gm.force("take_turn", "guard")
    attempt(table, "jam_signal", rolls, id="guard")
    assert edges(table, "drone") == edge
    assert "one ECM check" in refusal(table, "guard", "jam_signal")
    next_round(table)
    assert edges(table, "drone") == {}


def test_a_lent_drone_moves_for_another_operator_and_gains_no_attack():
    table = fight([steeljack(), operator("Salma")], machines=[DRONE])
    act(table, "drone", "move", to="E3")
    act(table, "mara", "lend_drone")
    assert "lent" in refusal(table, "drone")
    table.seat("salma").act("shift", "drone", to="E6")
    act(table, "mara", "end_turn")
    assert who(table, "drone").seat == "mara"


def test_a_steeljacks_shove_gives_the_nearest_operator_a_reposition():
    table = fight([steeljack(), operator("Salma")], [foe(at="D3")])
    act(table, "mara", "shove")
    table.gm.rolls(d10=TIERS[1])
    assert "Salma may reposition" in told(table)
    assert not offer(table, "salma", "shift").refusal


def test_a_steeljacks_ram_gives_only_the_nearest_operator_a_reposition():
    """Salma is two hexes from the Guard, and Tarek is six."""
    crew = [steeljack(), operator("Tarek"), operator("Salma")]
    truck = machine("Truck", weapons=["ram"])
    table = fight(crew, machines=[truck], entry=("C3", "B3", "H5", "G3"))
    act(table, "truck", "attack", weapon="ram")
    table.gm.rolls(d10=TIERS[1])
    assert not offer(table, "tarek", "shift")
    assert max(table.seat("salma").view.cards["salma"].shifts.values()) == 2
    act(table, "salma", "shift", to="F5")
    assert not offer(table, "salma", "shift")


def test_a_convoy_has_one_lead_under_full_jack_and_can_be_handed_off():
    haulers = [machine(name, like="cargo-hauler") for name in ("Lead", "Tail")]
    table = scene([steeljack(series="series-iii"), steeljack("Nour")], machines=haulers, rows=None)
    act(table, "mara", "take_control")
    assert [link.control for link in table.state.steeljacking.links.values()] == [
        "full-jack",
        "guided",
    ]
    act(table, "mara", "hand_off")
    assert (groups(table), who(table, "tail").seat) == ({"Hauler convoy": "Guided Control"}, "nour")


def hijacked():
    """The next scene has a Drone of its own."""
    drone = foe("Drone", "", like="gun-drone")
    scenes = [{"name": "Yard", "opposition": [drone]}, {"name": "Road", "opposition": [drone]}]
    table = scene([steeljack()], scenes=scenes)
    act(table, "mara", "jack_in")
    attempt(table, "breach")
    attempt(table, "hijack", anchor="autopilot")
    assert who(table, "drone").controller == "mara"
    return table


@pytest.mark.parametrize("from_a_file", [False, True])
def test_a_machine_that_was_taken_stays_behind_and_leaves_its_namesake_be(from_a_file):
    table, file = hijacked(), scene(foes=[foe("Drone", like="gun-drone")]).state
    if from_a_file:
        table.gm.act("next_scene", scene=msgspec.to_builtins(file))
    else:
        table.gm.force("open_scene")
    sides = {id: card.side for id, card in table.gm.view.cards.items()}
    assert (sides, table.state.ghosting.runs) == ({"mara": "crew", "drone": "opposition"}, {})


def test_a_machine_that_is_controlled_as_the_fight_ends_goes_on_with_its_owner():
    scenes = [{"name": "Yard", "opposition": [foe(at="")]}, {"name": "Road"}]
    table = fight([steeljack()], machines=[DRONE], scenes=scenes)
    put(table, "drone", "controlled", by="guard")
    assert who(table, "drone").controller == "guard"
    table.gm.force("open_scene")
    assert who(table, "drone").controller == "mara"


def test_a_crashed_drive_stops_a_machine_until_the_gm_reboots_it():
    table = against(foe("Drone", like="gun-drone"))
    act(table, "mara", "go_to", location="act")
    for _ in range(3):
        table.gm.force("crash", "mara", {"anchor": "drive-core"})
        table.gm.rolls("60")
    act(table, "mara", "disconnect", exit="emergency")
    table.gm.force("take_turn", "drone")
    assert "Drive core Crashed" in refusal(table, "drone", "move")
    table.gm.act("reboot")
    assert not refusal(table, "drone", "move")


@pytest.mark.parametrize(("fallback", "acts"), [("independent", True), ("hold-position", False)])
def test_an_enemys_machine_falls_back_while_its_pilot_is_down(fallback, acts):
    drone = foe("Drone", "J3", body="mech", controller="Guard", jack={"fallback": fallback})
    table = fight([operator()], [foe(), drone], first="")
    table.gm.act("harm", character="guard", damage=40)
    next_round(table, first="")
    skip_turn(table, "mara")
    assert table.gm.view.claimants == ["drone"] * acts
    table.gm.act("set_value", path="characters.guard.harm", value=0)
    assert who(table, "drone").controller == "guard"


def broken_into(mode, *foes, **keys):
    table = fight([steeljack()], [foe("Drone", "D3", like="gun-drone"), *foes], **keys)
    act(table, "mara", "jack_in", mode=mode)
    return table


@pytest.mark.parametrize(("mode", "connected"), [("hard", []), ("remote", ["mara"])])
def test_a_cable_into_an_enemys_machine_comes_out_when_the_two_part(mode, connected):
    table = broken_into(mode)
    table.gm.force("take_turn", "drone")
    act(table, "drone", "disengage")
    act(table, "drone", "shift", to="F3")
    assert list(table.state.ghosting.runs) == connected


@pytest.mark.parametrize(
    ("mode", "action", "edge"), [("hard", "hijack", {}), ("remote", "breach", {"ECM": -1})]
)
def test_ecm_misses_a_cable_into_an_enemys_machine(mode, action, edge):
    table = broken_into(mode, foe(skills={"electronic-surveillance": 60}))
    table.gm.force("take_turn", "guard")
    attempt(table, "jam_signal", "20 vs 30", id="guard")
    table.gm.force("take_turn", "mara")
    assert edges(table, action=action) == edge


def test_a_pilot_who_is_compelled_to_go_dark_cannot_run_their_machine():
    table = fight(
        foes=[foe(), foe("Drone", "H5", like="gun-drone", controller="Guard")], first="guard"
    )
    assert not refusal(table, "drone")
    put(table, "guard", "compelled", command="go-dark")
    assert "Compelled to go dark" in refusal(table, "drone")
