from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from tests.browser.visitor import Visitor

expect.set_options(timeout=30_000)

DESKTOP = {"viewport": {"width": 1280, "height": 900}, "reduced_motion": "reduce"}


@pytest.fixture
def arrive(browser):
    """Gives a new visitor to a site. The test fails if a script throws or the Content-Security-Policy is broken."""
    faults = []

    def new_visitor(site, **options):
        context = contexts.enter_context(browser.new_context(**DESKTOP | options))
        context.on("weberror", lambda fault: faults.append(fault.error.stack))
        context.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
        return Visitor(context.new_page(), site)

    with ExitStack() as contexts:
        yield new_visitor
    assert faults == []


@pytest.fixture
def visitor(arrive, site):
    return arrive(site).open()


@pytest.fixture
def phone(arrive, site):
    return arrive(site, viewport={"width": 360, "height": 740}, has_touch=True, is_mobile=True).open()
