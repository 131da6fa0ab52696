// The boards, trees and states that a slide shows, and how they share the window.

import { BoardView, fitting } from "./board.js";
import { listenTo } from "./gestures.js";
import { byId, element, setText } from "./panel.js";
import { StateView, TreeView } from "./tree.js";
import { amount, say } from "./words.js";

/** @import { Player } from "./player.js" */
/** @typedef {{view: BoardView | TreeView, figure: HTMLElement, runs: number[]}} Pane */

const [GAP, NARROW, FRAMED_HEIGHT] = [20, 620, 400]; // pixels

export class Panes {
  /** @param {Player} player */
  constructor(player) {
    const { world, slide, runs, isOverlaid, showsTree } = player;
    this.player = player;
    this.isComparison = runs.length > 1;
    const each = runs.map((_, at) => [at]);
    /** @type {Pane[]} */
    this.list = [];
    if (world.kind === "states") {
      if (!this.isComparison) this.add(new StateView(element("canvas")), each[0] ?? []);
      for (const own of each) this.add(new TreeView(element("canvas")), own);
    } else {
      for (const own of isOverlaid || !runs.length ? [each.flat()] : each) {
        this.add(new BoardView(element("canvas"), world, slide), own);
      }
      if (showsTree && runs.length === 1) this.add(new TreeView(element("canvas")), [0]);
    }
    byId("stage").className =
      runs.length === 1 && (world.kind === "states" || !showsTree) ? "" : "wide";
    byId("panes").replaceChildren(...this.list.map((pane) => pane.figure));
  }

  /**
   * @param {BoardView | TreeView} view
   * @param {number[]} runs
   */
  add(view, runs) {
    const figure = element("figure");
    const isTitled = this.isComparison || view instanceof StateView;
    for (const _ of isTitled ? runs : []) {
      const parts = [
        element("strong"),
        element("span", { className: "progress" }),
        element("span"),
      ];
      figure.append(element("figcaption", {}, ...parts));
    }
    figure.append(view.canvas);
    const isBoard = view instanceof BoardView;
    Object.assign(view.canvas, {
      role: isBoard ? "application" : "img",
      tabIndex: isBoard ? 0 : -1,
    });
    if (this.player.runs.length === 2 && runs.length === 1) {
      figure.append(element("p", { ariaHidden: "true" }));
    }
    for (const type of ["pointerenter", "focusin"]) {
      figure.addEventListener(type, () => Object.assign(this.player, { pointedRun: runs[0] ?? 0 }));
    }
    listenTo(this.player, view);
    this.list.push({ view, figure, runs });
  }

  /** @returns {BoardView | undefined} */
  get board() {
    return this.list.map((pane) => pane.view).find((view) => view instanceof BoardView);
  }

  /** Makes the panes as large as they can be, with the controls still in the window. */
  arrange() {
    const holder = byId("panes");
    for (const { figure } of this.list) figure.style.width = "0"; // so as not to widen the page
    const width = holder.clientWidth;
    const isNarrow = width < NARROW;
    const box = holder.getBoundingClientRect();
    const { bottom } = (byId("legend").lastElementChild ?? byId("main")).getBoundingClientRect();
    const taken = box.top + scrollY + bottom - box.bottom + 8;
    const isFramed = document.documentElement.classList.contains("framed");
    const least = Math.min(0.5 * innerHeight, 1.2 * width);
    const room = isFramed
      ? FRAMED_HEIGHT
      : isNarrow
        ? Math.max(least, 260)
        : Math.max(innerHeight - taken, least, 240);
    holder.className = this.isComparison && (isNarrow || this.list.length > 2) ? "stacked" : "";
    const { figure, view } = this.list[0];
    const trim = figure.offsetHeight - view.canvas.offsetHeight; // for its title and its sentence
    const sizes = this.isComparison
      ? this.sideBySide(width, isNarrow ? Infinity : room * (isFramed ? 1.3 : 1), trim, room)
      : this.withTree(width, room, isNarrow, trim);
    for (const [at, pane] of this.list.entries()) {
      const [across, down] = sizes[at].map(Math.floor);
      pane.view.resize(across, down);
      pane.figure.style.width = `${across}px`;
    }
  }

  /**
   * Chooses the number of columns that shows the boards largest.
   * @param {number} width
   * @param {number} height
   * @param {number} trim
   * @param {number} tallest
   */
  sideBySide(width, height, trim, tallest) {
    const count = this.list.length;
    const choices = this.list.map((_, at) => {
      const across = (width + GAP) / (at + 1) - GAP - 1;
      const down = Math.min((height + GAP) / Math.ceil(count / (at + 1)) - GAP - trim, tallest);
      if (!this.board)
        return { scale: Math.min(across, 1.6 * down), size: [across, Math.max(down, 240)] };
      const fit = fitting(this.player.slide.sheets, across, Math.max(down, 120));
      return { scale: fit.scale, size: [Math.max(fit.width, Math.min(across, 420)), fit.height] };
    });
    const best = choices.reduce((one, other) => (other.scale > one.scale ? other : one));
    return this.list.map(() => best.size);
  }

  /**
   * @param {number} width
   * @param {number} height
   * @param {boolean} isNarrow
   * @param {number} trim
   */
  withTree(width, height, isNarrow, trim) {
    const isShared = this.list.length > 1 && !isNarrow;
    if (!this.board) {
      const across = isShared ? Math.min(0.27 * width, height - trim) : width;
      const down = isShared ? across : Math.min(this.list.length > 1 ? 140 : 300, height);
      return [
        [across, down],
        [isShared ? width - across - GAP - 1 : width, Math.max(height, 320)],
      ];
    }
    const across = isShared ? 0.56 * width : width;
    const fit = fitting(this.player.slide.sheets, across, height);
    const isZoomed = this.player.numberedSheet && !fit.sheet.figure?.isNumbered;
    if (!isShared)
      return [
        [across, isZoomed ? height : fit.height],
        [width, Math.max(0.8 * height, 280)],
      ];
    return [
      [fit.width, height],
      [width - fit.width - GAP - 1, height],
    ];
  }

  /** @param {string[]} sentences What each search has just done. */
  draw(sentences) {
    const { player } = this;
    const { world, slide, camera, truth } = player;
    for (const { view, figure, runs: own } of this.list) {
      const runs = own.map((at) => player.runs[at]);
      const step = runs.length === 1 ? Math.min(player.step, runs[0].history.steps) : player.step;
      const judgement = player.isChanged ? null : slide.judgement;
      const isJudged =
        judgement && own.includes(judgement.search) && step >= (judgement.step ?? 0) - 1;
      const isOwnState = world.kind !== "states" || own[0] === player.pointedRun;
      const frame = {
        ...{ world, slide, runs, step, camera, truth, challenge: player.challenge },
        ...{ onward: player.onward, revealed: player.revealed },
        pointed: isOwnState ? player.pointed : -1,
        mistake: isJudged ? judgement.nodes : [],
      };
      const title = runs.map((run) => run.title).join(", ") || document.title;
      const label = say(view instanceof BoardView ? "board" : "tree_label", {
        title,
        summary: world.summary,
      });
      const captions = figure.querySelectorAll("figcaption");
      if (view instanceof StateView) {
        const [state, words] = player.stateOnShow;
        view.draw({ ...frame, state });
        view.canvas.ariaLabel = `${words}: ${(runs[0] ?? slide.start).names?.[state]}`;
        if (captions.length) setText(captions[0].children[1], words);
        continue;
      }
      view.draw(frame);
      view.canvas.ariaLabel = label;
      for (const [at, caption] of captions.entries()) showProgress(caption, runs[at], step);
      const sentence = figure.querySelector("p");
      if (sentence) setText(sentence, sentences[own[0]]);
    }
  }
}

/**
 * @param {Element} caption
 * @param {import("./payload.js").Run} run
 * @param {number} step
 */
function showProgress({ children: [title, progress, verdict] }, run, step) {
  const { history } = run;
  const isFinished = step >= history.steps;
  const bound = history.hasRounds && !isFinished ? history.roundAt(step).bound : undefined;
  const parts = [
    ...(bound === undefined ? [] : [say("bound", { bound: amount(bound, 1) })]),
    say("expanded", { count: amount(Math.min(step, history.steps)) }),
    ...(isFinished ? run.figures : []),
  ];
  const [words, role] = (isFinished && run.verdict) || ["", ""];
  setText(title, run.title);
  setText(progress, parts.join(" · "));
  setText(verdict, words);
  verdict.className = role;
}
