import pytest

from firmware.web.bench import Bench
from firmware.web.table import DESKTOP, INSECURE, PHONE, Visitor, playing


@pytest.fixture(autouse=True)
def only_loopback(monkeypatch):
    monkeypatch.setenv("THREEPENNY_PHONE_ADDRESS", "127.0.0.1")


@pytest.fixture
def bench():
    with Bench() as running:
        yield running


@pytest.fixture
def device():
    """The address of a whole device, on the mock camera."""
    with playing() as url:
        yield url


@pytest.fixture(scope="module")
def browser(program):
    playwright = pytest.importorskip("playwright.sync_api")
    playwright.expect.set_options(timeout=30_000)
    with playwright.sync_playwright() as driver:
        chromium = driver.chromium.launch(
            executable_path=program("chromium"), args=[f"--host-resolver-rules=MAP {INSECURE} 127.0.0.1"]
        )
        yield chromium
        chromium.close()


@pytest.fixture
def visit(browser):
    """Opens the page. A script error, a breach of its own policy or a request to elsewhere fails the test."""
    visitors = []

    def open_page(url, size=DESKTOP):
        visitors.append(Visitor(browser.new_context(**size), url))
        return visitors[-1]

    yield open_page
    for visitor in visitors:
        visitor.page.context.close()
    assert [fault for visitor in visitors for fault in visitor.faults] == []


@pytest.fixture(params=[DESKTOP, PHONE], ids=["desktop", "phone"])
def size(request):
    return request.param
