"""Every page of the site, in Chromium, as a reader meets it."""

from pathlib import Path

import pytest

import treelib
from publish import ROOT
from tests.site.inspection import (
    DESKTOP,
    NOTEBOOKS,
    PAGES,
    PHONE,
    broken_links,
    open_everything,
    visible_faults,
    visit,
)


@pytest.mark.parametrize("width", [DESKTOP, PHONE])
@pytest.mark.parametrize("path", [*(f"{name}.html" for name in PAGES), "search.html?q=smearing"])
def test_page_has_no_fault(browser, address, path, width):
    with visit(browser, address, path, width) as (page, faults):
        open_everything(page)
        for scheme in "light", "dark":
            page.emulate_media(color_scheme=scheme)
            page.wait_for_selector(f"html[data-theme={scheme}]")
            faults += [f"{scheme}: {fault}" for fault in visible_faults(page)]
        assert not faults, "\n".join(faults)


def test_no_link_is_broken(site):
    assert broken_links(site) == []


@pytest.mark.parametrize("name", NOTEBOOKS)
def test_notebook_downloads(browser, address, name):
    with visit(browser, address, f"{name}.html") as (page, _):
        page.get_by_label("Download this page").click()
        with page.expect_download() as download:
            page.get_by_role("link", name=".ipynb").click()
        assert download.value.suggested_filename == f"{Path(name).name}.ipynb"
        assert download.value.path().read_bytes() == (ROOT / f"{name}.ipynb").read_bytes()


@pytest.mark.parametrize("served", [True, False], ids=["served", "from a folder"])
def test_search_finds_smearing(browser, site, address, served):
    with visit(browser, address if served else site.as_uri() + "/", "index.html") as (page, faults):
        page.get_by_role("button", name="Search").first.click()
        page.keyboard.type("smearing\n")
        page.locator("#search-results li a").first.click()
        page.wait_for_url("**/chapters/**")
        assert "smearing" in page.locator("article").inner_text().lower()
        assert faults == []


def test_maths_is_typeset_from_a_folder(browser, site):
    with visit(browser, site.as_uri() + "/", f"{PAGES[1]}.html") as (page, faults):
        assert page.locator("mjx-container").count() == page.locator(".math").count() > 0
        assert faults == []


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_phone_menu_opens_and_leads_to_every_page(browser, address, scheme):
    with visit(browser, address, "index.html", PHONE, scheme) as (page, faults):
        page.locator("button.primary-toggle").click()
        links = page.locator("dialog[open] nav.bd-links li > a")
        links.nth(1).wait_for()
        assert links.count() == len(PAGES)
        links.nth(1).click()
        page.wait_for_url(f"**/{PAGES[1]}.html")
        assert faults == []


def test_the_book_has_its_own_name_logo_and_year(browser, address):
    with visit(browser, address, "index.html") as (page, _):
        assert "Regression Trees and the Response Scale" in page.title()
        assert page.locator("link[rel=icon]").get_attribute("href").endswith("logo.svg")
        assert page.locator(".logo__image:visible").evaluate("logo => logo.naturalWidth") > 0
        footer = page.locator(".bd-footer-content").inner_text()
        assert "2026 the authors" in footer
        assert "Jupyter Book" not in footer


def test_the_reference_has_every_public_name(site):
    reference = (site / "chapters" / "library.html").read_text(encoding="utf-8")
    assert [name for name in treelib.__all__ if f'id="treelib.{name}"' not in reference] == []
