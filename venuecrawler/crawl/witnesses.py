"""Bring what the catalogues say of a venue into its task and its state."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace

from venuecrawler.crawl.plan import NOTHING, known
from venuecrawler.crawl.sources import Source
from venuecrawler.discovery.task import Task
from venuecrawler.items import Venue
from venuecrawler.state.verdicts import VerdictStore
from venuecrawler.verdict import Verdict
from venuecrawler.web.reply import Listing


class Witnesses:
    def __init__(self, venue: Venue, source: Source, store: VerdictStore) -> None:
        self._venue, self._source, self._store, self._key = venue, source, store, store.key(venue)

    async def inform(self, task: Task, verdicts: Mapping[int, Verdict]) -> Task:
        """Return the task with its listing. A recheck also takes the years newly listed."""
        before = Listing(self._store.listed(self._key))
        if task.recheck == NOTHING and not self._source.answers.is_unlisted(self._key):
            return replace(task, listing=before)
        task = replace(task, listing=await self.ask(verdicts), may_search=self._source.can_search)
        if task.recheck is None:
            return task
        editions = known(self._venue, verdicts)
        new = task.listing.years.keys() - before.years.keys() - editions.keys()
        wanted = {year for year in new if task.oldest <= year <= task.newest}
        return replace(task, known=editions, recheck=task.recheck | wanted)

    async def ask(self, verdicts: Mapping[int, Verdict]) -> Listing:
        """Store and return the venue's listing. A catalogue that is down takes nothing away.

        A venue that has only an acronym goes by the commonest title on its pages.
        """
        venue = self._venue
        if not venue.titles:
            titles = Counter(each.title for each in known(venue, verdicts).values())
            venue = replace(venue, titles=tuple(t for t, _ in titles.most_common() if t)[:1])
        listing = await self._source.catalogues.listing(venue)
        stated = {(claim.year, claim.field) for claim in listing.claims}
        earlier = [] if listing.is_whole else self._store.listed(self._key)
        kept = [claim for claim in earlier if (claim.year, claim.field) not in stated]
        self._store.keep_listed(self._key, listing.claims + kept)
        self._source.answers.keep_unlisted(self._key, listing.is_troubled)
        return listing
