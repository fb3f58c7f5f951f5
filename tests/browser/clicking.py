from playwright.sync_api import expect


def ready(page):
    page.wait_for_function(
        "(document.querySelector('[data-ready]') || !document.querySelector('.site-slot'))"
        " && !document.querySelector('[data-cardlab]:not([data-ready])')"
        " && !document.querySelector('.site-slot:has(.site-still):not(:has(.cl, .site-broken))')"
    )
    return page


def visit(page, server, slug=""):
    page.goto(f"{server.url}/{slug}")
    return ready(page)


def widget(page, name):
    return page.locator(f'[data-cardlab][data-id="{name}"]')


def step_to(table):
    """In a lesson, go to this widget's step, as a link to it would."""
    if table.evaluate(
        """(table) => {
          const slot = table.closest(".site-cut .site-slot:not([data-step])");
          return slot && (location.hash = slot.id);
        }"""
    ):
        expect(table).to_be_visible()
    return table


def cards(table, zone):
    return table.locator(f"[data-zone={zone}] [data-card]").evaluate_all("(all) => all.map((c) => c.dataset.card)")


def settle(table):
    expect(table).not_to_have_attribute("data-busy", "")


def answered(table, action):
    """Do something, and wait until Python has answered and any bots have moved."""
    rev = step_to(table).get_attribute("data-rev")
    action()
    expect(table).not_to_have_attribute("data-rev", rev)
    settle(table)


def press(table, selector):
    answered(table, table.locator(selector).click)


def click_event(table, name, value=None, chosen=()):
    """Do by clicking what tests/learner.py does with an event."""
    step_to(table)
    for card in chosen:
        table.locator(f'button[data-card="{card}"]').click()
    if name == "answer":
        table.locator("input").fill(value)
    press(table, f"[data-action={name}]" if name == "answer" or value is None else f'[data-key="{name}/{value}"]')


def open_from_menu(page, title):
    page.click(".site-menu summary")
    page.locator(".site-menu").get_by_role("link", name=title, exact=True).click()
    expect(page).to_have_title(f"{title} · cardlab")
    return page


def next_lesson(page):
    """From the screen that ends this one."""
    page.click(".site-list summary")
    page.locator(".site-contents a").last.click()
    page.click("a.site-on")
