// The classic five on a square grid. The order is exactly the library's, and tests hold it to that.

/** @import { Columns, Rule, Sandbox, World } from "./payload.js" */

/**
 * @param {World} world
 * @param {Sandbox} sandbox
 * @param {Rule} rule
 * @returns {{columns: Columns, end: number, isCutShort: boolean}} `end` is the goal's entry, or -1.
 */
export function search(world, sandbox, rule) {
  const { takes, letter, ties, weight, reopens } = rule.manner;
  const grain = world.costs.every((cost) => cost <= 255 && cost % 1 === 0) ? sandbox.grain : 0;
  const floored = (/** @type {number} */ value) =>
    grain && value < 2 ** 32 ? Math.floor(value * grain) / grain : value;
  const [h, movesFrom] = [estimates(world, rule, floored), mover(world, sandbox, rule)];
  /** @type {number[][]} */
  const [node, above, made, g, key, tie, taken] = [[], [], [], [], [], [], []];
  const [latest, isClosed] = [new Int32Array(world.count).fill(-1), new Uint8Array(world.count)];
  const goals = new Set(world.goals);
  /** @type {(a: number, b: number) => number} */
  const order = (a, b) => key[a] - key[b] || tie[a] - tie[b] || node[a] - node[b] || a - b;
  const frontier = new Heap(order);

  /** @type {(cell: number, parent: number, cost: number) => void} */
  function add(cell, parent, cost) {
    const entry = node.length;
    const f = letter === "h" ? h[cell] : cost + floored(weight * h[cell]);
    key.push(takes === "oldest" ? entry : takes === "newest" ? -entry : f);
    tie.push({ deeper: -cost, shallower: cost, fifo: entry, lifo: -entry }[ties] ?? 0);
    node.push(cell);
    above.push(parent);
    made.push(taken.length);
    g.push(cost);
    latest[cell] = entry;
    isClosed[cell] = 0;
    frontier.push(entry);
  }

  /** @type {(cell: number, cost: number) => boolean} */
  function isBetter(cell, cost) {
    if (latest[cell] < 0) return true;
    if (rule.reroutes === "cheaper") return cost < g[latest[cell]] && (reopens || !isClosed[cell]);
    return rule.reroutes === "always" && !isClosed[cell];
  }

  add(world.start, -1, 0);
  let end = rule.stopsEarly && goals.has(world.start) ? 0 : -1;
  let isCutShort = false;
  while (end < 0 && frontier.size) {
    const entry = frontier.pop();
    if (latest[node[entry]] !== entry) continue;
    isCutShort = taken.length === rule.limit;
    if (isCutShort) break;
    taken.push(entry);
    isClosed[node[entry]] = 1;
    if (goals.has(node[entry])) {
      end = entry;
      break;
    }
    const offers = movesFrom(node[entry]).filter(([cell, cost]) => isBetter(cell, g[entry] + cost));
    const goal = rule.stopsEarly ? offers.find(([cell]) => goals.has(cell)) : undefined;
    if (goal) offers.length = offers.indexOf(goal) + 1;
    // A stack is filled backwards, so that the first neighbour comes out first.
    if (takes === "newest") offers.reverse();
    for (const [cell, cost] of offers) add(cell, entry, g[entry] + cost);
    if (goal) end = latest[goal[0]];
  }

  const ranked = node.map((_, entry) => entry).sort(order);
  const tier = ranked.map((entry) => Math.round(key[entry] * 1e7));
  const none = { dropped: [], droppedAt: [], restarts: [], bounds: [] };
  return { columns: { node, above, made, g, h, ranked, tier, taken, ...none }, end, isCutShort };
}

/**
 * Returns a function that lists a cell's neighbours in order, each with the cost of the move.
 * @param {World} world
 * @param {Sandbox} sandbox
 * @param {Rule} rule
 */
function mover({ width, height, count, costs, links, start }, sandbox, { ways, sidesNeeded }) {
  const [tails, heads] = sandbox.fences;
  const fences = new Set(Array.from(tails, (tail, at) => tail * count + heads[at]));
  const blocked = new Set(sandbox.blocked.filter((cell) => cell !== start));
  const isOpen = (/** @type {number} */ cell) => costs[cell] > 0 && !blocked.has(cell);
  /** @type {(from: number, to: number) => boolean} */
  const isUnfenced = (from, to) => !fences.size || !fences.has(from * count + to);
  /** @type {(from: number, side: number, to: number) => number} */
  const routes = (from, side, to) =>
    Number((isOpen(side) || !sidesNeeded) && isUnfenced(from, side) && isUnfenced(side, to));

  return (/** @type {number} */ cell) => {
    /** @type {number[][]} */
    const moves = [];
    for (const [across, down] of ways) {
      const [x, y] = [(cell % width) + across, Math.floor(cell / width) + down];
      const other = y * width + x;
      if (x < 0 || y < 0 || x >= width || y >= height || !isOpen(other)) continue;
      if (!(across && down)) {
        if (isUnfenced(cell, other)) moves.push([other, costs[other]]);
        continue;
      }
      const sides = routes(cell, cell + across, other) + routes(cell, other - across, other);
      if (sides >= Math.max(sidesNeeded, 1)) moves.push([other, costs[other] * sandbox.diagonal]);
    }
    for (const [tail, head, cost] of links) {
      if (tail !== cell || !isOpen(head)) continue;
      const walk = moves.find(([other]) => other === head);
      if (walk) walk[1] = Math.min(walk[1], cost);
      else moves.push([head, cost]);
    }
    return moves;
  };
}

/**
 * Returns h for every cell: the distance to a goal if there were no walls and no mud.
 * @param {World} world
 * @param {Rule} rule
 * @param {(value: number) => number} floored
 */
function estimates({ width, costs, goals, links }, { distance }, floored) {
  if (!distance) return new Float64Array(costs.length);
  const scale = costs.reduce((least, cost) => (cost ? Math.min(least, cost) : least), Infinity);
  /** @type {(one: number, other: number) => number} */
  const between = (one, other) => {
    const across = Math.abs((one % width) - (other % width));
    const down = Math.abs(Math.floor(one / width) - Math.floor(other / width));
    if (distance.bend === null) return floored(Math.sqrt(across * across + down * down) * scale);
    return scale * (Math.max(across, down) + distance.bend * Math.min(across, down));
  };
  // Each target is a goal, or a link's entrance with the least that remains from there.
  const shortcuts = links.filter(([a, b, cost]) => distance.usesLinks && cost < between(a, b));
  const targets = shortcuts.map(([tail]) => ({ cell: tail, onward: Infinity }));
  for (const cell of goals) targets.push({ cell, onward: 0 });
  const nearest = (/** @type {number} */ from) =>
    targets.reduce((best, to) => Math.min(best, between(from, to.cell) + to.onward), Infinity);
  for (const _ of shortcuts) {
    for (const [at, [, head, cost]] of shortcuts.entries())
      targets[at].onward = cost + nearest(head);
  }
  return costs.map((_, cell) => nearest(cell));
}

class Heap {
  /** @param {(a: number, b: number) => number} order */
  constructor(order) {
    this.order = order;
    /** @type {number[]} */
    this.items = [];
  }

  get size() {
    return this.items.length;
  }

  /** @param {number} item */
  push(item) {
    let at = this.items.length;
    for (; at && this.order(item, this.items[(at - 1) >> 1]) < 0; at = (at - 1) >> 1) {
      this.items[at] = this.items[(at - 1) >> 1];
    }
    this.items[at] = item;
  }

  pop() {
    const { items, order } = this;
    const [first, last] = [items[0], items[items.length - 1]];
    let at = 0;
    for (let child = 1; child < items.length - 1; child = 2 * at + 1) {
      if (order(items[child + 1], items[child]) < 0) child++;
      if (order(last, items[child]) <= 0) break;
      items[at] = items[child];
      at = child;
    }
    items[at] = last;
    items.pop();
    return first;
  }
}
