// Making elements, and putting values into words.
"use strict";

const byId = (id) => document.getElementById(id);

// Strings among the children become text nodes; nothing on this page is parsed as HTML.
function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.flat().filter(Boolean));
  return made;
}

const button = (text, onclick, className = "") =>
  element("button", { type: "button", className, onclick }, text);
const quiet = (...children) => element("span", { className: "quiet" }, ...children);

// Crawled pages give `javascript:` and `file:` addresses too.
const isWeb = (url) => /^https?:\/\/[^\s/]/i.test(url || "");
const hostOf = (url) => url.split("/")[2].replace(/^www\./, "");

function link(url, text = url) {
  const properties = { href: url, title: url, target: "_blank", rel: "noopener noreferrer" };
  return isWeb(url) && element("a", properties, text);
}

const joined = (separator, ...parts) => parts.filter(Boolean).join(separator);
const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
const percent = (share) => `${Math.round(share * 100)}%`;

let dayFormat;
function dates({ start_date: start, end_date: end }) {
  if (!start || end < start) return joined(" to ", start, end);
  dayFormat ??= new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeZone: "UTC" });
  return dayFormat.formatRange(new Date(start), new Date(end || start));
}

// Lists are drawn a batch at a time, so the page opens at once however many venues it has.
class BatchedList {
  constructor(container, more, size, draw) {
    Object.assign(this, { container, more, size, draw, items: [] });
    more.addEventListener("click", (event) => {
      const first = this.container.childElementCount;
      this.extend(Math.max(size, 40));
      if (event.isTrusted) this.container.children[first]?.querySelector("a")?.focus();
    });
  }

  show(items, count = this.size) {
    this.items = items;
    this.container.replaceChildren();
    this.extend(count);
  }

  redraw() {
    this.show(this.items, this.container.childElementCount);
  }

  extend(count) {
    const drawn = this.container.childElementCount;
    for (const item of this.items.slice(drawn, drawn + count))
      this.container.append(this.draw(item));
    this.more.hidden = this.container.childElementCount >= this.items.length;
  }
}
