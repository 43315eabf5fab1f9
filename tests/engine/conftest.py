import pytest

from tests.engine import caper


@pytest.fixture
def table():
    return caper.start()


@pytest.fixture
def gm(table):
    return table.gm


@pytest.fixture
def ann(table):
    return table.seat("ann")


@pytest.fixture
def bob(table):
    return table.seat("bob")


@pytest.fixture
def cy(table):
    return table.seat("cy")
