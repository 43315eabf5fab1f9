import pytest

import nightdeck
from nightdeck.errors import BadInput
from nightdeck.names import counted, find, listed, slug, unknown


@pytest.mark.parametrize(
    "name", ["Hadrian's Wall", "HADRIANS_WALL", " hadrian\u2019s  wall! ", "Hádrian's-Wall"]
)
def test_a_name_gives_one_id_however_it_is_typed(name):
    assert slug(name) == "hadrians-wall"


def test_a_name_in_fancy_letters_has_the_id_of_the_plain_one():
    assert slug("\U0001d40aade") == "kade"  # A mathematical bold K.


def test_a_name_in_another_script_keeps_its_letters():
    assert slug("Иван Петров") == "иван-петров"


@pytest.mark.parametrize(("one", "other"), [("ケン", "ゲン"), ("राम", "रमा"), ("ไก่", "ไก")])
def test_names_that_differ_in_a_vowel_sign_or_in_voicing_have_different_ids(one, other):
    assert len({slug(one), slug(other)}) == 2
    assert "-" not in slug(one) + slug(other)
    assert slug(slug(one)) == slug(one)


@pytest.mark.parametrize("name", ["김민준", "ゲン", "राम"])
def test_a_character_with_a_name_in_any_script_can_roll(name):
    table = nightdeck.load("beanstalk/first-night", changes={"party.kade.name": name})
    table.seat(name).check("1 success", skill="athletics")
    assert table.gm.feed()[0].text == f"{name}, Athletics: 1 Success"


def test_an_id_is_found_in_any_spelling_and_an_exact_one_first():
    assert find("action", "Break Ice", ["rest", "break_ice"]) == "break_ice"
    assert find("action", "break-ice", ["break_ice", "break-ice"]) == "break-ice"


def test_a_minus_sign_is_not_mere_punctuation():
    assert find("zone", " -1", ["1", "-1"]) == "-1"
    with pytest.raises(BadInput):
        find("zone", "-1", ["0", "1"])


def test_an_unknown_name_comes_with_what_would_work():
    ids = ["fire-wall", "sentinel"]

    assert unknown("ice", "fire wal", ids) == "unknown ice 'fire wal'; did you mean 'fire-wall'?"
    assert unknown("ice", "zzz", ids) == "unknown ice 'zzz'; choose from fire-wall, sentinel"
    assert unknown("ice", "zzz", []) == "unknown ice 'zzz'; there are none"


def test_a_complaint_stays_short():
    complaint = unknown("ice", "z" * 10_000, [str(n) for n in range(1000)])

    assert len(complaint) < 200
    assert complaint.endswith(", ...")


def test_things_are_counted_and_listed_as_in_a_sentence():
    assert [counted(n, "die", "dice") for n in range(3)] == ["0 dice", "1 die", "2 dice"]
    assert counted(2, "trace") == "2 traces"
    assert [listed("abc"[:n]) for n in range(4)] == ["", "a", "a and b", "a, b and c"]
