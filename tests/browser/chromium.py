"""Finds a Chromium for the browser tests. Run as a script, it installs one if there is none."""

import os
import shutil
import subprocess
import sys

NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]


def on_path():
    return next(filter(None, map(shutil.which, NAMES)), None)


def launch(playwright):
    """The Chromium on PATH, or else Playwright's own."""
    return playwright.chromium.launch(executable_path=on_path(), args=QUIET)


def install():
    """From the system's packages where we may install those, and otherwise through Playwright."""
    apt = "apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -y -qq chromium"
    as_root = shutil.which("apt-get") and os.geteuid() == 0
    if not (as_root and subprocess.run(apt, shell=True).returncode == 0):
        subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=True)


if __name__ == "__main__" and not on_path():
    install()
