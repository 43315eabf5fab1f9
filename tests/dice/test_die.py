import pytest

from nightdeck.dice.die import Die, d
from nightdeck.errors import BadInput

OMEN = Die("omen", ("blank", "sun", "sun moon", "sun sun"))


@pytest.mark.parametrize("typed", [4, "4", " 4 ", "04"])
def test_a_numbered_die_reads_a_number_or_its_text(typed):
    assert d(6).read(typed) == 4


@pytest.mark.parametrize("typed", [0, 7, -4, "four", "", "4.5", 4.5, None])
def test_a_numbered_die_says_what_it_can_show(typed):
    with pytest.raises(BadInput, match="a d6 shows 1 to 6"):
        d(6).read(typed)


@pytest.mark.parametrize("typed", ["sun moon", "Moon, Sun", "moon+sun"])
def test_the_words_of_a_face_come_in_any_order(typed):
    assert OMEN.read(typed) == "sun moon"


@pytest.mark.parametrize("typed", ["moon", "sun sun sun", ""])
def test_a_face_that_a_die_lacks_is_refused_with_those_it_has(typed):
    with pytest.raises(BadInput, match="its faces are 'blank', 'sun', 'sun moon', 'sun sun'"):
        OMEN.read(typed)


@pytest.mark.parametrize("faces", [(-1, 0, 1), ("-", "", "+"), ("sun moon", "moon sun")])
def test_faces_with_the_same_words_are_told_apart(faces):
    die = Die("fate", faces)

    assert tuple(die.read(str(face)) for face in faces) == faces
