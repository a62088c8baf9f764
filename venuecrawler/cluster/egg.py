"""The egg that makes a node run its installed venuecrawler, and brings it the user's files."""

from collections.abc import Mapping
from importlib import resources
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from icnde.files import atomic_output

PACKAGE = "venuecrawler_inputs"
FRAME = {
    "EGG-INFO/PKG-INFO": f"Metadata-Version: 1.1\nName: {PACKAGE}\nVersion: 1\n",
    "EGG-INFO/entry_points.txt": "[scrapy]\nsettings = venuecrawler.settings\n",
    f"{PACKAGE}/__init__.py": "",
    f"{PACKAGE}/files/": "",
}


def pack(files: Mapping[str, bytes]) -> bytes:
    egg = BytesIO()
    with ZipFile(egg, "w", ZIP_DEFLATED) as archive:
        for name, text in FRAME.items():
            archive.writestr(name, text)
        for name, content in files.items():
            archive.writestr(f"{PACKAGE}/files/{name}", content)
    return egg.getvalue()


def unpack(folder: Path) -> None:
    """Write out the files of the egg that this job runs from. Other shards may do so at once."""
    folder.mkdir(parents=True, exist_ok=True)
    for file in (resources.files(PACKAGE) / "files").iterdir():
        with atomic_output(folder / file.name) as copy:
            copy.write(file.read_bytes())
