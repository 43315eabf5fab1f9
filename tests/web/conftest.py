import pytest
from starlette.testclient import TestClient

from nightdeck.store.campaigns import Store
from nightdeck.web.addresses import Addresses
from nightdeck.web.server import create_app
from tests.web.visitors import Visitor


@pytest.fixture
def store(tmp_path):
    store = Store(tmp_path)
    yield store
    store.close()


@pytest.fixture
def app(store):
    return create_app(store, Addresses("127.0.0.1", 80))


@pytest.fixture
def gm(app, store):
    return Visitor.start_table(TestClient(app), f"/gm/{store.gm_key}")


@pytest.fixture
def sit(app, gm):
    return lambda seat: gm.invite(TestClient(app), seat)
