"""Open and sealed gateways, lockdown, and backdoors."""

import pytest

from tests.games.cyberdiving.sites import already_at, offer, seated, threat, tower, where
from tests.games.cyberdiving.tables import asked, diver, rolls, told

LADDER = [
    ("turnpike", "day-pass"),
    ("token-lock", "guest-token"),
    ("badge-seal", "employee-badge"),
    ("key-vault", "manager-key"),
    ("biometric-gate", "executive-pass"),
    ("root-seal", "root-token"),
]


def gets_through(gateway, *credentials):
    table, kira = seated(diver(credentials=list(credentials)), **tower(gateway=gateway))
    kira.act("step", to="b")
    return where(table) == "B"


@pytest.mark.parametrize("rung", range(len(LADDER)))
def test_a_seal_opens_to_its_own_credential_and_any_higher(rung):
    gateway, _ = LADDER[rung]

    opened = [gets_through(gateway, credential) for _, credential in LADDER]

    assert opened == [n >= rung for n in range(len(LADDER))]


@pytest.mark.parametrize("login", ["password", "two-factor"])
def test_a_password_reaches_as_far_as_a_badge(login):
    assert gets_through("badge-seal", login)
    assert not gets_through("key-vault", login)


def test_being_shut_out_stops_the_diver_and_raises_no_alarm():
    table, kira = seated(**tower(gateway="turnpike"))

    kira.act("go", to="c")

    assert (where(table), threat(table), table.state.second) == ("A", 0, 1)
    assert "The Turnpike stays shut to Kira." in told(table, "kira")


def test_a_sealed_gateway_logs_who_passes_for_the_gms_eyes():
    table, kira = seated(diver(credentials=["day-pass"]), **tower(gateway="turnpike"))

    kira.act("step", to="b")

    assert table.gm.view.links["a--b"].log == ["Second 1: Kira"]
    assert kira.view.links["a--b"].log == []


def through(gateway, *divers, level=3, **door):
    table, kira = seated(*divers, level=level, **tower("day-pass", gateway=gateway, **door))
    kira.act("step", to="b")
    return table, kira


@pytest.mark.parametrize(("face", "log"), [(3, []), (2, ["Second 1: Kira"])])
def test_slipping_past_an_open_gateway_takes_off_the_threat(face, log):
    table, kira = seated(**tower(gateway="open-gateway"))
    already_at(table, 2)

    kira.act("step", to="b")
    rolls(table, "Slip past", face)

    assert (table.gm.view.links["a--b"].log, threat(table)) == (log, 2)


def test_the_odds_at_an_open_gateway_do_not_tell_the_threat():
    shown = []
    for level in (0, 4):
        table, kira = seated(**tower(gateway="kiosk-gate"))
        already_at(table, level)
        kira.act("step", to="b")
        shown.append(kira.prompts[0].check)

    assert shown[0] == shown[1]


@pytest.mark.parametrize(
    "gateway", ["open-gateway", "kiosk-gate", "threat-scanner", "two-factor-arch"]
)
def test_somebody_who_belongs_is_only_logged(gateway):
    table, _ = through(gateway, diver(credentials=["day-pass"]))

    assert (asked(table), threat(table)) == ("", 0)
    assert table.gm.view.links["a--b"].log == ["Second 1: Kira"]


@pytest.mark.parametrize(("field", "rolled"), [("flagged", False), ("known_flagged", True)])
def test_a_gateway_does_not_give_away_a_flag_that_the_diver_has_not_been_told_of(field, rolled):
    table, kira = seated(diver(credentials=["day-pass"]), **tower("day-pass", gateway="kiosk-gate"))
    table.gm.edit(f"divers.kira.session.{field}", True)

    kira.act("step", to="b")

    assert bool(asked(table)) == rolled


def noticed_by_a_kiosk():
    """Her Cyberstealth of 5, less the kiosk's level of 1, needs an 11."""
    table, kira = through("kiosk-gate", diver(skills={"stealth": 5}))
    rolls(table, "Slip past", 10)
    return table, kira


def test_a_kiosk_reports_an_intruder_after_10_seconds():
    table, kira = noticed_by_a_kiosk()

    kira.act("wait")
    assert (table.state.second, threat(table)) == (11, 0)
    kira.act("end_turn")

    assert threat(table) == 2


def test_a_credential_shown_in_time_quiets_a_kiosk():
    table, kira = noticed_by_a_kiosk()

    table.gm.act("grant", diver="kira", credential="day-pass")
    kira.act("wait")
    kira.act("wait")

    assert threat(table) == 0


@pytest.mark.parametrize(("own_level", "level"), [(None, 2), (5, 5)])
def test_a_threat_scanner_pings_at_its_level(own_level, level):
    table, _ = through("threat-scanner", gateway_level=own_level)

    rolls(table, "Slip past", level, "ping", level)

    assert told(table).count("In full: 14 against TN 15") == 2
    assert threat(table) == 1


@pytest.mark.parametrize(("site_level", "raised"), [(2, 1), (3, 2)])
def test_a_two_factor_arch_screams_louder_in_a_better_system(site_level, raised):
    table, _ = through("two-factor-arch", level=site_level)

    rolls(table, "Slip past", 3)

    assert (where(table), threat(table)) == ("5 ft from B", raised)


def test_a_lockdown_voids_an_old_spoof_and_a_new_one_takes_off_the_threat():
    table, kira = seated(diver("spoof"), **tower(gateway="turnpike"))
    kira.act("spoof", credential="day-pass")
    rolls(table, "Spoof", 20)
    already_at(table, 2)
    kira.act("step", to="b")
    assert where(table) == "A"

    kira.act("end_turn")
    kira.act("spoof", credential="day-pass")
    rolls(table, "Spoof", 6)
    kira.act("step", to="b")

    assert "In full: 15 against TN 15" in told(table)
    assert where(table) == "B"


@pytest.mark.parametrize(
    ("level", "credential", "ends_at"),
    [(5, "day-pass", "B"), (6, "executive-pass", "A"), (6, "root-token", "B")],
)
def test_a_true_credential_outlasts_a_lockdown_but_threat_6_takes_root(level, credential, ends_at):
    table, kira = seated(diver(credentials=[credential]), **tower(gateway="turnpike"))
    already_at(table, level)

    kira.act("step", to="b")

    assert where(table) == ends_at


def test_a_backdoor_opens_a_seal_to_the_whole_crew_and_leaves_no_log():
    table, kira = seated(diver("backdoor"), diver(name="Moss"), **tower(gateway="key-vault"))
    moss = table.seat("moss")
    moss.act("jack_in")

    kira.act("backdoor")
    rolls(table, "Backdoor", 7)
    kira.act("end_turn")
    kira.act("end_turn")
    moss.act("step", to="b")

    assert (where(table, "moss"), table.gm.view.links["a--b"].log) == ("B", [])


def test_a_failed_backdoor_is_threat_2():
    table, kira = seated(diver("backdoor"), **tower(gateway="key-vault"))

    kira.act("backdoor")
    rolls(table, "Backdoor", 6)

    assert threat(table) == 2


def test_a_root_seal_takes_neither_a_spoof_nor_a_backdoor():
    _, kira = seated(diver("spoof", "backdoor"), **tower(gateway="root-seal"))

    assert not offer(kira, "spoof", credential="root-token")
    assert "true Root Token" in offer(kira, "backdoor").refusal


def test_a_backdoor_is_placed_at_the_gateway_and_not_from_the_far_end_of_its_link():
    _, kira = seated(diver("backdoor", start="B"), **tower(gateway="turnpike", feet=30))
    assert "within 10 ft" in offer(kira, "backdoor").refusal

    kira.act("go", to="a")

    assert not offer(kira, "backdoor").refusal
