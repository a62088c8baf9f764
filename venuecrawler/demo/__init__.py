"""The thesis's worked example as an archive of invented pages."""

from pathlib import Path

FOLDER = Path(__file__).parent
DEMO_ARGUMENTS = {
    "authority": str(FOLDER / "venues.csv"),
    "archive": str(FOLDER / "pages.warc.gz"),
    "year": "2015",
    "details": "1",
}
