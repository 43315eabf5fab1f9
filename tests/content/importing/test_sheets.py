"""Spreadsheets as people keep them."""

import io

import pytest
from openpyxl import Workbook

import nightdeck
from nightdeck.content.games import find_game, playable_ids
from nightdeck.content.importing import cells, sheets
from nightdeck.content.importing.reading import read
from nightdeck.content.importing.tables import add_to
from nightdeck.content.shipped import shipped
from nightdeck.engine.admitting import importer_of
from nightdeck.errors import BadInput

PLAIN = 'Name,Durability,Logic,Weapons\nZoë,12,-1,"Knife, Machete"\n'
ZOE = {"name": "Zoë", "durability": 12, "attributes": {"logic": -1}}
ZOE["weapons"] = ["knife", "machete"]


def rows(text, game=None):
    return read("list", text.encode(), game)


def workbook(*tabs):
    book, out = Workbook(), io.BytesIO()
    for tab in tabs:
        sheet = book.create_sheet()
        for row in tab:
            sheet.append(row)
    book.save(out)
    return out.getvalue()


def test_in_a_markdown_table_quotes_are_text_and_a_pipe_is_escaped():
    (record,) = rows('| Name | Durability |\n|-|-|\n| "Ace" A\\|B | 12 |')
    assert (record.name, record.problem) == ('"Ace" A|B', "")


@pytest.mark.parametrize("id", playable_ids())
def test_every_template_reads_back_and_goes_on_a_table(id):
    table = nightdeck.load(shipped(id)[0].id)
    declared = importer_of(table.game).sheets
    records = [record for sheet in declared for record in rows(sheets.template(sheet))]
    assert [(r.game, r.problem) for r in records] == [(id, "")] * len(declared)
    assert add_to(table, records) == (records, [])
    assert len({record.kind for record in records}) > 1


@pytest.mark.parametrize(
    "text",
    [
        PLAIN,
        "# Foes\n\n| Name | Durability | Logic | Weapons |\n|:--|--:|:-:|---|\n"
        "| **Zoë** | 12 | -1 | Knife, Machete |\n",
        "Name | Durability | Logic | Weapons\n--|--|--|--\nZoë | 12 | -1 | Knife, Machete",
        "Name;Durability;Logic;Weapons\r\nZoë;12,0;-1;Knife, Machete\r\n",
        "Name\tDurability\tLogic\tWeapons\nZoë\t12\t\u22121\tKnife; Machete",
        "sep=;\nName;Durability;Logic;Weapons\nZoë;12;-1;Knife, Machete\n",
        f"Our foes, by name,,\n\n,,,\n{PLAIN},,,\n\n",
        f"```csv\n{PLAIN}```\n",
        ',WEAPONS , logic,name,Rūḥ,Role\n,"knife,machete", -1 , Zoë ,12.0,\u2014\n',
    ],
    ids=[
        "plain",
        "markdown",
        "bare-markdown",
        "semicolons",
        "tabs",
        "sep-line",
        "title-rows",
        "fenced",
        "shuffled",
    ],
)
def test_the_header_is_the_row_with_our_names_and_the_separator_is_the_files(text):
    (record,) = rows(text)
    assert (record.game, record.entry, record.skipped) == ("cybersteel", ZOE, [])


def test_every_tab_of_a_workbook_is_read():
    foes = [["Foes"], [], ["Name", "Durability", "Logic", "Weapons"]]
    foes.append(["Zoë", 12.0, -1, "Knife, Machete"])
    decks = [["Name", "Power", "Storage"], ["Brick", 3, 9]]
    zoe, brick = read("book", workbook(foes, [["Only notes here"]], decks))
    assert zoe.entry == ZOE
    assert (brick.game, brick.kind, brick.totals["storage"]) == ("cyberdiving", "deck", 9)


@pytest.mark.parametrize(
    ("limit", "cause"), [("MOST_ROWS", "rows"), ("MOST_UNPACKED_BYTES", "unp")]
)
def test_a_workbook_past_a_limit_is_refused(monkeypatch, limit, cause):
    monkeypatch.setattr(cells, limit, 2)
    with pytest.raises(BadInput, match=cause):
        read("book", workbook([["Name", "Durability"], ["A", 1], ["B", 2]]))


def test_a_column_that_we_do_not_know_is_listed_as_skipped():
    (record,) = rows("Name,Durability,Favorite food\nA,5,noodles\n")
    assert record.skipped == ["Favorite food: noodles"]


def test_a_bad_row_says_what_is_wrong_and_costs_only_itself():
    text = (
        "Name,Durability,Weapons\nA,lots,\nB,5,Knive\nGangs,,\n,5,\nE,1.000,\nF,5,\nG,5,Knife,x\n"
    )
    *bad, good, overlong = (record.problem for record in rows(text))
    causes = "not 'lots'", "did you mean 'knife'", "nothing but a name", "row 5: it has no", "point"
    assert [cause in problem for cause, problem in zip(causes, bad, strict=True)] == [True] * 5
    assert good == ""
    assert "more cells" in overlong


def test_a_row_of_totals_is_not_a_record():
    assert "adds up" in rows("Name,Durability\nA,5\nB,6\nTOTAL:,11\n")[-1].problem


@pytest.mark.parametrize("price", ['"1,200"', "1 200", '"$1,200.00"', "1200"])
def test_a_price_may_be_dressed_as_money(price):
    (record,) = rows(f"Name,Grip,Damage,Price\nShiv,1H,1d4,{price}\n")
    assert record.totals["price"] == 1200


def test_columns_that_fit_several_games_are_a_guess_unless_the_game_is_given():
    text = "Name,Damage,Speed\nSpike,1d6,5\n"
    assert "also fit" in rows(text)[0].guessed[0]
    (record,) = rows(text, "cyberdiving")
    assert (record.game, record.kind) == ("cyberdiving", "ice")
    assert not any("also fit" in guess for guess in record.guessed)


def test_one_list_may_mix_kinds_of_gear():
    text = "Name,Type,Tier 1,Tier 2,Tier 3,Price\nPipe,Weapon,1,3,5,1\nRope,Item,,,,2\n"
    assert [record.kind for record in rows(text)] == ["weapon", "item"]


def test_a_row_that_repeats_the_book_adds_nothing_and_one_that_differs_is_renamed():
    knife = find_game("aetherfall").catalog["weapon"]["knife"]
    same, other = rows(f"Name,Speed,Galvanic\nKnife,{knife.speed},0\nSword,29,0\n")
    table = nightdeck.load("aetherfall/market-chase")
    add_to(table, [same, other])
    assert {id: w.speed for id, w in table.state.own.weapon.items()} == {"sword-imported": 29}


def test_a_formula_that_was_never_worked_out_costs_its_row_and_says_so():
    tab = [["Name", "Durability", "Speed"], ["Ann", 9, "=B2-4"], ["Bo", 9, 4]]
    ann, bo = read("book", workbook(tab))
    assert ann.problem.startswith("row 2: Speed: its formula has no result")
    assert (bo.problem, bo.totals["speed"]) == ("", 4)


def test_a_workbook_that_is_too_wide_is_refused():
    tab = [["Name", "Durability", *[None] * cells.MOST_COLUMNS, "Speed"], ["Ann", 9]]
    with pytest.raises(BadInput, match="limit of 100 columns"):
        read("book", workbook(tab))


@pytest.mark.parametrize("heading", ["Weapon", "Weapon name"])
def test_the_first_column_may_be_headed_as_a_book_heads_it(heading):
    (gun,) = rows(f"{heading},Skill,Dam,Crit,Range,Price\nRivet Gun,Gunnery,6,3,Short,300 cr\n")
    assert (gun.name, gun.totals["damage"], gun.totals["price"]) == ("Rivet Gun", 6, 300)
