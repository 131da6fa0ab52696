// What a reader has done in a course, which the browser keeps for the folder that it is in.

/**
 * @typedef {object} Progress
 * @property {string[]} done The addresses of lessons.
 * @property {string} [place] The address of the page to carry on from.
 * @property {string} [syllabus]
 * @property {Record<string, number[]>} drills By kind: how many were right and tried, and a weakness.
 */

const PROGRESS_KEY = `pathfinder:${location.pathname.replace(/[^/]*$/, "")}`;
/** @type {Progress} */
let unkept = { done: [], drills: {} }; // for a browser that refuses to keep anything

/** @returns {Progress} */
export function progress() {
  try {
    return { ...unkept, ...JSON.parse(localStorage.getItem(PROGRESS_KEY) ?? "{}") };
  } catch {
    return unkept;
  }
}

/** @param {Partial<Progress>} changes */
export function keep(changes) {
  unkept = { ...progress(), ...changes };
  try {
    localStorage.setItem(PROGRESS_KEY, JSON.stringify(unkept));
  } catch {
    // It then lasts as long as the page.
  }
}

/**
 * A lesson is done once its last page has been reached.
 * @param {string} lesson
 * @param {number} index
 * @param {number} pages
 */
export function noteReading(lesson, index, pages) {
  const isLast = index === pages - 1;
  const done = [...new Set([...progress().done, ...(isLast ? [lesson] : [])])];
  keep({ done, place: isLast ? undefined : `${lesson}#page=${index + 1}` });
}
