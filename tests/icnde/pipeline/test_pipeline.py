import json
import signal
import subprocess
import sys
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from types import SimpleNamespace

import pytest
from scrapy.utils.test import get_crawler

from icnde.clean import Cleaner
from icnde.errors import InputError
from icnde.files import read_records
from icnde.pipeline import CleaningPipeline

SPIDER = Path(__file__).with_name("shop_spider.py")
SWITCH = 'ITEM_PIPELINES={"icnde.pipeline.CleaningPipeline": 100}'


class Page(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(200)
        self.end_headers()
        self.wfile.write(b"<html>A page</html>" + b" " * int(self.headers.get("Padding", 0)))

    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def base():
    with ThreadingHTTPServer(("127.0.0.1", 0), Page, bind_and_activate=False) as server:
        server.request_queue_size = 64
        server.server_bind()
        server.server_activate()
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def command(*settings, **arguments):
    quiet = ["LOG_LEVEL=INFO", "TELNETCONSOLE_ENABLED=0", "REMOTE_CONTROL_ENABLED=0"]
    return [
        *(sys.executable, "-m", "scrapy", "runspider", SPIDER, "-O", "items.jsonl"),
        *(f"-s{setting}" for setting in (SWITCH, *quiet, *settings)),
        *(f"-a{name}={value}" for name, value in arguments.items()),
    ]


@pytest.fixture
def crawl(base, tmp_path, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")

    def run(*settings, interrupt_at=None, **arguments):
        words = command(*settings, base=base, **arguments)
        with subprocess.Popen(words, cwd=tmp_path, stderr=subprocess.PIPE, text=True) as process:
            try:
                if interrupt_at:
                    wait_for(tmp_path / interrupt_at)
                    process.send_signal(signal.SIGINT)
                log = process.communicate(timeout=60)[1]
            finally:
                process.kill()
        items = list(read_records(tmp_path / "items.jsonl"))
        facts = json.loads((tmp_path / "facts.json").read_text())
        return SimpleNamespace(items=items, facts=facts, log=log)

    return run


def wait_for(path):
    deadline = time.monotonic() + 60
    while not path.exists():
        assert time.monotonic() < deadline, f"{path.name} never happened"
        time.sleep(0.05)


def assert_clean(items, numbers):
    """The trail shows that the project's pipeline saw each item once, and already clean."""
    assert sorted(item["number"] for item in items) == list(numbers)
    for item in items:
        assert [item["price"]] == item["trail"] == [f"${item['number']}.50"]


def test_three_items_are_cleaned_and_the_log_says_how(crawl, base):
    result = crawl()
    assert_clean(result.items, range(3))
    assert '3  prefix "Our price:"   "Our price: $0.50" -> "$0.50"' in result.log
    assert "WARNING" not in result.log and "ERROR" not in result.log
    assert result.facts["icnde/values_changed"] == result.facts["item_scraped_count"] == 3
    assert not [name for name in result.facts if "dropped" in name]
    assert result.facts["sources"] == [[f"{base}/0", "<html>A page</html>"]] * 3


@pytest.mark.parametrize("reactor", [[], ["TWISTED_REACTOR=", "FORCE_CRAWLER_PROCESS=1"]])
def test_items_past_the_held_ones_stream_in_order(crawl, reactor):
    result = crawl(*reactor, per_page=1500)
    assert_clean(result.items, range(1500))
    assert [item["number"] for item in result.items] == list(range(1500))


def test_a_held_item_can_still_be_dropped_or_fail_alone(crawl):
    result = crawl(per_page=6, drop=1, fail=2)
    assert_clean(result.items, [0, 3, 4, 5])
    assert result.facts["item_dropped_count"] == result.facts["dropped_signals"] == 1
    assert "ValueError: broken" in result.log


def test_an_interrupt_loses_nothing_and_pipelines_can_still_download(crawl):
    result = crawl(per_page=5, endless=1, download=1, interrupt_at="parsed")
    assert result.facts["reason"] == "shutdown"
    assert_clean(result.items, range(5))


def test_a_slow_site_is_not_held_for_long(crawl):
    result = crawl("ICNDE_HOLD_SECONDS=0.3", endless=1, interrupt_at="scraped")
    assert_clean(result.items, range(3))


def test_a_request_made_for_a_held_item_is_crawled(crawl):
    result = crawl(sequel=1)
    assert_clean(result.items, [0, 1, 2, 297, 298, 299])
    assert result.facts["reason"] == "finished"


def test_the_item_limit_still_stops_the_crawl(crawl):
    result = crawl("CLOSESPIDER_ITEMCOUNT=6", "CONCURRENT_REQUESTS=1", pages=50)
    assert result.facts["reason"] == "closespider_itemcount"
    assert 6 <= len(result.items) < 30
    assert all(item["price"].startswith("$") for item in result.items)


def test_a_saved_model_cleans_from_the_first_item(crawl, tmp_path):
    crawl("ICNDE_SAVE_MODEL=model.json")
    assert Cleaner.load(tmp_path / "model.json").rules
    (tmp_path / "scraped").unlink()
    result = crawl("ICNDE_MODEL=model.json", per_page=1, endless=1, interrupt_at="scraped")
    assert_clean(result.items, [0])


@pytest.mark.parametrize("setting", ["ICNDE_EXCLUDE=url,prise", "ICNDE_BY=prise"])
def test_a_misspelt_field_is_named_in_the_log(crawl, setting):
    warnings = [line for line in crawl(setting).log.splitlines() if "WARNING:" in line]
    assert len(warnings) == 1 and "'prise'" in warnings[0]


def test_a_model_that_could_not_be_saved_stops_the_crawl_before_it_starts(tmp_path):
    settings = {"ICNDE_SAVE_MODEL": tmp_path / "absent/m.json", "TWISTED_REACTOR_ENABLED": False}
    with pytest.raises(InputError, match="no folder"):
        CleaningPipeline.from_crawler(get_crawler(settings_dict=settings))


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        (["ITEM_PROCESSOR=icnde.pipeline.CleaningPipeline"], "remove ITEM_PROCESSOR, and add"),
        (["ICNDE_HOLD_ITEMS=many"], "ICNDE_HOLD_ITEMS must be a number"),
        (["ICNDE_EXCLUDES=price"], "try ICNDE_EXCLUDE"),
        (["ICNDE_ANNOTATIONS=sku"], "write ICNDE_ANNOTATIONS as"),
        (["ICNDE_MODEL=absent.json"], "absent.json"),
    ],
)
def test_a_bad_setting_is_one_line_and_leaves_the_old_feed(tmp_path, settings, cause):
    (tmp_path / "items.jsonl").write_text("{}\n")
    done = subprocess.run(command(*settings), cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 1
    assert cause in done.stderr and "Traceback" not in done.stderr
    assert (tmp_path / "items.jsonl").read_text() == "{}\n"


def test_the_spider_is_idle_only_when_it_has_seen_its_items(crawl):
    assert_clean(crawl(encore=1).items, [0, 1, 2, 297, 298, 299])


def test_holding_is_no_dry_spell(crawl):
    result = crawl("CLOSESPIDER_PAGECOUNT_NO_ITEM=4", "CONCURRENT_REQUESTS=1", pages=20)
    assert result.facts["reason"] == "finished"
    assert_clean(result.items, range(60))


def test_saving_keeps_the_sites_that_a_crawl_did_not_see(crawl, tmp_path):
    other = Cleaner().fit({"site": "other", "price": f"Cost: ${n}"} for n in range(3))
    other.save(tmp_path / "model.json")
    crawl("ICNDE_SAVE_MODEL=model.json")
    rules = Cleaner.load(tmp_path / "model.json").rules
    assert len(rules) == 2 and rules["other"] == other.rules["other"]


def test_a_field_can_be_spared_from_a_saved_model(crawl):
    crawl("ICNDE_SAVE_MODEL=model.json")
    result = crawl("ICNDE_MODEL=model.json", "ICNDE_EXCLUDE=price")
    assert result.items[0]["price"] == "Our price: $0.50"


def test_large_pages_do_not_stall_the_crawl(crawl):
    result = crawl("RESPONSE_MAX_ACTIVE_SIZE=500000", pages=30, padding=100_000)
    assert_clean(result.items, range(90))
    assert "response_max_active_size/bypass_count" not in result.facts


def test_a_job_holds_items_briefly_and_cleans_alike_after_a_kill(crawl, base, tmp_path):
    """The second part's one item would be too few to learn from."""
    slow = ["JOBDIR=job", "DOWNLOAD_DELAY=0.3", "CONCURRENT_REQUESTS_PER_DOMAIN=1"]
    words = command(*slow, base=base, pages=500, per_page=1)
    with subprocess.Popen(words, cwd=tmp_path, stderr=subprocess.DEVNULL) as process:
        try:
            wait_for(tmp_path / "scraped")
        finally:
            process.kill()
    journal = tmp_path / "job/icnde.jsonl"
    assert 0 < journal.read_text().count("Our price") < 30
    with journal.open("a") as file:
        file.write('\n{"version": 1, "sit')
    result = crawl("JOBDIR=job", "CLOSESPIDER_ITEMCOUNT=1", first=900, pages=901, per_page=1)
    assert result.items and all(item["price"].startswith("$") for item in result.items)


def test_a_dry_run_lists_the_edits_and_makes_none(crawl, tmp_path):
    result = crawl("ICNDE_DRY_RUN=1", "ICNDE_CHANGES=changes.jsonl")
    assert [item["price"] for item in result.items] == [f"Our price: ${n}.50" for n in range(3)]
    changes = [(c["record"], c["after"]) for c in read_records(tmp_path / "changes.jsonl")]
    assert changes == [(1, "$0.50"), (2, "$1.50"), (3, "$2.50")]
    assert "ICNDE would remove:" in result.log


@pytest.mark.parametrize("hosts", [100, 1300])
def test_a_crowd_of_sites_is_cleaned_though_few_items_can_be_held(crawl, hosts):
    assert_clean(crawl(pages=26, per_page=50, hosts=hosts).items, range(1300))
