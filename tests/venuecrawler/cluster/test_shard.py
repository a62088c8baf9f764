"""Reports, retries and shares of the search budget."""

from dataclasses import asdict

import pytest
from hypothesis import given
from hypothesis import strategies as st

from venuecrawler.cluster.report import FORMAT_VERSION, Ending, Report, line
from venuecrawler.cluster.shard import Shard, Stage, allow, pass_on_searches
from venuecrawler.errors import Cause

CAPPED = Ending(False, "Stopped at max_searches=5.", Cause.CAP)


def run_job(shard, ending, searches=0):
    shard.start("http://a")
    shard.read(line("searches", searches) + (line("ending", asdict(ending)) if ending else b""))
    shard.end("")


@given(st.lists(st.text()), st.lists(st.integers(0, 400)))
def test_a_report_reads_the_same_wherever_a_fetch_cuts_it(titles, cuts):
    records = [{"venue_id": "1", "year": None, "title": title} for title in titles]
    lines = [line("record", record) for record in records]
    whole = b"".join(
        [line("version", FORMAT_VERSION), *lines, line("ending", asdict(Ending(True, None)))]
    )
    report, read = Report(), []
    for cut in [*sorted(cuts), len(whole)]:
        read += report.read(whole[report.size : cut])
        assert (report.ending is not None) == (cut >= len(whole))
    assert read == records


@pytest.mark.parametrize("start", [line("version", 99), b"<html>\n", line("record", {"year": 1})])
def test_a_report_that_cannot_be_read_is_never_complete(start):
    report = Report()
    report.read(start + line("ending", asdict(Ending(True, None))))
    assert not report.ending.is_complete
    assert "same release" in report.ending.problem


@pytest.mark.parametrize(
    ("ending", "stage"),
    [
        (Ending(True, None), Stage.DONE),
        (None, Stage.WAITING),
        (Ending(False, None), Stage.WAITING),
        (
            Ending(False, "Serper: unreachable (timed out). Check the network", Cause.PASSING),
            Stage.WAITING,
        ),
        (Ending(False, "Serper: out of credits. Add credits to the account."), Stage.GIVEN_UP),
        (Ending(False, "search=serper needs a key in the variable SERPER_API_KEY"), Stage.GIVEN_UP),
        (CAPPED, Stage.OUT_OF_SEARCHES),
    ],
)
def test_a_shard_runs_again_only_if_that_can_help(ending, stage):
    run_job(shard := Shard(1, 1, retries=1), ending)
    assert (shard.stage, shard.unfit_nodes) == (stage, set())


def test_a_full_disk_sends_the_shard_elsewhere():
    run_job(
        shard := Shard(1, 1, retries=1), Ending(False, "state: No space left on device", Cause.DISK)
    )
    assert (shard.stage, shard.unfit_nodes) == (Stage.WAITING, {"http://a"})


def test_retries_run_out():
    shard, stages = Shard(1, 1, retries=2), []
    for _ in range(3):
        run_job(shard, None)
        stages.append(shard.stage)
    assert stages == [Stage.WAITING, Stage.WAITING, Stage.GIVEN_UP]


def test_searches_that_one_shard_leaves_go_to_another():
    small, large = shards = [Shard(1, 2), Shard(2, 2)]
    allow(101, shards)
    run_job(large, CAPPED, searches=45)
    pass_on_searches(shards)
    assert large.stage is Stage.OUT_OF_SEARCHES
    run_job(small, Ending(True, None), searches=11)
    pass_on_searches(shards)
    assert (large.stage, large.allowance) == (Stage.WAITING, 45)


@given(st.integers(0, 200), st.integers(1, 5), st.data())
def test_whatever_befalls_the_jobs_the_run_ends_within_its_budget(cap, count, data):
    shards, spent = [Shard(n + 1, count, retries=2) for n in range(count)], 0
    allow(cap, shards)
    for _ in range(count * (count + 4)):
        pass_on_searches(shards)
        if not (waiting := [shard for shard in shards if shard.stage is Stage.WAITING]):
            break
        shard = data.draw(st.sampled_from(waiting))
        searches = data.draw(st.integers(0, shard.allowance))
        spent += searches
        fate = data.draw(st.sampled_from([Ending(True, None), CAPPED, None, "lost"]))
        if fate == "lost":
            shard.start("http://a")
            shard.lose("timed out")
        else:
            run_job(shard, fate, searches)
    assert spent <= cap
    assert all(shard.stage is not Stage.WAITING for shard in shards)
