// One pane of a grid or a graph: where the camera puts it, and what is drawn over its ground.

import { cleared, disc, drawShapes, fill, palette, rem, resize, stroke } from "./canvas.js";
import { GraphPainter } from "./graph.js";
import { GridPainter } from "./grid.js";

/** @import { Context } from "./canvas.js" */
/** @import { Line, Marks, Run, Sheet, Slide, Truth, World } from "./payload.js" */

/**
 * @typedef {{zoom: number, centre: number[]}} Camera The centre is in shares of the board.
 *
 * @typedef {object} Frame What a pane is to show.
 * @property {World} world
 * @property {Slide} slide
 * @property {Run[]} runs Two are overlaid.
 * @property {import("./challenge.js").Challenge} [challenge]
 * @property {number} step
 * @property {number} onward The share of the way to the next step.
 * @property {number} revealed The share of a finished path that is drawn.
 * @property {number} pointed A node, or -1.
 * @property {number[]} mistake The node that was wrongly taken, and the one that was waiting.
 * @property {Truth | null} truth
 * @property {Camera} camera
 */

const [PADDING, LARGEST, LEAST_STRETCH] = [7, 8, 0.88]; // pixels; rems a node; of a sheet
const [MOST_LEGS, MOST_PARENT_LINES] = [1500, 1200];
const BOW = 0.3; // of a link's curve, as in figures/draw/line.py

/**
 * @param {World} world
 * @param {number} node
 * @returns {[number, number]}
 */
export function positionOf({ x, y, width }, node) {
  return x && y ? [x[node], y[node]] : [node % width, Math.floor(node / width)];
}

/**
 * The largest scale at which a board fits, with the sheet whose labels suit that.
 * @param {Sheet[]} sheets
 * @param {number} width
 * @param {number} height
 */
export function fitting(sheets, width, height) {
  const scaleFor = (/** @type {Sheet} */ { bounds }) =>
    Math.max(Math.min((width - 2 * PADDING) / bounds[2], (height - 2 * PADDING) / bounds[3]), 1e-4);
  const sheet = sheets.findLast((one) => scaleFor(one) >= LEAST_STRETCH * one.scale) ?? sheets[0];
  const scale = Math.min(scaleFor(sheet), sheet.figure ? Infinity : LARGEST * rem());
  const [across, down] = sheet.bounds.slice(2).map((side) => Math.ceil(side * scale + 2 * PADDING));
  return { sheet, scale, width: across, height: down };
}

export class Viewport {
  /**
   * @param {Frame} frame
   * @param {{sheet: Sheet, scale: number}} fit
   * @param {number} width
   * @param {number} height
   */
  constructor({ world, slide, camera }, fit, width, height) {
    this.world = world;
    this.width = width;
    this.height = height;
    this.fitted = fit.scale;
    this.bounds = fit.sheet.bounds;
    this.scale = this.left = this.top = 0;
    this.follow(camera);
    const closer = slide.sheets.findLast((one) => LEAST_STRETCH * one.scale <= this.scale);
    this.sheet = camera.zoom > 1 ? (closer ?? fit.sheet) : fit.sheet;
    this.stretch = this.scale / this.sheet.scale;
    this.figure = this.sheet.figure;
  }

  /**
   * A side that fits is centred, and one that does not may be panned as far as its edges.
   * @param {Camera} camera
   */
  follow({ zoom, centre }) {
    this.scale = this.fitted * zoom;
    [this.left, this.top] = [this.width, this.height].map((room, axis) => {
      const [start, length] = [axis, axis + 2].map((at) => this.bounds[at] * this.scale);
      const slack = Math.max(length + 2 * PADDING - room, 0) / 2;
      const shift = Math.min(Math.max((centre[axis] - 0.5) * length, -slack), slack);
      return room / 2 - start - length / 2 - shift;
    });
  }

  /**
   * @param {number} x A position.
   * @param {number} y
   * @returns {[number, number]}
   */
  point(x, y) {
    return [this.left + (x + 0.5) * this.scale, this.top + (y + 0.5) * this.scale];
  }

  /**
   * @param {number} x In pixels.
   * @param {number} y
   */
  place(x, y) {
    return [(x - this.left) / this.scale, (y - this.top) / this.scale];
  }

  /** @param {number} node */
  centre(node) {
    return this.point(...positionOf(this.world, node));
  }

  sees = (/** @type {number} */ node) => {
    const [[x, y], reach] = [this.centre(node), this.scale];
    return x > -reach && y > -reach && x < this.width + reach && y < this.height + reach;
  };

  /**
   * Draws in the points of its sheet.
   * @param {Context} context
   * @param {() => void} draw
   */
  onSheet(context, draw) {
    context.save();
    context.translate(this.left, this.top);
    context.scale(this.stretch, this.stretch);
    draw();
    context.restore();
  }
}

export class BoardView {
  /**
   * @param {HTMLCanvasElement} canvas
   * @param {World} world
   * @param {Slide} slide
   */
  constructor(canvas, world, slide) {
    this.canvas = canvas;
    this.slide = slide;
    this.painter = world.kind === "grid" ? new GridPainter(world) : new GraphPainter(world);
    this.room = { ...fitting(slide.sheets, 1, 1) };
    /** @type {Viewport | undefined} */
    this.view = undefined;
    // There may be very many edges or fences, so they are drawn only when the camera moves.
    this.layer = { canvas: document.createElement("canvas"), inputs: "" };
  }

  /**
   * @param {number} width
   * @param {number} height
   */
  resize(width, height) {
    this.room = { ...fitting(this.slide.sheets, width, height), width, height };
    resize(this.canvas, width, height);
    resize(this.layer.canvas, width, height);
    this.layer.inputs = "";
  }

  get isNumbered() {
    return Boolean(this.view && this.painter.isNumbered(this.view.scale, this.view));
  }

  /**
   * The node at a point of the canvas, or -1.
   * @param {number} x
   * @param {number} y
   */
  nodeAt(x, y) {
    if (!this.view) return -1;
    const { world, scale, figure, stretch } = this.view;
    const [across, down] = this.view.place(x, y);
    if (!world.x) {
      const isInside = across >= 0 && down >= 0 && across < world.width && down < world.height;
      return isInside ? Math.floor(down) * world.width + Math.floor(across) : -1;
    }
    const finger = Math.max(22, (figure?.radius ?? 0) * stretch + 6) / scale;
    let [nearest, least] = [-1, (world.corners ? 0.58 : finger) ** 2];
    for (let node = 0; node < world.count; node++) {
      const [nodeX, nodeY] = positionOf(world, node);
      const gap = (nodeX + 0.5 - across) ** 2 + (nodeY + 0.5 - down) ** 2;
      if (gap < least) [nearest, least] = [node, gap];
    }
    return nearest;
  }

  /** @param {Frame} frame */
  draw(frame) {
    const { world, slide, runs, step } = frame;
    const [context, { painter }] = [cleared(this.canvas), this];
    const view = new Viewport(frame, this.room, this.room.width, this.room.height);
    this.view = view;
    painter.drawGround(context, frame, view);
    this.drawLayer(context, view);
    if (painter instanceof GraphPainter) painter.drawLitEdges(context, frame, view);
    const single = runs.length === 1 ? runs[0] : undefined;
    if (single && !frame.truth) drawParentLines(context, single, step, view, this.isNumbered);
    const marks = [...slide.marks, ...(single?.marks ?? [])];
    const isRaised = (/** @type {Marks} */ some) =>
      marks.slice(0, marks.indexOf(some) + 1).some(({ kind }) => kind === "unit");
    for (const some of marks)
      if (some.kind === "line" && !isRaised(some)) drawMarks(context, some, frame, view);
    for (const run of runs) drawWay(context, run, frame, view, this.isNumbered);
    painter.drawDetails(context, frame, view);
    view.onSheet(context, () => drawShapes(context, view.sheet.over));
    if (!view.figure) drawEndpoints(context, frame, view, this.isNumbered);
    for (const some of marks) if (isRaised(some)) drawMarks(context, some, frame, view);
    const current = single && step < single.history.steps ? single.history.nodeTaken(step) : -1;
    const outlined = {
      path: current,
      bad: frame.mistake[0],
      good: frame.mistake[1],
      ink: frame.pointed,
    };
    for (const [role, node = -1] of Object.entries(outlined)) {
      if (node < 0) continue;
      context.beginPath();
      painter.trace(context, world, view, node);
      if (role === "path") stroke(context, "outline", 5.5);
      stroke(context, role, role === "ink" ? 2 : 3.5);
    }
  }

  /**
   * @param {Context} context
   * @param {Viewport} view
   */
  drawLayer(context, view) {
    const { layer, painter } = this;
    if (painter instanceof GridPainter && !view.sheet.under.length) return;
    const inputs = [palette.version, view.left, view.top, view.scale].join();
    if (layer.inputs !== inputs) {
      const own = cleared(layer.canvas);
      view.onSheet(own, () => drawShapes(own, view.sheet.under, 0.6 / view.stretch));
      if (painter instanceof GraphPainter) painter.drawEdges(own, view.world, view);
      layer.inputs = inputs;
    }
    context.drawImage(layer.canvas, 0, 0, view.width, view.height);
  }
}

/**
 * @param {Context} context
 * @param {Marks} marks
 * @param {Frame} frame
 * @param {Viewport} view
 */
function drawMarks(context, { kind, role, size, rows, made, ended }, frame, view) {
  const [[x0, y0, x1, y1], { step, onward }] = [rows, frame];
  const middle = (frame.slide.unitSize - 1) / 2;
  context.beginPath();
  for (let row = 0; row < made.length; row++) {
    if (made[row] > step || step >= ended[row]) continue;
    const [fromX, fromY] = view.point(x0[row] + middle, y0[row] + middle);
    const [toX, toY] = view.point(x1[row] + middle, y1[row] + middle);
    if (kind === "unit") {
      const share = Math.hypot(x1[row] - x0[row], y1[row] - y0[row]) < 1.5 ? onward : 0;
      const radius = Math.max((size * view.scale) / 2, 3);
      disc(context, fromX + (toX - fromX) * share, fromY + (toY - fromY) * share, radius);
    } else {
      context.moveTo(fromX, fromY);
      context.lineTo(toX + 0.01, toY);
    }
  }
  if (kind === "line") return stroke(context, role, Math.max(size * view.scale, 1.8));
  stroke(context, "outline", Math.max(view.scale / 9, 1.5));
  fill(context, role);
}

/**
 * The corners between two nodes. A jump goes diagonally, and then straight.
 * @param {Run} run
 * @param {number[]} from A position.
 * @param {number[]} to
 */
function bendOf({ manner }, [fromX, fromY], [toX, toY]) {
  const diagonal = Math.min(Math.abs(toX - fromX), Math.abs(toY - fromY));
  if (manner.reach !== "jump" || !diagonal) return undefined;
  return [fromX + Math.sign(toX - fromX) * diagonal, fromY + Math.sign(toY - fromY) * diagonal];
}

/**
 * Where a parent may be far away, draws a line to it from each of the latest nodes.
 * @param {Context} context
 * @param {Run} run
 * @param {number} step
 * @param {Viewport} view
 * @param {boolean} isNumbered
 */
function drawParentLines(context, run, step, view, isNumbered) {
  const { history, manner } = run;
  if (manner.reach === "step" || (manner.reach === "jump" && isNumbered)) return;
  const { node, above } = history.columns;
  const last = history.madeBy[step];
  context.beginPath();
  for (let entry = Math.max(last - MOST_PARENT_LINES, 1); entry < last; entry++) {
    if (above[entry] < 0 || history.entryAt(node[entry], step) !== entry) continue;
    if (manner.reach === "line" && !isNumbered && history.ended[entry] <= step) continue;
    const [from, to] = [above[entry], entry].map((one) => positionOf(view.world, node[one]));
    const bend = bendOf(run, from, to);
    context.moveTo(...view.point(...from));
    if (bend) context.lineTo(...view.point(bend[0], bend[1]));
    context.lineTo(...view.point(...to));
  }
  stroke(context, manner.reach === "jump" ? "jump" : "arrow", 1.3);
}

/**
 * The way from the start to an entry, or its last part if it is very long.
 * @param {World} world
 * @param {Run} run
 * @param {number} entry
 * @returns {Line}
 */
export function lineTo(world, run, entry, most = Infinity) {
  const links = new Set(world.links?.map(([tail, head]) => tail * world.count + head));
  const nodes = run.history.lineage(entry, most).map((one) => run.history.columns.node[one]);
  /** @type {number[][]} */
  const [x, y, jumps] = [[], [], []];
  for (let at = nodes.length - 1; at >= 0; at--) {
    const position = positionOf(world, nodes[at]);
    const isLink = links.size > 0 && links.has(nodes[at + 1] * world.count + nodes[at]);
    if (isLink) jumps.push(x.length - 1);
    const bend = x.length && !isLink && bendOf(run, [x[x.length - 1], y[y.length - 1]], position);
    for (const corner of bend ? [bend, position] : [position]) {
      x.push(corner[0]);
      y.push(corner[1]);
    }
  }
  return { x, y, jumps };
}

/**
 * Draws a finished search's path, or else the way to the node that it has just expanded.
 * @param {Context} context
 * @param {Run} run
 * @param {Frame} frame
 * @param {Viewport} view
 * @param {boolean} isNumbered
 */
function drawWay(context, run, { world, slide, runs, step, revealed }, view, isNumbered) {
  const { history } = run;
  const isFinished = step >= history.steps;
  if (!isFinished && !(step && run.hasRoute && runs.length === 1)) return;
  const line = isFinished
    ? run.path
    : lineTo(world, run, history.columns.taken[step - 1], MOST_LEGS);
  if (!line || line.x.length < 2) return;
  const middle = (slide.unitSize - 1) / 2;
  const point = (/** @type {number} */ at) => view.point(line.x[at] + middle, line.y[at] + middle);
  const first = isFinished ? Math.floor((1 - revealed) * (line.x.length - 1)) : 0;
  const jumps = new Set(Array.from(line.jumps));
  const isSecond = run !== runs[0];
  const thick = isNumbered
    ? Math.min(Math.max(view.scale / 20, 4), 8)
    : Math.min(0.3 * view.scale, 6);
  const width = Math.max(isSecond ? thick / 2.5 : thick, line.x.length > MOST_LEGS ? 1 : 2);
  const strokeCased = () => {
    if (width > 1) stroke(context, "outline", width + 2.5);
    stroke(context, isSecond ? "unit" : "path", width);
  };
  context.beginPath();
  context.moveTo(...point(first));
  for (let at = first + 1; at < line.x.length; at++) {
    if (jumps.has(at - 1)) context.moveTo(...point(at));
    else context.lineTo(...point(at));
  }
  for (let at = first; isFinished && slide.hasWaypoints && at < line.x.length; at++) {
    disc(context, ...point(at), width / 2);
  }
  strokeCased();
  context.beginPath();
  for (const leg of jumps) {
    if (leg < first) continue;
    const [[fromX, fromY], [toX, toY]] = [point(leg), point(leg + 1)];
    const bow = (BOW / 2) * Math.sign(toX - fromX || toY - fromY);
    const bent = [(fromX + toX) / 2 + bow * (toY - fromY), (fromY + toY) / 2 - bow * (toX - fromX)];
    context.moveTo(fromX, fromY);
    context.quadraticCurveTo(bent[0], bent[1], toX, toY);
  }
  context.setLineDash([0.01, 2.4 * width + 2]);
  strokeCased();
  context.setLineDash([]);
}

/**
 * @param {Context} context
 * @param {Frame} frame
 * @param {Viewport} view
 * @param {boolean} isNumbered
 */
function drawEndpoints(context, { world, slide, pointed }, view, isNumbered) {
  const share = world.kind === "graph" ? 0 : (world.corners ? 0.8 : 1) * (isNumbered ? 0.4 : 0.85);
  const ends = [...(slide.hasGoals ? world.goals : []), ...(slide.hasStart ? [world.start] : [])];
  for (const [at, node] of ends.entries()) {
    const size = Math.max(share * slide.unitSize * view.scale, 12) * (node === pointed ? 1.15 : 1);
    const [x, y] = positionOf(world, node).map((part) => part + (slide.unitSize - 1) / 2);
    const [across, down] = view.point(x, y);
    const isStart = at === ends.length - 1;
    context.beginPath();
    context.roundRect(across - size / 2, down - size / 2, size, size, isStart ? size : size / 6);
    fill(context, isStart ? "start" : "goal");
    stroke(context, "outline", Math.max(size / 14, 1.2));
  }
}
