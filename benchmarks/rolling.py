"""Rolling with every die recorded, beside d20."""

import statistics
import time
from itertools import count

import d20

import nightdeck

# Each in our spelling and in that of d20, where it differs.
EXPRESSIONS = [
    ("1d20+5", None),
    ("4d6kh3", None),
    ("4d6dl1", "4d6pl1"),
    ("2d20kl1+7", None),
    ("8d6", None),
    ("1d8+2d6+4", None),
    ("8d6ro1", None),
    ("6d6!", "6d6e6"),
    ("2d6ro<3+4", None),
    ("1d6!", "1d6e6"),
    ("4d6min2", "4d6mi2"),
    ("(2d6+3)*2", None),
    ("2d6[fire]+1d8[cold]", None),
    ("{1d8,1d6}kh1", "(1d8,1d6)kh1"),
    ("30d20kh10", None),
]
ROUNDS, ROLLS = 15, 200
_NEVER_USED = count(1)


def seconds(roll, texts, *, shown):
    started = time.process_time()
    if shown:
        for text in texts:
            str(roll(text))
    else:
        for text in texts:
            roll(text).total  # noqa: B018 (d20 adds up only when asked)
    return (time.process_time() - started) / len(texts)


def compared(ours, theirs, *, unseen, shown):
    """Our time and the ratio. The two take turns, so that a busy machine slows both alike."""
    times, ratios = [], []
    for _ in range(ROUNDS):
        endings = [f"+{next(_NEVER_USED)}" if unseen else "" for _ in range(ROLLS)]
        times.append(seconds(nightdeck.roll, [ours + end for end in endings], shown=shown))
        ratios.append(seconds(d20.roll, [theirs + end for end in endings], shown=shown) / times[-1])
    return f"{1e6 * statistics.median(times):6.1f} us {statistics.median(ratios):5.1f}x"


def main():
    print("A roll's time, and how many times as fast as d20. Unseen text ends in a new bonus.")
    headings = ("repeated", "unseen", "repeated, str()", "unseen, str()")
    print(f"{'':20}", *(f"{heading:>17}" for heading in headings))
    for ours, theirs in EXPRESSIONS:
        cells = [
            compared(ours, theirs or ours, unseen=unseen, shown=shown)
            for shown in (False, True)
            for unseen in (False, True)
        ]
        print(f"{ours:20}", *(f"{cell:>17}" for cell in cells))
