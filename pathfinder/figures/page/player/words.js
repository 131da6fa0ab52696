// Chooses and fills in the sentences of figures/phrases.py, as figures/searches/ does.

/** @import { NodeState } from "./history.js" */
/** @import { Run, States, World } from "./payload.js" */

/** @type {Record<string, string>} */
export const WORDS = {};

// What a line of pseudocode does.
export const [LOOP, TAKE, STOP, EACH, UPDATE, REOPEN] = [0, 1, 2, 3, 4, 5];

/**
 * @param {string} phrase
 * @param {Record<string, string | number>} values
 */
export function say(phrase, values = {}) {
  return WORDS[phrase].replace(/\{(\w+)\}/g, (_, name) => String(values[name]));
}

const FORMATS = [0, 1, 2].map(
  (digits) =>
    new Intl.NumberFormat("en-US", { maximumFractionDigits: digits, roundingMode: "halfEven" }),
);
const COMPACT = new Intl.NumberFormat("en-US", { notation: "compact" });

/** @param {number} value */
export function amount(value, decimals = 2) {
  if (!Number.isFinite(value)) return "∞";
  const size = Math.abs(value);
  if (decimals && size > 1e-9 && size < 10 ** -decimals) return `${Number(value.toPrecision(2))}`;
  return FORMATS[decimals].format(size > 1e-9 ? value : 0);
}

/**
 * A number in few characters, for the board.
 * @param {number} value
 */
export function brief(value) {
  const size = Math.abs(value);
  if (size >= 1e5 && size < Infinity) return COMPACT.format(value);
  const isAsTyped = size < 1e3 && Math.abs(100 * size - Math.round(100 * size)) < 1e-7;
  return amount(value, size < 1 || isAsTyped ? 2 : size < 100 ? 1 : 0).replace(",", "");
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${amount(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/**
 * @param {World} world
 * @param {States | undefined} states
 * @param {number} node
 */
export function nameOf(world, states, node) {
  if (world.kind !== "grid") return (states?.names ?? world.names)[node];
  return `(${node % world.width}, ${Math.floor(node / world.width)})`;
}

/**
 * @param {Run} run
 * @param {NodeState} state
 */
function prioritySum({ manner }, { g, h, f }, times = manner.times) {
  return say(`sum_${manner.letter}`, { g: amount(g), h: amount(h), f: amount(f), times });
}

/**
 * What is written beside a node of a graph or of a tree.
 * @param {Run} run
 * @param {NodeState} state
 */
export function beside({ manner }, { g, h, f }) {
  if (g === Infinity) return manner.letter === "g" ? "" : `h=${brief(h)}`;
  const times = manner.times.replaceAll(" ", "");
  return say(`beside_${manner.letter}`, { g: brief(g), h: brief(h), f: brief(f), times });
}

/**
 * A node's times in a depth-first forest, as far as they have come.
 * @param {Run} run
 * @param {number} node
 * @param {number} step
 */
export function timesOf({ forest, history }, node, step) {
  if (!forest) return "";
  const now = step < history.steps ? forest.found[history.nodeTaken(step + 1)] : Infinity;
  const shown = (/** @type {number} */ time) => (time && time < now ? time : "");
  return `${shown(forest.found[node])}/${shown(forest.done[node])}`.replace(/^\//, "");
}

/**
 * What a search knows of a node.
 * @param {World} world
 * @param {Run} run
 * @param {NodeState} state
 */
export function standing(world, run, state) {
  if (state.entry < 0) {
    return [...(run.manner.letter === "g" ? [] : [`h ${amount(state.h)}`]), say("unreached")];
  }
  if (!(state.step || state.isWaiting)) return [prioritySum(run, state), say("dropped")];
  return [
    prioritySum(run, state),
    state.parent < 0 ? say("no_parent") : say("parent", { name: nameOf(world, run, state.parent) }),
    state.step ? say("expanded_at", { step: amount(state.step) }) : say("waiting"),
  ];
}

/**
 * The rule that parts two nodes, or nothing if they do not tie.
 * @param {World} world
 * @param {Run} run
 * @param {NodeState} one
 * @param {NodeState} other
 */
function tieBreak(world, { history, manner: { ties } }, one, other) {
  if (!history.tie(one.entry, other.entry)) return "";
  const isEqual = Math.abs(one.g - other.g) <= 1e-9 * Math.abs(one.g);
  if (ties === "deeper" || ties === "shallower") return isEqual ? "last" : ties;
  return ties === "name" && world.kind === "grid" ? "last" : ties;
}

/**
 * @param {World} world
 * @param {Run} run
 * @param {number} step
 */
function taking(world, run, step) {
  const { history, manner } = run;
  const [taken, rival] = history.upcoming(step - 1, 2).map((one) => history.stateOf(one, step - 1));
  let name = nameOf(world, run, taken.node);
  if (!history.hasRounds && history.expandedAt(step)[taken.node] !== step) {
    name = say("again", { name });
  }
  if (manner.isOwn) return say("took_with", { name, sum: prioritySum(run, taken, "") });
  let reason = say(`by_${manner.takes}`, { letter: manner.letter, value: amount(taken.f) });
  const rule = rival && manner.takes === "least" && tieBreak(world, run, taken, rival);
  if (step > 1 && taken.parent < 0 && run.forest) reason = say("new_tree");
  else if (!(rival || isBeam(run))) reason = say("only", { noun: world.noun });
  else if (rule) {
    reason = say("tied", { reason, winner: say(`wins_${rule}`, { last_tie: world.lastTie }) });
  }
  return say("took", { name, reason });
}

/** @param {Run} run */
function isBeam({ manner }) {
  return manner.takes === "level" || manner.takes === "climb";
}

/**
 * @param {World} world
 * @param {Run} run
 * @param {number} step
 * @returns {[number, string]}
 */
function effect(world, run, step) {
  const { history, manner } = run;
  const { last, bound } = history.roundAt(step);
  if (step === last) {
    const bounds = { old: amount(bound), new: amount(history.roundAt(step + 1).bound) };
    return [LOOP, say("next_round", bounds)];
  }
  const growth = history.waiting[step] - history.waiting[step - 1] + 1;
  const made = [];
  for (let entry = history.madeBy[step - 1]; entry < history.madeBy[step]; entry++) {
    made.push(history.stateOf(entry, step));
  }
  if (isBeam(run)) {
    const [count, dropped] = [counted(made.length, `new ${world.noun}`), made.length - growth];
    const phrase = dropped ? "found_and_dropped" : "found";
    return [UPDATE, say(phrase, { count, dropped: amount(dropped) })];
  }
  const nodes = history.hasRounds ? [] : [...new Set(made.map((state) => state.node))];
  const again = nodes.filter((node) => history.ended[history.entryAt(node, step - 1)] < step);
  const roots = run.forest ? made.filter((state) => state.parent < 0).length : 0;
  const [added, improved] = [growth - again.length - roots, nodes.length && nodes.length - growth];
  const changes = [];
  if (added) changes.push(say("added", { count: counted(added, world.noun) }));
  if (improved) changes.push(say("rerouted", { count: counted(improved, world.noun) }));
  if (again.length) {
    const count =
      again.length > 1 ? counted(again.length, world.noun) : nameOf(world, run, again[0]);
    changes.push(say("reopened", { count }));
  }
  if (!changes.length) return [EACH, say(history.hasRounds ? "beyond_bound" : "unchanged")];
  let text = [changes.slice(0, -1).join(", "), changes.at(-1)].filter(Boolean).join(" and ");
  const { parent } = history.stateOf(history.columns.taken[step - 1], step);
  const count = made.filter(
    (state) => state.parent === parent && history.stateAt(state.node, step - 1).parent !== parent,
  ).length;
  if (manner.reach === "line" && count) {
    text += say("straightened", { count, name: nameOf(world, run, parent) });
  }
  const line = again.length && manner.reopens ? REOPEN : UPDATE;
  return [line, `${text[0].toUpperCase()}${text.slice(1)}.`];
}

/**
 * The last line of pseudocode that a step ran, and what it did and why.
 * @param {World} world
 * @param {Run} run
 * @param {number} step
 * @returns {[number, string]}
 */
export function narrate(world, run, step) {
  if (!step) return [LOOP, run.opening];
  const [line, text] = step === run.history.steps ? run.ending : effect(world, run, step);
  return [line, `${taking(world, run, step)} ${text}`];
}

/**
 * Why a node is not the one that is taken after this step, or nothing if it is.
 * @param {World} world
 * @param {Run} run
 * @param {number} step
 * @param {number} guess
 */
export function objection(world, run, step, guess) {
  const { history, manner } = run;
  const [state, right] = [history.stateAt(guess, step), history.nodeTaken(step + 1)];
  const words = { name: nameOf(world, run, guess), noun: world.noun, last_tie: world.lastTie };
  if (guess === right) return "";
  if (world.kind === "grid" && !world.costs[guess]) return say("guess_wall", words);
  if (!state.isWaiting) {
    return say(state.step ? "guess_expanded" : "guess_unreached", { ...words, step: state.step });
  }
  if (["oldest", "newest"].includes(manner.takes)) return say(`guess_${manner.takes}`, words);
  const [g, h, f] = [state.g, state.h, state.f].map((value) => amount(value));
  const isSum = manner.letter === "f" && amount(state.g + state.h) === f;
  const working = isSum ? `f = ${g} + ${h} = ${f}` : `${manner.letter} = ${f}`;
  const rule = tieBreak(world, run, state, history.stateAt(right, step));
  if (!rule) return say("guess_higher", { ...words, working, letter: manner.letter });
  return say("guess_tied", { ...words, working, rule: say(`tie_${rule}`, words) });
}
