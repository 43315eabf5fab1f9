"""Rolling with every die recorded, beside d20."""

import statistics
import time
from itertools import count

import d20

import nightdeck

# Each in our spelling and in that of d20, where it differs.
TUNED = [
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
    ("d1000", None),
    ("3d8rr1", None),
    ("1d10!>=9", "1d10e>8"),
    ("1d6/2", None),
    ("2d20dh1", "2d20ph1"),
    ("1d6rr<4", None),
    ("1d6*1.5", None),
]
UNTUNED = [
    ("3d12-2", None),
    ("2d4+1d6+1d8+3", None),
    ("1d30+11", None),
    ("3d20kh1+9", None),
    ("5d8dl2", "5d8pl2"),
    ("6d10k>6", None),
    ("2d12!", "2d12e12"),
    ("1d8!+1d6!", "1d8e8+1d6e6"),
    ("5d10!kh3", "5d10e10kh3"),
    ("1d12ro<3+5", None),
    ("4d6rr1dl1", "4d6rr1pl1"),
    ("2d10min3+2", "2d10mi3+2"),
    ("(4d8+6)//2", None),
    ("10d6/2", None),
    ("{1d20+4,1d20+6}kl1", "(1d20+4,1d20+6)kl1"),
    ("1d12[axe]+3[rage]", None),
    ("12d6ro1", None),
    ("200d6", None),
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
    for title, expressions in (("Tuned to", TUNED), ("Not tuned to", UNTUNED)):
        print(f"{title:20}", *(f"{heading:>17}" for heading in headings))
        for ours, theirs in expressions:
            cells = [
                compared(ours, theirs or ours, unseen=unseen, shown=shown)
                for shown in (False, True)
                for unseen in (False, True)
            ]
            print(f"{ours:20}", *(f"{cell:>17}" for cell in cells))
