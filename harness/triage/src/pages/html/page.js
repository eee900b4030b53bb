// @ts-check
"use strict";

const form = /** @type {HTMLFormElement} */ (document.getElementById("filters"));
const shown = /** @type {HTMLOutputElement} */ (document.getElementById("shown"));
const nothing = /** @type {HTMLElement} */ (document.getElementById("nothing"));
const findings = Array.from(document.querySelectorAll("details")).filter((details) =>
  details.classList.contains("finding"),
);

/**
 * @param {HTMLElement} finding
 * @param {string} filter The name of a facet, or "text".
 * @param {string} wanted
 * @returns {boolean}
 */
function passes(finding, filter, wanted) {
  if (filter === "text") {
    return (finding.textContent ?? "").toLowerCase().includes(wanted.toLowerCase());
  }
  return wanted === "" || (finding.dataset[filter] ?? "").split("\n").includes(wanted);
}

/** @returns {void} */
function applyFilters() {
  const filters = Array.from(new FormData(form));
  for (const finding of findings) {
    finding.hidden = !filters.every(([filter, wanted]) => passes(finding, filter, String(wanted)));
  }
  const count = findings.filter((finding) => !finding.hidden).length;
  shown.value = `${count} of ${findings.length}`;
  nothing.hidden = count > 0;
}

form.addEventListener("input", applyFilters);
form.addEventListener("submit", (event) => event.preventDefault());
// Browsers restore the filters after a reload, and only then show the page.
window.addEventListener("pageshow", applyFilters);
applyFilters();
