"""What people type, with stated faces and totals worked out by hand."""

from fractions import Fraction

import pytest

from nightdeck import BadInput, roll

ALL = "default roll20 foundry avrae"
VTT = "default roll20 foundry"

# The dialects that read it so, the text, the faces in the order rolled, and the total.
SPELLINGS = [
    (ALL, "d20", "17", 17),
    (ALL, "3d6+2", "4 2 2", 10),
    (ALL, " 3d6 + 2 ", "4 2 2", 10),
    (ALL, "0d6", "", 0),
    (VTT, "3D6KH2", "4 1 2", 6),
    (VTT, "(2+1)d6", "1 2 3", 6),
    (VTT, "2d(4+2)", "6 5", 11),
    (VTT, "(2d4)d8", "1 2 8 7 6", 21),
    (VTT, "1d(1d20)", "13 12", 12),
    (VTT, "floor(5/2)d6", "3 4", 7),
    ("roll20", "(5/2)d(7/2)", "4 4 1", 9),
    # Keep and drop
    (ALL, "4d6kh3", "1 5 3 6", 14),
    (ALL, "4d6kl1", "2 5 3 6", 2),
    (ALL, "2d6kh5", "2 5", 7),
    (VTT, "4d6k3", "1 5 3 6", 14),
    ("default foundry", "2d20kh", "4 15", 15),
    ("default foundry", "2d20k", "4 15", 15),
    ("default foundry", "2d20kl", "4 15", 4),
    ("default avrae", "4d6k>3", "1 5 3 6", 11),
    (VTT, "4d6dl1", "1 5 3 6", 14),
    (VTT, "4d6dh1", "1 5 3 6", 9),
    (VTT, "4d6d1", "1 5 3 6", 14),
    ("default foundry", "4d6d", "1 5 3 6", 14),
    ("default foundry", "4d6dh", "1 5 3 6", 9),
    ("default avrae", "4d6pl1", "1 5 3 6", 14),
    ("default avrae", "4d6ph1", "1 5 3 6", 9),
    ("default avrae", "4d6p<3", "1 2 3 6", 9),
    ("default", "4d6kh1|l1", "1 5 3 6", 7),
    # Explode
    ("default roll20", "2d6!", "6 2 6 1", 15),
    ("default roll20", "2d6!5", "6 5 5 1", 17),
    ("roll20", "2d6!>5", "5 2 6 1", 14),
    ("roll20", "1d6!5!", "6 2", 8),
    ("default", "2d6!>5", "5 6 1", 12),
    ("default foundry", "2d6x", "6 2 6 1", 15),
    ("default foundry", "2d6x5", "6 5 5 1", 17),
    ("default foundry", "2d6x>=5", "5 2 6 1", 14),
    ("default avrae", "2d6e6", "6 2 6 1", 15),
    ("default avrae", "2d6e>4", "5 2 6 1", 14),
    ("default foundry", "3d6xo", "6 6 1 6 2", 21),
    ("default avrae", "3d6ra6", "6 6 1 6", 19),
    ("default roll20", "2d6!!", "6 2 6 1", 15),
    ("default roll20", "2d6!!5", "5 6 3", 14),
    ("default roll20", "2d6!p", "6 2 6 3", 15),
    ("default roll20", "2d6!kh1", "6 2 6 1", 6),
    ("default roll20", "2d6!!kh1", "6 2 6 1", 13),
    ("default roll20", "2d6!dl1", "6 2 1", 8),
    ("default roll20", "2d6!!dl1", "6 2 1", 7),
    ("default", "2d6!cs>=5", "6 2 5", 2),
    ("default", "2d6!!cs>=5", "6 2 5", 1),
    ("default", "2d6!pl1", "6 2 3", 9),
    ("foundry", "3d6x2=6", "6 6 6 6 1", 25),
    ("default", "3d6!6lim2", "6 6 6 6 1", 25),
    ("default", "1d1!lim3", "1 1 1 1", 4),
    # Reroll
    ("default roll20 avrae", "2d6ro1", "1 4 1", 5),
    ("roll20", "2d6ro<2", "1 2 1 5", 6),
    ("default avrae", "2d6ro<3", "2 3 1", 4),
    ("foundry", "2d6r1", "1 4 1", 5),
    ("foundry", "2d6r", "1 4 1", 5),
    ("foundry", "2d6r<3", "2 3 1", 4),
    ("roll20", "2d6r1", "1 4 1 3", 7),
    ("roll20", "2d6r<2", "2 4 1 3", 7),
    ("roll20", "1d6r2r4", "2 4 2 5", 5),
    ("default", "1d6rr2|4", "2 4 2 5", 5),
    ("default foundry avrae", "2d6rr1", "1 4 1 3", 7),
    ("default foundry avrae", "2d6rr<3", "2 3 1 6", 9),
    ("foundry", "3d6r1=1", "1 1 4 6", 11),
    ("foundry", "2d6rr2<3", "1 5 2 1", 6),
    ("default", "3d6rol1", "3 2 4 6", 13),
    ("default", "3d6min1ro<4lim1", "3 2 4 6", 13),
    # Clamp
    ("default foundry", "3d6min2", "1 2 6", 10),
    ("default foundry", "3d6max5", "1 2 6", 8),
    ("default avrae", "3d6mi2", "1 2 6", 10),
    ("default avrae", "3d6ma5", "1 2 6", 8),
    ("default foundry", "3d6min2max5", "1 2 6", 9),
    # Count
    ("roll20", "4d10>8", "7 8 9 10", 3),
    ("default", "4d10>8", "7 8 9 10", 2),
    ("default foundry", "4d10cs>=8", "7 8 9 10", 3),
    ("default foundry", "3d6even", "2 4 5", 2),
    ("default foundry", "3d6odd", "2 4 5", 1),
    ("roll20", "4d10>8f1", "1 8 9 5", 1),
    ("default", "4d10>=8f1", "1 8 9 5", 1),
    ("default foundry", "4d10cs>=8df=1", "1 8 9 5", 1),
    ("default foundry", "3d6cs", "6 6 5", 2),
    ("default foundry", "3d6cf", "1 6 5", 1),
    ("default foundry", "3d6df", "1 6 5", 10),
    ("default foundry", "3d6df<2", "1 6 5", 10),
    ("default foundry", "4d6cs>3df", "3 6 5 4", 2),
    ("default foundry", "3d6cs6df", "3 6 5", -1),
    ("default foundry", "3d6cf<3df", "1 2 5", -2),
    ("foundry", "3d6cs>1df=1cs>5", "1 2 6", 1),
    ("default foundry", "3d6ms>10", "4 5 6", 5),
    ("default foundry", "3d6ms<10", "1 2 3", 4),
    ("default foundry", "3d6ms>10*2", "4 5 6", 10),
    # Other dice
    (VTT, "4dF", "1 1 0 -1", 1),
    (VTT, "4df", "+ + 0 -", 1),
    (ALL, "d100", "100", 100),
    (ALL, "d100", "00", 100),
    ("default", "dT", "00", 0),
    # Groups, sorting, labels and comments
    (VTT, "{1d8,1d6}kh1", "3 5", 5),
    ("default foundry", "{1d8,1d6}kh", "3 5", 5),
    ("default avrae", "(1d8, 1d6)kh1", "3 5", 5),
    (VTT, "{1d8,1d6}", "3 5", 8),
    ("default", "{1d8,1d6,5}>=5", "3 5", 2),
    ("default", "{1d4-3}min1", "1", 1),
    ("roll20", "{3d20+5}>21", "15 16 17", 2),
    ("avrae", "(4d6)kh1", "1 5 3 6", 6),
    ("avrae", "(4d6,)kh1", "1 5 3 6", 15),
    ("default roll20", "3d6s", "5 1 3", 9),
    ("default roll20", "3d6sd", "5 1 3", 9),
    (ALL, "2d6[fire]+1 [rage]", "3 4", 8),
    ("roll20 avrae", "1d20+5 to hit the guard", "10", 15),
    ("roll20", "1d20 \\ +5 if flanking", "10", 10),
    ("default foundry", "1d20 # +5 if flanking", "10", 10),
    # Arithmetic
    (ALL, "2+3*4-6/2", "", 11),
    (ALL, "-1d4*2", "3", -6),
    (ALL, "10-3-2", "", 5),
    (ALL, "7%4", "", 3),
    ("roll20", "2*7%4*3%5", "", 1),
    ("default roll20", "2**3**2", "", 512),
    ("default roll20", "-2**2", "", -4),
    ("default", "2**-1", "", Fraction(1, 2)),
    (VTT, "floor(-7/2)", "", -4),
    (VTT, "ceil(7/2)", "", 4),
    (VTT, "round(5/2)", "", 3),
    (VTT, "round(-5/2)", "", -2),
    (VTT, "abs(1d4-4)", "1", 3),
    (VTT, "1d6*1.5", "3", Fraction(9, 2)),
    ("default avrae", "-7//2", "", -4),
    ("default avrae", "(1<2)+(2<=2)+(1>2)+(2>=3)+(2==2)+(2!=2)", "", 3),
    ("avrae", "3>2>1", "", 0),
    ("default", "1d20 >= 15", "15", 1),
    ("default", "1d20+5>=15", "10", 1),
    ("default", "2d6>1d8", "4 4 7", 1),
    ("default", "2d6 != 7", "4 4", 1),
    ("default", "2d6 \u00d7 2 \u2212 1", "1 2", 5),
    # Savage Worlds
    ("default", "s8", "3 5", 5),
    ("default", "s8", "8 2 6 6 1", 13),
    ("default", "s8w10+1", "3 10 4", 15),
    ("default", "3s8", "1 7 3 5", 15),
    ("default", "d8!", "8 8 1", 17),
]


@pytest.mark.parametrize(
    ("dialect", "text", "faces", "total"),
    [(dialect, *case) for dialects, *case in SPELLINGS for dialect in dialects.split()],
)
def test_a_spelling_and_its_printed_form_give_the_total(dialect, text, faces, total):
    rolled = roll(text, dice=faces, dialect=dialect)

    assert rolled.total == total
    assert roll(rolled.expression, dice=faces).total == total


REFUSED = None
HALF = Fraction(1, 2)

# What Roll20, Foundry, Avrae and our default make of the same text and faces.
CLASHES = {
    "1 reroll": ("2d6r1", "1 4 1 3", (7, ("1 4 1", 5), REFUSED, REFUSED)),
    "2 bounds": ("2d6ro<2", "1 2 5", (("1 2 5 6", 11), REFUSED, 7, 7)),
    "2 bounds in Foundry": ("2d6rr<2", "1 2 5", (("1 2 5 6", 11), 7, 7, 7)),
    "3 comparison": ("4d10>7", "7 8 9 1", (3, REFUSED, 1, 2)),
    "3 total": ("(4d10)>7", "7 8 9 1", (REFUSED, REFUSED, 1, 1)),
    "4 bare keep": ("4d6k3", "3 3 5 6", (14, 14, 6, 14)),
    "5 cs": ("1d20cs>19", "20", (20, 1, REFUSED, 1)),
    "5 cf": ("1d20cf<2", "7", (7, 0, REFUSED, 0)),
    "6 division": ("7/2", "", (7 * HALF, 7 * HALF, 3, 7 * HALF)),
    "6 negative": ("-7/2", "", (-7 * HALF, -7 * HALF, -3, -7 * HALF)),
    "6 only at the end": ("7/2+7/2", "", (7, 7, 7, 7)),
    "7 percentile": ("d%", "00", (100, 100, 0, 100)),
    "8 remainder": ("-7%3", "", (-1, -1, 2, 2)),
    "9 braces": ("{4d6+3d8}kh1", "1 2 3 4 5 8 6", (8, 29, REFUSED, REFUSED)),
    "9 brackets": ("(4d6+3d8)kh1", "1 2 3 4 5 8 6", (REFUSED, REFUSED, 29, REFUSED)),
    "10 two keeps": ("4d6kh1kl1", "2 3 4 6", (6, 6, 8, 6)),
    "11 order": ("3d4kh2!", "4 1 2 3", (7, REFUSED, REFUSED, 9)),
    "11 order, x": ("3d4kh2x", "4 1 2 3", (REFUSED, 9, REFUSED, 9)),
    "11 order, e": ("3d4kh2e4", "4 1 2 3", (REFUSED, REFUSED, 9, 9)),
    "11 other order": ("3d4!kh2", "4 1 2 3", (7, REFUSED, REFUSED, 7)),
    "12 keep none": ("4d6kh0", "2 3 4 6", (0, 6, 0, 0)),
}


@pytest.mark.parametrize("clash", CLASHES)
@pytest.mark.parametrize("column", range(4), ids=["roll20", "foundry", "avrae", "default"])
def test_each_dialect_reads_a_clash_in_its_own_way(clash, column):
    text, faces, readings = CLASHES[clash]
    dialect, total = ["roll20", "foundry", "avrae", "default"][column], readings[column]
    if total is REFUSED:
        with pytest.raises(BadInput, match="column"):
            roll(text, dialect=dialect)
        return
    if isinstance(total, tuple):
        faces, total = total
    rolled = roll(text, dice=faces, dialect=dialect)

    assert rolled.total == total
    assert roll(rolled.expression, dice=faces).total == total


@pytest.mark.parametrize(
    ("dialect", "text", "printed"),
    [
        ("default", "s8", "{1d8!!,1d6!!}kh1"),
        ("default", "2s8w10", "{1d8!!,1d8!!,1d10!!}kh2"),
        ("default", "4D6K3", "4d6kh3"),
        ("default", "d% #Luck", "1d100 # Luck"),
        ("roll20", "2d6r<2 Great Weapon", "2d6rr<=2 # Great Weapon"),
        ("roll20", "10d10>8f1", "10d10cs>=8df=1"),
        ("foundry", "2d6r1", "2d6ro1"),
        ("avrae", "4d6k3", "4d6k=3"),
        ("avrae", "10d10>7", "(10d10)>7"),
        ("avrae", "1d6/2", "trunc(1d6/2)"),
    ],
)
def test_the_printed_form_has_one_meaning(dialect, text, printed):
    assert roll(text, dialect=dialect).expression == printed


SHEET = {"Str": 3, "half": 2.5, "low": "-2", "abilities": {"dex": {"mod": 4}}, "hit bonus": 1}


@pytest.mark.parametrize(
    ("dialect", "text", "faces", "total"),
    [
        ("roll20", "1d20+@{str}+@{hit bonus}", "10", 14),
        ("foundry", "1d20+@abilities.dex.mod", "10", 14),
        ("default", "1d20-@low", "10", 12),
        ("default", "@low**2", "", 4),
        ("default", "@{str}d6", "1 2 3", 6),
        ("default", "4d@{str}kh@str", "1 2 3 3", 8),
        ("default", "3d6>=@str", "2 3 4", 2),
        ("roll20", "@{str}d6", "1 2 3", 6),
        ("roll20", "@{half}d6", "1 2 3", 6),
        ("roll20", "1d20/@{half}", "10", 4),
        ("roll20", "1d20%@{str}", "11", 2),
    ],
)
def test_a_variable_stands_wherever_a_number_can(dialect, text, faces, total):
    rolled = roll(text, dice=faces, dialect=dialect, variables=SHEET)

    assert rolled.total == total
    assert roll(rolled.expression, dice=faces).total == total


def test_a_roll20_pool_of_no_dice_comes_to_its_bonus():
    assert roll("{0d6+0d8+2}kh1", dialect="roll20").total == 2
