// What the reader has decided, kept in the browser until it is in a corrections file.
// A decision is {venue_id, venue, year, action, values}; a value of null clears its field.
const STORE = `venuecrawler decisions 1 ${location.pathname}`;
const CLEAR = "-";
const TOPICS = { dates: ["start_date", "end_date"], place: ["city", "country"] };
const fieldsOf = (topic) => TOPICS[topic] || [topic];
const decisionKey = (id, year) => `${year || ""} ${id}`;

let decisions = new Map();
let isStored = true;

function loadDecisions() {
  try {
    const stored = JSON.parse(localStorage.getItem(STORE)) || [];
    const waiting = stored.filter((each) => !isInCorrections(each));
    decisions = new Map(waiting.map((each) => [decisionKey(each.venue_id, each.year), each]));
    if (waiting.length < stored.length) localStorage.setItem(STORE, JSON.stringify(waiting));
  } catch {
    isStored = false;
  }
}

function isInCorrections(decision) {
  const cells = Object.entries(rowOf(decision)).filter(([name]) => name !== "venue");
  const isOwn = (row) =>
    row.venue_id === decision.venue_id && cellText(row.year) === cellText(decision.year);
  const last = corrections.findLast(isOwn);
  return Boolean(last) && cells.every(([name, cell]) => cellText(last[name]) === cell);
}

const decisionOn = (venue, edition) => decisions.get(decisionKey(venue.id, edition.year));

// `change` has an action, values, or both. With neither, the decision is taken back.
function decide(venue, edition, change) {
  const key = decisionKey(venue.id, edition.year);
  const { action = "fix", values } = decisions.get(key) || {};
  const names = { venue_id: venue.id, venue: shortName(venue), year: edition.year };
  const all = { ...values, ...change.values };
  const kind = change.action || (action === "drop" ? "fix" : action);
  if (change.action || change.values) decisions.set(key, { ...names, action: kind, values: all });
  else decisions.delete(key);
  try {
    localStorage.setItem(STORE, JSON.stringify([...decisions.values()]));
  } catch {
    isStored = false;
  }
  dispatchEvent(new Event("decided"));
}

function withDecision(venue, edition) {
  const values = decisionOn(venue, edition)?.values;
  // The next run works out the country of a corrected city.
  const isMoved = values && "city" in values && values.city !== edition.city;
  return values ? { ...edition, ...(isMoved && { country: null }), ...values } : edition;
}

function settles(decision, topic) {
  if (!decision) return false;
  return decision.action !== "fix" || fieldsOf(topic).some((field) => field in decision.values);
}

function isOpenDoubt(venue, edition) {
  if (!edition.flags) return false;
  const decision = decisionOn(venue, edition);
  return (
    !decision || recordOf(venue, edition).doubts.some(({ topic }) => !settles(decision, topic))
  );
}

function cellText(value) {
  return Array.isArray(value) ? value.join("; ") : String(value ?? "");
}

function rowOf({ venue_id, venue, year, action, values }) {
  const cells = Object.entries(action === "drop" ? {} : values).map(([name, value]) => [
    name,
    cellText(value) || CLEAR,
  ]);
  return { venue_id, venue, year: cellText(year), action, ...Object.fromEntries(cells) };
}

// The earlier rows come first, since a later row overrides an earlier one.
function correctionsFile() {
  const rows = [...corrections, ...[...decisions.values()].map(rowOf)];
  const columns = [
    ...new Set(["venue_id", "venue", "year", "action", ...rows.flatMap(Object.keys)]),
  ];
  const lines = [columns, ...rows.map((row) => columns.map((name) => cellText(row[name])))];
  return `\ufeff${lines.map((cells) => `${cells.map(csvCell).join(",")}\r\n`).join("")}`;
}

// A spreadsheet would run text that starts like a formula. Our reader takes the apostrophe off.
function csvCell(text) {
  const safe = text.length > 1 && /^'*[=+\-@\t\r]/.test(text) ? `'${text}` : text;
  return /[",;\r\n]/.test(safe) ? `"${safe.replaceAll('"', '""')}"` : safe;
}

function downloadCorrections() {
  const href = URL.createObjectURL(new Blob([correctionsFile()], { type: "text/csv" }));
  element("a", { href, download: "corrections.csv" }).click();
}
