import re

import pytest
from starlette.testclient import TestClient

from nightdeck.store.campaigns import Store
from nightdeck.web.addresses import Addresses
from nightdeck.web.server import create_app
from tests.store.files import execute
from tests.web.visitors import Visitor


@pytest.fixture
def id(gm):
    return gm.path.split("/")[2]


def resumable(page):
    return re.findall(r'href="/t/(\w+)/gm"', page.text)


def test_a_deleted_table_is_shut_until_the_gm_undoes_that(gm, sit, id):
    kade, join = sit("kade"), gm.join_path
    before = kade.page()

    home = gm.client.post(f"/saved/{id}/delete")
    assert (resumable(home), "is deleted" in home.text) == ([], True)
    assert {kade.client.get(path).status_code for path in (kade.path, join, "/odds")} == {403}

    assert resumable(gm.client.post(f"/saved/{id}/undelete")) == [id]
    assert kade.page() == before


def test_an_export_from_the_page_is_restored_beside_its_table(gm, id):
    gm.send("Say", text="Remember me")
    export = gm.client.get(f"/saved/{id}/export")
    assert "first-night.nightdeck" in export.headers["content-disposition"]
    assert export.headers["content-type"] == "application/octet-stream"

    home = gm.client.post("/saved/restore", files={"file": ("mine", export.content)})
    new, old = resumable(home)
    assert (old, "restored from a file" in home.text) == (id, True)
    assert "Remember me" in Visitor(gm.client, f"/t/{new}/gm").page()

    wrong = gm.client.post("/saved/restore", files={"file": ("cat.png", b"Miaow")})
    assert (wrong.status_code, wrong.text) == (400, "cat.png is not an exported campaign.")
    assert gm.client.post("/saved/restore", data={"file": "text"}).status_code == 400


def test_a_backup_brings_back_a_table_as_it_was(gm, store, id):
    gm.send("Say", text="Before")
    store.backups.make()
    gm.send("Say", text="Afterwards")
    backup = re.search(r'name="backup" value="([^"]+)"', gm.client.get("/saved/backups").text)[1]
    new, _ = resumable(gm.client.post("/saved/backups", data={"backup": backup, "table": id}))
    page = Visitor(gm.client, f"/t/{new}/gm").page()
    assert ("Before" in page, "Afterwards" in page, "Afterwards" in gm.page()) == (
        True,
        False,
        True,
    )
    elsewhere = {"backup": f"../{store.path.name}", "table": id}
    assert "no longer kept" in gm.client.post("/saved/backups", data=elsewhere).text


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE campaigns SET save = substr(save, 1, 99), title = CAST(x'ff' AS TEXT) WHERE id = ?",
        """UPDATE campaigns SET save = '{"snapshot": {"title": 7}}' WHERE id = ?""",
        "UPDATE campaigns SET game = 'chess' WHERE id = ?",
        "UPDATE steps SET step = x'00' WHERE campaign = ?",
    ],
)
def test_a_damaged_table_hides_no_other_and_is_offered_its_backup(gm, store, id, damage):
    gm.act("bring_in")
    other = Visitor.start_table(gm.client, "/").path.split("/")[2]
    store.backups.make()
    execute(store.path, damage, id)
    store.backups.make()
    _, sound = store.backups.newest_first()
    store.close()

    with TestClient(restarted(store)) as client:
        home = client.get(f"/gm/{store.gm_key}")
        assert resumable(home) == [other]
        assert f'name="backup" value="{sound.path.name}"' in home.text
        assert client.get(gm.path).status_code == 400
        home = client.post("/saved/backups", data={"backup": sound.path.name, "table": id})
        assert "Joining the scene" in client.get(f"/t/{resumable(home)[0]}/gm").text
        assert "Bring back that copy" not in client.post(f"/saved/{id}/delete").text
        client.app.state.rooms.store.close()


def restarted(store):
    return create_app(Store(store.folder), Addresses("127.0.0.1", 80))
