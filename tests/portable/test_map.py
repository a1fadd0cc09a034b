import shutil

import pytest
from playwright.sync_api import expect, sync_playwright
from support import needs, write_files

import memorise
from memorise.cli import main
from memorise.portable.map import write_map
from memorise.portable.map_text import passages
from stages.common.chunks import Chunk
from stages.common.rulebook import Rules

QUIET = "--disable-gpu --disable-quic --disable-background-networking --disable-component-update"


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET.split())


@pytest.fixture
def page(browser):
    """A page that fails its test by reporting an error, or by fetching anything but a local file."""
    page, faults = browser.new_page(reduced_motion="reduce", offline=True, has_touch=True), []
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
    expect(page.locator("h1")).to_have_text("Not in this map")
    page.keyboard.press("Escape")
    expect(page.locator("h1")).to_have_text("Overview")
    expect(page.locator("#home b")).to_have_text("</title><b>")


@pytest.fixture
def leases(tmp_path):
    """Maps of two sources with a lease.txt each: one plain, and a later one with the whole text."""
    clauses = "".join(f"Clause {n} binds both sides for {n} days.\n\n" for n in range(120))
    renewal = "The term is a year. It shall automatically renew, at the tenant\u2019s cost.\n\n"
    files = {
        "2023/lease.txt": f"Amara Okafor rents the loft.\n\n{clauses}{renewal}{clauses}",
        "2024/lease.txt": "Ingrid Solheim rents the cellar. She may renew it, but not automatically.",
    }
    write_files(tmp_path, files)
    memorise.digest([tmp_path / "2023", tmp_path / "2024"], workers=1)
    memorise.view(tmp_path / "plain.html")
    later = {"2023/a.txt": "Bruno Castell met Carla Dunne. " * 3, "2024/lease.txt": "The cellar is empty."}
    write_files(tmp_path, later | {"2024/note.txt": "You may renew it, but not automatically."})
    memorise.digest(workers=1)
    assert main(["view", str(tmp_path / "whole.html"), "--whole-text"]) == 0
    return (tmp_path / "plain.html").as_uri(), (tmp_path / "whole.html").as_uri()


@needs("chromium")
def test_searches_citations_and_bookmarks_are_true_to_the_documents(page, leases):
    plain, whole = leases
    title, panel = page.locator("h1"), page.locator("#panel")
    page.goto(plain)
    bookmarks = {}
    for name, source in (("Amara Okafor", "2023"), ("Ingrid Solheim", "2024")):
        page.fill("#search", name)
        expect(panel).to_contain_text("Searched only names, titles and")
        page.keyboard.press("Enter")
        expect(panel.locator(".row .faint")).to_have_text([f"{source}/lease.txt"])
        bookmarks[name] = page.url.replace(plain, whole)
    cited = whole + panel.locator("cite a").first.get_attribute("href")
    panel.locator("cite a").first.click()
    expect(panel.locator(".cited mark")).to_have_text("Ingrid Solheim rents the cellar.")

    page.goto(bookmarks["Amara Okafor"])
    expect(title).to_have_text("Amara Okafor")
    page.goto(bookmarks["Ingrid Solheim"])
    expect(panel).to_contain_text("The entity “Ingrid Solheim” is not in this map")
    page.goto(cited)
    expect(panel).to_contain_text("The sentence that this address cites is not in this map")
    page.goto(whole + "#theme/t-0/<img src=x>%")
    expect(panel).to_contain_text("The theme “<img src=x>%”")

    for query in ("automatically renew", "renew automatically?"):
        page.fill("#search", query)
        expect(panel).to_contain_text("In the text of 2 documents")
    for query in ('"automatically renew"', "“Automatically renew”?", "tenant's", "tenant\u2019s cost."):
        page.fill("#search", query)
        expect(panel.locator("cite")).to_have_text(["2023/lease.txt, line 243"])
        expect(panel).to_contain_text("the whole text of 4 documents")
    expect(panel.locator("mark")).to_have_text(["tenant\u2019s", "cost"])
    for forward, back in (("Tab", "Shift+Tab"), ("ArrowDown", "ArrowUp")):
        page.keyboard.press(forward)
        expect(panel.locator("a").first).to_be_focused()
        page.keyboard.press(back)
        expect(page.locator("#search")).to_be_focused()

    # Typing and Enter in one task, so that the page has no pause in which to catch up.
    page.locator("#search").evaluate("""box => {
        for (box.value of ["Bruno", "automatically cost"]) box.dispatchEvent(new Event("input"));
        box.dispatchEvent(new KeyboardEvent("keydown", {key: "Enter", bubbles: true}));
    }""")
    sentence = panel.locator(".cited mark")
    expect(sentence).to_have_text("It shall automatically renew, at the tenant\u2019s cost.")
    expect(sentence).to_be_in_viewport()

    panel.get_by_role("button", name="more").last.click()
    far = panel.locator("blockquote").nth(120)
    far.evaluate("element => element.scrollIntoView()")
    page.keyboard.press("Escape")
    expect(title).to_have_text("Overview")
    page.go_back()
    expect(far).to_be_in_viewport()
    page.set_viewport_size({"width": 390, "height": 760})
    expect(far).to_be_in_viewport()


@needs("chromium")
def test_a_phone_shows_whole_labels_zooms_by_a_pinch_and_opens_a_subtheme(page, tmp_path):
    labels = [f"Distribution agreements, schedule {n}" for n in range(12)]
    graph = {part: [] for part in ("documents", "entities", "relations", "cooccurrences")} | {
        "synopsis": {"text": "", "quotes": []},
        "themes": [{"id": it, "label": it, "entities": [], "documents": [], "summary": []} for it in labels],
    }
    for theme in graph["themes"]:
        theme["subthemes"] = [{"id": f"part of {theme['id']}", "label": "Resellers", "documents": []}]
    (tmp_path / "map.html").write_bytes(write_map("phone", graph, [], Rules()["portable"]["map"]))
    page.set_viewport_size({"width": 390, "height": 760})
    page.goto((tmp_path / "map.html").as_uri())
    drawn = page.locator(".theme:has(text)").evaluate_all(
        "themes => themes.map(it => [...it.querySelectorAll('text')].map(it => it.textContent).join(' '))"
    )
    assert sorted(drawn) == sorted(labels)
    sizes = page.locator(".theme text").evaluate_all("all => all.map(it => +it.getAttribute('font-size'))")
    assert min(sizes) >= 11

    def radius():
        return float(page.locator(".theme circle").first.get_attribute("r"))

    before, screen = radius(), page.context.new_cdp_session(page)
    for _ in range(2):  # Escape works each time
        for kind, reach in (("touchStart", 30), ("touchMove", 45), ("touchMove", 60), ("touchEnd", 0)):
            fingers = [{"x": 195 + side * reach, "y": 250, "id": side + 1} for side in (-1, 1) if reach]
            screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
        assert radius() == pytest.approx(2 * before)
        page.keyboard.press("Escape")
        assert radius() == pytest.approx(before)

    page.locator(".theme text").first.tap()
    page.get_by_role("link", name="Resellers").tap()
    expect(page.locator("#panel")).to_contain_text(f"subtheme of {labels[0]}")


def test_a_sentence_that_runs_over_a_page_is_one_passage():
    texts = [("It shall automatically", 1), ("Page 1", 1), ("renew each\nyear.", 2), ("Rent is due.", 2)]
    assert [each[:2] for each in passages(Chunk(text, [len(text)], page=page) for text, page in texts)] == [
        ("It shall automatically renew each year.", "page 1 to page 2"),
        ("Page 1", "page 1"),
        ("Rent is due.", "page 2"),
    ]


def test_view_writes_one_file_and_replaces_only_its_own(made, at_home, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert main(["view"]) == main(["view"]) == 0
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [made.map.read_bytes()]
    (tmp_path / "mine.html").write_text("<p>mine")
    with pytest.raises(memorise.MemoriseError, match="Name another file"):
        memorise.view("mine.html")
    assert (tmp_path / "mine.html").read_text() == "<p>mine"
