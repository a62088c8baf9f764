"""What is timed. For a size of input, each job gives our command and its floor's or peer's."""

import sys
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

from timing import conferences, shops
from timing.meter import ENOUGH_SECONDS, run

HERE = Path(__file__).parent
PYTHON = [sys.executable, "-c", "pass"]
ICNDE = [sys.executable, "-m", "icnde"]
VENUECRAWLER = [sys.executable, "-m", "venuecrawler"]
FLOOR = [sys.executable, "-P", HERE / "floors.py"]
CALL = [sys.executable, "-m", "timing.calls"]
CITED_VENUES = 2000
CITATIONS, EDITIONS, KILOBYTES = (10, 1000, 10_000), (10, 5000, 50_000), (1, 30, 300)
PAGES, RECORDS, VENUES = (10, 200, 2000), (10, 20_000, 200_000), (10, 2000, 20_000)


class Job(NamedTuple):
    name: str
    unit: str
    sizes: tuple[int, int, int]
    floor: str
    commands: Callable
    enough_seconds: float = ENOUGH_SECONDS


def _crawl_command(folder, venues):
    corpus = conferences.corpus_folder(folder, venues, len(conferences.YEARS))
    return [
        *(*VENUECRAWLER, "crawl", "--year=2026", f"--state-dir={corpus / 'state'}"),
        *(f"--authority={corpus / 'authority.xml'}", f"--archive={corpus / 'pages.warc.gz'}"),
    ], corpus


def crawl(folder, venues):
    command, corpus = _crawl_command(folder, venues)
    afresh = ["sh", "-c", 'rm -rf "$0" && exec "$@"', corpus / "state"]
    return [*afresh, *command], [*FLOOR, "read_archive", corpus / "pages.warc.gz"]


def crawl_catalogues(folder, venues):
    archive, answers = conferences.catalogue_files(folder, venues)
    command = [*VENUECRAWLER, "crawl", "--year=2026", f"--state-dir={folder / 'listed'}"]
    command += [f"--authority={conferences.list_file(folder, venues)}", f"--archive={archive}"]
    afresh = ["sh", "-c", 'rm -rf "$0" && exec "$@"', folder / "listed"]
    return [*afresh, *command], [*FLOOR, "copy", answers]


def status(folder, venues):
    command, corpus = _crawl_command(folder, venues)
    if not (corpus / "state").exists():
        run(command)
    return [*VENUECRAWLER, "status", "--state-dir", corpus / "state"], PYTHON


def train(folder, editions):
    corpus = conferences.corpus_folder(folder, editions // 2, 2)
    return [*VENUECRAWLER, "train", corpus, "-o", folder / "model"], [*FLOOR, "fit_svm", corpus]


def list_venues(suffix, floor, folder, venues):
    path = conferences.list_file(folder, venues, suffix)
    return [*VENUECRAWLER, "list", path], [*FLOOR, floor, path]


def inspect(folder, kilobytes):
    path = conferences.page_file(folder, kilobytes)
    return [*VENUECRAWLER, "inspect", path], [*FLOOR, "read_page", path]


def enrich(suffix, folder, editions):
    venues = conferences.list_file(folder, editions // len(conferences.YEARS))
    files = [venues, conferences.feed_file(folder, editions)]
    return [*VENUECRAWLER, "enrich", *files, "-o", folder / f"out{suffix}"], [
        *FLOOR,
        "copy",
        *files,
    ]


def enrich_to_workbook(folder, editions):
    return enrich(".xlsx", folder, editions)[0], [*FLOOR, "write_cells", str(editions), folder]


def report(kind, folder, editions):
    feed = conferences.feed_file(folder, editions)
    return [*VENUECRAWLER, "report", feed, "--format", kind], [*FLOOR, "copy", feed]


def match(ours, peer, folder, citations):
    venues = conferences.list_file(folder, CITED_VENUES)
    files = [venues, conferences.citations_file(folder, citations, CITED_VENUES)]
    return [*ours, "match", *files], [*peer, "nearest_name", *files]


def match_to_workbook(folder, citations):
    ours, peer = match(VENUECRAWLER, FLOOR, folder, citations)
    return [*ours, "-o", folder / "out.xlsx", "--decisions", folder / "doubts.csv"], peer


def clean(suffix, folder, records):
    path = shops.records_file(folder, records, suffix)
    return [*ICNDE, "clean", path], [*FLOOR, "copy", path]


@cache
def _learned(site, by_example):
    """The records and the wrapper of a site."""
    records, wrapper = (site.with_name(f"{by_example}{suffix}") for suffix in (".jsonl", ".json"))
    options = ["--examples", site.with_name("examples.jsonl")] if by_example else []
    run([*ICNDE, "extract", site, *options, "-o", records, "--save-wrapper", wrapper])
    return records, wrapper


def extract(option, folder, pages):
    site = shops.site_folder(folder, pages)
    if option == "--examples":
        option = f"--examples={site.with_name('examples.jsonl')}"
    elif option == "--wrapper":
        option = f"--wrapper={_learned(site, False)[1]}"
    return [*ICNDE, "extract", site, "--jobs=1", option], [*FLOOR, "parse_pages", site]


def extract_listings(folder, pages):
    site = shops.listings_folder(folder, pages)
    return [*ICNDE, "extract", site, "--jobs=1"], [*FLOOR, "parse_pages", site]


def evaluate(folder, pages):
    site = shops.site_folder(folder, pages)
    files = [_learned(site, False)[0], site.with_name("truth.jsonl")]
    return [*ICNDE, "evaluate", *files], [*FLOOR, "copy", *files]


def pipeline(server, hosts, per_page, folder, items):
    bare = [sys.executable, "-m", "scrapy", "runspider", HERE / "listing_spider.py", "-LERROR"]
    bare += ["-sTELNETCONSOLE_ENABLED=0", "-sREMOTE_CONTROL_ENABLED=0", "-O", folder / "out.jsonl"]
    bare += [
        f"-abase={server}/{hosts}/{per_page}",
        f"-apages={items // per_page}",
        f"-aitems={items}",
    ]
    return [*bare, '-sITEM_PIPELINES={"icnde.pipeline.CleaningPipeline": 100}'], bare


def call(ours, floor, make_input, folder, size):
    path = make_input(folder, size)
    return [*CALL, ours, path], [*CALL, floor, path]


def apply_wrapper(by_example, folder, pages):
    site = shops.site_folder(folder, pages)
    return [*CALL, "apply_wrapper", site, _learned(site, by_example)[1]], [
        *CALL,
        "bare_parse",
        site,
    ]


def help_commands():
    for program, commands in {
        "venuecrawler": "crawl list inspect status train enrich match report cluster",
        "icnde": "clean extract evaluate",
    }.items():
        for command in [[], *([name] for name in commands.split())]:
            yield [sys.executable, "-m", program, *command, "--help"]


def all_jobs(server):
    copying, parsing, peer = "copy", "lxml", "rapidfuzz"
    rows = [
        ("crawl --archive", "venues", (1, 20, 200), "warcio, parsel", crawl),
        ("crawl, listed only", "venues", (1, 20, 200), copying, crawl_catalogues),
        ("status", "venues", (1, 20, 200), "Python's start", status),
        ("train", "editions", (20, 30, 300), "one SVM", train),
        ("list, CSV", "venues", VENUES, copying, partial(list_venues, ".csv", "copy")),
        ("list, XML", "venues", VENUES, copying, partial(list_venues, ".xml", "copy_xml")),
        ("inspect", "kB", KILOBYTES, "parsel", inspect),
        ("enrich to CSV", "editions", EDITIONS, copying, partial(enrich, ".csv")),
        ("enrich to XML", "editions", EDITIONS, copying, partial(enrich, ".xml")),
        ("enrich to XLSX", "editions", EDITIONS, "XlsxWriter", enrich_to_workbook),
        ("enrich to MARC", "editions", EDITIONS, copying, partial(enrich, ".mrc")),
        ("report, table", "editions", EDITIONS, copying, partial(report, "table")),
        ("report, page", "editions", EDITIONS, copying, partial(report, "html")),
        ("report, calendar", "editions", EDITIONS, copying, partial(report, "ics")),
        ("match", "citations", CITATIONS, peer, partial(match, VENUECRAWLER, FLOOR)),
        ("match, workbook and decisions", "citations", CITATIONS, peer, match_to_workbook),
        ("clean, JSON Lines", "records", RECORDS, copying, partial(clean, ".jsonl")),
        ("clean, CSV", "records", RECORDS, copying, partial(clean, ".csv")),
        ("extract", "pages", PAGES, parsing, partial(extract, "--method=default")),
        ("extract --examples", "pages", PAGES, parsing, partial(extract, "--examples")),
        ("extract --wrapper", "pages", PAGES, parsing, partial(extract, "--wrapper")),
        ("extract, listings", "pages", PAGES, parsing, extract_listings),
        ("extract, Weir", "pages", PAGES, parsing, partial(extract, "--method=weir")),
        ("extract, Trinity", "pages", PAGES, parsing, partial(extract, "--method=trinity")),
        ("evaluate", "pages", PAGES, copying, evaluate),
    ]
    for per_page, hosts in [(10, 5), (10, 150), (10, 3000), (1, 5), (1, 150), (1, 3000)]:
        name = f"pipeline, {per_page} a page, {hosts:,} hosts"
        sizes, job = (
            (10, 300 * per_page, 3000 * per_page),
            partial(pipeline, server, hosts, per_page),
        )
        # A few per cent decide here, so there are more runs to choose the best from.
        rows.append((name, "items", sizes, "bare Scrapy", job, 25))
    on_records = {
        name: partial(call, name, "json_round_trip", shops.records_file)
        for name in ("fit_transform", "clean")
    }
    learn = partial(call, "learn", "bare_parse", shops.site_folder)
    read = partial(call, "read_edition", "text_and_links", conferences.page_file)
    papers = partial(call, "read_papers", "bare_parse", conferences.programme_folder)
    rows += [
        ("Cleaner.fit_transform()", "records", RECORDS, "json", on_records["fit_transform"]),
        ("Cleaner.clean()", "records", RECORDS, "json", on_records["clean"]),
        ("learn()", "pages", PAGES, parsing, learn),
        ("Wrapper.extract(), all", "pages", PAGES, parsing, partial(apply_wrapper, False)),
        ("Wrapper.extract(), named", "pages", PAGES, parsing, partial(apply_wrapper, True)),
        ("read_edition()", "kB", KILOBYTES, "parsel", read),
        ("a list of papers", "papers", (20, 500, 5000), parsing, papers),
        ("Matcher.match()", "citations", CITATIONS, peer, partial(match, CALL, CALL)),
    ]
    return [Job(*row) for row in rows]
