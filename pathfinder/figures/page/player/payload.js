// The page's data, as figures/page/ writes it. Nodes are numbers from 0, and cells go row by row.

/**
 * @typedef {ArrayLike<number>} Column
 * @typedef {any[]} Shape A kind, a role, and then what `drawShapes` reads for that kind.
 * @typedef {[string, string, string, boolean]} LegendEntry A label, a role, a hint, and if a line.
 *
 * @typedef {object} World
 * @property {"grid" | "graph" | "states"} kind
 * @property {string} noun
 * @property {string} lastTie
 * @property {string} summary
 * @property {number} count
 * @property {number[]} extent Its left, top, width and height, with neighbours about 1 apart.
 * @property {number} start
 * @property {Int32Array} goals
 * @property {number} width
 * @property {number} height
 * @property {Float64Array} costs
 * @property {number[][]} shades Rising costs, each with how muddy it looks, up to 255.
 * @property {number[][]} links A tail, a head and a cost for each.
 * @property {number[][]} [corners] Of a hex.
 * @property {Column} [x] Of each hex, or of each node of a graph.
 * @property {Column} [y]
 * @property {string[]} names
 * @property {Column} tails
 * @property {Column} heads
 * @property {Column} fast Whether each edge is a main road.
 *
 * @typedef {object} Manner How an algorithm works, for explaining it.
 * @property {"oldest" | "newest" | "least" | "level" | "climb"} takes
 * @property {"g" | "h" | "f"} letter
 * @property {string} ties
 * @property {string} summary
 * @property {[number, string][]} code What each line does, and its text.
 * @property {["g" | "h" | "f", string][]} letters
 * @property {string} key How to read the numbers on the board.
 * @property {number} weight
 * @property {string} times
 * @property {boolean} isOwn
 * @property {boolean} reopens
 * @property {"step" | "jump" | "line"} reach How a node is joined to its parent.
 *
 * @typedef {object} Columns An entry is one time that a node joined the frontier.
 * @property {Column} node By entry.
 * @property {Column} above By entry: its parent, or -1.
 * @property {Column} made By entry: the step.
 * @property {Column} g By entry.
 * @property {Column} h By node.
 * @property {Column} ranked The entries, in the frontier's order.
 * @property {Column} tier By place in that order; entries that tie have the same one.
 * @property {Column} taken By step: the entry.
 * @property {Column} dropped The entries that a beam throws away.
 * @property {Column} droppedAt
 * @property {Column} restarts The steps after which a deepening search begins a round.
 * @property {Column} bounds
 *
 * @typedef {object} Marks As in figures/timed_marks.py.
 * @property {"cell" | "line" | "unit"} kind
 * @property {string} role
 * @property {number} size
 * @property {Column[]} rows
 * @property {Column} made
 * @property {Column} ended
 *
 * @typedef {{size: number[], unit: number, shapes: Shape[][], parts: Column, ends: Column}} Pictures
 * @typedef {{names?: string[], pictures?: Pictures | null}} States
 * @typedef {{x: Column, y: Column, jumps: Column}} Line Its corners, and the legs that are links.
 *
 * @typedef {object} Account What is known of a search besides its history.
 * @property {Manner} manner
 * @property {string} opening
 * @property {[number, string]} ending
 * @property {string[]} figures
 * @property {Marks[]} marks
 * @property {boolean} hasRoute
 * @property {Line} [path]
 * @property {{found: Column, done: Column}} [forest]
 * @property {number[]} [solution]
 * @property {string[]} [actions]
 *
 * @typedef {Account & States & {columns: Columns}} Recording
 * @typedef {{title: string, verdict: string[] | null}} Entrant The verdict has a text and a role.
 * @typedef {Account & States & Entrant & {history: import("./history.js").SearchHistory}} Run
 *
 * @typedef {object} Rule A search that the player can run.
 * @property {string} title
 * @property {Manner} manner
 * @property {"never" | "cheaper" | "always"} reroutes
 * @property {{bend: number | null, usesLinks: boolean} | null} distance No bend is Euclidean.
 * @property {number[][]} ways
 * @property {number} sidesNeeded
 * @property {boolean} stopsEarly
 * @property {number} limit
 * @property {string} opening
 * @property {string} closing
 * @property {string} unreachable
 * @property {string} atLimit
 *
 * @typedef {object} Sandbox
 * @property {(Rule | null)[]} rules
 * @property {Record<string, Rule>} menu
 * @property {string | null} algorithm
 * @property {number} plain
 * @property {number} mud
 * @property {number} mudShade
 * @property {number} diagonal
 * @property {number} grain
 * @property {Int32Array} blocked
 * @property {Column[]} fences Tails and heads.
 *
 * @typedef {object} ChallengeRules
 * @property {number} walls
 * @property {boolean} countsCells Or else the score is the cost of the path.
 * @property {string} measure
 * @property {[string, number][]} targets Each medal, and the score that wins it.
 * @property {Int32Array} solution
 * @property {string} moral
 *
 * @typedef {object} Figure A graph from close by, in the points of its sheet.
 * @property {number} radius
 * @property {number} line
 * @property {boolean} isNumbered
 * @property {boolean} isPale
 * @property {Column[]} ends
 * @property {Shape[]} casings
 * @property {(Shape | null)[]} slots Where each node's numbers go.
 * @property {number[]} unnamed The nodes whose labels have no room.
 * @property {string[][] | null} truths
 *
 * @typedef {{scale: number, bounds: number[], under: Shape[], over: Shape[], figure?: Figure}} Sheet
 * @typedef {{percents: Column, h: Column, distance: Column, faults?: Int32Array}} Truth
 *
 * @typedef {object} Slide
 * @property {number} world
 * @property {string} caption
 * @property {string | null} answer
 * @property {string[][]} choices Each has its text, and an objection unless it is right.
 * @property {boolean} showsTable
 * @property {number | null} step
 * @property {(Entrant & {recording: number})[]} searches
 * @property {string[] | null} sentences For each step of a walk.
 * @property {number | null} duration
 * @property {boolean} showsTree
 * @property {boolean} isOverlaid
 * @property {boolean} isShaded
 * @property {boolean} invitesChanges
 * @property {Record<string, LegendEntry[]>} legends
 * @property {{text: string, isCorrect: boolean, search: number, step: number | null, nodes: number[]} | null} judgement
 * @property {States} start
 * @property {Sheet[]} sheets
 * @property {Marks[]} marks
 * @property {Truth | null} [truth]
 * @property {Sandbox | null} [sandbox]
 * @property {ChallengeRules | null} [challenge]
 * @property {boolean} hasStart
 * @property {boolean} hasGoals
 * @property {number} unitSize
 * @property {boolean} hasWaypoints
 * @property {boolean} printsCosts
 * @property {{zoom: number, centre: number[]}} [camera]
 * @property {number} [pointed]
 *
 * @typedef {object} Payload
 * @property {World[]} worlds
 * @property {Recording[]} recordings
 * @property {Slide[]} slides
 * @property {number} first
 * @property {{contents?: string, previous?: string, next?: string, own?: string}} links
 * @property {Record<string, string>} words
 */

export const NEVER = 2 ** 31 - 1;

/**
 * Undoes `packed` in columns.py.
 * @param {string} text
 * @returns {Promise<any>}
 */
export async function inflate(text) {
  const raw = atob(text);
  const zipped = new Uint8Array(raw.length).map((_, at) => raw.charCodeAt(at));
  const stream = new Blob([zipped]).stream().pipeThrough(new DecompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  const end = bytes.indexOf(0);
  let rest = bytes.subarray(end + 1);
  return JSON.parse(new TextDecoder().decode(bytes.subarray(0, end)), (_, value) => {
    if (value?.planes !== undefined) {
      const column = integers(rest, value);
      rest = rest.subarray(value.planes * value.count);
      return column;
    }
    return value?.picks ? reals(value) : value;
  });
}

/**
 * @param {string} text
 * @returns {Promise<Payload>}
 */
export async function unpack(text) {
  const payload = await inflate(text);
  const grid = payload.worlds.find((/** @type {World} */ world) => world.kind === "grid");
  for (const recording of payload.recordings) restore(recording.columns, grid);
  return payload;
}

/**
 * @param {Uint8Array} bytes
 * @param {{count: number, planes: number, sums: number}} layout
 */
function integers(bytes, { count, planes, sums }) {
  const column = new Int32Array(count);
  for (let at = 0; at < count; at++) {
    let folded = 0;
    for (let plane = 0; plane < planes; plane++) folded |= bytes[plane * count + at] << (8 * plane);
    column[at] = (folded >>> 1) ^ -(folded & 1);
  }
  for (let sum = 0; sum < sums; sum++) {
    for (let at = 1; at < count; at++) column[at] += column[at - 1];
  }
  return column;
}

/** @param {{picks: Int32Array, levels?: (number | null)[], grain: number}} column */
function reals({ picks, levels, grain }) {
  return Float64Array.from(picks).map((pick) => {
    if (levels) return levels[pick] ?? Infinity;
    return pick === NEVER ? Infinity : pick * grain;
  });
}

/**
 * Adds back what recordings.py took off each column.
 * @param {Record<string, Int32Array> & {priced: number}} columns
 * @param {World} grid
 */
function restore({ node, above, made, g, ranked, taken, priced }, grid) {
  for (let step = 0; step < taken.length; step++) taken[step] = ranked[taken[step]];
  for (let entry = 0; entry < node.length; entry++) {
    above[entry] += made[entry] ? taken[made[entry] - 1] : -1;
    if (above[entry] < 0) continue;
    const length = priced && [1, grid.width].includes(Math.abs(node[entry])) ? 1 : Math.SQRT2;
    node[entry] += node[above[entry]];
    const price = priced && priced * Math.floor((grid.costs[node[entry]] * length) / priced + 0.5);
    g[entry] += g[above[entry]] + price;
  }
}
