import pytest

from nightdeck.content.games import playable_ids
from tests.contract.transcript import file_of, transcript

ADVICE = "If the change is meant, run `python -m tests.contract.transcript` and read the diff."


@pytest.mark.parametrize("game", playable_ids())
def test_a_seeded_game_goes_as_its_transcript_says(game):
    assert file_of(game).exists(), ADVICE
    written = file_of(game).read_text(encoding="utf-8")

    assert transcript(game).splitlines() == written.splitlines(), ADVICE
