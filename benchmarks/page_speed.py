"""Time the report page in Chromium with 50,000 editions, for docs/report.md.

Each figure is the main thread's CPU time for one action, the best of three loads.
"""

import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

sys.path.append(str(Path(__file__).resolve().parent.parent))

from playwright.sync_api import sync_playwright
from timing.conferences import feed_file

from venuecrawler.cli import main

EDITIONS, LOADS = 50_000, 3
DRAWN = "new Promise(done => requestAnimationFrame(() => setTimeout(done)))"
SEARCH = "text => { q.value = text; q.dispatchEvent(new Event('input', {bubbles: true})) }"


def timings(browser, report):
    page = browser.new_page()
    session = page.context.new_cdp_session(page)
    session.send("Performance.enable", {"timeDomain": "threadTicks"})
    actions = {
        "Open the page": lambda: page.goto(report.as_uri()),
        "First search": lambda: page.evaluate(SEARCH, "Kyoto 2019"),
        "A search that finds nothing": lambda: page.evaluate(SEARCH, "Atlantis"),
        "A search that finds much": lambda: page.evaluate(SEARCH, "Oslo"),
        "Open an edition": lambda: page.evaluate("document.querySelector('a.edition').click()"),
    }
    spent = 0
    for name, act in actions.items():
        act()
        page.evaluate(DRAWN)
        metrics = session.send("Performance.getMetrics")["metrics"]
        total = next(each["value"] for each in metrics if each["name"] == "TaskDuration")
        yield name, total - spent
        spent = total
    page.close()


if __name__ == "__main__":
    with TemporaryDirectory() as scratch, sync_playwright() as playwright:
        report = Path(scratch, "report.html")
        main(["report", str(feed_file(Path(scratch), EDITIONS)), "-o", str(report)])
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        loads = [dict(timings(browser, report)) for _ in range(LOADS)]
        print(f"The page is {report.stat().st_size / 1e6:.0f} MB.")
        for action in loads[0]:
            print(f"| {action} | {min(load[action] for load in loads):.2f} s |")
