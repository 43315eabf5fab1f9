"""How a dive is won or lost, and what carries into the next."""

import pytest

from nightdeck import Objection
from tests.games.cyberdiving.sites import already_at, avatar, seated, threat, tower, where
from tests.games.cyberdiving.tables import build, diver, hunter, ready, rolls

FILES = {"kind": "archive", "name": "Files", "at": "A", "secret": False, "encryption": 0}


def on_a_job(*divers, **goal):
    return seated(*divers, objects=[FILES], goal={"copy": ["Files"]} | goal)


def test_a_dive_is_won_by_doing_the_job_and_getting_out():
    table, kira = on_a_job()

    kira.act("copy")
    assert table.outcome is None
    kira.act("log_out")

    assert table.outcome == "won"
    with pytest.raises(Objection, match="over"):
        kira.act("jack_in")


def test_leaving_with_the_job_undone_loses():
    table, kira = on_a_job()

    kira.act("log_out")

    assert table.outcome == "lost"


def test_a_job_that_needs_no_getaway_is_won_on_the_spot():
    table, kira = seated(goal={"reach": ["B"], "get_out": False})

    kira.act("go", to="b")

    assert table.outcome == "won"


@pytest.mark.parametrize(("feedback", "outcome"), [(2, "won"), (3, "lost")])
def test_the_diver_has_to_get_out_alive(feedback, outcome):
    table, kira = on_a_job(diver(body_hp=3))
    kira.act("copy")

    kira.act("jack_out")
    rolls(table, "feedback", feedback, "dazed", 1)

    assert table.outcome == outcome


def test_an_ai_does_not_count_as_getting_out_alive():
    host = diver(body_hp=1, mods={"ai-co-processor": 3})
    table, kira = on_a_job(host, diver(name="Echo", ai_of="Kira"))
    table.seat("echo").act("jack_in")
    kira.act("copy")

    kira.act("jack_out")
    rolls(table, "feedback", 1, "dazed", 1)

    assert table.outcome == "lost"


def test_the_dive_goes_on_until_the_last_diver_is_out():
    table, kira = on_a_job(diver(), diver(name="Moss"))
    moss = table.seat("moss")
    moss.act("jack_in")
    moss.act("wait")
    kira.act("log_out")
    assert table.outcome is None

    moss.act("copy")
    moss.act("log_out")

    assert table.outcome == "won"


def test_time_runs_out_on_a_diver_who_is_still_inside():
    table, kira = on_a_job(seconds=5)
    kira.act("copy")

    kira.act("wait")

    assert table.outcome == "lost"
    assert kira.view.ending[0].startswith("5 seconds in")


def test_the_report_tells_the_threat_and_what_the_dive_cost():
    table, kira = on_a_job()
    already_at(table, 3)
    table.gm.edit("divers.kira.located_at", 1)
    table.gm.edit("divers.kira.int_lost", 1)

    kira.act("jack_out")
    rolls(table, "feedback", 4, "dazed", 1)

    assert kira.view.ending == [
        "1 second in, Threat stood at 3 (Minor Data Breach).",
        "Kira: located, 4 damage to the body, 1 INT lost.",
    ]


def test_the_report_says_who_has_died():
    table, kira = seated()

    table.gm.edit("divers.kira.body.damage", 20)

    assert kira.view.ending[-1] == "Kira: dead, 20 damage to the body."


def test_the_body_and_the_deck_carry_their_scars_and_the_avatar_starts_afresh():
    table, _ = seated()
    harm = {"body.damage": 4, "int_lost": 1, "damage": 9, "subdual": 9, "located_at": 1}
    for path, value in (harm | {"deck.state": "needs-repair"}).items():
        table.gm.edit(f"divers.kira.{path}", value)
    already_at(table, 4)

    table.gm.next_scene(build(entry="C"))

    kira = avatar(table)
    assert (kira.body.damage, kira.int_lost, kira.deck.state) == (4, 1, "needs-repair")
    assert (kira.damage, kira.subdual, kira.located_at, kira.inside) == (0, 0, None, False)
    assert (where(table), threat(table), table.state.second) == ("C", 0, 0)


def test_only_lasting_credentials_carry_over():
    holder = diver("spoof", credentials=["guest-token", "employee-badge"])
    table, kira = seated(holder, **tower(places={"A": {"terminal": True}}))
    kira.act("spoof", credential="manager-key")
    rolls(table, "Spoof", 20)
    kira.act("buy_day_pass")
    rolls(table, "Hours", 1)

    table.gm.next_scene(build())

    assert kira.view.consoles["kira"].credentials == ["Employee Badge"]


@pytest.mark.parametrize(("title", "ends_at"), [("A test", "B"), ("Somewhere else", "A")])
def test_a_backdoor_is_still_there_on_the_next_dive_into_the_same_site(title, ends_at):
    site = tower(gateway="turnpike")
    table, kira = seated(diver("backdoor"), **site)
    kira.act("backdoor")
    rolls(table, "Backdoor", 20)

    table.gm.next_scene(build(title=title, **site))
    kira.act("jack_in")
    kira.act("step", to="b")

    assert where(table) == ends_at


def test_ice_that_awaited_the_scenarios_diver_hunts_whoever_takes_their_place():
    table = ready(diver(name="Moss"))

    table.gm.next_scene(build(ice=[hunter("net")]))
    table.seat("moss").act("jack_in")

    assert table.state.ice["net"].detected == ["moss"]


def test_the_table_keeps_its_settings_in_the_next_scene():
    table = ready(house={"sight": 40})
    table.gm.edit("waits_for_unseen", True)

    table.gm.next_scene(build())

    assert (table.state.house.sight, table.state.waits_for_unseen) == (40, True)


def with_an_ai(host, ai):
    carrier = diver(name=host, mods={"ai-co-processor": 3})
    return {"divers": [carrier], "rivals": [diver(name=ai, ai_of=host)]}


def test_an_ai_that_the_gm_runs_goes_from_scene_to_scene_with_its_deck():
    table = ready(**with_an_ai("Kira", "Echo"))

    table.gm.next_scene(build(**with_an_ai("Moss", "Ping")))

    assert list(table.state.divers) == ["kira", "echo"]
