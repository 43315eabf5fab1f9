"""`nightdeck` for clients that tap far faster than people do. Requests are counted, not refused."""

import gc
from contextlib import contextmanager

from nightdeck import cli
from nightdeck.web import limits


@contextmanager
def collecting_as_it_does():
    """For timing the server's work in this process."""
    usual = gc.get_threshold()
    gc.set_threshold(cli.YOUNG_OBJECTS)
    yield
    gc.set_threshold(*usual)


def main():
    limits.MOST_ASKS = 10**9
    cli.main()


if __name__ == "__main__":
    main()
