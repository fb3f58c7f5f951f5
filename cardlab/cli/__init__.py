"""The `cardlab` command."""

import sys
from dataclasses import replace
from itertools import pairwise
from pathlib import Path
from typing import Annotated, Literal

import typer
from typer.core import TyperOption

from cardlab import CardlabError, Game
from cardlab.chance import fresh_seed
from cardlab.course import bundled_lessons, find_lessons
from cardlab.errors import error
from cardlab.languages import check_language
from cardlab.record import MOST_BYTES, decode
from cardlab.text.language import ENGLISH
from cardlab.text.messages import text
from cardlab.text.narration import tell_game

# Browsers keep progress by origin, so each command has a port of its own and never slides to another.
SERVE_PORT, LAB_PORT, PREVIEW_PORT = 8851, 8852, 8853

# The plain help format, because Typer's Rich format prints <bool> after a flag, as if it took a value.
app = typer.Typer(
    add_completion=False, rich_markup_mode=None, help="Learn Chinese 51, Wushiyi Fen and Thirty-One by playing them."
)
Port = Annotated[
    int, typer.Option(min=1, max=65535, metavar="PORT", help="The browser keeps progress separately for each port.")
]
NoBrowser = Annotated[bool, typer.Option("--no-browser", help="Do not open a browser.")]
NoRooms = Annotated[bool, typer.Option("--no-rooms", help="Turn off live classes and shared tables.")]
OwnFolder = Annotated[Path, typer.Argument(metavar="[DIR]", help="Where your copy of the lessons lives.")]
Language = Annotated[str, typer.Option(metavar="CODE", help="Such as zh, for Chinese.")]
MaxKernels = Annotated[int, typer.Option(min=1, max=2000, metavar="N", help="How many pages may be open at once.")]
HouseRuleOptions = Annotated[
    list[str] | None,
    typer.Option("--rule", metavar="RULE", help="Such as target=150 or take_five. Repeat it for more."),
]
OWN_FOLDER = Path("~/cardlab-lessons")


@app.callback(invoke_without_command=True)
def _without_command(context: typer.Context) -> None:
    if context.invoked_subcommand is None:
        typer.echo(context.get_help())


@app.command()
def serve(
    lessons: Annotated[
        Path | None, typer.Argument(help="A folder of notebooks; or, to serve it alone, one notebook or page of ours.")
    ] = None,
    port: Port = SERVE_PORT,
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    prefix: Annotated[str, typer.Option(help="The path to serve under, behind a proxy.")] = "/",
    prefix_stripped: Annotated[
        bool, typer.Option("--prefix-stripped", help="The proxy takes the prefix off before it passes a request on.")
    ] = False,
    max_kernels: MaxKernels = 40,
    allow_framing: Annotated[
        list[str] | None,
        typer.Option(metavar="SITE", help="A site that may show these pages in a frame. Repeat it for more."),
    ] = None,
    no_rooms: NoRooms = False,
    no_browser: NoBrowser = False,
) -> None:
    """Serve the course as web pages, and open it."""
    # Voila takes a second to import, which --help need not wait for.
    from cardlab.publish.pages.site import Site
    from cardlab.publish.voila.server import serve_course

    site = Site(*find_lessons(lessons))
    serve_course(
        site,
        host,
        port,
        prefix,
        max_kernels,
        not no_browser,
        prefix_stripped=prefix_stripped,
        framers=allow_framing or (),
        rooms=not no_rooms,
    )


@app.command()
def export(
    out: Annotated[Path, typer.Argument(help="A new or empty folder, or one that holds an earlier export.")],
    lessons: Annotated[
        Path | None, typer.Option(help="A folder of notebooks; or, to export it alone, one notebook or page of ours.")
    ] = None,
    runtime: Annotated[Path | None, typer.Option(help="Pyodide as a tarball or folder, in place of npm's.")] = None,
    url: Annotated[str, typer.Option(help="Where the site will be, which previews of links to it need.")] = "",
    lang: Annotated[
        list[str] | None,
        typer.Option(metavar="CODE", help="The only translation to export; en means none. Repeat it for more."),
    ] = None,
    serve: Annotated[bool, typer.Option("--serve", help="Then serve it from this machine, and open it.")] = False,
    port: Port = PREVIEW_PORT,
    no_browser: NoBrowser = False,
) -> None:
    """Write the course as a static site, for any file host."""
    from cardlab.publish.network.ports import check_free
    from cardlab.publish.static.export import export_site
    from cardlab.publish.static.preview import preview_site

    if serve:
        check_free("127.0.0.1", port)
    is_sound = export_site(lessons or bundled_lessons(), out, runtime, url, lang)
    if serve:
        preview_site(out, "127.0.0.1", port, open_browser=not no_browser)
    elif not is_sound:
        raise typer.Exit(2)


@app.command()
def lab(
    folder: OwnFolder = OWN_FOLDER,
    port: Port = LAB_PORT,
    copy_only: Annotated[bool, typer.Option("--copy-only", help="Do not start JupyterLab, as under a hub.")] = False,
    lang: Language = "en",
    no_browser: NoBrowser = False,
) -> None:
    """Open your own copy of the lessons in JupyterLab.

    It copies the lessons that DIR lacks, and keeps any edits.
    """
    from cardlab.cli.lab import open_lab, set_out_lessons

    if (language := check_language(lang)) != ENGLISH and folder == OWN_FOLDER:
        folder = Path(f"{OWN_FOLDER}-{language}")  # or the English copies would be in the way
    if copy_only:
        set_out_lessons(folder.expanduser(), language)
    else:
        open_lab(folder.expanduser(), port, not no_browser, language)


@app.command()
def share(
    lesson: Annotated[str, typer.Argument(help="The page that the link opens, such as layout.")] = "",
    seed: Annotated[
        int | None, typer.Option(min=0, max=10**15 - 1, metavar="N", help="Everyone gets the same cards.")
    ] = None,
    lessons: Annotated[Path | None, typer.Option(help="A folder of notebooks, in place of ours.")] = None,
    site: Annotated[Path | None, typer.Option(help="An export to share, in place of running kernels.")] = None,
    host: Annotated[str | None, typer.Option(help="This computer's address on the pupils' network.")] = None,
    port: Annotated[
        int | None, typer.Option(min=1, max=65535, metavar="PORT", help="By default 8851, or 8853 with --site.")
    ] = None,
    max_kernels: MaxKernels = 60,
    no_rooms: NoRooms = False,
    no_browser: NoBrowser = False,
) -> None:
    """Share the course on this network, with a QR code."""
    from cardlab.publish.network.adapters import network_addresses
    from cardlab.publish.network.join import invite
    from cardlab.publish.network.ports import check_free
    from cardlab.publish.pages.site import Site
    from cardlab.publish.static.export import exported_site
    from cardlab.publish.static.preview import preview_site
    from cardlab.publish.voila.server import serve_course

    if site and lessons:
        raise error("serving.site_and_lessons")
    course, port = (
        exported_site(site) if site else Site(*find_lessons(lessons)),
        port or (PREVIEW_PORT if site else SERVE_PORT),
    )
    if not (addresses := [host] if host and host != "0.0.0.0" else network_addresses()):
        raise error("serving.no_network")
    invitation = invite(course, addresses[0], port, lesson, fresh_seed() % 1000 if seed is None else seed)
    check_free(host := host or "0.0.0.0", port)
    invitation.tell(addresses[1:])
    if site:
        preview_site(site, host, port, not no_browser, invitation)
    else:
        serve_course(
            replace(course, origin=invitation.origin),
            host,
            port,
            "/",
            max_kernels,
            not no_browser,
            invitation,
            rooms=not no_rooms,
        )


@app.command()
def worksheet(
    topic: Annotated[str, typer.Argument(help="A lesson such as layout, a game, or your own Topic with --from.")],
    seed: Annotated[int, typer.Option(help="The same seed gives the same sheet.")] = 1,
    out: Annotated[Path | None, typer.Option(help="The HTML file to write.")] = None,
    questions: Annotated[int, typer.Option(min=1, max=40, metavar="N")] = 6,
    kind: Annotated[
        Literal["questions", "summary", "scores"], typer.Option(help="Or turn-summary cards, or a blank score sheet.")
    ] = "questions",
    rule: HouseRuleOptions = None,
    rule_set: Annotated[str | None, typer.Option(help="A named set of house rules, such as fujian.")] = None,
    source: Annotated[
        Path | None, typer.Option("--from", help="Run this notebook or Python file, and find TOPIC among its Topics.")
    ] = None,
    lang: Language = "en",
) -> None:
    """Write a sheet to print, with its answer key."""
    from cardlab.cli.authoring import write_worksheet
    from cardlab.cli.worksheet import make_sheet

    sheet = make_sheet(topic, kind, rule or [], source, lang, seed=seed, questions=questions, rule_set=rule_set)
    print(text("export.written", path=write_worksheet(sheet, out)))


@app.command()
def new(
    name: Annotated[str, typer.Argument(help="Such as my-lesson.")],
    folder: OwnFolder = OWN_FOLDER,
    alone: Annotated[
        bool, typer.Option("--alone", help="Start a course without our lessons: in DIR, or else in a folder NAME.")
    ] = False,
) -> None:
    """Start a lesson of your own, beside a copy of ours."""
    from cardlab.cli.authoring import new_lesson

    folder = Path(name) if alone and folder == OWN_FOLDER else folder.expanduser()
    print(text("export.created", path=new_lesson(name, folder, alone), folder=folder))


@app.command()
def check(
    folder: Annotated[Path, typer.Argument(metavar="[DIR]", help="A folder of notebooks, or one.")] = OWN_FOLDER,
) -> None:
    """Run your lessons, and report what is broken.

    It checks every cell, exercise, link, picture and formula.
    """
    from cardlab.cli.authoring import check_lessons

    print(check_lessons(folder.expanduser()))


@app.command()
def translate(
    language: Annotated[str, typer.Argument(help="Its code, such as de or pt-BR.")],
    folder: Annotated[Path, typer.Argument(metavar="[DIR]", help="A folder of notebooks.")] = OWN_FOLDER,
    check: Annotated[bool, typer.Option("--check", help="Only report what is missing, stale or wrong.")] = False,
) -> None:
    """Start a translation of your lessons, or bring one up to date."""
    from cardlab.publish.translating import updating

    print((updating.check if check else updating.update)(folder.expanduser(), language))


@app.command()
def simulate(
    game: Annotated[str, typer.Argument(help="chinese-51, wushiyi-fen or thirty-one.")],
    bots: Annotated[
        list[str] | None,
        typer.Argument(help="One for each seat, such as expert or steady:call_at=47. By default, steady and beginner."),
    ] = None,
    games: Annotated[int, typer.Option(min=1, metavar="N")] = 100,
    seed: Annotated[int, typer.Option(help="The same seed gives the same result, on any number of workers.")] = 0,
    workers: Annotated[
        int | None, typer.Option(min=1, max=256, metavar="N", help="By default, one for each core.")
    ] = None,
    rule: HouseRuleOptions = None,
    max_rounds: Annotated[
        int, typer.Option(min=1, metavar="N", help="A game that is still going is then cut off.")
    ] = 200,
    format: Annotated[
        Literal["table", "csv", "json", "rounds"], typer.Option(help="rounds is CSV, a row for each round and seat.")
    ] = "table",
) -> None:
    """Have bots play each other, and report who wins. Ctrl-C reports the games so far."""
    from cardlab.cli.simulation import print_rounds, print_summary, run_simulation

    bots = bots or ["steady", "beginner"]
    how = {"games": games, "seed": seed, "workers": workers, "max_rounds": max_rounds}
    if format == "rounds":
        print_rounds(game, bots, rule or [], **how)
        return
    summary = run_simulation(game, bots, rule or [], **how)
    print_summary(summary, format)
    if summary.stopped:
        raise typer.Exit(130)


@app.command()
def replay(file: Annotated[Path, typer.Argument(help="A game record.")]) -> None:
    """Check a record, and tell the game with its scores."""
    try:
        with file.open("rb") as stream:
            data = stream.read(MOST_BYTES + 1)
    except OSError as cause:
        raise error("record.unreadable_file", path=file, cause=cause.strerror) from None
    story = "\n".join(tell_game(Game.from_record(decode(data))))
    plain = story.replace("−", "-")  # old consoles lack it, and curly quotes too
    print(plain.encode(sys.stdout.encoding, "replace").decode(sys.stdout.encoding))


def _list_flags() -> set[str]:
    """Return the names of all options that take no value."""
    commands = typer.main.get_group(app).commands.values()
    options = [option for command in commands for option in command.params if isinstance(option, TyperOption)]
    return {name for option in options if option.is_flag for name in option.opts}


def _reject_flag_values(arguments: list[str]) -> None:
    """Raise CardlabError for `--flag true` or `--flag false`, where the parser would take the word for a path."""
    for option, value in pairwise(arguments):
        if value.lower() in ("true", "false") and option in _list_flags():
            raise error("command.flag_value", flag=option, value=value)


def main() -> None:
    """Run the command. A mistake gets one line on stderr, and exit status 2."""
    # Jupyter's jsonschema would spend two seconds of every start on this optional checker of an unused format.
    sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]
    try:
        _reject_flag_values(sys.argv[1:])
        sys.exit(app(standalone_mode=False))
    except CardlabError as mistake:
        cause = str(mistake)
    except typer.TyperException as mistake:
        cause = mistake.format_message()
    print(f"cardlab: {cause}", file=sys.stderr)
    sys.exit(2)
