// What scripts add to ordinary pages: they stay current, and an export's search works.

import { follow } from "./feed.js";

const REFRESH_AT_MOST_EVERY_MS = 500;

/**
 * Fetches the page again whenever its feed says that something changed.
 * @param {HTMLElement} region
 * @param {string} address
 */
function keepCurrent(region, address) {
  let isStale = false;
  let isRefreshing = false;

  async function refresh() {
    isRefreshing = true;
    while (isStale) {
      isStale = false;
      await replace(region).catch(() => (isStale = true));
      await new Promise((resolve) => setTimeout(resolve, REFRESH_AT_MOST_EVERY_MS));
    }
    isRefreshing = false;
  }

  follow(address, () => {
    isStale = true;
    if (!isRefreshing) refresh();
    return true;
  });
}

/**
 * Keeps what the reader has unfolded, and the focus.
 * @param {HTMLElement} region
 */
async function replace(region) {
  const text = await (await fetch(location.href)).text();
  const fresh = new DOMParser().parseFromString(text, "text/html").getElementById(region.id);
  if (!fresh) return;
  const title = (/** @type {Element} */ fold) => fold.firstElementChild?.textContent;
  const unfolded = new Set([...region.querySelectorAll("details[open]")].map(title));
  const focused = region.querySelector("a:focus")?.getAttribute("href");
  for (const fold of fresh.querySelectorAll("details")) fold.open ||= unfolded.has(title(fold));
  region.replaceChildren(...fresh.childNodes);
  const links = [...region.querySelectorAll("a")];
  links.find((link) => link.getAttribute("href") === focused)?.focus({ preventScroll: true });
}

/**
 * Hides the notes that lack a word of the search.
 * @param {Element} list
 * @param {HTMLInputElement} input
 */
function filterNotes(list, input) {
  const words = input.value.toLowerCase().split(/\s+/);
  let found = 0;
  for (const note of list.querySelectorAll("li")) {
    const text = note.firstElementChild?.textContent.toLowerCase() ?? "";
    note.hidden = !words.every((word) => text.includes(word));
    if (!note.hidden) found += 1;
  }
  document.getElementById("found")?.replaceChildren(found === 1 ? "1 note" : `${found} notes`);
}

const region = document.getElementById("changing");
if (region?.dataset.events) keepCurrent(region, region.dataset.events);

const list = document.querySelector("[data-sift]");
const input = document.querySelector("input[type=search]");
if (list && input instanceof HTMLInputElement) {
  input.value = new URLSearchParams(location.search).get("q") ?? "";
  input.addEventListener("input", () => filterNotes(list, input));
  filterNotes(list, input);
}
