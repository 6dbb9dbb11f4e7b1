"""Finds the browser that prints the PDF and runs the site's tests."""

import os
import shutil
from pathlib import Path

from playwright.sync_api import Browser, Playwright

USUAL = (
    "chromium",
    "google-chrome",
    "chromium-browser",
    "microsoft-edge",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
    r"C:\Program Files (x86)\Microsoft\Edge\Application\msedge.exe",
)


class NoBrowser(Exception):
    """This machine has no Chromium, Chrome or Edge that we can find."""


def launch(playwright: Playwright) -> Browser:
    """Start the browser that the setting CHROMIUM names, or else the first of the usual ones."""
    setting = os.environ.get("CHROMIUM")
    for name in [setting] if setting else USUAL:
        if path := shutil.which(name):
            return playwright.chromium.launch(executable_path=Path(path))
    if setting:
        raise NoBrowser(f"CHROMIUM is set to {setting}, which is not a program.")
    raise NoBrowser("No Chromium, Chrome or Edge was found. Install one, or set CHROMIUM to its path.")
