// Ticks off the lessons in a course's contents, and points to where the reader left off.

import { progress } from "./progress.js";

function tickOff() {
  const { done, place } = progress();
  const links = [...document.querySelectorAll("ol a")];
  for (const link of links) {
    link.classList.toggle("done", done.includes(link.getAttribute("href") ?? ""));
  }
  const next = place ?? links.find((link) => !link.matches(".done"))?.getAttribute("href");
  const button = /** @type {HTMLAnchorElement} */ (document.getElementById("carry-on"));
  button.hidden = !next;
  // Only a page of this course is linked to, whatever else has been kept under its name.
  const known = links.find((link) => next?.split("#")[0] === link.getAttribute("href"));
  if (known && next) button.href = next;
  if (done.length || place) button.textContent = button.dataset.again ?? "";
}

addEventListener("pageshow", tickOff);
