const FEWEST_YEARS = 12;
const YEAR_LABEL_WIDTH = 36;

function yearsSpanned(venues) {
  let first = Infinity;
  let last = -Infinity;
  for (const { editions } of venues) {
    for (const { year } of editions) {
      if (year) [first, last] = [Math.min(first, year), Math.max(last, year)];
    }
  }
  return first > last ? null : { first: Math.min(first, last - FEWEST_YEARS + 1), last };
}

function over(made, years, first, last = first) {
  made.style.gridColumn = `${first - years.first + 1} / ${last - years.first + 2}`;
  return made;
}

function axisLabels(years) {
  const count = years ? years.last - years.first + 1 : 0;
  const step = byId("axis").clientWidth < count * YEAR_LABEL_WIDTH ? 5 : 1;
  return Array.from({ length: count }, (_, offset) => years.first + offset)
    .filter((year) => year % step === 0)
    .map((year) => over(element("span", {}, String(year)), years, year));
}

function editionMark(venue, edition, open) {
  const name = `${edition.acronym || shortName(venue)} ${edition.year}`;
  const title = joined("\n", name, dates(edition), place(edition), ...edition.doubts);
  const className = `edition ${edition.doubts.length ? "doubtful" : edition.status}`;
  return element(
    "button",
    { type: "button", className, title, ariaLabel: title, onclick: () => open(edition) },
    element("b", {}, String(edition.ordinal || "")),
    element("small", {}, edition.online ? "web" : edition.country),
  );
}

function gapMark(gap) {
  const span = gap.first === gap.last ? gap.first : `${gap.first}–${gap.last}`;
  const title = `${span}: ${gap.not_held ? "not held" : "no page found"}`;
  return element("i", { className: gap.not_held ? "gap not-held" : "gap", title });
}

function renameMarks(venue, years) {
  return venue.renames.map((rename, index) => {
    const isNewAcronym = rename.old_acronym !== rename.new_acronym;
    const text = isNewAcronym ? `${rename.old_acronym} → ${rename.new_acronym}` : rename.new_title;
    const mark = element("span", { className: "rename", title: renameText(rename) }, text);
    const next = venue.renames[index + 1];
    return over(mark, years, rename.year, next ? next.year - 1 : years.last);
  });
}

function track(venue, years, open) {
  const home = venue.editions.find((edition) => !edition.year);
  if (home) {
    const issns = home.issns && ` ISSN ${home.issns.join(", ")}`;
    return element("div", { className: "periodical" }, link(home.url, home.url), issns);
  }
  return element(
    "div",
    { className: "track" },
    ...venue.editions.map((each) => over(editionMark(venue, each, open), years, each.year)),
    ...venue.gaps.map((gap) => over(gapMark(gap), years, gap.first, gap.last)),
    ...renameMarks(venue, years),
  );
}

function venueRow(venue, years) {
  const row = element("article", { className: "row venue" });
  const name = element(
    "button",
    { type: "button", className: "name", title: venue.title || "", ariaExpanded: "false" },
    element("b", {}, shortName(venue)),
    venue.acronym && element("small", {}, venue.title),
  );
  const show = (details) => {
    row.querySelector(".details")?.remove();
    if (details) row.append(details);
    name.ariaExpanded = String(Boolean(details));
  };
  name.onclick = () => show(name.ariaExpanded === "false" && venueDetails(venue));
  row.append(name, track(venue, years, (edition) => show(editionDetails(venue, edition))));
  return row;
}
