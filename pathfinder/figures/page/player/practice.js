// The page of drills: it asks for one click after another, explains a wrong one, and keeps the score.

import { inflate } from "./payload.js";
import { keep, progress } from "./progress.js";

/**
 * @typedef {object} Ask As in classroom/drills/drill.py.
 * @property {string} prompt
 * @property {string} right
 * @property {Record<string, string>} objections
 * @property {string[]} choices
 * @property {string} about
 * @property {string} badge
 *
 * @typedef {object} Drill
 * @property {string} kind
 * @property {string[]} needs The algorithms that the student must know.
 * @property {string} task
 * @property {string} rules
 * @property {string} key
 * @property {string} picture
 * @property {string} described
 * @property {Record<string, number[][]>} spots Where each node and its badge are, in percent.
 * @property {Ask[]} asks
 *
 * @typedef {object} Pool
 * @property {Drill[]} drills
 * @property {Record<string, string>} titles
 * @property {Record<string, string[]>} syllabus
 * @property {number[]} weights
 * @property {Record<string, string>} words
 */

/** @type {(id: string) => any} */
const part = (id) => document.getElementById(id);

/** @type {(tag: string, properties: Record<string, unknown>, place?: number[]) => HTMLElement} */
function made(tag, properties, place) {
  const element = Object.assign(document.createElement(tag), properties);
  const [left, top, width, height] = place?.map((share) => `${share}%`) ?? [];
  Object.assign(element.style, place && { left, top, width, height });
  return element;
}

export class Practice {
  /** @param {Pool} pool */
  constructor(pool) {
    this.pool = pool;
    /** @type {Set<Drill>} */
    this.seen = new Set();
    this.drill = pool.drills[0];
    this.index = 0; // of the click that is asked for
    this.isFlawless = true;
    const names = Object.keys(pool.syllabus);
    part("syllabus").append(...names.map((name) => new Option(name)));
    part("syllabus").value = names.find((name) => name === progress().syllabus) ?? names[0];
    part("syllabus").onchange = () => {
      keep({ syllabus: part("syllabus").value });
      this.begin();
    };
    part("another").onclick = () => this.begin();
    part("tell").onclick = () => this.tell();
    part("practice").hidden = false;
    this.begin();
  }

  /** @param {string} kind */
  recordOf(kind) {
    return progress().drills[kind] ?? [0, 0, this.pool.weights[0]];
  }

  /** A weak kind comes more often, and no drill comes again until the rest of its kind have. */
  choose() {
    const known = this.pool.syllabus[part("syllabus").value];
    const suited = this.pool.drills.filter((drill) =>
      drill.needs.every((name) => known.includes(name)),
    );
    const kinds = [...new Set(suited.map((drill) => drill.kind))];
    const weights = kinds.map((kind) => this.pool.weights[1] + this.recordOf(kind)[2]);
    const isNew = !Object.keys(progress().drills).length;
    let roll = isNew ? 0 : Math.random() * weights.reduce((sum, weight) => sum + weight);
    const kind = kinds.find((_, at) => {
      roll -= weights[at];
      return roll <= 0;
    });
    const all = suited.filter((drill) => drill.kind === (kind ?? kinds[0]));
    if (all.every((drill) => this.seen.has(drill)))
      for (const drill of all) this.seen.delete(drill);
    const fresh = all.filter((drill) => !this.seen.has(drill));
    return fresh[Math.floor(Math.random() * fresh.length)];
  }

  begin(drill = this.choose()) {
    Object.assign(this, { drill, index: 0, isFlawless: true }).seen.add(drill);
    part("task").textContent = drill.task;
    part("rules").textContent = drill.rules;
    const source = `data:image/svg+xml,${encodeURIComponent(drill.picture)}`;
    Object.assign(part("picture").firstElementChild, { src: source, alt: drill.described });
    const spots = Object.entries(drill.spots).map(([name, [place]]) =>
      made("button", { type: "button", ariaLabel: name, onclick: () => this.guess(name) }, place),
    );
    part("spots").replaceChildren(...spots);
    this.show("");
  }

  /** @param {string} answer */
  guess(answer) {
    const ask = this.drill.asks[this.index];
    if (answer === ask?.right) this.goOn();
    else if (ask?.objections[answer]) {
      this.count(false);
      this.show(ask.objections[answer]);
    }
  }

  tell() {
    const ask = this.drill.asks[this.index];
    if (!ask) return;
    this.count(false);
    const told = this.pool.words.told.replace("{answer}", ask.right);
    this.goOn(ask.choices.length ? `${ask.prompt} ${told}` : told);
  }

  goOn(remark = "") {
    const { right, badge } = this.drill.asks[this.index++];
    if (badge) part("spots").append(made("b", { textContent: badge }, this.drill.spots[right][1]));
    const isDone = this.index === this.drill.asks.length;
    if (isDone) this.count(true);
    this.show(remark);
    if (isDone) part("another").focus();
  }

  /**
   * A drill counts once: at its first wrong click, or else at its end.
   * @param {boolean} isRight
   */
  count(isRight) {
    if (!this.isFlawless) return;
    const [[right, tried, weakness], memory] = [
      this.recordOf(this.drill.kind),
      this.pool.weights[2],
    ];
    const record = [right + +isRight, tried + 1, memory * weakness + (1 - memory) * +!isRight];
    keep({ drills: { ...progress().drills, [this.drill.kind]: record } });
    this.isFlawless = isRight;
  }

  /** @param {string} remark */
  show(remark) {
    const { drill, pool } = this;
    const ask = drill.asks[this.index];
    const verdict = pool.words[this.isFlawless ? "correct" : "finished"];
    part("prompt").textContent = ask?.prompt ?? `${verdict} ${drill.key}`;
    part("prompt").className = !ask && this.isFlawless ? "good" : "";
    Object.assign(part("remark"), { textContent: remark, className: "warning" });
    if (part("choices").ask !== ask) {
      const hadFocus = part("choices").contains(document.activeElement);
      const buttons = (ask?.choices ?? []).map((text) =>
        made("button", { type: "button", textContent: text, onclick: () => this.guess(text) }),
      );
      Object.assign(part("choices"), { ask }).replaceChildren(...buttons);
      if (hadFocus) buttons[0]?.focus();
    }
    for (const spot of part("spots").querySelectorAll("button")) {
      spot.disabled = !ask || ask.choices.length > 0;
      spot.className = spot.ariaLabel === ask?.about ? "about" : "";
    }
    part("tell").ariaDisabled = `${!ask}`;
    part("another").textContent = pool.words[ask ? "skip" : "next_drill"];
    part("another").className = ask ? "" : "primary";
    const rows = Object.entries(pool.titles).map(([kind, title]) => {
      const [[right, tried], row] = [this.recordOf(kind), made("tr", {})];
      const score = tried
        ? pool.words.score.replace("{right}", `${right}`).replace("{tried}", `${tried}`)
        : "–";
      row.append(...[title, score].map((textContent) => made("td", { textContent })));
      return row;
    });
    part("scores").replaceChildren(...rows);
  }
}

export const practice = inflate(part("data").textContent).then((pool) => new Practice(pool));
