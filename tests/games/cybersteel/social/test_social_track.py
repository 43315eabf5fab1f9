"""Mara has Sell 50 at Rank 3, Spin 40 at Rank 1, and Status 30. The Clerk is Mark 1."""

import msgspec
import pytest

import nightdeck
from nightdeck.errors import BadInput, Objection
from tests.games.cybersteel.tables import act, asked, offer, operator, scene, told

SKILLS = {"skills": {"sell": 50, "spin": 40, "status": 30}, "ranks": {"sell": 3, "spin": 1}}


def talk(rulings=(), **case):
    petition = {"npc": "Clerk", "want": "the file", "objective": "Persuade"} | case
    scenes = [{"name": "Desk", "goal": {"objectives": ["Persuade"]}}, {"name": "Street"}]
    crew = [operator(**SKILLS), operator("Idris")]
    return scene(crew, scenes=scenes, social={"petitions": [petition]}, tracker={}, rulings=rulings)


def exchange(table, skill, net, setback=None):
    act(table, "mara", "exchange", skill=skill)
    table.gm.rolls(str(net))
    if setback:
        table.gm.chooses(setback)


def say_it_aloud(table):
    for seat in ("mara", "idris"):
        table.seat(seat).chooses("aloud")


def petition(table):
    return table.seat("mara").view.social.petitions[0]


def percentage(table):
    return (
        offer(table, "mara", "exchange", skill="sell").action.preview(table.state, "gm").percentage
    )


def stated(**stakes):
    table = scene([operator(**SKILLS), operator("Idris")])
    act(table, "mara", "state_petition", want="the file", npc="Clerk", because="it is ours")
    assert not offer(table, "mara", "exchange")
    table.gm.act("state_stakes", **stakes)
    return table


def test_two_successes_commit_and_every_player_then_speaks():
    table = talk(draft={"will": "lose the file", "when": "noon", "ends": "he is audited"})
    exchange(table, "spin", 40)
    assert petition(table).position == "considering"
    exchange(table, "sell", 50)
    table.seat("idris").chooses("risks", "his name")
    table.seat("mara").chooses("spends", "her savings")
    assert petition(table).draft is None
    table.gm.act("record_agreement", conditions="he is paid")

    (agreed,) = table.seat("mara").view.social.agreements
    assert (
        agreed.sentence == "Clerk will lose the file, by noon, if he is paid, until he is audited."
    )
    assert agreed.pledges == ["Mara spends her savings.", "Idris risks his name."]
    assert (agreed.strength, table.state.result) == (3, "won")


def test_the_gm_can_adjust_the_strength_and_end_the_agreement():
    table = stated(position="considering")
    exchange(table, "spin", 1)
    say_it_aloud(table)
    table.gm.act("record_agreement", strength=5)
    assert table.gm.view.social.agreements[0].strength == 5
    table.gm.act("end_agreement")
    assert table.gm.view.social.agreements == []


@pytest.mark.parametrize(
    "reason", ["no-clear-request", "no-authority", "impossible", "not-in-doubt"]
)
def test_there_is_no_roll_until_the_gm_finds_something_to_roll_for(reason):
    table = stated(no_roll=reason)
    with pytest.raises(Objection):
        act(table, "mara", "exchange", skill="sell")
    table.gm.act("allow_rolls")
    exchange(table, "sell", 1)
    assert petition(table).position == "considering"


def test_somebody_who_would_agree_anyway_commits_with_no_roll():
    table = stated(no_roll="agrees-anyway")
    say_it_aloud(table)
    assert petition(table).position == "committed"


def test_status_wins_an_audience_and_never_moves_the_track():
    table = talk(audience=False)
    with pytest.raises(Objection, match="Status can win one"):
        act(table, "mara", "exchange", skill="sell")
    exchange(table, "status", 31, "sponsor")
    act(table, "mara", "bring_something_new")
    exchange(table, "status", 30)
    assert (petition(table).audience, petition(table).position) == (True, "listening")
    assert not offer(table, "mara", "exchange", skill="status")


def test_two_modifiers_count_and_the_total_stops_at_ten():
    table = talk(circumstances=["old-ties"])
    table.gm.act("weigh", circumstance="bad-moment")
    assert percentage(table) == 50
    with pytest.raises(Objection, match="two modifiers"):
        table.gm.act("weigh", circumstance="touches-a-nerve")
    table.gm.act("weigh", circumstance="bad-moment")
    table.gm.act("weigh", circumstance="touches-a-nerve")
    table.gm.force("weigh", None, {"circumstance": "personal-leverage"})
    assert percentage(table) == 60


@pytest.mark.parametrize(("rulings", "passes"), [((), False), (["d100-range"], True)])
def test_two_zeros_fail_unless_the_table_reads_them_as_nought(rulings, passes):
    table = talk(rulings)
    exchange(table, "sell", 0)
    assert (petition(table).position == "considering") == passes


def test_failure_keeps_progress_and_a_second_closes_the_approach_for_the_scene():
    table = talk()
    exchange(table, "sell", 50)
    exchange(table, "sell", 51, "demand")
    with pytest.raises(Objection, match="Bring something new"):
        act(table, "idris", "exchange", skill="sell")
    act(table, "mara", "bring_something_new", kind="concession")
    exchange(table, "sell", 99, "narrower")
    assert "closed for this scene" in offer(table, "mara", "exchange", skill="sell").refusal
    assert (petition(table).position, petition(table).approaches) == (
        "considering",
        ["spin", "leverage"],
    )
    table.gm.force("open_scene")
    assert "sell" in petition(table).approaches


@pytest.mark.parametrize(("answer", "marks"), [("mark", 1), ("decline", 0)])
def test_scrutiny_marks_the_tracker_only_if_the_gm_says(answer, marks):
    table = talk()
    exchange(table, "sell", 51, "scrutiny")
    table.gm.chooses(answer)
    assert len(table.gm.view.trackers[0].marks) == marks


@pytest.mark.parametrize(("mark", "locked"), [(1, False), (2, False), (3, True), (4, True)])
def test_marks_three_and_four_are_job_locked_at_considering(mark, locked):
    table = talk(mark=mark)
    exchange(table, "sell", 1)
    assert ("Job-Locked" in offer(table, "mara", "exchange", skill="sell").refusal) == locked


def test_the_job_commits_at_the_rank_of_the_last_success():
    table = talk(mark=3)
    exchange(table, "sell", 1)
    table.gm.act("set_job", kind="recovery")
    table.gm.act("finish_job")
    say_it_aloud(table)
    table.gm.act("record_agreement")
    assert table.gm.view.social.agreements[0].strength == 3


def test_by_the_other_reading_the_job_earns_one_more_check():
    table = talk(["job-lock"], mark=4, job={"kind": "data", "what": "Steal the audit"})
    assert petition(table).job == ""
    exchange(table, "sell", 1)
    assert petition(table).job == "Steal the audit"
    table.gm.act("finish_job")
    assert asked(table) == []
    exchange(table, "spin", 1)
    say_it_aloud(table)
    assert (petition(table).position, petition(table).rank) == ("committed", 1)


def test_a_refusal_loses_the_scene_and_the_operation_goes_on():
    table = talk()
    table.gm.act("refuse")
    assert "The scene is lost" in told(table, "mara")
    table.gm.act("open_scene")
    assert (table.state.result, table.state.outcome) == ("", "")


def test_a_later_scenes_petition_waits_for_it():
    table = talk(scene="Street", objective="")
    assert table.seat("mara").view.social.petitions == []
    table.gm.force("open_scene")
    assert petition(table).npc == "Clerk"


def test_a_job_lock_goes_on_into_another_file():
    table = talk(mark=3)
    exchange(table, "sell", 1)
    table.gm.act("next_scene", scene=msgspec.to_builtins(scene().state))
    assert petition(table).job_locked


def test_another_files_agreements_join_those_that_stand():
    def agreed(npc):
        return scene(social={"agreements": [{"npc": npc, "terms": {}, "strength": 4}]})

    table = agreed("Clerk")
    table.gm.act("next_scene", scene=msgspec.to_builtins(agreed("Judge").state))
    assert {each.id for each in table.gm.view.social.agreements} == {"clerk", "judge"}


def test_a_files_petition_names_a_real_objective():
    with pytest.raises(BadInput, match="petitions > #1 > objective"):
        talk(objective="Bribe")


def test_winning_fawzi_over_surprises_the_yard():
    table = nightdeck.load("cybersteel/first-operation")
    for _ in range(2):
        table.seat("salma").act("exchange", skill="sell")
        table.gm.rolls("45")
    for seat in ("tarek", "salma", "mara", "nour"):
        table.seat(seat).chooses("aloud")
    table.gm.act("record_agreement")
    table.gm.act("open_scene", scene="the-breaking-yard")
    assert table.state.surprised == "opposition"
