"""What a cleaner removed, per site and field, and what looked like noise but was left."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from icnde.clean.method import Offer
from icnde.terminal import counted

_SHOWN = 60
_SITES_SHOWN_APART = 20
_OFFERS_SHOWN = 40


class Removal:
    """How often one thing was removed from one column, with the first value that it changed."""

    def __init__(self, site: str, field: str, what: str, before: str, after: str) -> None:
        self.site, self.field, self.what = site, field, what
        self.before, self.after = before, after
        self.count = 0


class Report:
    def __init__(self) -> None:
        self.records = 0
        self.changed_values = 0
        self.unknown_sites: set[str] = set()
        self.offers: dict[str, list[Offer]] = {}
        self._removals: dict[tuple[str, str, object], Removal] = {}

    def add(self, site: str, field: str, causes: Sequence[object], before: str, after: str) -> None:
        self.changed_values += 1
        for cause in causes if len(causes) == 1 else dict.fromkeys(causes):
            try:
                removal = self._removals[site, field, cause]
            except KeyError:
                removal = Removal(site, field, str(cause), before, after)
                self._removals[site, field, cause] = removal
            removal.count += 1

    def __iter__(self) -> Iterator[Removal]:
        return iter(sorted(self._removals.values(), key=lambda r: (r.site, r.field, -r.count)))

    def __str__(self) -> str:
        lines, column = [], None
        sites = {site for site, _, _ in self._removals}
        for removal in self if len(sites) <= _SITES_SHOWN_APART else self._over_all_sites():
            if column != (column := (removal.site, removal.field)):
                lines.append(_printable(" / ".join(filter(None, column))))
            example = f"{_excerpt(removal.before)} -> {_excerpt(removal.after)}"
            lines.append(f"  {removal.count:>7,}  {_printable(removal.what)}   {example}")
        lines += self._offer_lines()
        if self.unknown_sites:
            unknown = counted(len(self.unknown_sites), "site")
            example = _excerpt(min(self.unknown_sites))
            lines.append(f"Not in the model, so only tidied: {unknown}, such as {example}")
        values, records = counted(self.changed_values, "value"), counted(self.records, "record")
        return "\n".join([*lines, f"{values} changed in {records}"])

    def _offer_lines(self) -> list[str]:
        offers = [offer for site in sorted(self.offers) for offer in self.offers[site]]
        lines = ["Left, since it may carry meaning. To remove it, accept the field:"] * bool(offers)
        for offer in offers[:_OFFERS_SHOWN]:
            column = " / ".join(filter(None, (offer.site, offer.field)))
            rules = ", ".join(map(str, offer.rules))
            example = f"{_excerpt(offer.before)} -> {_excerpt(offer.after)}"
            lines.append(f"  {_printable(f'{column}: {rules}')}   {example}")
        if len(offers) > _OFFERS_SHOWN:
            lines.append(f"  and {len(offers) - _OFFERS_SHOWN:,} more")
        return lines

    def _over_all_sites(self) -> list[Removal]:
        """Each removal once, with the sites that share it."""
        alike: dict[tuple[str, str], list[Removal]] = defaultdict(list)
        for removal in self:
            alike[removal.field, removal.what].append(removal)
        merged = []
        for first, *others in alike.values():
            where = f"{first.site} and {len(others):,} more" if others else first.site
            removal = Removal(
                "", first.field, f"{first.what} on {where}", first.before, first.after
            )
            removal.count = first.count + sum(other.count for other in others)
            merged.append(removal)
        return sorted(merged, key=lambda removal: (removal.field, -removal.count))


def _excerpt(text: str) -> str:
    if len(text) > _SHOWN:
        text = f"{text[: _SHOWN // 2]}…{text[-_SHOWN // 2 :]}"
    return f'"{_printable(text)}"'


def _printable(text: str) -> str:
    """Scraped text must not send control codes to a terminal."""
    return "".join(c if c.isprintable() else repr(c)[1:-1] for c in text)
