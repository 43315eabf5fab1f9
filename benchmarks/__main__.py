import os
import platform
import sys
from importlib import import_module

PARTS = [
    "survey",
    "table",
    "campaign",
    "load",
    "attack",
    "dive",
    "cyberspace",
    "hexes",
    "battlefields",
    "screens",
    "aetherfall",
    "reference",
    "importing",
    "simulation",
    "commands",
    "rolling",
    "odds",
]
"""`crashes` takes minutes, and runs only when it is named."""

if __name__ == "__main__":  # A worker process imports this file again.
    print(f"{platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}")
    for name in sys.argv[1:] or PARTS:
        print()
        import_module(f"benchmarks.{name}").main()
