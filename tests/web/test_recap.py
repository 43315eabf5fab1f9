"""The recap of a night, which each seat has from what it was told."""

import re
from html import unescape

from tests.web.test_pictures import add_handout


def recap(visitor, query=""):
    page = visitor.page("/recap" + query).partition("<main")[2]
    return " ".join(unescape(re.sub("<[^>]*>", " ", page)).split())


def check(visitor, who, skill, net, **more):
    response = visitor.send("Check", args={"who": who, "skill": skill, **more}, net=net)
    assert response.status_code == 204, response.text


def next_scene(gm, outcome):
    gm.act("set_value", path="outcome", value=outcome)
    gm.client.post(gm.path + "/scene", data={"scenario": "beanstalk/last-call"})


def test_it_tells_scenes_notable_rolls_deeds_and_handouts(gm, sit):
    juno = sit("juno")
    check(gm, "juno", "cool", "1 success, 1 triumph")
    check(gm, "juno", "cool", "2 failures")
    check(gm, "kade", "athletics", "3 successes")
    next_scene(gm, "won")
    gm.send("Show", picture=add_handout(gm), to={"juno": True})

    told = recap(juno)
    assert re.search("First Night Won .*Triumph.* The last check .*Kade.* Last Call Undec", told)
    assert "2 Failure" not in told
    assert "Juno 2 rolls, 1 passed, 1 failed Cool \N{MULTIPLICATION SIGN}2" in told
    assert "Handouts floor plan" in told


def test_it_leaves_out_what_the_seat_was_not_told_and_what_was_undone(gm, sit):
    juno = sit("juno")
    check(gm, "juno", "cool", "1 success")
    before = recap(juno)
    check(gm, "moth", "cool", "1 despair")
    assert "Despair" in recap(gm)
    assert recap(juno) == before

    gm.client.post(gm.path + "/scene", data={"scenario": "beanstalk/last-call"})
    gm.send("UndoEdit")
    assert recap(juno) == before


def test_a_night_begins_where_the_gm_marks_it_and_earlier_ones_are_kept(gm, sit):
    juno = sit("juno")
    check(gm, "juno", "cool", "1 success")
    gm.send("BeginNight", name="<b>Second</b>")
    check(gm, "kade", "cool", "1 success")
    next_scene(gm, "lost")
    gm.send("BeginNight", name="Third")

    first, second = recap(juno, "?night=0"), recap(juno, "?night=1")
    assert re.search("First Night Undecided .* Juno 1 roll", first)
    assert re.search("<b>Second</b> As Juno knows it. First Night Lost .* Kade 1 roll", second)
    assert "Kade" not in first
    assert "Juno 1 roll" not in second
    assert "Nothing has happened yet" in recap(juno)
    assert juno.client.get(juno.path + "/recap?night=3").status_code == 400
    assert juno.send("BeginNight", name="Mine").status_code == 400


def test_the_latest_night_can_be_moved_to_begin_earlier_or_later(gm, sit):
    juno = sit("juno")
    check(gm, "sable", "cool", "1 success")
    gm.send("BeginNight", name="Second")
    check(gm, "juno", "cool", "1 success")
    next_scene(gm, "won")
    check(gm, "pell", "cool", "1 success")
    check(gm, "kade", "cool", "1 success")
    gm.send("BeginNight", name="Third")
    check(gm, "juno", "athletics", "1 success")
    check(gm, "juno", "brawl", "1 success")

    def begin_at(words):
        [position] = re.findall(
            f'<option value="(\\d+)"[^>]*>[^<]*{words}', gm.page("?panel=recap")
        )
        assert juno.send("MoveNight", to=position).status_code == 400
        assert gm.send("MoveNight", to=position).status_code == 204
        return recap(juno, "?night=1"), recap(juno, "?night=2")

    second, third = begin_at("New scene")
    assert re.search("First Night Won .* Who did what Juno 1 roll, 1 passed Cool All", second)
    assert re.search("knows it. Last Call Undecided No roll.* Juno 2 rolls.* Kade 1 roll", third)
    second, third = begin_at("Brawl")
    assert re.search("Juno 2 rolls.* Kade 1 roll", second)
    assert "Who did what Juno 1 roll, 1 passed Brawl All" in third
    assert "Sable 1 roll" in recap(juno, "?night=0")
    assert gm.send("MoveNight", to="0").status_code == 400


def test_a_heading_that_only_counts_time_is_left_out(gm):
    gm.act("roll_initiative")
    while prompts := re.findall('id="prompt-([^"]+)"', gm.page()):
        gm.send("RollMany", prompts=prompts)

    assert "Round 1" in gm.page("/log.md")
    assert "Round 1" not in recap(gm)
