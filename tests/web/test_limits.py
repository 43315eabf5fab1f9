from types import SimpleNamespace

import pytest
from starlette.testclient import TestClient
from starlette.websockets import WebSocketDisconnect

from nightdeck.web import limits


@pytest.fixture
def clock(monkeypatch):
    """Time stands still, and a visitor may ask 20 things."""
    clock = SimpleNamespace(now=1.0)
    monkeypatch.setattr(limits, "time", SimpleNamespace(monotonic=lambda: clock.now))
    monkeypatch.setattr(limits, "MOST_ASKS", 20)
    return clock


def statuses(client, times):
    return [client.get("/static/icon.svg").status_code for _ in range(times)]


def test_a_flood_is_refused_until_the_window_ends_and_stops_nobody_else(clock, gm, sit):
    kade, juno = sit("kade"), sit("juno")
    clock.now += 10

    assert statuses(kade.client, 22) == [200] * 20 + [429] * 2
    assert "too many requests" in kade.client.get(kade.path).text
    assert statuses(juno.client, 1) == [200]
    assert statuses(gm.client, 30) == [200] * 30
    clock.now += 10
    assert statuses(kade.client, 1) == [200]


def test_strangers_are_counted_by_address_whatever_cookie_they_make_up(clock, app):
    def stranger(address, n):
        return TestClient(app, client=(address, 1000 + n), cookies={"nightdeck_x": str(n)})

    assert [statuses(stranger("127.0.0.2", n), 7)[-1] for n in range(3)] == [200, 200, 429]
    assert statuses(stranger("127.0.0.3", 0), 1) == [200]


def test_socket_messages_come_out_of_the_same_allowance(clock, sit):
    kade = sit("kade")
    clock.now += 10
    with kade.client.websocket_connect(kade.path) as socket:
        assert "Kade" in socket.receive_text()
        for _ in range(19):
            socket.send_text("")
            assert socket.receive_text() == ""

    with pytest.raises(WebSocketDisconnect), kade.client.websocket_connect(kade.path):
        pass


@pytest.mark.parametrize("sized", [True, False])
def test_a_large_request_is_refused_with_the_limit(gm, sized):
    body = b" " * 64_001
    response = gm.client.post(gm.path, content=body if sized else iter([body]))
    assert response.status_code == 413
    assert "limit of 64 KB" in response.text


def test_an_upload_is_refused_by_its_stated_length_before_it_is_read(gm):
    headers = {"content-length": str(10**10), "content-type": "multipart/form-data; boundary=x"}
    response = gm.client.post("/tables", content=b"", headers=headers)
    assert response.status_code == 413
    assert "limit of 20 MB, and nothing was stored" in response.text
