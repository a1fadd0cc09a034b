import shutil

import pytest
from playwright.sync_api import expect, sync_playwright
from support import needs

import memorise
from memorise.cli import main
from memorise.portable.map import write_map
from stages.common.rulebook import Rules

QUIET = "--disable-gpu --disable-quic --disable-background-networking --disable-component-update"


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET.split())


@pytest.fixture
def page(browser):
    """A page that fails its test by reporting an error, or by fetching anything but a local file."""
    page, faults = browser.new_page(reduced_motion="reduce", offline=True), []
    expect.set_options(timeout=30_000)
    page.on("pageerror", lambda error: faults.append(error))
    page.on("console", lambda message: faults.append(message.text))
    page.on("request", lambda request: request.url.startswith("file:") or faults.append(request.url))
    yield page
    page.close()
    assert faults == []


@needs("chromium")
def test_a_person_gets_from_a_theme_or_a_search_to_cited_facts(page, made):
    page.goto(made.map.as_uri())
    title, panel = page.locator("h1"), page.locator("#panel")
    expect(page.locator("#counts")).to_contain_text("4 documents")
    page.locator("#chart .theme text").first.click()
    expect(panel).to_contain_text("theme ·")
    dot = page.locator("#chart .entity circle").first
    place = dot.bounding_box()
    page.mouse.move(place["x"] + 3, place["y"] + 3)
    page.mouse.down()
    page.mouse.move(place["x"] + 43, place["y"] + 3, steps=3)
    page.mouse.up()
    assert "#theme/" in page.url  # a drag moves the map and follows no link
    assert dot.bounding_box()["x"] == pytest.approx(place["x"] + 40, abs=1)

    page.keyboard.press("/")
    page.keyboard.type("okaf amara")
    expect(panel.locator("mark").first).to_have_text("Amara")
    page.keyboard.press("Enter")
    expect(title).to_have_text("Amara Okafor")
    expect(panel.locator("blockquote", has_text="audited").locator("cite").first).to_have_text(
        "ledger.md, line 3"
    )
    expect(page.locator("#star")).to_contain_text("works for")
    page.locator("#star .entity", has_text="Heron Marine").locator("circle").click()
    expect(title).to_have_text("Heron Marine Ltd")
    page.go_back()
    panel.locator("cite a").first.click()
    expect(title).to_have_text("The Zephyr ledger")

    for query, found in (("NOVAK", "Tomas Novák"), ("ঢাকা", "ঢাকায়"), ("(*[", "0 matches")):
        page.fill("#search", query)
        expect(panel).to_contain_text(found)
    page.fill("#search", "onerror")
    expect(panel).to_contain_text(made.markup)
    assert (page.locator("img").count(), page.title()) == (0, "default · memorise")


@needs("chromium")
def test_an_empty_memory_and_a_wrong_address_still_show_a_page(page, tmp_path):
    parts = ("documents", "entities", "relations", "cooccurrences", "themes")
    graph = {"synopsis": {"text": "Nothing.", "quotes": []}} | {part: [] for part in parts}
    (tmp_path / "map.html").write_bytes(write_map("</title><b>", graph, [], Rules()["portable"]["map"]))
    page.goto((tmp_path / "map.html").as_uri() + "#entity/7")
    expect(page.locator("h1")).to_have_text("Overview")
    expect(page.locator("#home b")).to_have_text("</title><b>")


def test_view_writes_one_file_and_replaces_only_its_own(made, at_home, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert main(["view"]) == main(["view"]) == 0
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [made.map.read_bytes()]
    (tmp_path / "mine.html").write_text("<p>mine")
    with pytest.raises(memorise.MemoriseError, match="Name another file"):
        memorise.view("mine.html")
    assert (tmp_path / "mine.html").read_text() == "<p>mine"
