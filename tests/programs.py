"""Finds the programs that tests need: Chromium, nginx and axe-core. As a script, installs them."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

_BROWSER_TESTS = Path(__file__).parent / "browser"
AXE = _BROWSER_TESTS / "node_modules" / "axe-core" / "axe.min.js"


def chromium():
    names = "chromium", "chromium-browser", "google-chrome", "google-chrome-stable"
    return next(filter(None, map(shutil.which, names)), None)


def nginx():
    return shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")


def _has_inter():
    """The first of the pages' fonts, and the widest. The manual's pictures are taken in it."""
    listing = shutil.which("fc-list") and subprocess.run(["fc-list", "-q", "Inter"], check=False)
    return bool(listing) and listing.returncode == 0


def install():
    """From the system's packages where we may. Otherwise Playwright brings a Chromium of its own,
    and the tests that need nginx are skipped."""
    missing = ["chromium"] * (not chromium()) + ["nginx-light"] * (not nginx())
    missing += ["fonts-inter"] * (not _has_inter())
    if missing and shutil.which("apt-get") and os.geteuid() == 0:
        quietly = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
        subprocess.run(["apt-get", "update", "-qq"], check=False)
        subprocess.run(["apt-get", "install", "-y", "-qq", *missing], env=quietly, check=False)
    if not chromium():
        subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=True)
    if not AXE.exists():
        options = ["--no-save", "--no-package-lock", "--ignore-scripts", "--prefix", _BROWSER_TESTS]
        npm = shutil.which("npm") or "npm"
        subprocess.run([npm, "install", "--silent", *options, "axe-core@4.14"], check=True)


if __name__ == "__main__":
    install()
