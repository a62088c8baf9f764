// Draw the view that the address names, and keep the address in step with the controls.
const SHOW = {
  doubtful: (venue) => venue.editions.some((edition) => edition.flags),
  coming: (venue) => venue.editions.some(isComing),
  renamed: (venue) => venue.renames.length > 0,
  gaps: (venue) => gapsOf(venue).some((gap) => !gap.notHeld),
  cancelled: (venue) => venue.editions.some((edition) => edition.cancelled),
};
// Under this many pixels a year, the boxes leave the common axis and wrap like words.
const NARROWEST_YEAR = 19;
const NAME_SHARE = 0.22;

const [panel, review, deadlines, timelines] = ["panel", "review", "deadlines", "timelines"].map(
  byId,
);
let search, years, doubtful, drawnFilters, opened, isPrinting;

const listIn = (section, container, size, draw) =>
  new BatchedList(container, section.querySelector(".more"), size, draw);
const venueList = listIn(timelines, byId("venues"), 16, (match) => venueRow(match, years, search));
const reviewList = listIn(review, review.querySelector("ul"), 5, reviewItem);
const deadlineList = listIn(deadlines, deadlines.querySelector("ul"), 5, deadlineItem);
const lists = [venueList, reviewList, deadlineList];

function reviewItem({ venue, edition }) {
  const isOpen = isOpenDoubt(venue, edition);
  const why = isOpen ? edition.flags.join(" ") : `✓ ${VERDICTS[decisionOn(venue, edition).action]}`;
  const name = viewLink(venue, edition, {}, editionName(venue, edition));
  return element("li", { className: isOpen ? "" : "quiet" }, name, " ", why);
}

function deadlineItem({ venue, edition, kind, day }) {
  const when = element("time", { dateTime: day }, dates({ start_date: day }));
  const name = viewLink(venue, edition, {}, editionName(venue, edition));
  return element("li", {}, when, " ", name, " ", quiet(DEADLINES[kind] || kind));
}

function matchesOf(candidates, country) {
  const matches = [];
  for (const venue of candidates) {
    let matching = search.editionsOf(venue);
    if (matching && country) {
      matching = (matching.length ? matching : venue.editions).filter((e) => e.country === country);
      if (!matching.length) continue;
    }
    if (matching) matches.push({ venue, matching });
  }
  return matches;
}

function chooseVenues({ q = "", show, country }) {
  const candidates = Object.hasOwn(SHOW, show) ? venues.filter(SHOW[show]) : venues;
  search = new Search(q);
  let matches = matchesOf(candidates, country);
  if (!matches.length && search.all) {
    search = new Search(q, true);
    matches = matchesOf(candidates, country);
  }
  const typed = q.trim().toLowerCase();
  const isNamed = ({ venue }) => shortName(venue).toLowerCase() === typed;
  return [...matches.filter(isNamed), ...matches.filter((match) => !isNamed(match))];
}

function drawOverview(view) {
  const matches = chooseVenues(view);
  const coming = [];
  let records = 0;
  doubtful = [];
  for (const { venue, matching } of matches) {
    for (const edition of matching.length ? matching : venue.editions) {
      records += 1;
      if (edition.flags) doubtful.push({ venue, edition });
      for (const kind in edition.cancelled ? {} : edition.deadlines) {
        const day = edition.deadlines[kind];
        if (day >= today) coming.push({ venue, edition, kind, day });
      }
    }
  }
  byId("summary").textContent =
    `${counted(matches.length, "venue")}, ${counted(records, "record")}`;
  byId("nothing").hidden = matches.length > 0;
  review.hidden = !doubtful.length;
  deadlines.hidden = !coming.length;
  years = yearsSpanned(matches);
  fitAxis();
  reviewList.show(doubtful);
  deadlineList.show(coming.sort((one, other) => (one.day > other.day) - (one.day < other.day)));
  venueList.show(matches);
  watchTheEnd();
  drawProgress();
}

const endWatcher = new IntersectionObserver(
  (entries) => {
    if (!entries.at(-1).isIntersecting) return;
    venueList.extend(venueList.size);
    watchTheEnd();
  },
  { rootMargin: "300px" },
);

// Observing afresh reports at once, so rows are added until they fill the window.
function watchTheEnd() {
  endWatcher.disconnect();
  endWatcher.observe(venueList.more);
}

function fitAxis() {
  const count = years ? years.last - years.first + 1 : 1;
  const width = timelines.clientWidth * (1 - NAME_SHARE);
  const isNarrow = width < count * NARROWEST_YEAR || matchMedia("(width < 700px)").matches;
  timelines.classList.toggle("wrapped", Boolean(isPrinting) || isNarrow);
  timelines.style.setProperty("--years", count);
  byId("axis").replaceChildren(...axisLabels(years, width));
}

function drawProgress() {
  const left = doubtful.filter(({ venue, edition }) => isOpenDoubt(venue, edition)).length;
  const count = left === doubtful.length ? left : `${left} of ${doubtful.length} left`;
  review.querySelector("h2").textContent = `Needs a look (${count})`;
  byId("decisions").hidden = !decisions.size;
  byId("decisions")
    .querySelector("p")
    .replaceChildren(
      element("b", {}, counted(decisions.size, "decision")),
      isStored
        ? " kept in this browser. "
        : " that this browser cannot keep: download before you leave. ",
      corrections.length ? "The download has the earlier corrections too. " : "",
      "Save it beside the editions file, and the next enrich or report applies it.",
    );
}

function markOf({ venue, edition }) {
  const row = document.querySelector(`.venue[data-position="${venue.position}"]`);
  return row?.querySelector(`[data-year="${edition?.year}"]`) || row?.querySelector(".name");
}

function drawPanel() {
  document.querySelector("[aria-current]")?.removeAttribute("aria-current");
  document.body.classList.toggle("with-panel", Boolean(opened));
  // Where the panel covers the list, Tab must not wander off behind it.
  byId("overview").inert = Boolean(opened) && matchMedia("screen and (width < 1000px)").matches;
  panel.hidden = !opened;
  const { venue, edition } = opened || {};
  panel.replaceChildren(
    ...(edition ? editionPanel(venue, edition, doubtful) : venue ? venuePanel(venue) : []),
  );
  document.title = joined(" · ", opened && byId("panel-title").textContent, "Venue histories");
  if (opened) markOf(opened)?.setAttribute("aria-current", "true");
}

let opener;
function drawView() {
  const view = currentView();
  const filters = JSON.stringify(FILTERS.map((name) => view[name]));
  if (filters !== drawnFilters) {
    for (const name of FILTERS)
      if (byId(name).value !== (view[name] || "")) byId(name).value = view[name] || "";
    drawOverview(view);
    drawnFilters = filters;
  }
  const [before, venue] = [opened, venueById.get(view.venue)];
  const edition = venue?.editions.find((each) => yearKey(each) === view.year);
  opened = venue && { venue, edition };
  if (!before) opener = document.activeElement;
  drawPanel();
  if (opened && (venue !== before?.venue || edition !== before?.edition))
    byId("panel-title").focus();
  if (before && !opened) {
    const isFromList = opener.isConnected && opener.closest(".cards");
    (isFromList ? opener : markOf(before) || byId("q")).focus();
  }
}

// Focus goes to what is left to do: another doubt, the next record, or the field just edited.
function drawDecision() {
  const topic = document.activeElement.closest(".fact")?.dataset.topic;
  const scrolled = panel.querySelector(".body")?.scrollTop;
  lists.forEach((list) => list.redraw());
  drawProgress();
  drawPanel();
  if (!opened) return;
  panel.querySelector(".body").scrollTop = scrolled;
  const next = opened.edition?.flags && panel.querySelector(".doubt button, .onward");
  const edited = panel.querySelector(`[data-topic="${topic}"] button`);
  (next || edited || panel.querySelector(".undo") || byId("panel-title")).focus();
}

// Typing one search makes one step for Back, not one for each letter.
let isTyping = false;
function onFilter({ target }) {
  const changed = address({ [target.id]: target.value });
  history[isTyping && target.id === "q" ? "replaceState" : "pushState"](null, "", changed);
  isTyping = target.id === "q";
  drawView();
}

function setPrinting(value) {
  if (value === Boolean(isPrinting)) return;
  isPrinting = value;
  fitAxis();
  for (const list of lists) {
    if (value) list.onScreen = list.container.childElementCount;
    if (!opened) list.show(list.items, value ? Infinity : list.onScreen);
  }
}

const inUse = new Set();
for (const venue of venues)
  for (const { country } of venue.editions) if (country) inUse.add(country);
byId("country").append(...countryOptions([...inUse]));
byId("filters").addEventListener("input", onFilter);
byId("filters").addEventListener("submit", (event) => event.preventDefault());
byId("download").addEventListener("click", downloadCorrections);
addEventListener("popstate", () => {
  isTyping = false;
  drawView();
});
addEventListener("decided", drawDecision);
addEventListener("storage", () => {
  loadDecisions();
  drawDecision();
});
addEventListener(
  "keydown",
  (event) => event.key === "Escape" && panel.querySelector(".close")?.click(),
);
addEventListener("beforeprint", () => setPrinting(true));
addEventListener("afterprint", () => setPrinting(matchMedia("print").matches));
matchMedia("print").addEventListener("change", ({ matches }) => setPrinting(matches));
matchMedia("screen and (width < 1000px)").addEventListener("change", ({ matches }) => {
  byId("overview").inert = Boolean(opened) && matches;
});
new ResizeObserver(() => requestAnimationFrame(fitAxis)).observe(timelines);
loadDecisions();
drawView();
setPrinting(matchMedia("print").matches);
