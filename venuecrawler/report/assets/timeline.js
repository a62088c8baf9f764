// One row for each venue: its name, and a box for each edition.
const FEWEST_YEARS = 12;
const YEAR_LABEL_WIDTH = 36;
const SHORT_LABEL_WIDTH = 28;
const MOST_MATCHES_SHOWN = 4;
const STATUS = {
  found: "Found",
  archived: "Archived copy",
  listed: "In a catalogue",
  inferred: "Inferred",
};

function yearsSpanned(matches) {
  let first = Infinity;
  let last = -Infinity;
  for (const { venue } of matches) {
    first = Math.min(first, venue.editions.find((edition) => edition.year)?.year ?? first);
    last = Math.max(last, venue.editions.at(-1).year ?? last);
  }
  return first > last ? null : { first: Math.min(first, last - FEWEST_YEARS + 1), last };
}

function over(made, years, first, last = first) {
  made.style.gridColumn = `${first - years.first + 1} / ${last - years.first + 2}`;
  return made;
}

function axisLabels(years, width) {
  const count = years ? years.last - years.first + 1 : 0;
  const room = width / count;
  const isShort = room < YEAR_LABEL_WIDTH && room >= SHORT_LABEL_WIDTH;
  const label = (year) => (isShort && year % 10 ? `’${String(year).slice(2)}` : String(year));
  return Array.from({ length: count }, (_, offset) => years.first + offset)
    .filter((year) => room >= SHORT_LABEL_WIDTH || year % 5 === 0)
    .map((year) => over(element("span", {}, label(year)), years, year));
}

function editionMark(venue, edition, isMatch) {
  const shown = withDecision(venue, edition);
  const decision = decisionOn(venue, edition);
  const isDoubtful = isOpenDoubt(venue, edition);
  const title = joined(
    "\n",
    joined(" ", shown.acronym || shortName(venue), edition.year),
    shown.cancelled ? "Cancelled" : edition.status !== "found" && STATUS[edition.status],
    dates(shown),
    place(shown),
    ...(isDoubtful ? edition.flags : []),
  );
  const className = joined(
    " ",
    "edition",
    isDoubtful ? "doubtful" : edition.status,
    shown.cancelled && "cancelled",
    decision && (decision.action === "drop" ? "dropped" : "decided"),
    isMatch && "match",
  );
  const mark = viewLink(
    venue,
    edition,
    { className, title, ariaLabel: title, tabIndex: -1 },
    element("span", { className: "year" }, String(edition.year)),
    element("b", {}, String(shown.ordinal || "")),
    element("small", {}, shown.online ? "web" : shown.country),
  );
  mark.dataset.year = edition.year;
  return mark;
}

function gapMark({ first, last, notHeld }) {
  const title = `${first === last ? first : `${first}–${last}`}: ${notHeld ? "not held" : "nothing found"}`;
  return element("i", { className: notHeld ? "gap not-held" : "gap", title });
}

function renameMarks(venue, years) {
  return venue.renames.map((rename, index) => {
    const before = joined(": ", rename.old_acronym, rename.old_title);
    const after = joined(": ", rename.new_acronym, rename.new_title);
    const title = `Renamed in ${rename.year}, from “${before}” to “${after}”`;
    const isNewAcronym = rename.old_acronym && rename.old_acronym !== rename.new_acronym;
    const text = isNewAcronym ? `${rename.old_acronym} → ${rename.new_acronym}` : rename.new_title;
    const year = element("span", { className: "year" }, `${rename.year}: `);
    const mark = element("span", { className: "rename", title }, year, text);
    return over(mark, years, rename.year, (venue.renames[index + 1]?.year ?? years.last + 1) - 1);
  });
}

// The boxes are one stop for Tab, and the arrow keys move among them.
function moveAmongEditions(event) {
  const marks = [...event.currentTarget.querySelectorAll(".edition")];
  const here = marks.indexOf(event.target);
  const to = { ArrowLeft: here - 1, ArrowRight: here + 1, Home: 0, End: marks.length - 1 }[
    event.key
  ];
  if (event.altKey || event.metaKey || !marks[to]) return;
  event.preventDefault();
  marks[to].focus();
}

function track(venue, years, matching) {
  const dated = venue.editions.filter((edition) => edition.year);
  const gaps = new Map(gapsOf(venue).map((gap) => [gap.last + 1, gap]));
  const marks = dated.flatMap((edition) => {
    const gap = gaps.get(edition.year);
    const mark = over(editionMark(venue, edition, matching.includes(edition)), years, edition.year);
    mark.tabIndex = edition === (matching.at(-1) || dated.at(-1)) ? 0 : -1;
    return gap ? [over(gapMark(gap), years, gap.first, gap.last), mark] : [mark];
  });
  const className = matching.length ? "track searched" : "track";
  return element(
    "div",
    { className, onkeydown: moveAmongEditions },
    marks,
    renameMarks(venue, years),
  );
}

function periodical(venue, search) {
  const [home] = venue.editions;
  const { url } = withDecision(venue, recordOf(venue, home));
  return element(
    "div",
    { className: "periodical" },
    isOpenDoubt(venue, home) &&
      viewLink(venue, home, { className: "tag doubtful" }, "Needs a look"),
    link(url),
    home.issns && quiet("ISSN ", search.marked(home.issns.join(", "))),
  );
}

function matchList(venue, matching, search) {
  const items = matching.slice(-MOST_MATCHES_SHOWN).map((edition) => {
    const { year, acronym, title, city, country, online } = edition;
    const groups = [
      [search.marked(acronym), acronym && " ", search.marked(year)],
      [title !== venue.title && search.bits(title) && search.marked(title)],
      [online && search.marked("Online")],
      [search.marked(city), city && country && ", ", search.markedCountry(country)],
    ];
    const stated = groups.map((group) => group.flat()).filter((group) => group.some(Boolean));
    const words = stated.flatMap((group) => [" · ", ...group]).slice(1);
    return element("li", {}, viewLink(venue, edition, { tabIndex: -1 }, words));
  });
  const more = matching.length - items.length;
  return element(
    "ul",
    { className: "matches" },
    items,
    more && element("li", {}, `and ${more} earlier`),
  );
}

function venueRow({ venue, matching }, years, search) {
  const name = viewLink(
    venue,
    null,
    { className: "name", title: venue.title || "" },
    element("b", {}, search.marked(shortName(venue))),
    venue.acronym && element("small", {}, search.marked(venue.title)),
  );
  const isPeriodical = !venue.editions.at(-1).year;
  const row = element(
    "article",
    { className: "row venue" },
    name,
    isPeriodical ? periodical(venue, search) : track(venue, years, matching),
    !isPeriodical && matching.length && matchList(venue, matching, search),
  );
  row.dataset.position = venue.position;
  return row;
}
