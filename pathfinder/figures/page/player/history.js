// What a search knew after any step, read from its columns without replaying it.

import { NEVER } from "./payload.js";

/** @import { Columns, Manner } from "./payload.js" */

/**
 * @typedef {object} NodeState
 * @property {number} node
 * @property {number} g
 * @property {number} h
 * @property {number} f
 * @property {number} entry Or -1 until it is reached.
 * @property {number} parent A node, or -1.
 * @property {number} step That expanded it, or 0.
 * @property {boolean} isWaiting
 */

const BLOCK = 256;

export class SearchHistory {
  /**
   * @param {Columns} columns
   * @param {Manner} manner
   */
  constructor(columns, manner) {
    const { node, made, taken, ranked, dropped, droppedAt } = columns;
    this.columns = columns;
    this.manner = manner;
    this.steps = taken.length;
    this.hasRounds = columns.restarts.length > 0;
    this.ended = new Int32Array(node.length).fill(NEVER);
    this.earlier = new Int32Array(node.length); // the same node's entry before this one
    this.latest = new Int32Array(columns.h.length).fill(-1);
    this.rank = new Int32Array(node.length);
    for (let entry = 0; entry < node.length; entry++) {
      const earlier = this.latest[node[entry]];
      if (earlier >= 0 && !this.hasRounds) this.ended[earlier] = made[entry];
      this.earlier[entry] = earlier;
      this.latest[node[entry]] = entry;
      this.rank[ranked[entry]] = entry;
    }
    for (let step = 0; step < taken.length; step++) this.ended[taken[step]] = step + 1;
    for (let at = 0; at < dropped.length; at++) this.ended[dropped[at]] = droppedAt[at];

    this.madeBy = new Int32Array(this.steps + 1);
    this.waiting = new Int32Array(this.steps + 1);
    // A block of ranks is skipped at any step outside the span of its entries.
    this.opens = new Int32Array(Math.ceil(node.length / BLOCK)).fill(NEVER);
    this.closes = new Int32Array(this.opens.length);
    for (let entry = 0; entry < node.length; entry++) {
      const block = Math.floor(this.rank[entry] / BLOCK);
      this.opens[block] = Math.min(this.opens[block], made[entry]);
      this.closes[block] = Math.max(this.closes[block], this.ended[entry]);
      this.madeBy[made[entry]]++;
      this.waiting[made[entry]]++;
      if (this.ended[entry] !== NEVER) this.waiting[this.ended[entry]]--;
    }
    for (let step = 1; step <= this.steps; step++) {
      this.madeBy[step] += this.madeBy[step - 1];
      this.waiting[step] += this.waiting[step - 1];
    }
    this.expansions = { before: -1, steps: new Int32Array() };
    /** @type {{step: number, entries: Map<number, number>}} */
    this.stack = { step: -1, entries: new Map() };
  }

  /**
   * The entries at the head of the frontier, in the algorithm's order.
   * @param {number} step
   */
  ranking(step, most = Infinity) {
    const { ranked, made } = this.columns;
    const [found, wanted] = [/** @type {number[]} */ ([]), Math.min(most, this.waiting[step])];
    for (let block = 0; block < this.opens.length && found.length < wanted; block++) {
      if (this.opens[block] > step || this.closes[block] <= step) continue;
      const end = Math.min((block + 1) * BLOCK, ranked.length);
      for (let rank = block * BLOCK; rank < end && found.length < wanted; rank++) {
        const entry = ranked[rank];
        if (made[entry] <= step && step < this.ended[entry]) found.push(entry);
      }
    }
    return found;
  }

  /**
   * The same, but led by the one that was taken next, since someone's own code may break the rule.
   * @param {number} step
   * @param {number} most
   */
  upcoming(step, most) {
    const [found, next] = [this.ranking(step, most), this.columns.taken[step]];
    if (next === undefined) return found;
    return [next, ...found.filter((entry) => entry !== next)].slice(0, most);
  }

  /**
   * The round of a deepening search that a step belongs to. Any other search is one round.
   * @param {number} step
   */
  roundAt(step) {
    const { restarts, bounds } = this.columns;
    let index = 0;
    while (restarts[index + 1] < step) index++;
    const [before, last] = [restarts[index] ?? 0, restarts[index + 1] ?? this.steps];
    return { before, last, bound: bounds[index] };
  }

  /**
   * By node, the step of this step's round that first expands it.
   * @param {number} step
   */
  expandedAt(step) {
    const { before, last } = this.roundAt(step);
    if (this.expansions.before !== before) {
      const steps = new Int32Array(this.latest.length).fill(NEVER);
      for (let at = last; at > before; at--) steps[this.nodeTaken(at)] = at;
      this.expansions = { before, steps };
    }
    return this.expansions.steps;
  }

  /** @param {number} step */
  nodeTaken(step) {
    return step ? this.columns.node[this.columns.taken[step - 1]] : -1;
  }

  /**
   * An entry, its parent, and so on back to the start.
   * @param {number} entry
   */
  lineage(entry, most = Infinity) {
    const chain = [];
    for (let at = entry; at >= 0 && chain.length < most; at = this.columns.above[at]) {
      chain.push(at);
    }
    return chain;
  }

  /**
   * The entry that stands for a node after a step, or -1.
   * @param {number} node
   * @param {number} step
   */
  entryAt(node, step) {
    if (this.hasRounds) return this.stackAt(step).get(node) ?? -1;
    let entry = this.latest[node] ?? -1;
    while (entry >= 0 && this.columns.made[entry] > step) entry = this.earlier[entry];
    return entry;
  }

  /**
   * In a deepening search, a node's entry on the current path counts first, then its highest on
   * the stack, and then the last that was taken.
   * @param {number} step
   */
  stackAt(step) {
    if (this.stack.step !== step) {
      const { node, taken } = this.columns;
      const entries = new Map();
      for (let at = this.roundAt(step).before; at < step; at++) {
        entries.set(node[taken[at]], taken[at]);
      }
      const path = step ? this.lineage(taken[step - 1]) : [];
      for (const entry of [...this.ranking(step).reverse(), ...path]) {
        entries.set(node[entry], entry);
      }
      this.stack = { step, entries };
    }
    return this.stack.entries;
  }

  /**
   * @param {number} entry
   * @param {number} step
   * @returns {NodeState}
   */
  stateOf(entry, step) {
    const { node, above, g, taken } = this.columns;
    const [h, ended] = [this.columns.h[node[entry]], this.ended[entry]];
    return {
      node: node[entry],
      entry,
      g: g[entry],
      h,
      f: this.manner.letter === "h" ? h : g[entry] + this.manner.weight * h,
      parent: node[above[entry]] ?? -1,
      step: ended <= step && taken[ended - 1] === entry ? ended : 0,
      isWaiting: ended > step,
    };
  }

  /**
   * @param {number} node
   * @param {number} step
   * @returns {NodeState}
   */
  stateAt(node, step) {
    const entry = this.entryAt(node, step);
    if (entry >= 0) return this.stateOf(entry, step);
    const h = this.columns.h[node];
    return { node, entry, g: Infinity, h, f: Infinity, parent: -1, step: 0, isWaiting: false };
  }

  /**
   * @param {number} one An entry.
   * @param {number} other
   */
  tie(one, other) {
    return this.columns.tier[this.rank[one]] === this.columns.tier[this.rank[other]];
  }
}
