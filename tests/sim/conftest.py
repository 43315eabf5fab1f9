import pytest

from tests.sim.scenes import ONE_SHOT


@pytest.fixture
def one_shot(tmp_path):
    path = tmp_path / "one-shot.toml"
    path.write_text(ONE_SHOT, encoding="utf-8")
    return path
