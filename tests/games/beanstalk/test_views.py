import msgspec

from tests.games.beanstalk.tables import fight, pc, rival, run, runner, server


def test_an_encoded_view_has_the_parts_that_nobody_has_read():
    plain = msgspec.to_builtins(fight(pc(), rival()).seat("kade").view)

    assert plain["cards"]["guard"]["range"] == "medium"
    assert plain["cards"]["kade"]["sheet"]["gear"]["weapons"][0]["profile"] == (
        "Ranged (Light), damage 6, Crit 3, medium"
    )


def test_a_runner_knows_the_goal_but_not_which_unknown_subsystem_it_needs():
    system = server(subsystems=["Vault", "Lights", {"name": "Files", "purpose": "unknown"}])
    table = run(system, runner(), goal={"commands": ["Vault", "Files"]})

    lanes = table.seat("juno").view.systems["server"].lanes
    assert [lane.wanted for lane in lanes] == [True, False, False]
