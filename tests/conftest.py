"""The browser that every test of a page shares."""

import os

import pytest
from playwright.sync_api import sync_playwright

from publish.chromium import NoBrowser, launch


@pytest.fixture(scope="session")
def browser():
    """Headless Chromium. Without one, the test skips on a reader's machine and fails under CI."""
    with sync_playwright() as playwright:
        try:
            chromium = launch(playwright)
        except NoBrowser as reason:
            (pytest.fail if os.environ.get("CI") else pytest.skip)(str(reason))
        yield chromium
        chromium.close()


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Mark every test that needs the browser, so that ``-m "not browser"`` leaves them out."""
    for item in items:
        if "browser" in getattr(item, "fixturenames", ()):
            item.add_marker(pytest.mark.browser)
