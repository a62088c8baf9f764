const venues = JSON.parse(byId("venue-data").textContent);
venues.forEach((venue, position) => (venue.position = position));

const today = new Date().toISOString().slice(0, 10);
const isDoubtful = (edition) => edition.doubts.length > 0;
const SHOW = {
  all: () => true,
  doubtful: (venue) => venue.editions.some(isDoubtful),
  renamed: (venue) => venue.renames.length > 0,
  gaps: (venue) => venue.gaps.some((gap) => !gap.not_held),
  coming: (venue) => venue.editions.some((each) => (each.end_date || each.start_date) >= today),
};

const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

function searchText(venue) {
  const facts = (each) => [each.year, each.acronym, each.title, place(each), each.issns];
  const names = [venue.id, venue.acronym, venue.title, ...venue.editions.flatMap(facts)];
  return folded(joined(" ", ...new Set(names)));
}

function chosenVenues() {
  const query = folded(byId("search").value.trim());
  const words = query.split(/\s+/).filter(Boolean);
  const country = byId("country").value;
  const chosen = venues
    .filter(SHOW[byId("show").value])
    .filter((venue) => !country || venue.editions.some((each) => each.country === country))
    .filter((venue) => words.every((word) => (venue.text ??= searchText(venue)).includes(word)));
  const isNamed = (venue) => Boolean(query) && folded(shortName(venue)) === query;
  return [...chosen.filter(isNamed), ...chosen.filter((venue) => !isNamed(venue))];
}

let years;
const review = byId("review");
const moreVenues = document.querySelector("#timelines .more");
const showVenues = batched(byId("venues"), moreVenues, 40, (venue) => venueRow(venue, years));
const showReview = batched(review.querySelector("ul"), review.querySelector(".more"), 8, reviewItem);

function refresh() {
  const chosen = chosenVenues();
  const doubtful = chosen.flatMap((venue) =>
    venue.editions.filter(isDoubtful).map((edition) => ({ venue, edition })),
  );
  const editions = chosen.reduce((sum, venue) => sum + venue.editions.length, 0);
  years = yearsSpanned(chosen);
  byId("summary").textContent = `${counted(chosen.length, "venue")}, ${counted(editions, "record")}`;
  byId("timelines").style.setProperty("--years", years ? years.last - years.first + 1 : 1);
  byId("axis").replaceChildren(...axisLabels(years));
  byId("nothing").hidden = chosen.length > 0;
  review.hidden = !doubtful.length;
  review.querySelector("h2").textContent = `Needs a look (${doubtful.length.toLocaleString("en")})`;
  showReview(doubtful);
  showVenues(chosen);
}

const countries = new Set(venues.flatMap((venue) => venue.editions.map((each) => each.country)));
byId("country").append(
  ...[...countries]
    .filter(Boolean)
    .map((code) => new Option(countryName(code), code))
    .sort((one, other) => one.text.localeCompare(other.text)),
);
byId("filters").addEventListener("input", refresh);
byId("filters").addEventListener("submit", (event) => event.preventDefault());
new IntersectionObserver(([entry]) => entry.isIntersecting && moreVenues.click(), {
  rootMargin: "600px",
}).observe(moreVenues);
refresh();
