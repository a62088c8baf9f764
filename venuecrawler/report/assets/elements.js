"use strict";

const byId = (id) => document.getElementById(id);
const regions = new Intl.DisplayNames(["en"], { type: "region" });
const days = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeZone: "UTC" });

// Strings among the children become text nodes; nothing on this page is parsed as HTML.
function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter(Boolean));
  return made;
}

function link(url, text) {
  return url && element("a", { href: url, target: "_blank", rel: "noopener noreferrer" }, text);
}

const joined = (separator, ...parts) => parts.filter(Boolean).join(separator);
const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
const shortName = (venue) => venue.acronym || venue.title || venue.id;

const countryNames = new Map();
function countryName(code) {
  if (code && !countryNames.has(code)) countryNames.set(code, regions.of(code));
  return countryNames.get(code);
}

function place(edition) {
  const site = joined(", ", edition.city, countryName(edition.country));
  return edition.online ? joined(" · ", "Online", site) : site;
}

function dates({ start_date: start, end_date: end }) {
  if (!start) return "";
  if (end < start) return `${start} to ${end}`;
  return days.formatRange(new Date(start), new Date(end || start));
}

function renameText(rename) {
  const before = joined(": ", rename.old_acronym, rename.old_title);
  const after = joined(": ", rename.new_acronym, rename.new_title);
  return `Renamed in ${rename.year}, from “${before}” to “${after}”`;
}

// Lists are drawn a batch at a time, so the page opens at once however many venues it has.
function batched(container, button, size, draw) {
  let waiting = [];
  const more = () => {
    container.append(...waiting.splice(0, size).map(draw));
    button.hidden = !waiting.length;
  };
  button.addEventListener("click", more);
  return (items) => {
    waiting = [...items];
    container.replaceChildren();
    more();
  };
}
