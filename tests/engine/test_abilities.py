from nightdeck.engine.abilities import Abilities, Question
from nightdeck.engine.sums import Sum


class Soak(Question):
    pass


class Speed(Question):
    pass


RULES = Abilities()
RULES.passive("tough", to=Soak)(lambda question, ranks: ("Tough", ranks))
RULES.passive("lucky", to=Soak)(lambda question, ranks: None)
RULES.passive("quick", to=Speed)(lambda question, ranks: ("Quick", ranks))


def test_only_the_abilities_held_answer_and_only_their_own_question():
    held = {"tough": 2, "lucky": 1, "quick": 1, "no-rule": 1}

    assert list(RULES.answers(held, Soak())) == [("Tough", 2)]
    assert list(RULES.answers({"tough": 0}, Soak())) == []


def test_a_derived_number_shows_its_sum():
    soak = Sum.of([("Brawn", 3), ("Armor", 0), ("Pierce", -1)])

    assert (soak.value, str(soak)) == (2, "3 Brawn - 1 Pierce")
    assert Sum.of([("Pierce", -1)]).value == 0


def test_a_derived_number_takes_an_override():
    soak = Sum.of([("Brawn", 3)], override=0)

    assert (soak.value, str(soak)) == (0, "set by the GM in place of 3 Brawn")
