"""The tables that restate data say what the data says."""

import pytest

from nightdeck.content.games import playable_ids
from tests.docs.pages import MANUAL, page
from tests.docs.tables import MARKED, up_to_date


@pytest.mark.parametrize("name", [name for name in MANUAL if MARKED.search(page(name))])
def test_a_page_is_not_stale(name):
    assert page(name) == up_to_date(page(name)), "Run: python -m tests.docs.tables"


@pytest.mark.parametrize("id", playable_ids())
def test_a_games_scenarios_and_house_numbers_come_from_its_data(id):
    assert f"<!-- generated: scenarios {id} -->" in page(f"{id}/README.md")
    assert f"<!-- generated: house {id} -->" in page(f"{id}/files.md")


def test_only_the_marked_table_is_rewritten():
    text = "<!-- generated: house beanstalk -->\n\n| Stale |\n|---|\n\n| Typed |\n|---|\n"
    written = up_to_date(text)
    assert "| `toll` | Tollbooth's fee, in credits | 0 to 999 | `25` |\n" in written
    assert "Stale" not in written
    assert written.endswith("|\n\n| Typed |\n|---|\n")
