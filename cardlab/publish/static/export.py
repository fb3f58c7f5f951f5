"""Exporting a course as a static site."""

import re
import sys
from collections.abc import Collection
from pathlib import Path

from cardlab.course import INDEX, Page, find_lessons, pages_in
from cardlab.errors import error
from cardlab.languages import check_language
from cardlab.publish.pages.site import Site
from cardlab.publish.pages.theming import checked_theme
from cardlab.publish.static import runtime
from cardlab.publish.static.folder import our_files, write_site
from cardlab.publish.static.plan import Plan, faults_in, plan_pages
from cardlab.publish.static.site_files import site_files
from cardlab.text.language import ENGLISH, speaking
from cardlab.text.messages import text


def export_site(
    lessons: Path, out: Path, given_runtime: Path | None, url: str, languages: Collection[str] | None = None
) -> bool:
    """Returns False if the site was written, but has a note where a cell failed.

    It is in English, and in each of the course's other `languages`: by default, all of them.
    """
    if url and not re.fullmatch(r"https?://[^\s/?#]+[^\s?#]*", url):
        raise error("export.url", value=repr(url))
    our_files(out)  # refuse the folder, and then the runtime and the theme, before any slow work
    pyodide = runtime.runtime_files(given_runtime) if given_runtime else None
    folder, pages = find_lessons(lessons)
    checked_theme(folder)
    with speaking(ENGLISH, folder):
        languages = languages and [check_language(code) for code in languages]
    every_plan = _sound_plans(folder, pages, ENGLISH)
    plans = [plan for plan in every_plan if plan.is_finished]
    site = Site(folder, [plan.page for plan in plans], ".html", only=languages)
    for line in faults_in(site, every_plan):
        print(line, file=sys.stderr)
    if not plans:
        raise error("export.nothing", path=folder)
    versions = {ENGLISH: plans} | {code: _sound_plans(folder, site.pages, code) for code in site.translations}
    is_live = any(plan.program.live for plan in plans)
    write_site(out, site_files(site, versions, (pyodide or runtime.runtime_files()) if is_live else {}, url))
    for plan in every_plan:
        for line in plan.notes if plan.is_finished else [text("export.left_out", file=plan.page.file)]:
            print(line)
    print(text("export.done", count=len(plans), path=out), flush=True)
    if failed := sum(len(plan.faults) for plan in plans if not plan.needs_kernel):
        print(text("export.failed", count=failed), file=sys.stderr)
    return not failed


def _sound_plans(folder: Path, pages: list[Page], language: str) -> list[Plan]:
    plans = plan_pages(folder, pages, language=language, prepares=True)
    if any(plan.is_refused and not plan.needs_kernel for plan in plans):
        raise error("export.faults", faults="\n".join(fault for plan in plans for fault in plan.faults))
    return plans


def exported_site(out: Path) -> Site:
    """The pages of an export that is on disk."""
    if not (pages := pages_in(out / INDEX)) or not (out / "index.html").is_file():
        raise error("export.not_a_site", path=out)
    return Site(out, pages, ".html")
