"""The static site, from a sub-path of a file host. Python takes seconds to start, so tests share one where they can."""

import gzip
import json
import re
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from cardlab import Game
from cardlab.bots import make_bot
from cardlab.course import bundled_lessons, read_index, read_pages
from cardlab.publish.headless.isolation import python_files
from cardlab.publish.headless.later_modules import LISTING
from cardlab.publish.headless.runner import run_notebook
from cardlab.publish.pages.site import Site
from cardlab.publish.static.export import export_site
from cardlab.publish.static.standard_library import module_name
from cardlab_widgets import Drill, Play
from tests.browser.auditing import violations
from tests.browser.clicking import (
    answered,
    cards,
    click_event,
    next_lesson,
    open_from_menu,
    press,
    ready,
    settle,
    step_to,
    visit,
    widget,
)
from tests.browser.games import SAVED_GAME, resume, saved_game
from tests.browser.hosts import TYPES, file_host, stock_nginx
from tests.learner import LONG_RUN, Learner, move_event, right_answer
from tests.needs import program, status
from tests.notebooks import write_notebook
from tests.packs import files_in
from tools.harness import free_port, running

BOTS_PLAY = """
from cardlab import Game
from cardlab.bots import make_bot
from cardlab_widgets import Table, lesson
lesson("bots")
game = Game({name!r}, 3, seed=2026, **{options})
bots = [make_bot(level, seed=5) for level in ("steady", "beginner", "random")]
while game.winner is None:
    game.deal() if game.result else game.play(bots[game.to_move].choose(game.view(game.to_move)))
Table(game, id={name!r})
"""
SHORT_GAMES = {"chinese-51": {"target": 120}, "wushiyi-fen": {"target": 150}, "thirty-one": {"three_of_a_kind": True}}
MOST_MOVES = 200  # by one player in a round
SEEDLESS_LINKS = """(seed) => [...document.querySelectorAll('a[href]')].map((link) => new URL(link.href))
    .filter((to) => to.origin == location.origin && to.searchParams.get('seed') != seed).map(String)"""

pytestmark = pytest.mark.slow  # nearly all of these need the whole course exported


def export(out, lessons=None, url=""):
    program("npm")
    export_site(lessons or bundled_lessons(), out, None, url, ["en"])


@pytest.fixture(scope="module")
def site(browser, tmp_path_factory):
    root = tmp_path_factory.mktemp("host")
    export(root / "my cards", url="https://example.org/cards")
    with file_host(root) as host:
        yield SimpleNamespace(url=f"{host.url}/my%20cards", folder=root / "my cards")


@pytest.fixture
def nginx(site):
    with stock_nginx(site.folder.parent) as host:
        yield host


@pytest.fixture(scope="module")
def shared_tab(browser, site):
    """Python, started once, from an awkward host: it has pretty URLs, and does not know WebAssembly's type."""
    types = {ending: kind for ending, kind in TYPES.items() if ending != ".wasm"}
    with file_host(site.folder.parent, pretty=True, types=types) as host:
        page = browser.new_page(
            viewport={"width": 360, "height": 640}, reduced_motion="reduce", service_workers="block"
        )
        page.set_default_timeout(60_000)
        tab = SimpleNamespace(page=page, url=f"{host.url}/my%20cards", workers=[], errors=[])
        page.on("worker", lambda worker: tab.workers.append(worker))
        page.on("pageerror", lambda error: tab.errors.append(error))
        visit(page, tab, "progress")
        yield tab
        page.context.close()


@pytest.fixture
def tab(shared_tab):
    """The shared tab, with empty storage. A test fails if it made Python start again."""
    follow(shared_tab, "chinese-51-aloud").evaluate("localStorage.clear(), sessionStorage.clear()")
    workers = len(shared_tab.workers)
    shared_tab.errors.clear()
    yield shared_tab
    assert (len(shared_tab.workers), shared_tab.errors) == (workers, [])


def follow(tab, address):
    """Go to a page as a link in a lesson would."""
    main = tab.page.locator("main").element_handle()
    main.evaluate(
        "(main, href) => main.appendChild(Object.assign(document.createElement('a'), { href })).click()", address
    )
    main.wait_for_element_state("hidden")
    return ready(tab.page)


def without_python(page):
    """For what works from the first scenes alone. Python stays loading for ever."""
    page.context.route("**/*worker.js", lambda route: route.fulfill(body="", content_type="text/javascript"))
    return page


def wait_until(page, holds):
    """Playwright hears from the browser only while it is being asked to wait."""
    for _ in range(1200):
        if found := holds():
            return found
        page.wait_for_timeout(50)
    return pytest.fail("It never happened.")


def saved_for_offline(page, frame=None, other_than=None):
    """Wait until one export is saved, and return the name of its cache."""
    probe = (
        "async () => (await navigator.serviceWorker.getRegistration())?.active?.state == 'activated' && caches.keys()"
    )

    def only_cache():
        names = (frame or page).evaluate(probe)
        return names and len(names) == 1 and names[0] != other_than and names[0]

    return wait_until(page, only_cache)


def saved(page, key):
    return json.loads(page.evaluate(f"localStorage['cardlab:saved:cardlab/{key}']"))["state"]


def test_the_course_is_within_its_size_with_titles_and_previews(site):
    paths = (path for path in site.folder.rglob("*") if path.is_file())
    files = {path.relative_to(site.folder).as_posix(): path.read_bytes() for path in paths}
    sizes = {name: len(gzip.compress(data)) for name, data in files.items()}
    first = sum(size for name, size in sizes.items() if name.endswith(("site.js", "site.css")))
    assert sum(sizes.values()) < 7_500_000
    for page in (page for page in read_index() if "static" in page.hosts):
        name = "index.html" if page.role == "home" else f"{page.slug}.html"
        html = files[name].decode()
        assert first + sizes[name] < 150_000
        assert f"<title>{page.title} · cardlab</title>" in html
        assert re.search(r'name="description" content="[^"]{20}', html)
        assert 'og:image" content="https://example.org/cards/preview.png"' in html
        local = [
            link for link in re.findall(r'(?:href|src)="([^"#?]+)', html) if not link.startswith(("data:", "http"))
        ]
        assert {link.removeprefix("./") for link in local} <= files.keys()


def test_page_after_page_works_with_one_start_of_python_and_no_other_host(site, new_page):
    page, requests, workers = new_page(service_workers="block"), [], []
    page.context.on("request", lambda request: requests.append(request.url))
    page.on("worker", lambda worker: workers.append(worker))
    visit(page, site)
    # The export has run every page with only what a browser has. Here it is every fourth.
    for lesson in [lesson for lesson in read_index()[1:] if "static" in lesson.hosts][::4]:
        open_from_menu(page, lesson.title)
        values = [value for value in run_notebook(bundled_lessons() / lesson.file) if value]
        expect(page.locator("[data-ready]")).to_have_count(len(values))
        exercises = [value for value in values if value.kind == "exercise"]
        for exercise in [exercise for exercise in exercises if LONG_RUN not in right_answer(exercise.task)][-1:]:
            for event in right_answer(exercise.task):
                click_event(widget(page, exercise.id), *event)
            expect(widget(page, exercise.id)).to_have_attribute("data-done", "")
    open_from_menu(page, "Worksheets")
    expect(page.locator("[data-cardlab=worksheet]")).to_have_attribute("data-ready", "")
    with page.expect_download():
        click_event(page.locator("[data-cardlab=worksheet]"), "questions")
    open_from_menu(page, "Referee")
    page.click("a[rel=next]")
    expect(page).to_have_title("Records · cardlab")
    page.go_back()
    referee = widget(page, "referee")
    expect(referee).to_have_attribute("data-ready", "")
    click_event(referee, "start")
    answered(referee, referee.get_by_role("radio", name="Player 1").check)
    for seat, value in enumerate(("40", "30", "0")):
        referee.locator(f"[data-control=value-{seat}]").fill(value)
    referee.get_by_role("button", name="Score the round").click()
    expect(referee.locator("tfoot td")).to_have_text(["40", "30", "0"])
    assert len(workers) == 1
    assert [url for url in requests if not url.startswith((site.url, "blob:", "data:"))] == []


def test_pretty_urls_keep_python_and_the_seed_and_links_have_it_before_they_are_clicked(tab):
    page = follow(tab, "index.html?seed=7")  # the host's redirect drops the query
    expect(page).to_have_url(f"{tab.url}/?seed=7")
    expect(page.locator("[data-lesson=layout]")).to_have_attribute("href", f"{tab.url}/layout?seed=7")
    assert page.evaluate(SEEDLESS_LINKS, 7) == []
    page.click("summary:has(~ * [data-lesson=layout])")
    page.click("[data-lesson=layout]")
    expect(page).to_have_url(f"{tab.url}/layout?seed=7")
    expect(page.locator("a.site-on")).to_have_attribute("href", f"{tab.url}/scoring?seed=7")
    assert ready(page).evaluate(SEEDLESS_LINKS, 7) == []
    next_lesson(page)
    expect(page).to_have_url(f"{tab.url}/scoring?seed=7")
    assert cards(step_to(widget(ready(page), "drill")), "hand") == Learner(Drill("scoring"), seed=7).cards("hand")
    page.go_back()
    page.go_back()
    expect(page.locator(".site-ending")).to_be_visible()
    step_to(widget(page, "take-two")).get_by_role("button", name="Share").click()
    expect(page.get_by_label("Link to this")).to_have_value(f"{tab.url}/layout?seed=7#take-two")


def test_prepared_replies_answer_first_and_python_takes_over_with_nothing_lost(site, new_page):
    page, held = new_page(service_workers="block"), []
    page.context.route("**/*.wasm", lambda route: held.append(route))
    page.goto(f"{site.url}/layout.html")
    table = widget(page, "draw")
    click_event(table, "move", "draw")
    page.reload()
    expect(table.locator("[data-move=discard]")).to_be_visible()
    click_event(table, "move", "discard", ["3C"])
    expect(table.locator("[data-tone=right]")).to_be_visible()
    expect(table).not_to_have_attribute("data-ready", "")
    assert page.evaluate("localStorage['cardlab:progress:cardlab/layout/draw']")
    open_from_menu(page, "Flush scoring")  # before Python has heard of any of it
    wait_until(page, lambda: held)[-1].continue_()
    ready(page)

    twin = Learner(run_notebook(bundled_lessons() / "12-layout.ipynb")[0])
    twin.do(("move", "draw"), ("move", "discard", "3C"))
    assert saved(page, "layout/draw") == twin.saved["state"]
    answers = [
        json.loads(kept) for kept in (page.evaluate("localStorage['cardlab:profile:answers']"), twin.profile["answers"])
    ]
    assert answers[0]["state"]["skills"].keys() == answers[1]["state"]["skills"].keys()
    assert page.evaluate("Object.keys(localStorage).filter((key) => key.includes(':early:'))") == []


def test_our_own_pages_never_wait_for_the_rest_of_the_library(site):
    """If this fails, add the module to standard_library.py."""
    first = {module_name(path.removesuffix("c")) for path in files_in(site.folder, "library")}
    later = set(files_in(site.folder, "python")[LISTING].decode().split())
    sources = [data for path, data in python_files([]).items() if path.endswith(".py")]
    imported = {name for source in sources for name in re.findall(r"^(?:from|import) ([\w.]+)", source.decode(), re.M)}
    assert "dataclasses" in first & imported
    assert imported & later == set()


def test_the_explainer_follows_the_scrolling_and_leaves_the_decision_to_the_reader(tab):
    page = follow(tab, "how-to-play.html")
    table = page.locator("[data-cardlab=story]")
    expect(table).to_contain_text("Worth 51")
    for _ in range(4):
        press(table, "[data-action=next]")
    press(table, "[data-action=make]")
    assert cards(table, "layout") == ["6S", "4S"]
    expect(table).to_be_in_viewport(ratio=1)
    page.get_by_role("heading", name="You decide").evaluate("(heading) => heading.scrollIntoView({ block: 'end' })")
    page.mouse.wheel(0, 150)
    expect(page.get_by_text("You challenged, and won")).to_be_hidden()
    table.locator("[data-move=challenge]").click()
    expect(table).to_contain_text("43 beats 40")
    expect(page.get_by_text("You challenged, and won")).to_be_visible()
    expect(page.get_by_text("You passed, and kept")).to_be_hidden()
    assert violations(page) == []
    page.mouse.wheel(0, -9000)
    expect(table).to_contain_text("Worth 51")


def test_a_cell_that_fails_in_the_browser_is_not_blamed_on_the_connection(tab, site):
    html = (site.folder / "progress.html").read_text("utf-8").replace('"sources": ["', '"sources": ["1 / 0\\n')
    tab.page.route("**/progress", lambda route: route.fulfill(body=html, content_type="text/html"), times=1)
    open_from_menu(tab.page, "Your progress")
    expect(tab.page.get_by_role("status")).to_contain_text(re.compile("code failed.*ZeroDivisionError"))


def test_a_seeded_round_clicked_in_the_browser_has_the_same_record_as_here(tab):
    page = follow(tab, "play.html?seed=12")
    table, here = (
        widget(page, "game"),
        Learner(run_notebook(bundled_lessons() / "80-play.ipynb")[0], seed=12, linked=True),
    )
    here.do(("players", 2), ("start",))
    answered(table, table.get_by_role("radio", name="2", exact=True).first.check)
    click_event(table, "start")
    table.get_by_text("Speed").click()
    answered(table, table.get_by_role("radio", name="Quick").check)
    for _ in range(MOST_MOVES):
        if (game := here.presenter.game).result:
            break
        event = move_event(make_bot("beginner").choose(game.view(0)))
        here.do(event)
        click_event(table, *event)
    assert game.result
    assert saved(page, "play/game@12")["record"] == game.record()


def test_whole_seeded_games_between_bots_come_out_the_same_as_here(new_page, tmp_path):
    program("npm")
    cells = [BOTS_PLAY.format(name=name, options=options) for name, options in SHORT_GAMES.items()]
    write_notebook(tmp_path / "bots.ipynb", "Bots", *cells)
    with running("export", str(tmp_path / "out"), "--lessons", str(tmp_path), "--serve") as preview:
        page = visit(new_page(), preview)
        for table in run_notebook(tmp_path / "bots.ipynb"):
            assert saved(page, f"bots/{table.id}")["record"] == table.value
            assert Game.from_record(table.value).round > 1
        assert status(f"{preview.url}/.cardlab-site.json") == 404


def test_with_no_prepared_replies_early_clicks_are_kept_unless_they_were_meant_for_another_scene(site, new_page):
    page, held = new_page(service_workers="block"), []
    page.context.route("**/*.wasm", lambda route: held.append(route))
    page.context.route("**/*replies.bin", lambda route: route.abort())

    def arrive():
        held.clear()
        page.goto("about:blank")
        page.goto(f"{site.url}/#first-51")
        expect(page.get_by_role("status")).to_have_text("Loading the engine…")
        first.locator('[data-card="2C"]').click()
        first.locator("[data-move=take]").click()
        expect(first).to_contain_text("Your move is kept")
        page.evaluate("location.hash = 'drill'")
        drill.locator("button[data-card]").first.click()
        before = cards(drill, "hand")
        wait_until(page, lambda: held)[0].continue_()
        ready(page)
        expect(page.get_by_role("status")).to_be_empty()
        assert cards(drill, "hand") == before
        page.go_back()

    first, drill = widget(page, "first-51"), widget(page, "drill")
    for _ in range(2):  # the second time, the take has been made already
        arrive()
        expect(first.locator("[data-move=declare]")).to_be_visible()
        expect(first.locator("[data-tone=wrong]")).to_have_count(0)


CAUSES = {
    "missing script": ({"worker.js": {"status": 404}}, "", "error 404 for assets/"),
    "refused wasm": ({".wasm": {"status": 403}}, "", "error 403 for pyodide-"),
    "missing library": ({"library.bin": {"status": 404}}, "", "error 404 for assets/"),
    "script as text": ({"pyodide.js": {"headers": {"Content-Type": "text/plain"}}}, "", "pyodide.js as “text/plain”"),
    "part of a file": ({".wasm": {"body": b"\0asm"}}, "", "pyodide.asm.wasm is damaged"),
    "policy": ({".js": {"headers": {"Content-Security-Policy": "script-src 'self'"}}}, "", "Content Security Policy"),
    "no workers": ({".html": {"headers": {"Content-Security-Policy": "worker-src 'none'"}}}, "", "Security Policy"),
    "no wasm": ({"worker.js": {"body": b"WebAssembly = {}; x()"}}, "delete window.WebAssembly", "WebAssembly is miss"),
    "cut off": ({"worker.js": {"body": b"throw TypeError('Failed to fetch')"}}, "", "download broke off"),
    "memory": ({"worker.js": {"body": b"throw RangeError('Out of memory')"}}, "", "short of memory"),
    "unforeseen": ({"worker.js": {"body": b"throw Error('<b>odd</b>')"}}, "", "Error: <b>odd</b>"),
    "no page script": ({"site.js": {"status": 404}}, "", "script did not load"),
}


@pytest.mark.parametrize("cause", CAUSES)
def test_if_python_cannot_start_the_page_names_the_cause(site, browser, cause):
    faults, script, words = CAUSES[cause]
    with file_host(site.folder, faults=faults) as host, browser.new_context(service_workers="block") as context:
        (page := context.new_page()).add_init_script(script)
        page.goto(f"{host.url}/progress.html")
        expect(page.get_by_role("status")).to_contain_text(words)


def test_if_python_cannot_be_fetched_it_says_so_and_a_lesson_can_still_be_presented(site, browser):
    with browser.new_context(service_workers="block") as context:
        context.route("**/*.wasm", lambda route: route.abort())
        (page := context.new_page()).goto(f"{site.url}/scoring.html?seed=7")
        expect(page.get_by_role("status")).to_contain_text(re.compile("could not start.*wasm did not download"))
        tables = page.locator("[data-cardlab]").all()
        assert len(tables) > 10
        for table in reversed(tables):
            expect(step_to(table)).to_contain_text("Python is not running")
        page.get_by_role("button", name="Present").click()
        page.keyboard.press("PageDown")
        expect(page.locator(".site-steps output")).to_contain_text("2 /")


def test_it_works_offline_after_one_visit_and_picks_up_a_new_export(new_page, tmp_path):
    def publish(title):
        opening = "from cardlab_widgets import Deal, lesson\nlesson({0!r})\nDeal({1}).predict_stock('stock')"
        for players, name in enumerate(("one", "two"), len(title)):
            write_notebook(tmp_path / f"{name}.ipynb", f"{title} {name}", opening.format(name, players))
        export(tmp_path / "host/cards", tmp_path)

    page, port, names = new_page(), free_port(), None
    for title, stock in (("Old", "31"), ("Late", "26")):
        publish(title)
        with file_host(tmp_path / "host", port) as host:
            expect(visit(page, host, "cards/one.html").locator("h1")).to_have_text(f"{title} one")
            names = saved_for_offline(page, other_than=names)
        visit(page, host, "cards/two.html")
        click_event(widget(page, "stock"), "answer", stock)
        expect(page.locator("[data-tone=right]")).to_be_visible()


def test_one_line_embeds_a_widget_from_stock_nginx_which_loads_python_only_when_touched(nginx, new_page, tmp_path):
    page = without_python(new_page(permissions=["clipboard-read", "clipboard-write"]))
    page.goto(f"{nginx.url}/my%20cards/layout.html#take-two")
    expect(widget(page, "take-two")).to_be_in_viewport()
    widget(page, "take-two").get_by_role("button", name="Share").click()
    widget(page, "take-two").get_by_role("button", name="Copy").last.click()
    (tmp_path / "index.html").write_text(
        "<meta charset=utf-8><h1>Blog</h1>" + page.evaluate("navigator.clipboard.readText()")
    )

    page, requests = new_page(800, 900), []
    page.context.on("request", lambda request: requests.append(request.url))
    with file_host(tmp_path) as blog:
        page.goto(blog.url.replace("127.0.0.1", "localhost"))
        embed = page.frame_locator("iframe")
        expect(embed.locator("[data-cardlab]")).to_have_count(1)
        expect(embed.locator("h1")).to_be_hidden()
        page.wait_for_load_state("networkidle")
        assert not [url for url in requests if "pyodide" in url or "worker" in url]
        click_event(embed.locator("[data-cardlab]"), "move", "take", ["9S", "4C"])
        expect(embed.locator("[data-tone=right]")).to_be_visible()
        page.frames[1].wait_for_function("Math.abs(innerHeight - document.documentElement.offsetHeight) <= 1")
        saved_for_offline(page, page.frames[1])
        nginx.stop()
        page.reload()
        expect(embed.locator("[data-cardlab]")).to_be_visible()


def test_without_javascript_it_can_be_read_and_from_a_folder_it_says_how_to_serve_it(site, new_page):
    page = new_page(java_script_enabled=False)
    page.goto(f"{site.url}/layout.html")
    expect(page.get_by_role("heading", name="Recap")).to_be_visible()
    expect(page.locator(".site-steps")).to_be_hidden()
    expect(page.get_by_alt_text("You: 9S 4C AD QD 7D")).to_be_visible()
    page = new_page()
    page.goto((site.folder / "index.html").as_uri())
    expect(page.get_by_role("status")).to_contain_text("python -m http.server")


def test_the_links_of_a_shared_export_do_not_say_localhost(site, new_page):
    with running("share", "--site", str(site.folder), "--host", "127.0.0.1") as server:
        page = without_python(new_page())
        page.goto(f"{server.url.replace('127.0.0.1', 'localhost')}/layout.html")  # as the teacher's browser is opened
        widget(page, "draw").get_by_role("button", name="Share").click()
        expect(page.get_by_label("Link to this")).to_have_value(f"{server.url}/layout.html#draw")
        expect(page.get_by_label("Embed it as a frame")).to_have_value(re.compile(f'src="{server.url}/layout.html'))


def test_an_export_can_be_shared_and_presented_with_a_press_made_while_python_loads(site, new_page):
    with running("share", "layout", "--site", str(site.folder), "--host", "127.0.0.1") as server:
        page, held = new_page(1280, 720, service_workers="block"), []
        page.context.route("**/*worker.js", lambda route: held.append(route))
        page.goto(f"{server.url}/join")
        page.get_by_role("link", name="/layout.html?seed=").click()
        page.get_by_role("button", name="Present").click()
        for _ in range(2):
            page.keyboard.press("PageDown")
        expect(page.get_by_text("Your press is kept")).to_be_visible()
        wait_until(page, lambda: held).pop().continue_()
        expect(widget(ready(page), "draw").locator("[data-action=retry]")).to_be_visible()
        expect(page.locator(".site-steps output")).to_contain_text("1 /")
        page.keyboard.press("PageUp")
        expect(widget(page, "draw").get_by_role("button", name="Show of hands")).to_be_visible()


def test_a_list_of_lessons_passes_the_seed_on(new_page, tmp_path):
    for name in ("one", "two"):
        write_notebook(tmp_path / f"{name}.ipynb", name)
    (tmp_path / "index.html").write_text(
        Site(tmp_path, read_pages(tmp_path), ".html").render_notice("lessons"), "utf-8"
    )
    with file_host(tmp_path) as host:
        page = visit(new_page(), host, "?seed=7")
        expect(page.locator("[data-lesson=two]")).to_have_attribute("href", f"{host.url}/two.html?seed=7")


def test_an_embed_with_a_seed_shows_no_cards_but_its_own_and_then_works_offline(site, new_page):
    def deal():
        page.goto(f"{host.url}/scoring.html?embed=drill&seed=7")
        expect(page.get_by_role("link", name="From")).to_have_attribute("href", f"{host.url}/scoring.html?seed=7#drill")
        expect(page.locator("[data-cardlab] [data-card]")).to_have_count(0)
        page.get_by_role("button", name="Deal the cards").click()
        expect(page.locator("[data-ready]")).to_be_visible(timeout=60_000)
        assert cards(widget(page, "drill"), "hand") == Learner(Drill("scoring"), seed=7).cards("hand")

    page = new_page()
    with file_host(site.folder) as host:
        deal()
        saved_for_offline(page)
    deal()


def test_the_coach_the_expert_and_a_long_simulation_give_the_same_results_in_the_worker(site, new_page):
    page = resume(new_page(), site, "wushiyi-fen", seats=("person", "expert"), slug="play.html")
    settle(table := widget(page, "game"))  # the first draw is no choice, so it is made for the player
    twin = Learner(Play(), saved=json.loads(page.evaluate(f"localStorage['{SAVED_GAME}']")))
    for event in (("hint",), ("numbers",)):
        click_event(table, *event)
        twin.do(event)
    expect(table.locator(".cl-bars b")).to_have_text([bar["text"] for bar in twin.scene["chart"]["bars"]])
    click_event(table, *(event := ("move", "discard", twin.cards("hand")[:1])))
    assert saved_game(page).record() == twin.do(event).presenter.value

    open_from_menu(page, "The tournament")
    expect(bet := widget(page, "hare-fox")).to_have_attribute("data-ready", "")
    click_event(bet, "choose", 1)
    bet.get_by_role("button", name="10,000 times").click()
    click_event(bet, "stop")
    expect(bet).not_to_have_attribute("data-done", "")
    click_event(bet, *LONG_RUN)
    expect(bet).to_contain_text("You win your bet.")
    assert violations(page) == []
