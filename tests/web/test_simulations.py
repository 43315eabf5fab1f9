import time

from tests.sim.scenes import DUEL, WILL


def finished(client, response):
    while "Simulating…" in response.text:
        time.sleep(0.05)
        response = client.get(response.url)
    return response


def simulate(gm, **form):
    return finished(gm.client, gm.client.post("/sim", data={"runs": 6, **form}))


def test_a_live_table_is_simulated_from_where_it_stands_and_is_not_touched(gm):
    gm.act("set_value", "gm", path="title", value="Second Night")
    stamp = gm.stamp
    page = simulate(gm, table=gm.path.split("/")[2])
    assert "Second Night" in page.text
    assert "6 plays" in page.text
    assert gm.stamp == stamp
    assert "Round 1" in gm.client.get(f"{page.url}/play?play=worst").text


def test_players_can_neither_start_one_nor_read_one(gm, sit):
    kade, page = sit("kade"), simulate(gm, scenario=DUEL)
    assert "/sim" not in kade.page()
    assert kade.client.post("/sim", data={"scenario": DUEL}).status_code == 403
    assert kade.client.post(f"{page.url}/cancel").status_code == 403
    for part in ("", "/play", "/report"):
        assert kade.client.get(f"{page.url}{part}").status_code == 403


def test_a_sweep_is_saved_as_csv_and_as_html(gm):
    page = simulate(gm, scenario=DUEL, aim="sweep", path=WILL, values="7..8")
    assert gm.client.get(f"{page.url}/report?csv").text.startswith(f"\ufeff{WILL},runs,")
    assert "” at 8</h2>" in gm.client.get(f"{page.url}/report").text
    assert f'"{page.url.path}?variant=1"' in gm.client.get(f"{page.url}/play?variant=1").text


def test_the_wins_so_far_are_shown_and_cancelling_keeps_them(gm):
    running = gm.client.post("/sim", data={"scenario": DUEL, "runs": 10**7})
    while "Won, so far" not in running.text:
        assert "Simulating…" in running.text
        time.sleep(0.05)
        running = gm.client.get(running.url)
    assert "<b>100%</b>" in running.text  # The duel cannot be lost.

    page = finished(gm.client, gm.client.post(f"{running.url}/cancel"))
    assert "It was stopped early" in page.text


def test_a_mistake_is_shown_above_the_form_as_it_was_filled_in(gm):
    page = simulate(gm, scenario=DUEL, aim="sweep", path=WILL, values="<many>")
    assert "a whole number from 1 to 30" in page.text
    assert 'value="&lt;many&gt;"' in page.text


def test_only_a_shipped_scenario_can_be_named(gm, tmp_path):
    response = gm.client.post("/sim", data={"scenario": str(tmp_path / "mine.toml")})
    assert "unknown scenario" in response.text
