"""What a Root Token commands."""

from tests.games.cyberdiving.sites import pass_seconds, seated, threat, where
from tests.games.cyberdiving.tables import diver, ice, rolls, told


def as_root(*others, **scenario):
    return seated(diver("spoof", credentials=["root-token"]), *others, **scenario)


def test_only_a_root_token_commands_the_ice():
    _, kira = seated(diver(credentials=["executive-pass"]), ice=[ice("net", "B")])

    assert not {"all_clear", "add_ice", "remove_ice"} & set(kira.actions)


def test_root_removes_ice():
    table, kira = as_root(ice=[ice("barrier", "B")])

    kira.act("remove_ice")
    kira.act("go", to="c")

    assert where(table) == "C"


def test_root_adds_ice_up_to_what_the_site_holds():
    table, kira = as_root(level=1, ice=[ice("net", "E")])

    kira.act("add_ice", kind="probe")
    kira.act("add_ice", kind="probe")

    assert [each.kind for each in table.state.ice.values()] == ["net", "probe"]
    assert "no room for another Probe" in told(table, "kira")


def test_a_site_has_one_reaper():
    table, kira = as_root(level=6, ice=[ice("reaper", "E", "dormant")])

    kira.act("add_ice", kind="reaper")

    assert len(table.state.ice) == 1


def test_the_all_clear_ends_the_trace_and_sends_ice_home_but_threat_stands():
    table, kira = as_root(ice=[ice("net", "E", "dormant")])
    kira.act("spoof", credential="day-pass")
    rolls(table, "Spoof", 1)
    kira.act("end_turn")
    rolls(table, "Trace", 18)
    pass_seconds(kira, 3)
    assert where(table, "net") == "D"

    kira.act("all_clear")
    kira.act("wait")

    assert (where(table, "net"), table.state.ice["net"].state) == ("E", "guard")
    assert (threat(table), table.state.alarm.trace) == (2, None)

    kira.act("spoof", credential="day-pass")
    rolls(table, "Spoof", 1)
    assert table.state.ice["net"].state == "search"
