"""Generated notation on pools small enough to list. `random` may be seeded or Hypothesis's."""

_ENTRIES = ["d2", "d3", "dF", "2", "d3-2", "2*d2", "d2/2"]
_ENDLESS = ["d4!", "d4!/2", "-d4!"]


def expression(random, *, open_ended, depth=2):
    def inner():
        return expression(random, open_ended=open_ended, depth=depth - 1)

    match random.randrange(10) if depth else 0:
        case 5:
            entries = [inner(), inner(), *random.sample(_ENTRIES + _ENDLESS * open_ended, 3)]
            entries = random.choices(entries, k=random.randint(2, 5))
            steps = "".join(_on_entries(random) for _ in range(random.randint(0, 3)))
            return f"{{{','.join(entries)}}}{steps}{_count(random)}"
        case 6 | 7:
            signs = ["+", "+", "-", "*", "/", "//", "%", ">", "<=", "==", "!="]
            other = inner() if random.randrange(2) else random.choice(["2", "3", "0", "-2", "1.5"])
            left, right = (inner(), other)[:: random.choice([1, 1, -1])]
            return f"({left}){random.choice(signs)}({right})"
        case 8:
            forms = ["-({})", "abs({}-3)", "floor(({})/2)", "round(({})/4)", "({})**2", "2**({})"]
            return random.choice([*forms, "({})[fire]", "rem({},3)"]).format(inner())
        case 9:
            sizes = [
                "1d2",
                "1d3-1",
                "2d2kh1",
                *["1d3!", "1d4!-1", "1d4!+1", "2d3!kl1"] * open_ended,
            ]
            size = random.choice(sizes)
            dice = f"({size})d3" if random.randrange(3) else f"2d({size}+1)"
            return dice + _modifiers(random, open_ended, 2)
    count = random.choice([1, 2, 2, 3, 3, 4, 0] if depth == 2 else [1, 1, 2])
    return f"{count}d{random.choice('23344F')}{_modifiers(random, open_ended, 1 + 2 * depth)}"


def _modifiers(random, open_ended, most):
    steps = [_step(random, open_ended) for _ in range(random.randint(0, most))]
    return "".join(steps) + _count(random)


def _step(random, open_ended):
    faces, limit = _faces(random), f"lim{random.randint(0, 3)}"
    any_dice = random.choice([faces, faces, _rank(random), f"{_rank(random)}|{faces}"])
    bounded = [
        *(_on_entries(random) for _ in range(5)),
        f"ro{any_dice}",
        f"ro{any_dice}{limit}",
        f"rr{faces}{limit}",
        f"xo{any_dice}",
        f"xo{any_dice}{limit}",
        f"x{faces}{limit}",
    ]
    endless = ["x", "!!", "!p", f"x{faces}", f"!!{faces}", f"!p{faces}", f"rr{faces}"]
    return random.choice(bounded + endless * open_ended)


def _on_entries(random):
    picks = [_rank(random)] * 5 + [_faces(random), f"{_rank(random)}|{_rank(random)}"]
    if random.randrange(5):
        return random.choice("kkd") + random.choice([*picks, f"{_rank(random)}|{_faces(random)}"])
    return f"{random.choice(['min', 'max'])}{random.choice([0, 1, 2, 3, 5])}"


def _rank(random):
    return f"{random.choice('hl')}{random.choice([1, 1, 1, 2, 2, 3, 0])}"


def _faces(random):
    return random.choice(["=1", "=2", "=3", "=-1", "=0", ">2", "<2", ">=4", "<=0", "=1|=3", ">5"])


def _count(random):
    counts = ["cs>=3", "cs<2", "cs=2", "cs>=3df=1", "cs>6", "df<2", "df>3", "even", "odd"]
    return random.choice([""] * 15 + counts)
