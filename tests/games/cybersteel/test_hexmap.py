"""What the map draws for each seat."""

import re
from importlib.resources import files
from itertools import accumulate

import pytest
from hypothesis import given
from hypothesis import strategies as st

from nightdeck.games.cybersteel.board import drawing, hexes
from nightdeck.games.cybersteel.game import GAME
from tests.games.cybersteel.pages import screen
from tests.games.cybersteel.tables import act, corridor, fight, foe, operator, put, row, scene

HEX_AREA = 40 * 35


def page(table, seat="mara", **ui):
    return screen(table, seat, **ui)


def hexmap(table, **ui):
    return table.seat("mara").view.hexmap("mara", ui)


def hexes_in(path):
    """By the shoelace formula, in which a hole counts against its loop."""
    twice = 0
    for loop in re.findall(r"M([^z]+)z", path):
        steps = list(map(int, re.findall(r"-?[0-9]+", loop)))
        corners = list(zip(accumulate(steps[::2]), accumulate(steps[1::2]), strict=True))
        for (x, y), (next_x, next_y) in zip(corners, corners[1:] + corners[:1], strict=True):
            twice += x * next_y - next_x * y
    return twice / 2 / HEX_AREA


@given(st.sets(st.tuples(st.integers(-3, 3), st.integers(-3, 3))))
def test_an_outline_encloses_its_hexes_and_no_others(area):
    assert hexes_in(drawing.outline(area)) == len(area)


def costs_on(html):
    """What is written in each hex, read back from where its characters are put."""
    figures = re.findall(r'<text class="(near|far|risky)" x="(.*?)" y="(.*?)">(.*?)<', html)
    written = {}
    for kind, across, down, characters in figures:
        for x, y, character in zip(across.split(), down.split(), characters, strict=True):
            row = round(int(y) / 35)
            name = hexes.name_of(hexes.at_offset(round(int(x) / 40 - row % 2 / 2), row))
            written[name] = written.get(name, ("",))[0] + character, kind
    return written


def at_the_first_tap(html):
    return re.search(r'data-now="(.*?)"', html)[1].split()


def test_each_step_shows_its_cost_and_whether_it_takes_the_main_action():
    steps = costs_on(page(fight(foes=[foe(at="N3")], rows=corridor("#..,"), entry=["C3"])))

    assert steps["B3"] == ("1", "near")
    assert steps["D3"] == ("2", "near")
    assert (steps["G3"], steps["H3"], steps["L3"]) == (("5", "near"), ("6", "far"), ("10", "far"))
    assert "M3" not in steps


def test_only_a_plain_step_is_taken_at_the_first_tap():
    open_ground, engaged = fight(foes=[foe(at="N7")]), fight(foes=[foe(at="D3")])

    assert "H3" in at_the_first_tap(page(open_ground))
    assert "I3" not in at_the_first_tap(page(open_ground))
    assert "A3" not in at_the_first_tap(page(engaged))
    assert costs_on(page(engaged))["A3"] == ("2!", "risky")
    assert "free strike" in page(engaged, hex="A3")


def test_a_pistols_bands_and_the_ground_behind_a_wall_are_drawn():
    table = fight(foes=[foe(at="A3")], rows=corridor(".....#"), entry=["C3"])

    bands = {band.kind: band.path for band in hexmap(table, power="service-pistol").bands}

    assert list(bands) == ["close", "ideal", "maximum", "blocked"]
    assert hexes_in(bands["blocked"]) == len("GHIJKLMN")


def test_an_area_is_shown_before_it_is_used_and_while_the_gm_confirms_it():
    table = fight([operator(talents=["frag-grenade"])])

    assert hexes_in(hexmap(table, power="frag-grenade", hex="H3").area) == 7
    act(table, "mara", "use_area", talent="frag-grenade", at="H3")
    assert "overlay proposed" in page(table, "gm")


@pytest.mark.parametrize(
    ("size", "filled"), [("medium", 0), ("large", 4), ("gargantuan", 9), ("massive", 16)]
)
def test_a_big_token_fills_its_footprint(size, filled):
    guard = scene(foes=[foe(size=size)]).gm.view.tokens[-1]

    assert hexes_in(guard.footprint) == filled


def test_secret_and_hidden_tokens_are_on_the_gms_map_alone():
    table = fight(foes=[foe(), foe("Sniper", "F5", secret=True)])
    put(table, "guard", "hidden")

    assert re.findall(r'id="token-(\w+)"', page(table, "gm")) == ["mara", "guard", "sniper"]
    assert re.findall(r'id="token-(\w+)"', page(table, on="guard")) == ["mara"]
    assert "F5" in at_the_first_tap(page(table))
    assert "From Mara" not in page(table, on="guard")


def test_the_suppress_tool_fires_the_gun_that_is_chosen():
    """N3 is 11 hexes off: within a rifle's Ideal Range, and beyond a pistol's."""
    table = fight([operator(weapons=["service-pistol", "assault-rifle"])])

    pistol, rifle = (
        page(table, tool="suppress", gun=gun, hex="N3")
        for gun in ("service-pistol", "assault-rifle")
    )

    assert re.search(r'gun=assault-rifle" *>Suppress with Assault rifle<', pistol)
    assert "Suppression reaches no farther" in re.search(r'id="picked".*?</form>', pistol, re.S)[0]
    button = re.search(r'id="picked".*?</form>', rifle, re.S)[0]
    assert "Suppress around N3 with Assault rifle" in button
    assert "refused" not in button
    assert re.search(r'data-pick="[^"]*gun=assault-rifle', rifle)


def initials(table, seat):
    return {each.id: each.initials for each in table.seat(seat).view.tokens}


def test_no_two_tokens_have_the_same_initials():
    names = ["Marksman", "Ganger 1", "Guard 1", "Gun Drone", "Ma"]
    table = scene(foes=[foe(name, f"H{n}") for n, name in enumerate(names, 1)])

    assert list(initials(table, "gm").values()) == ["Ma", "Mr", "G1", "Gu1", "GD", "M2"]


def test_a_secret_or_hidden_token_changes_nobody_elses_initials():
    foes = [foe("Marine", "H1", secret=True), foe("Marksman"), foe("Marshal", "H5")]
    table = fight(foes=foes)
    put(table, "marksman", "hidden")

    assert initials(table, "mara") == {"mara": "Ma", "marshal": "Ms"}
    assert initials(table, "gm") == {
        "mara": "Ma",
        "marksman": "Mr",
        "marshal": "Ms",
        "marine": "Mi",
    }


def test_with_no_map_an_enemys_card_takes_its_range_and_cover():
    table = fight(rows=None)
    act(table, "mara", "state_range", hexes=12, cover="fortified")

    html = page(table, on="guard")

    assert "hex-frame" not in html
    assert re.search(r'name="args.hexes" value="12"', html)
    assert ">Fortified</span>" in html


@pytest.mark.parametrize("seat", ["gm", "mara"])
@pytest.mark.parametrize(
    "ui",
    [
        {"hex": "Z99"},
        {"hex": "D3"},
        {"hex": "H3", "tool": "suppress"},
        {"hex": "H3", "tool": "suppress", "gun": "machete"},
        {"tool": "paint", "brush": "lava"},
        {"tool": "place", "as": "nobody", "hex": "A1"},
        {"power": "nothing", "as": "guard"},
        {"on": "tracker:none"},
        {"who": "mara", "roll": "juggling"},
        {"tab": "cast", "who": "nobody"},
        {"tab": "own", "kind": "spell"},
        {"tab": "print", "what": "map"},
        {"tab": "print", "what": "opposition"},
    ],
)
def test_a_stale_or_mistyped_address_still_draws_a_screen(seat, ui):
    html = page(fight(rows=row("...#")), seat, **ui)

    assert "data-stamp" in html
    assert seat == "gm" or "40/40" not in html


def test_nothing_on_the_map_goes_unescaped():
    source = (files(GAME.package) / "templates" / "hexmap.html").read_text(encoding="utf-8")

    assert not re.search(r"autoescape|\|\s*safe", source)
