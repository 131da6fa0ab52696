// A search tree: whole while it fits, and after that the last generations before the current entry.

import { cleared, colour, drawPicture, fill, font, rem, resize, stroke, write } from "./canvas.js";
import { beside, nameOf } from "./words.js";

/** @import { Frame } from "./board.js" */
/** @import { Context } from "./canvas.js" */
/** @import { Run, World } from "./payload.js" */
/** @typedef {{entries: number[], places: number[][], size: number}} Arrangement */

const [SMALLEST, FOLDED, ROOMY, BIGGEST] = [10.5, 12.5, 15, 20]; // sizes of text
const [MOST_ENTRIES, MOST_GENERATIONS, MARGIN] = [150, 12, 12];
const GAPS = [0.6, 1.2]; // between boxes, in sizes of text

/**
 * Reingold and Tilford's layout. Returns a column and a row for each entry.
 * @param {number[]} parents Places in the same list, each before its children; -1 for a root.
 */
function tidy(parents) {
  /** @type {number[][]} */
  const children = [[], ...parents.map(() => [])]; // the roots come first
  for (const [at, parent] of parents.entries()) children[parent + 1].push(at);
  const offsets = parents.map(() => 0);
  /** @type {(at: number) => number[][]} The leftmost and the rightmost column at each depth. */
  const outlineOf = (at) => {
    /** @type {number[][]} */
    const merged = [];
    let shift = 0;
    for (const child of children[at + 1]) {
      const own = outlineOf(child);
      const gaps = merged.slice(0, own.length).map(([, right], row) => right - own[row][0] + 1);
      shift = Math.max(0, ...gaps);
      offsets[child] = shift;
      for (const [row, [left, right]] of own.entries()) {
        merged[row] = [merged[row]?.[0] ?? left + shift, right + shift];
      }
    }
    for (const child of children[at + 1]) offsets[child] -= shift / 2;
    return [[0, 0], ...merged.map((sides) => sides.map((side) => side - shift / 2))];
  };
  const least = Math.min(
    ...outlineOf(-1)
      .slice(1)
      .map(([left]) => left),
  );
  /** @type {number[][]} */
  const places = [];
  for (const [at, parent] of parents.entries()) {
    const [column, row] = places[parent] ?? [-least, -1];
    places.push([column + offsets[at], row + 1]);
  }
  return places;
}

export class TreeView {
  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.canvas = canvas;
    this.room = [1, 1];
    this.magnified = 1; // as the page's own text is on a large screen
    this.box = [1, 1]; // of an entry, in sizes of text
    /** @type {{inputs: unknown[], wholes: Arrangement[]}} */
    this.kept = { inputs: [], wholes: [] };
    /** @type {{node: number, x: number, y: number, width: number, height: number}[]} */
    this.drawn = [];
  }

  /**
   * @param {number} width
   * @param {number} height
   */
  resize(width, height) {
    this.room = [width, height];
    this.magnified = Math.max(rem() / 17, 1);
    resize(this.canvas, width, height);
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  nodeAt(x, y) {
    const isUnder = (/** @type {typeof this.drawn[0]} */ box) =>
      Math.abs(box.x - x) <= box.width / 2 && Math.abs(box.y - y) <= box.height / 2;
    return this.drawn.find(isUnder)?.node ?? -1;
  }

  /**
   * @param {Run} run
   * @param {number[]} entries In the order of their making.
   * @returns {Arrangement}
   */
  arrange({ history }, entries) {
    const places = tidy(entries.map((entry) => entries.indexOf(history.columns.above[entry])));
    const sizes = [0, 1].map((axis) => {
      const span = Math.max(...places.map((place) => place[axis])) * (this.box[axis] + GAPS[axis]);
      return (this.room[axis] - 2 * MARGIN) / (span + this.box[axis] + 0.6);
    });
    return { entries, places, size: Math.min(...sizes, BIGGEST * this.magnified) };
  }

  /**
   * Lays out as much of a round as will fit, in large text and in small. So entries keep still as
   * the tree grows, except when it goes from one to the other.
   * @param {Context} context
   * @param {World} world
   * @param {Run} run
   * @param {number[]} entries
   */
  longest(context, world, run, entries) {
    context.font = font(100, true);
    const texts = entries.map((entry) => labelOf(world, run, entry));
    const widest = Math.max(...texts.flat().map((text) => context.measureText(text).width / 105));
    const [width, height] = run.pictures?.size ?? [0, 1.1];
    this.box = [Math.min(Math.max(widest, width), Math.max(width, 14)) + 0.8, height + 1.8];
    return [ROOMY, SMALLEST].map((least) => {
      let [fits, fails] = [1, entries.length + 1];
      while (fails - fits > 1) {
        const count = (fits + fails) >> 1;
        if (this.arrange(run, entries.slice(0, count)).size >= least * this.magnified) fits = count;
        else fails = count;
      }
      return this.arrange(run, entries.slice(0, fits));
    });
  }

  /**
   * @param {Run} run
   * @param {number} focus An entry.
   * @param {number} step
   */
  folded(run, focus, step) {
    const { history } = run;
    const across = Math.max(Math.floor(this.room[0] / FOLDED / (this.box[0] + GAPS[0])), 1);
    for (let generations = MOST_GENERATIONS; ; generations--) {
      const spine = history.lineage(focus, generations);
      const shown = new Set(spine);
      for (const entry of spine) {
        const family = childrenOf(run, entry, step);
        const own = family.findIndex((child) => spine.includes(child));
        const first = Math.max(Math.min(own - (across >> 1), family.length - across), 0);
        for (const child of family.slice(first, first + across)) {
          if (spine.includes(history.columns.above[child])) shown.add(child);
        }
      }
      const found = this.arrange(
        run,
        [...shown].sort((a, b) => a - b),
      );
      const least = generations > 3 ? FOLDED : SMALLEST - 1.5;
      if (found.size >= least * this.magnified || generations === 1) {
        return { ...found, size: Math.min(found.size, FOLDED * this.magnified) };
      }
    }
  }

  /** @param {Frame} frame */
  draw({ world, runs: [run], step, pointed }) {
    const [context, { history }] = [cleared(this.canvas), run];
    const { above, taken } = history.columns;
    context.fillStyle = colour("ground");
    context.fillRect(0, 0, this.room[0], this.room[1]);
    this.drawn = [];
    if (!above.length) return;
    const { before, last } = history.roundAt(step);
    const first = before && history.madeBy[before] - 1;
    const end = history.madeBy[last] - Number(last < history.steps); // without the next round's root
    const inputs = [run, before, this.room];
    if (inputs.some((input, at) => input !== this.kept.inputs[at])) {
      const entries = Array.from(
        { length: Math.min(end - first, MOST_ENTRIES) },
        (_, at) => first + at,
      );
      this.kept = { inputs, wholes: this.longest(context, world, run, entries) };
    }
    const current = step ? taken[step - 1] : 0;
    const count = Math.min(history.madeBy[step], end) - first;
    const whole = this.kept.wholes.find(({ entries }) => count <= entries.length);
    const { entries, places, size } = whole ?? this.folded(run, current, step);
    const shown = whole ? entries.slice(0, count) : entries;
    const [width, height] = this.box.map((side) => side * size);
    const pitch = [0, 1].map((axis) => (this.box[axis] + GAPS[axis]) * size);
    const spare =
      (this.room[1] - 2 * MARGIN - height - size) / Math.max(...places.map(([, row]) => row));
    if (whole) pitch[1] = Math.max(pitch[1], Math.min(spare, height + 3.5 * size));
    const left = (this.room[0] - Math.max(...places.map(([column]) => column)) * pitch[0]) / 2;
    this.drawn = shown.map((entry, at) => {
      const [x, y] = [
        left + places[at][0] * pitch[0],
        MARGIN + 0.6 * size + height / 2 + places[at][1] * pitch[1],
      ];
      return { node: history.columns.node[entry], x, y, width, height };
    });
    const route = new Set(step ? history.lineage(current, MOST_ENTRIES) : []);
    for (const [at, entry] of shown.entries()) {
      const [{ x, y }, parent] = [this.drawn[at], this.drawn[shown.indexOf(above[entry])]];
      context.beginPath();
      context.moveTo(x, y - height / 2);
      if (parent) context.lineTo(parent.x, parent.y + height / 2);
      else if (above[entry] >= 0) context.lineTo(x, 0); // its ancestors are not shown
      stroke(context, route.has(entry) ? "path" : "edge", route.has(entry) ? 3.5 : 1.2);
      const isFolded = childrenOf(run, entry, step).some((child) => !shown.includes(child));
      if (!whole && isFolded)
        write(context, "…", x, y + height / 2 + 0.5 * size, { role: "muted", size, isBold: true });
    }
    for (const [at, entry] of shown.entries()) {
      const ring =
        this.drawn[at].node === pointed ? "ink" : step && entry === current ? "path" : "";
      drawEntry(context, world, run, entry, step, { ...this.drawn[at], size, ring });
    }
  }
}

/**
 * @param {Run} run
 * @param {number} entry
 * @param {number} step
 */
function childrenOf({ history }, entry, step) {
  const taken = history.stateOf(entry, step).step;
  const [first, end] = taken ? [history.madeBy[taken - 1], history.madeBy[taken]] : [0, 0];
  const made = Array.from({ length: end - first }, (_, at) => first + at);
  return made.filter((child) => history.columns.above[child] >= 0);
}

/**
 * @param {World} world
 * @param {Run} run
 * @param {number} entry
 */
function labelOf(world, run, entry) {
  const state = run.history.stateOf(entry, 0);
  const name = run.pictures ? "" : nameOf(world, run, state.node);
  return [name.length > 30 ? `${[...name].slice(0, 29).join("")}…` : name, beside(run, state)];
}

/**
 * A waiting entry has a thick rim, an expanded one its step, and a replaced one a line through it.
 * @param {Context} context
 * @param {World} world
 * @param {Run} run
 * @param {number} entry
 * @param {number} step
 * @param {{x: number, y: number, width: number, height: number, size: number, ring: string}} box
 */
function drawEntry(context, world, run, entry, step, { x, y, width, height, size, ring }) {
  const [state, [name, numbers]] = [run.history.stateOf(entry, step), labelOf(world, run, entry)];
  const [left, top] = [x - width / 2, y - height / 2];
  const role = state.isWaiting ? "frontier" : state.step ? "accent" : "faint";
  context.beginPath();
  context.roundRect(left - 3, top - 3, width + 6, height + 6, 8);
  if (ring) stroke(context, ring, 2.5);
  context.beginPath();
  context.roundRect(left, top, width, height, 5);
  fill(context, state.step ? "highlight" : "ground");
  stroke(context, role, state.isWaiting ? 2.2 : 1);
  const style = { role: role === "faint" ? "muted" : "ink", room: width - 4 };
  const baseline = top + height - 0.42 * size;
  if (run.pictures) drawPicture(context, run.pictures, state.node, x, top + 0.4 * size, size);
  else write(context, name, x, top + 1.25 * size, { ...style, size, isBold: true });
  write(context, numbers, x, baseline, { ...style, size: 0.95 * size });
  context.beginPath();
  if (role === "faint") {
    context.moveTo(left + 4, baseline - 0.3 * size);
    context.lineTo(left + width - 4, baseline - 0.3 * size);
    stroke(context, "muted", 1);
  } else if (state.step && state.step < 1000) {
    const small = Math.max(0.72 * size, 9);
    const badge = small * (0.8 + 0.55 * `${state.step}`.length);
    context.roundRect(left - 5, top - 0.9 * small, badge, 1.35 * small, small);
    fill(context, "accent");
    const number = { role: "on_accent", size: small, isBold: true };
    write(context, `${state.step}`, left - 5 + badge / 2, top + 0.13 * small, number);
  }
}

/** One state of a problem, drawn large. */
export class StateView extends TreeView {
  /** @param {Frame & {state?: number}} frame */
  draw({ slide, runs: [run], state = 0 }) {
    const [context, [width, height]] = [cleared(this.canvas), this.room];
    const { pictures, names = [] } = run ?? slide.start;
    if (pictures) {
      const size = Math.min((width - 8) / pictures.size[0], (height - 8) / pictures.size[1]);
      drawPicture(context, pictures, state, width / 2, 4, size);
      return;
    }
    const size = names[state].length < 14 ? 26 : 15;
    const lines = names[state].match(
      new RegExp(`.{1,${Math.max(Math.floor((1.8 * width) / size), 4)}}`, "gu"),
    );
    for (const [row, line] of (lines ?? []).entries()) {
      write(context, line, width / 2, (row + 1.2) * 1.3 * size, { role: "ink", size, room: width });
    }
  }
}
