// The cells of a grid, as squares or as hexes. Their colours are the pixels of one small image.

import { asCss, colour, disc, fill, mixed, palette, pixel, stroke, write } from "./canvas.js";
import { brief } from "./words.js";

/** @import { Frame, Viewport } from "./board.js" */
/** @import { Context } from "./canvas.js" */
/** @import { Run, World } from "./payload.js" */

// Pixels a cell.
const [LINED_FROM, PRICED_FROM, RANKED_FROM, SUMMED_FROM] = [6, 14, 28, 42];

export class GridPainter {
  /** @param {World} world */
  constructor(world) {
    this.image = new ImageData(world.width, world.height);
    this.pixels = new Int32Array(this.image.data.buffer);
    this.scratch = Object.assign(document.createElement("canvas"), {
      width: world.width,
      height: world.height,
    });
    // Each cell's colour before and after it is expanded, and what they were worked out from.
    this.before = new Int32Array(world.count);
    this.after = new Int32Array(world.count);
    /** @type {unknown[]} */
    this.inputs = [];
  }

  /** @param {number} scale */
  isNumbered(scale) {
    return scale >= RANKED_FROM;
  }

  /**
   * @param {Frame} frame
   * @param {boolean} isPale Whether numbers are to be written on it.
   */
  prepare({ world, runs: [run], step, slide }, isPale) {
    const expandedAt = run?.history.expandedAt(step);
    const inputs = [palette.version, world, expandedAt, isPale];
    if (inputs.every((input, at) => input === this.inputs[at])) return;
    this.inputs = inputs;
    const [ground, wall, mud, first, last, trodden] = [
      ...["ground", "wall", "mud", "first", "last", "expanded_mud"].map(pixel),
    ];
    const round = run?.history.roundAt(step);
    const dirts = new Map();
    for (let cell = 0; cell < world.count; cell++) {
      const cost = world.costs[cell];
      if (!dirts.has(cost)) dirts.set(cost, world.shades.findLast(([from]) => from <= cost)?.[1]);
      const dirt = (dirts.get(cost) ?? 0) / 255;
      this.before[cell] = cost ? mixed(ground, mud, dirt) : wall;
      if (!run || expandedAt[cell] > round.last) continue;
      const share = (expandedAt[cell] - round.before) / (round.last - round.before);
      const blue = mixed(mixed(first, last, slide.isShaded ? share : 0.55), trodden, 0.85 * dirt);
      this.after[cell] = isPale ? mixed(blue, ground, 0.4) : blue;
    }
  }

  /**
   * Sets the pixels, and returns the cells of the frontier and those that are striped.
   * @param {Frame} frame
   * @param {number} scale
   */
  colourCells(frame, scale) {
    const { world, runs, step, truth } = frame;
    const { pixels, before, after } = this;
    this.prepare(frame, this.isNumbered(scale));
    /** @type {number[][]} */
    let [waiting, striped] = [[], []];
    if (truth) {
      const [vague, exact, high] = ["vague", "exact", "too_high"].map(pixel);
      for (let cell = 0; cell < world.count; cell++) {
        const percent = world.costs[cell] ? truth.percents[cell] : -1;
        if (percent > 100) striped.push(cell);
        const ramp = percent > 100 ? high : mixed(vague, exact, percent / 100);
        pixels[cell] = percent < 0 ? before[cell] : ramp;
      }
    } else if (runs.length === 2) {
      const [one, other] = runs.map(({ history }) => history.expandedAt(history.steps));
      const hues = ["ground", "only_first", "only_second", "both"].map(pixel);
      for (let cell = 0; cell < world.count; cell++) {
        const whose = Number(one[cell] <= step) + 2 * Number(other[cell] <= step);
        if (whose === 2) striped.push(cell);
        pixels[cell] = whose ? hues[whose] : before[cell];
      }
    } else if (runs.length) {
      const { history } = runs[0];
      const expandedAt = history.expandedAt(step);
      for (let cell = 0; cell < pixels.length; cell++) {
        pixels[cell] = expandedAt[cell] <= step ? after[cell] : before[cell];
      }
      waiting = history.ranking(step).map((entry) => history.columns.node[entry]);
      const frontier = pixel("frontier");
      const share = scale < LINED_FROM ? 1 : this.isNumbered(scale) ? 0.16 : 0.3;
      for (const cell of waiting) pixels[cell] = mixed(before[cell], frontier, share);
    } else pixels.set(before);

    for (const { kind, role, size, rows, made, ended } of frame.slide.marks) {
      const tint = pixel(role);
      for (let row = 0; kind === "cell" && row < made.length; row++) {
        const cell = rows[1][row] * world.width + rows[0][row];
        if (made[row] <= step && step < ended[row]) pixels[cell] = mixed(pixels[cell], tint, size);
      }
    }
    return { waiting, striped };
  }

  /**
   * @param {Context} context
   * @param {Frame} frame
   * @param {Viewport} view
   */
  drawGround(context, frame, view) {
    const { world } = frame;
    const { scale } = view;
    const { waiting, striped } = this.colourCells(frame, scale);
    const [left, top, width, height] = world.extent;
    const box = [view.left + scale * left, view.top + scale * top, scale * width, scale * height];
    if (world.corners && scale >= LINED_FROM) {
      for (const cell of visibleCells(world, view)) {
        context.beginPath();
        outline(context, world, view, cell, 1);
        context.fillStyle = asCss(this.pixels[cell]);
        context.fill();
        stroke(context, "grid_line", Math.min(scale / 24, 1));
      }
    } else {
      this.scratch.getContext("2d")?.putImageData(this.image, 0, 0);
      context.imageSmoothingEnabled = scale * devicePixelRatio < 1;
      context.drawImage(this.scratch, box[0], box[1], box[2], box[3]);
      drawGridLines(context, world, view, box);
    }
    frame.challenge?.draw(context, view);
    if (scale < LINED_FROM) return;
    context.beginPath();
    for (const cell of striped.filter(view.sees)) {
      const [x, y] = view.centre(cell);
      context.moveTo(x - 0.3 * scale, y - 0.3 * scale);
      context.lineTo(x + 0.3 * scale, y + 0.3 * scale);
    }
    stroke(context, "ground", scale / 9);
    context.beginPath();
    const isNumbered = this.isNumbered(scale);
    for (const cell of waiting.filter(view.sees)) {
      outline(context, world, view, cell, isNumbered ? 0.9 : 0.5);
    }
    if (isNumbered) stroke(context, "frontier", Math.max(scale / 22, 2));
    else fill(context, "frontier");
  }

  /**
   * @param {Context} context
   * @param {Frame} frame
   * @param {Viewport} view
   */
  drawDetails(context, { world, runs, step, slide, truth }, view) {
    const { scale } = view;
    const run = runs.length === 1 && !truth && this.isNumbered(scale) ? runs[0] : undefined;
    if (!run && !(slide.printsCosts && scale >= PRICED_FROM)) return;
    for (const cell of visibleCells(world, view)) {
      const [[x, y], cost] = [view.centre(cell), world.costs[cell]];
      if (slide.printsCosts && cost) {
        const style = { role: cost === 1 ? "muted" : "ink", isBold: cost !== 1, room: 0.8 * scale };
        const size = (run ? 0.19 : 0.42) * scale;
        const [across, down] = !run ? [0, 0.15] : world.corners ? [0.3, 0.06] : [0.3, -0.24];
        write(context, brief(cost), x + across * scale, y + down * scale, { ...style, size });
      }
      if (run) drawNumbers(context, world, run, run.history.stateAt(cell, step), view);
    }
  }

  /**
   * Adds the outline of a node to the path.
   * @param {Context} context
   * @param {World} world
   * @param {Viewport} view
   * @param {number} node
   */
  trace(context, world, view, node) {
    outline(context, world, view, node, Math.max(1, 12 / view.scale));
  }
}

/**
 * @param {World} world
 * @param {Viewport} view
 */
function visibleCells(world, view) {
  const [[left, top], [right, bottom]] = [view.place(0, 0), view.place(view.width, view.height)];
  const spread = world.corners ? 2 / Math.sqrt(3) : 1; // lines of hexes are closer than 1
  const cells = [];
  const [columns, rows] = [spread * right + 1, spread * bottom + 1];
  for (let y = Math.max(Math.floor(top) - 1, 0); y < Math.min(rows, world.height); y++) {
    for (let x = Math.max(Math.floor(left) - 1, 0); x < Math.min(columns, world.width); x++) {
      if (view.sees(y * world.width + x)) cells.push(y * world.width + x);
    }
  }
  return cells;
}

/**
 * Adds a cell's shape to the path, at a share of its size.
 * @param {Context} context
 * @param {World} world
 * @param {Viewport} view
 * @param {number} cell
 * @param {number} share
 */
function outline(context, { corners }, view, cell, share) {
  const [[x, y], size] = [view.centre(cell), share * view.scale];
  if (!corners) {
    context.roundRect(x - size / 2, y - size / 2, size, size, Math.min(size / 5, 5));
    return;
  }
  context.moveTo(x + size * corners[0][0], y + size * corners[0][1]);
  for (const [across, down] of corners) context.lineTo(x + size * across, y + size * down);
  context.closePath();
}

/**
 * @param {Context} context
 * @param {World} world
 * @param {Viewport} view
 * @param {number[]} box
 */
function drawGridLines(context, world, { scale, width, height }, [left, top, across, down]) {
  const snapped = (/** @type {number} */ at) =>
    Math.round(at * devicePixelRatio) / devicePixelRatio;
  const line = 1 / Math.min(devicePixelRatio, scale < 14 ? 3 : 1);
  context.fillStyle = colour("grid_line");
  context.globalAlpha = scale < 14 ? 0.3 : 0.5;
  const isLined = scale >= LINED_FROM;
  for (let column = 0; column <= world.width; column += isLined ? 1 : world.width) {
    const x = left + (column * across) / world.width;
    if (x >= 0 && x <= width) context.fillRect(snapped(x - line / 2), top, line, down);
  }
  for (let row = 0; row <= world.height; row += isLined ? 1 : world.height) {
    const y = top + (row * down) / world.height;
    if (y >= 0 && y <= height) context.fillRect(left, snapped(y - line / 2), across, line);
  }
  context.globalAlpha = 1;
}

/**
 * Writes what a cell is ranked by at its top, g and h at its foot, and an arrow to its parent.
 * @param {Context} context
 * @param {World} world
 * @param {Run} run
 * @param {import("./history.js").NodeState} state
 * @param {Viewport} view
 */
function drawNumbers(context, world, { manner }, state, view) {
  if (state.entry < 0) return;
  const [[x, y], { scale }] = [view.centre(state.node), view];
  const [reach, foot] = world.corners ? [0.29, 0.3] : [0.39, 0.38];
  const size = Math.max(0.23 * scale, 10);
  const top = {
    role: "ink",
    size,
    isBold: true,
    align: world.corners ? 0.5 : 0,
    room: 0.78 * scale,
  };
  const [left, baseline] = [x - (top.align ? 0 : reach * scale), y - 0.39 * scale + 0.75 * size];
  write(context, brief(state[manner.letter]), left, baseline, top);
  if (manner.letter !== "g" && scale >= SUMMED_FROM) {
    const style = { role: "ink", size: Math.max(0.19 * scale, 10), room: 0.95 * reach * scale };
    write(context, brief(state.g), x - reach * scale, y + foot * scale, { ...style, align: 0 });
    write(context, brief(state.h), x + reach * scale, y + foot * scale, { ...style, align: 1 });
  }
  if (state.parent < 0) return;
  const [toX, toY] = view.centre(state.parent);
  const length = 0.09 * scale;
  context.save();
  context.translate(x, y);
  context.rotate(Math.atan2(toY - y, toX - x));
  context.beginPath();
  disc(context, 0, 0, 1.5 * length);
  fill(context, "ground");
  context.beginPath();
  context.moveTo(-length, 0);
  context.lineTo(length, 0);
  context.moveTo(0.3 * length, -0.6 * length);
  context.lineTo(length, 0);
  context.lineTo(0.3 * length, 0.6 * length);
  stroke(context, "ink", Math.max(scale / 55, 1));
  context.restore();
}
