// A reader's changes to a grid, the searches of it, and the address that keeps them.

import { lineTo, positionOf } from "./board.js";
import { SearchHistory } from "./history.js";
import { search } from "./search.js";
import { amount, counted, LOOP, nameOf, STOP, say } from "./words.js";

/** @import { Rule, Run, Sandbox, World } from "./payload.js" */

export class Edits {
  /**
   * @param {World} original
   * @param {Sandbox} sandbox
   */
  constructor(original, sandbox) {
    this.original = original;
    this.sandbox = sandbox;
    this.algorithm = sandbox.algorithm;
    /** @type {Map<number, number>} */
    this.costs = new Map(); // of the cells that have been painted
    this.ends = [original.start, ...original.goals];
  }

  get hasAnotherMap() {
    const { start, goals } = this.original;
    return this.costs.size > 0 || this.ends.join() !== [start, ...goals].join();
  }

  get isChanged() {
    return this.hasAnotherMap || this.algorithm !== this.sandbox.algorithm;
  }

  /** @param {number} cell */
  costOf(cell) {
    return this.costs.get(cell) ?? this.original.costs[cell];
  }

  /**
   * Returns any objection, which only a challenge has.
   * @param {number} cell
   * @param {number} cost
   */
  paint(cell, cost) {
    if (!cost && this.ends.includes(cell)) return "";
    if (cost === this.original.costs[cell]) this.costs.delete(cell);
    else this.costs.set(cell, cost);
    return "";
  }

  /**
   * Moves the start, which is end 0, or a goal. Returns whether the cell could take it.
   * @param {number} end
   * @param {number} cell
   */
  move(end, cell) {
    const isFree = this.costOf(cell) > 0 && !this.sandbox.blocked.includes(cell);
    if (!isFree || this.ends.includes(cell)) return false;
    this.ends[end] = cell;
    return true;
  }

  /** @returns {World} */
  world() {
    const { original, sandbox } = this;
    const costs = original.costs.slice();
    for (const [cell, cost] of this.costs) costs[cell] = cost;
    const isDearest = original.shades.every(([cost]) => cost < sandbox.mud);
    const darkest = Math.max(sandbox.mudShade, ...original.shades.map(([, shade]) => shade));
    const shades = [...original.shades, ...(isDearest ? [[sandbox.mud, darkest]] : [])];
    if (!isDearest && !shades.some(([cost]) => cost === sandbox.mud)) {
      shades.splice(
        shades.findIndex(([cost]) => cost > sandbox.mud),
        0,
        [sandbox.mud, sandbox.mudShade],
      );
    }
    const [start, ...goals] = this.ends;
    return { ...original, costs, shades, start, goals: Int32Array.from(goals) };
  }

  /**
   * @param {World} world
   * @returns {Run[]}
   */
  runs(world) {
    const { sandbox } = this;
    const isOwnChoice = this.algorithm !== sandbox.algorithm && this.algorithm;
    const rules = isOwnChoice ? [sandbox.menu[isOwnChoice]] : sandbox.rules;
    const known = /** @type {Rule[]} */ (rules);
    if (known.length === 1) return [runOf(world, sandbox, known[0])];
    /** @type {Rule} */
    const dijkstra = {
      ...known[0],
      manner: { ...known[0].manner, takes: "least", letter: "g" },
      ...{ reroutes: "cheaper", distance: null, stopsEarly: false, limit: Infinity },
    };
    const { columns, end } = search(world, sandbox, dijkstra);
    return known.map((rule) => runOf(world, sandbox, rule, columns.g[end]));
  }

  /**
   * Cells are written in runs, as the first, how many, and the cost.
   * @param {URLSearchParams} address
   */
  writeTo(address) {
    const { original } = this;
    if (this.algorithm !== this.sandbox.algorithm) address.set("search", `${this.algorithm}`);
    if (this.ends.join() !== [original.start, ...original.goals].join()) {
      address.set("ends", this.ends.map((end) => positionOf(original, end).join("-")).join("_"));
    }
    /** @type {number[][]} */
    const runs = [];
    for (const [cell, cost] of [...this.costs].sort(([a], [b]) => a - b)) {
      const run = runs.at(-1);
      if (run && run[0] + run[1] === cell && run[2] === cost) run[1]++;
      else runs.push([cell, 1, cost]);
    }
    if (runs.length) address.set("cells", runs.map((run) => run.join("*")).join("_"));
  }

  /**
   * Takes up an address's changes, and returns whether they are all ones that a reader can make.
   * @param {URLSearchParams} address
   */
  readFrom(address) {
    const { original, sandbox } = this;
    const lists = (/** @type {string} */ name, /** @type {string} */ joint) =>
      (address.get(name)?.split("_") ?? []).map((part) => part.split(joint).map(Number));
    const isBelow = (/** @type {number} */ value, /** @type {number} */ most) =>
      Number.isInteger(value) && value >= 0 && value < most;
    const [algorithm, ends, runs] = [
      address.get("search"),
      lists("ends", "-"),
      lists("cells", "*"),
    ];
    const isSound =
      (algorithm === null || Object.hasOwn(sandbox.menu, algorithm)) &&
      [0, this.ends.length].includes(ends.length) &&
      ends.every(([x, y]) => isBelow(x, original.width) && isBelow(y, original.height)) &&
      runs.every(
        ([first, count, cost]) =>
          isBelow(first, original.count) &&
          isBelow(count, original.count - first + 1) &&
          [0, sandbox.plain, sandbox.mud].includes(cost),
      );
    if (!isSound) return false;
    this.algorithm = algorithm ?? this.algorithm;
    if (ends.length) this.ends = ends.map(([x, y]) => y * original.width + x);
    for (const [first, count, cost] of runs) {
      for (let cell = first; cell < first + count; cell++) if (this.paint(cell, cost)) return false;
    }
    return this.ends.every((end) => this.costOf(end) > 0);
  }
}

/**
 * @param {World} world
 * @param {Sandbox} sandbox
 * @param {Rule} rule
 * @param {number} [least] The cost of a cheapest path, for a verdict.
 * @returns {Run}
 */
export function runOf(world, sandbox, rule, least) {
  const { columns, end, isCutShort } = search(world, sandbox, rule);
  const { title, manner } = rule;
  const history = new SearchHistory(columns, manner);
  const failure = isCutShort ? rule.atLimit : rule.unreachable;
  const unstarted = end < 0 ? failure : say("start_is_goal", { near: "" });
  /** @type {Run} */
  const run = {
    ...{ title, manner, history, marks: [], hasRoute: true, figures: [] },
    opening: history.steps ? rule.opening : unstarted,
    ending: [LOOP, failure],
    verdict: [say("no_path"), "bad"],
  };
  if (end < 0) return run;
  const [cost, name] = [columns.g[end], nameOf(world, run, columns.node[end])];
  const percent = 100 * (cost / (least ?? cost) - 1);
  run.path = lineTo(world, run, end);
  run.ending = [
    STOP,
    rule.stopsEarly ? say("neighbour_is_goal", { name, near: "" }) : rule.closing,
  ];
  run.figures = [say("cost", { cost: amount(cost, 1) }), counted(run.path.x.length - 1, "move")];
  run.verdict =
    percent > 1e-6
      ? [say("extra", { percent: amount(percent, Number(percent < 10)) }), "warning"]
      : [say("cheapest"), "good"];
  return run;
}
