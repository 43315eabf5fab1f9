import tomllib

from starlette.testclient import TestClient


def test_a_blank_table_opens_in_the_editor_for_the_gm_alone(app, gm):
    assert TestClient(app).post("/tables/blank/beanstalk").status_code == 403
    assert "Draw your own" in gm.client.get("/").text
    assert "Map editor" in gm.client.post("/tables/blank/beanstalk").text


def test_a_player_can_neither_open_the_editor_nor_use_it(gm, sit):
    juno = sit("juno")
    assert "Hadrian" in gm.page("?tab=map")
    assert "Hadrian" not in juno.page("?tab=map")
    assert juno.client.get(f"{gm.path}/scenario").status_code == 403
    for who in ("juno", "gm"):
        assert juno.act("remove_part", who, part="security-server").status_code == 400


def test_the_title_is_only_text_in_the_name_of_the_download(gm):
    title = '../Nuit "à" 夜\r\nx: y'
    gm.act("set_value", path="title", value=title)
    response = gm.client.get(f"{gm.path}/scenario")
    name = "nuit-a-%E5%A4%9C-x-y.toml"
    assert response.headers["content-disposition"] == f"attachment; filename*=utf-8''{name}"
    assert tomllib.loads(response.text)["title"].splitlines() == title.splitlines()
