// A graph: from close by as a textbook draws it, and from afar as a street map.

import { asCss, colour, disc, drawShapes, fill, mixed, pixel, stroke, write } from "./canvas.js";
import { beside, timesOf } from "./words.js";

/** @import { Frame, Viewport } from "./board.js" */
/** @import { Context } from "./canvas.js" */
/** @import { Figure, World } from "./payload.js" */

const RAMP = 16;
const [PLAIN, WAITING, FAULTY, FIRST_SHADE] = [0, 1, 2, 3]; // the kinds of node
const [MOST_LINES, NAMED_FROM] = [6000, 36];

export class GraphPainter {
  /** @param {World} world */
  constructor(world) {
    this.kinds = new Uint8Array(world.count);
    /** @type {number[]} */
    this.hues = []; // by kind
  }

  /**
   * @param {number} _
   * @param {Viewport} view
   */
  isNumbered(_, view) {
    return Boolean(view.figure?.slots.some(Boolean));
  }

  /** @param {Frame} frame */
  classify({ runs, step, truth, slide }) {
    const [low, high] = (truth ? ["vague", "exact"] : ["first", "last"]).map(pixel);
    const shades = Array.from({ length: RAMP }, (_, level) => mixed(low, high, level / (RAMP - 1)));
    const shade = (/** @type {number} */ share) => FIRST_SHADE + Math.round(share * (RAMP - 1));
    this.hues = [...["edge", "frontier", "too_high"].map(pixel), ...shades];
    if (truth) {
      this.kinds = this.kinds.map((_, node) => {
        const percent = truth.percents[node];
        return percent < 0 ? PLAIN : percent > 100 ? FAULTY : shade(percent / 100);
      });
    } else if (runs.length === 2) {
      const [one, other] = runs.map(({ history }) => history.expandedAt(history.steps));
      this.hues.splice(FIRST_SHADE, RAMP, ...["only_first", "only_second", "both"].map(pixel));
      this.kinds = this.kinds.map((_, node) => {
        const whose = Number(one[node] <= step) + 2 * Number(other[node] <= step);
        return whose ? FIRST_SHADE + whose - 1 : PLAIN;
      });
    } else if (runs.length) {
      const { history } = runs[0];
      const [steps, { before, last }] = [history.expandedAt(step), history.roundAt(step)];
      this.kinds = this.kinds.map((_, node) => {
        if (steps[node] > step) return PLAIN;
        return shade(slide.isShaded ? (steps[node] - before) / (last - before) : 0.55);
      });
      for (const entry of history.ranking(step)) this.kinds[history.columns.node[entry]] = WAITING;
    }
  }

  /**
   * Draws the edges as they are before any search.
   * @param {Context} context
   * @param {World} world
   * @param {Viewport} view
   */
  drawEdges(context, world, view) {
    for (const isFast of [0, 1]) {
      context.beginPath();
      for (let edge = 0; edge < world.tails.length; edge++) {
        if (world.fast[edge] === isFast) addEdge(context, world, view, edge);
      }
      stroke(context, "edge", edgeWidth(view, isFast));
    }
  }

  /**
   * @param {Context} context
   * @param {Frame} frame
   * @param {Viewport} view
   */
  drawGround(context, frame, view) {
    context.fillStyle = colour("ground");
    context.fillRect(0, 0, view.width, view.height);
    this.classify(frame);
  }

  /**
   * Lights the edges that the search has used, or on a map all that it has passed.
   * @param {Context} context
   * @param {Frame} frame
   * @param {Viewport} view
   */
  drawLitEdges(context, { world, runs, step, truth }, view) {
    if (world.tails.length > MOST_LINES) return;
    const history = view.figure && runs.length === 1 && !truth ? runs[0].history : undefined;
    for (let edge = 0; edge < world.tails.length; edge++) {
      const ends = [world.tails[edge], world.heads[edge]];
      let hue = 0;
      if (history) {
        const child = ends
          .map((node) => history.stateAt(node, step))
          .find((state, end) => state.parent === ends[1 - end] && !isOpposed(world, edge, end));
        if (child) hue = pixel(child.isWaiting ? "frontier" : "accent");
      } else if (!view.figure) {
        const [one, other] = ends.map((node) => this.kinds[node]);
        if (one && other) hue = this.hues[[one, other].includes(WAITING) ? WAITING : other];
      }
      if (!hue) continue;
      context.beginPath();
      addEdge(context, world, view, edge);
      const width = edgeWidth(view, world.fast[edge]);
      context.lineWidth = view.figure ? 2 * width : width + 0.8;
      context.strokeStyle = asCss(hue);
      context.stroke();
    }
  }

  /**
   * @param {Context} context
   * @param {Frame} frame
   * @param {Viewport} view
   */
  drawDetails(context, frame, view) {
    context.beginPath();
    for (const edge of frame.truth?.faults ?? []) addEdge(context, frame.world, view, edge);
    stroke(context, "too_high", 3 * edgeWidth(view, 0));
    if (view.figure) this.drawFigure(context, frame, view, view.figure);
    else this.drawDots(context, frame.world, view);
  }

  /**
   * @param {Context} context
   * @param {World} world
   * @param {Viewport} view
   */
  drawDots(context, world, view) {
    const size = Math.min(Math.max(view.scale / 3 + 1, 2), 9);
    const hasEvery = view.scale >= 9;
    const styles = this.hues.map(asCss);
    /** @type {number[][]} */
    const named = [];
    for (let node = 0; node < world.count; node++) {
      const kind = this.kinds[node];
      const standsOut = kind === WAITING || kind === FAULTY;
      const isShown = standsOut || hasEvery || (kind && world.tails.length > MOST_LINES);
      if (!(isShown && view.sees(node))) continue;
      const [x, y] = view.centre(node);
      context.fillStyle = styles[kind];
      if (standsOut || hasEvery) {
        context.beginPath();
        disc(context, x, y, (standsOut ? Math.max(size, 5) : size) / 2);
        context.fill();
      } else context.fillRect(x - size / 2, y - size / 2, size, size);
      const isCrowded = (/** @type {number[]} */ [across, down]) =>
        Math.abs(down - y) < 13 && Math.abs(across - x) < 7 * world.names[node].length + size;
      if (view.scale < NAMED_FROM || named.some(isCrowded)) continue;
      named.push([x, y]);
      const style = { role: "ink", size: 11, align: 0, casing: "ground", room: 2 * view.scale };
      write(context, world.names[node], x + size, y - size / 2, style);
    }
  }

  /**
   * @param {Context} context
   * @param {Frame} frame
   * @param {Viewport} view
   * @param {Figure} figure
   */
  drawFigure(context, { world, runs, step, truth }, view, figure) {
    view.onSheet(context, () => drawShapes(context, figure.casings));
    const [radius, line] = [figure.radius * view.stretch, figure.line * view.stretch];
    for (let node = 0; node < world.count; node++) {
      const [[x, y], kind] = [view.centre(node), this.kinds[node]];
      const standsOut = kind === WAITING || kind === FAULTY; // by a thick rim, and not by hue alone
      const paleness = kind === PLAIN ? 1 : standsOut || figure.isPale ? 0.5 : 0;
      context.beginPath();
      disc(context, x, y, radius);
      fill(context, standsOut ? (kind === WAITING ? "frontier" : "too_high") : "ink");
      context.beginPath();
      disc(context, x, y, radius - line * (standsOut ? 2 : 1));
      context.fillStyle = asCss(mixed(this.hues[kind], pixel("ground"), paleness));
      context.fill();
    }
    for (const node of figure.unnamed.filter((one) => this.kinds[one] === WAITING)) {
      const [x, y] = view.centre(node);
      const style = { role: "ink", size: 10, isBold: true, casing: "ground" };
      write(context, world.names[node], x, y + radius + 11, style);
    }
    if (runs.length !== 1) return;
    view.onSheet(context, () => {
      for (const [node, slot] of figure.slots.entries()) {
        if (!slot) continue;
        const state = runs[0].history.stateAt(node, step);
        const [text, role] = (truth && figure.truths?.[node]) || [
          runs[0].forest ? timesOf(runs[0], node, step) : beside(runs[0], state),
          state.isWaiting ? "warning" : state.step ? "accent" : "estimate",
        ];
        const [, , , , x, y, size, align] = slot;
        write(context, text, x, y, { role, size, align, casing: "ground" });
      }
    });
  }

  /**
   * Adds the outline of a node to the path.
   * @param {Context} context
   * @param {World} world
   * @param {Viewport} view
   * @param {number} node
   */
  trace(context, world, view, node) {
    const isRinged = view.figure && (node === world.start || world.goals.includes(node));
    const radius = view.figure ? (view.figure.radius + (isRinged ? 9 : 5)) * view.stretch : 8;
    disc(context, ...view.centre(node), radius);
  }
}

/**
 * Whether a child at this end of an edge would have come by an opposite edge that is drawn too.
 * @param {World} world
 * @param {number} edge
 * @param {number} end
 */
function isOpposed({ tails, heads }, edge, end) {
  for (let other = 0; end === 0 && other < tails.length; other++) {
    if (tails[other] === heads[edge] && heads[other] === tails[edge]) return true;
  }
  return false;
}

/**
 * @param {Viewport} view
 * @param {number} isFast
 */
function edgeWidth({ figure, stretch, scale }, isFast) {
  if (figure) return figure.line * stretch;
  return Math.min(Math.max(scale / 8, 0.8), 2) + 1.6 * isFast;
}

/**
 * @param {Context} context
 * @param {World} world
 * @param {Viewport} view
 * @param {number} edge
 */
function addEdge(context, world, view, edge) {
  const { figure, stretch, left, top } = view;
  if (figure) {
    const [x0, y0, x1, y1] = figure.ends.map((column) => column[edge] * stretch);
    context.moveTo(left + x0, top + y0);
    context.lineTo(left + x1, top + y1);
  } else {
    context.moveTo(...view.centre(world.tails[edge]));
    context.lineTo(...view.centre(world.heads[edge]));
  }
}
