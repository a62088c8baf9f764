const FACTS = {
  ordinal: "Number",
  acronym: "Acronym",
  title: "Title",
  start_date: "Starts",
  end_date: "Ends",
  city: "City",
  country: "Country",
  online: "Online",
  issns: "ISSNs",
};

let allEvidence;
function evidenceOf(venue, edition) {
  allEvidence ??= JSON.parse(byId("evidence-data").textContent);
  return allEvidence[venue.position][venue.editions.indexOf(edition)];
}

function tableRow(tag, cells) {
  return element("tr", {}, ...cells.map((content) => element(tag, {}, content)));
}

function table(headings, rows) {
  return element("table", {}, tableRow("th", headings), ...rows);
}

function evidenceTable(venue, edition) {
  const evidence = evidenceOf(venue, edition);
  const stated = Object.keys(FACTS).filter((field) => edition[field]);
  const rows = [...new Set([...stated, ...Object.keys(evidence)])].map((field) => {
    const source = edition.inferred?.includes(field)
      ? joined(": ", "Deduced", evidence[field])
      : evidence[field] && element("q", {}, evidence[field]);
    const label = Object.hasOwn(FACTS, field) ? FACTS[field] : field;
    return tableRow("td", [label, String(edition[field] ?? ""), source]);
  });
  return rows.length ? table(["Fact", "Value", "Evidence"], rows) : "No facts were read.";
}

function source(edition) {
  if (edition.status === "inferred") return "No page was found.";
  const kind = edition.status === "archived" ? "Archived copy, " : "";
  return `${kind}${Math.round(edition.confidence * 100)}% sure to be the official page.`;
}

function editionDetails(venue, edition) {
  return element(
    "div",
    { className: "details" },
    element("h3", {}, joined(" ", edition.acronym || shortName(venue), edition.year)),
    element("p", {}, link(edition.url, edition.url), " ", source(edition)),
    ...edition.doubts.map((doubt) => element("p", { className: "doubt" }, doubt)),
    evidenceTable(venue, edition),
  );
}

function editionRow(venue, edition) {
  const year = String(edition.year || "Home page");
  const toggle = element("button", { type: "button", className: "reveal", ariaExpanded: "false" });
  toggle.append(edition.doubts.length ? "Needs a look" : "Evidence");
  const row = tableRow("td", [
    link(edition.url, year) || year,
    String(edition.ordinal || ""),
    joined(": ", edition.acronym, edition.title),
    dates(edition),
    place(edition),
    toggle,
  ]);
  toggle.onclick = () => {
    const isOpen = toggle.ariaExpanded === "true";
    toggle.ariaExpanded = String(!isOpen);
    if (isOpen) return row.nextSibling.remove();
    row.after(element("tr", {}, element("td", { colSpan: 6 }, editionDetails(venue, edition))));
  };
  return row;
}

function venueDetails(venue) {
  const rows = venue.editions.toReversed().map((edition) => editionRow(venue, edition));
  return element(
    "div",
    { className: "details" },
    element("p", {}, `Id: ${venue.id}`),
    ...venue.renames.map((rename) => element("p", {}, renameText(rename))),
    table(["Year", "No.", "Name", "Dates", "Place", ""], rows),
  );
}

function reviewItem({ venue, edition }) {
  const name = element("b", {}, joined(" ", shortName(venue), edition.year));
  const summary = element("summary", {}, name, " ", edition.doubts.join(" "));
  const item = element("details", {}, summary);
  item.addEventListener("toggle", () => item.append(editionDetails(venue, edition)), { once: true });
  return element("li", {}, item);
}
