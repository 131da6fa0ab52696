// The game of placing a few walls to defeat a search: its rules, its score and its panel.

import { fill, stroke } from "./canvas.js";
import { byId, element, setText } from "./panel.js";
import { Edits } from "./sandbox.js";
import { search } from "./search.js";
import { amount, counted, say } from "./words.js";

/** @import { Viewport } from "./board.js" */
/** @import { Context } from "./canvas.js" */
/** @import { ChallengeRules, Rule, Sandbox, World } from "./payload.js" */

export class Challenge extends Edits {
  /**
   * @param {World} original
   * @param {Sandbox} sandbox
   * @param {ChallengeRules} rules
   */
  constructor(original, sandbox, rules) {
    super(original, sandbox);
    this.rules = rules;
    this.score = this.scoreNow() ?? 0;
    /** @type {number[]} */
    this.moves = []; // the cells on which a wall has been placed, or taken away
    /** @type {number[]} */
    this.hinted = [];
  }

  /** It is undefined if the route is closed. */
  scoreNow() {
    const rule = /** @type {Rule} */ (this.sandbox.rules[0]);
    const { columns, end } = search(this.world(), this.sandbox, rule);
    if (end < 0) return undefined;
    return this.rules.countsCells ? columns.taken.length : columns.g[end];
  }

  get medals() {
    return this.rules.targets.filter(([, least]) => this.score >= least - 1e-6).length;
  }

  /** @param {number} cell */
  toggle(cell) {
    if (!this.costs.delete(cell)) this.costs.set(cell, 0);
    const score = this.scoreNow();
    this.score = score ?? this.score;
    return score !== undefined;
  }

  /**
   * @param {number} cell
   * @param {number} cost
   */
  paint(cell, cost) {
    const isTaken = this.ends.includes(cell) || this.sandbox.blocked.includes(cell);
    if (!this.costs.has(cell) && (cost || isTaken || !this.original.costs[cell])) {
      return say("not_open");
    }
    if (!this.costs.has(cell) && this.costs.size >= this.rules.walls) return say("no_walls");
    if (!this.toggle(cell)) {
      this.toggle(cell);
      return say("closes");
    }
    this.moves.push(cell);
    return "";
  }

  move() {
    return false;
  }

  undo() {
    const cell = this.moves.pop();
    if (cell !== undefined) this.toggle(cell);
  }

  hint() {
    const isNew = (/** @type {number} */ cell) =>
      !this.costs.has(cell) && !this.hinted.includes(cell);
    this.hinted.push(...this.rules.solution.filter(isNew).slice(0, 1));
  }

  /** @param {URLSearchParams} address */
  readFrom(address) {
    return !address.has("ends") && super.readFrom(address);
  }

  /**
   * Tells the reader's walls from the map's own, and rings the cells of hints.
   * @param {Context} context
   * @param {Viewport} view
   */
  draw(context, view) {
    const { scale } = view;
    context.beginPath();
    for (const [x, y] of [...this.costs.keys()].map((cell) => view.centre(cell))) {
      context.roundRect(x - 0.42 * scale, y - 0.42 * scale, 0.84 * scale, 0.84 * scale, scale / 8);
    }
    fill(context, "mud");
    for (const [x, y] of [...this.costs.keys()].map((cell) => view.centre(cell))) {
      for (const way of [-0.3 * scale, 0.3 * scale]) {
        context.moveTo(x - way, y - 0.3 * scale);
        context.lineTo(x + way, y + 0.3 * scale);
      }
    }
    stroke(context, "ink", Math.max(scale / 20, 1));
    for (const cell of this.hinted.filter((one) => !this.costs.has(one))) {
      const [x, y] = view.centre(cell);
      context.beginPath();
      context.arc(x, y, Math.max(0.4 * scale, 6), 0, 2 * Math.PI);
      stroke(context, "bad", Math.max(scale / 12, 2));
    }
  }

  show() {
    const { rules, medals } = this;
    setText(byId("measure"), rules.measure);
    setText(byId("score"), amount(this.score, 1));
    setText(
      byId("walls"),
      say("walls_left", { walls: counted(rules.walls - this.costs.size, "wall") }),
    );
    const list = byId("medals");
    if (!list.children.length) {
      list.append(...rules.targets.map(([name]) => element("li", { className: name })));
    }
    for (const [at, [name, least]] of rules.targets.entries()) {
      setText(list.children[at], `${say(name)} ${amount(least, 1)}${at < medals ? " ✓" : ""}`);
      list.children[at].classList.toggle("won", at < medals);
    }
    setText(byId("moral"), medals ? rules.moral : "");
    byId("undo").ariaDisabled = `${!this.moves.length}`;
    byId("hint").hidden = !rules.solution.length;
  }
}
