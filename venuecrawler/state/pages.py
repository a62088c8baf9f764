"""The pages that editions were read from, kept so that a later release can read them again."""

from collections.abc import Iterable

from venuecrawler.state.answers import unpack
from venuecrawler.state.database import Database
from venuecrawler.web.reply import Reply


class KeptPages:
    """Copies of answers, which outlast the run. `job` names the run's answers."""

    def __init__(self, db: Database, job: str) -> None:
        self._db, self._job = db, job

    def replies(self, key: str, year: int) -> dict[str, Reply]:
        """Return the replies kept for a venue's year, by address."""
        sql = "SELECT question, answer FROM pages WHERE venue = ? AND year = ?"
        with self._db.reading():
            return {
                question.removeprefix("page "): Reply(*unpack(answer))
                for question, answer in self._db.run(sql, key, year)
            }

    def keep(self, key: str, year: int, urls: Iterable[str]) -> None:
        """Add this run's answers for these addresses to those that the year has."""
        for url in urls:
            self._db.run(
                "INSERT OR IGNORE INTO pages"
                " SELECT ?, ?, question, answer FROM answers WHERE job = ? AND question = ?",
                *(key, year, self._job, f"page {url}"),
            )

    def drop(self, key: str, years: Iterable[int]) -> None:
        for year in years:
            self._db.run("DELETE FROM pages WHERE venue = ? AND year = ?", key, year)
