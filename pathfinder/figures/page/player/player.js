// The state of the page: its slide, its step, and what the reader has changed or answered.

import { positionOf } from "./board.js";
import { Challenge } from "./challenge.js";
import { SearchHistory } from "./history.js";
import { noteReading } from "./progress.js";
import { Edits } from "./sandbox.js";
import { amount, objection, say } from "./words.js";

/** @import { BoardView } from "./board.js" */
/** @import { Payload, Run } from "./payload.js" */

const [TRACE_BACK, MOVES_A_SECOND, WALKING_PACE] = [0.7, 2.5, 5]; // seconds; and steps a second
const CLOSEST = 150; // pixels from one node to the next

export class Player {
  /**
   * @param {Payload} payload
   * @param {(what: "slide" | "map" | "step") => void} notify Is told what has to be shown again.
   */
  constructor(payload, notify) {
    this.payload = payload;
    this.notify = notify;
    this.isCalm = matchMedia("(prefers-reduced-motion: reduce)");
    /** @type {Map<number, SearchHistory>} */
    this.histories = new Map();
    this.index = payload.first;
    this.slide = payload.slides[this.index];
    this.world = payload.worlds[this.slide.world];
    /** @type {Run[]} */
    this.runs = [];
    /** @type {Edits | undefined} */
    this.edits = undefined;
    this.isStale = false; // there are edits that have not been searched
    this.position = 0; // on the timeline, between steps
    this.finishedFor = Infinity; // seconds
    this.isPlaying = false;
    this.pace = 1; // times the usual speed, or 0 for one step a second
    this.brush = matchMedia("(hover: hover)").matches ? "wall" : "look";
    this.camera = { zoom: 1, centre: [0.5, 0.5] };
    this.pointed = -1;
    this.pointedRun = 0;
    this.pointedBy = "pointer";
    this.showsTree = this.showsTruth = this.isOverlaid = false;
    this.isAnswered = this.wasRight = false;
    this.isReplaced = false; // the slide's own search has given way to A*
    this.remark = "";
  }

  /**
   * Goes to a slide, with any changes that an address has for it.
   * @param {number} index
   */
  open(index, address = new URLSearchParams()) {
    const [slide, before] = [this.payload.slides[index], this.runs.length ? this.slide : null];
    const world = this.payload.worlds[slide.world];
    Object.assign(this, { index, slide, world, isAnswered: false, wasRight: false, remark: "" });
    Object.assign(this, {
      showsTree: slide === before ? this.showsTree : slide.showsTree,
      isReplaced: false,
      showsTruth: true,
      isOverlaid: slide.isOverlaid,
    });
    this.camera = structuredClone(slide.camera ?? this.camera);
    [this.pointed, this.pointedRun] = [slide.pointed ?? -1, 0];
    this.edits = this.freshEdits();
    const hasChanges = ["search", "ends", "cells"].some((name) => address.has(name));
    if (hasChanges && !this.edits?.readFrom(address)) {
      this.edits = this.freshEdits();
      this.remark = say("bad_address");
    }
    this.search();
    if (this.challenge) this.brush = "wall";
    if (slide.step === null || this.isChanged) this.begin();
    else this.seek(slide.step);
    const { links, slides } = this.payload;
    // A reader who has only come back from the next lesson may not have read this one.
    if (links.own && address.get("page") !== "last") noteReading(links.own, index, slides.length);
    this.notify("slide");
  }

  freshEdits() {
    const {
      world,
      slide: { sandbox, challenge },
    } = this;
    if (!sandbox) return undefined;
    return challenge ? new Challenge(world, sandbox, challenge) : new Edits(world, sandbox);
  }

  get challenge() {
    return this.edits instanceof Challenge ? this.edits : undefined;
  }

  /** Takes the recorded searches, or runs them again if the reader has changed anything. */
  search() {
    const { payload, slide, edits } = this;
    this.isStale = false;
    if (edits?.isChanged) {
      this.isReplaced ||= !edits.algorithm;
      edits.algorithm ??= "astar";
      this.world = edits.world();
      this.runs = edits.runs(this.world);
      return;
    }
    this.world = payload.worlds[slide.world];
    this.runs = slide.searches.map((entrant) => {
      const recording = payload.recordings[entrant.recording];
      const history =
        this.histories.get(entrant.recording) ??
        new SearchHistory(recording.columns, recording.manner);
      this.histories.set(entrant.recording, history);
      return { ...recording, ...entrant, history };
    });
  }

  get address() {
    const address = new URLSearchParams();
    if (this.index !== this.payload.first) address.set("page", `${this.index + 1}`);
    this.edits?.writeTo(address);
    return address;
  }

  get steps() {
    const walked = (this.slide.sentences?.length ?? 1) - 1;
    return Math.max(walked, ...this.runs.map((run) => run.history.steps));
  }

  get step() {
    return Math.floor(this.position);
  }

  get onward() {
    return this.isCalm.matches ? 0 : this.position % 1;
  }

  get revealed() {
    return this.step < this.steps ? 1 : Math.min(this.finishedFor / TRACE_BACK, 1);
  }

  /** Steps a second. A search takes a few seconds, and a large one a few more. */
  get speed() {
    const { steps, slide } = this;
    const usual = slide.sentences
      ? Math.max(WALKING_PACE, steps / 60)
      : Math.max(steps / (2 + `${steps}`.length), 3);
    return this.pace ? this.pace * (slide.duration ? steps / slide.duration : usual) : 1;
  }

  get isChanged() {
    return Boolean(this.edits?.isChanged);
  }

  get isAsking() {
    return this.slide.answer !== null && !this.isAnswered && !this.isChanged;
  }

  get asksForNode() {
    return this.isAsking && !this.slide.choices.length;
  }

  /** A click is an answer while a question is waiting for one. */
  get editable() {
    return this.isAsking ? undefined : this.edits;
  }

  get truth() {
    return (this.showsTruth && !this.isChanged && this.slide.truth) || null;
  }

  /** How many moves of a problem's solution have been played, since its search ended. */
  get movesPlayed() {
    const moves = this.runs.length === 1 ? (this.runs[0].actions?.length ?? 0) : 0;
    return Math.min(Math.floor(this.finishedFor * Math.max(MOVES_A_SECOND, moves / 25)), moves);
  }

  /**
   * The state of a problem to draw large, and its title.
   * @returns {[number, string]}
   */
  get stateOnShow() {
    const [[run], { step, movesPlayed: move }] = [this.runs, this];
    if (this.pointed >= 0) return [this.pointed, say("pointed")];
    if (run?.solution?.length && run.actions && step === this.steps) {
      const words = { move, moves: run.actions.length, action: run.actions[move - 1] };
      return [run.solution[move], move ? say("at_move", words) : say("the_start")];
    }
    if (!step) return [0, say("the_start")];
    return [run.history.nodeTaken(step), say("state_at", { step: amount(step) })];
  }

  get isMoving() {
    const hasMoves =
      this.runs.length === 1 && this.movesPlayed < (this.runs[0].actions?.length ?? 0);
    return this.isPlaying || (this.step === this.steps && (this.revealed < 1 || hasMoves));
  }

  /** @param {number} seconds */
  advance(seconds) {
    if (!this.isPlaying) {
      this.finishedFor += seconds;
      return;
    }
    this.moveTo(this.position + seconds * this.speed);
    if (this.step < this.steps) return;
    this.isPlaying = false;
    this.finishedFor = this.isCalm.matches ? Infinity : 0;
  }

  /** @param {number} position */
  moveTo(position) {
    this.position = Math.min(Math.max(position, 0), this.steps);
    this.finishedFor = Infinity;
    if (this.isAsking && this.step > (this.slide.step ?? 0)) this.tell(false);
    this.notify("step");
  }

  /** @param {number} step */
  seek(step) {
    this.isPlaying = false;
    this.moveTo(step);
  }

  /** Plays from the start, unless the reader has asked for less motion. */
  begin() {
    this.seek(this.isCalm.matches ? this.steps : 0);
    this.isPlaying = this.step < this.steps;
  }

  playOrPause() {
    const wasPlaying = this.isPlaying;
    this.seek(wasPlaying || this.step < this.steps ? this.step : 0);
    this.isPlaying = !wasPlaying && this.steps > 0;
  }

  /**
   * @param {number} node
   * @param {"pointer" | "finger" | "keyboard" | "carried"} by
   */
  pointAt(node, by = "pointer") {
    if (node === this.pointed && by === this.pointedBy) return;
    Object.assign(this, { pointed: node, pointedBy: by });
    this.notify("step");
  }

  /**
   * Takes a node as an answer, or else goes to the step that expands it.
   * @param {number} node
   */
  choose(node) {
    const run = this.runs[this.pointedRun];
    if (node < 0 || !run) return;
    if (!this.asksForNode) {
      if (this.isAsking) return;
      const step = run.history.expandedAt(Math.min(this.step, run.history.steps))[node];
      if (step <= this.steps) this.seek(step);
      return;
    }
    const asked = this.slide.step ?? 0;
    const why = objection(this.world, run, asked, node);
    this.remark = why && `${say("wrong")} ${why}`;
    if (!why) this.tell(true);
    this.seek(asked + Number(!why));
  }

  /** @param {number} choice */
  pick(choice) {
    const why = this.slide.choices[choice][1];
    if (!this.isAsking) return;
    if (why) this.remark = `${say("wrong")} ${why}`;
    else this.reveal(true);
    this.notify("step");
  }

  /**
   * Gives the answer, and shows it: by one step for a node, or else by playing on.
   * @param {boolean} wasRight
   */
  reveal(wasRight) {
    const { asksForNode, step } = this;
    this.tell(wasRight);
    this.seek(asksForNode ? (this.slide.step ?? 0) + 1 : this.isCalm.matches ? this.steps : step);
    this.isPlaying = !asksForNode && this.step < this.steps;
  }

  /** @param {boolean} wasRight */
  tell(wasRight) {
    Object.assign(this, { isAnswered: true, wasRight, remark: "" });
    if (wasRight) this.brush = "look"; // or a double click would draw on the answer
  }

  /**
   * Turns the page, or goes to another lesson. A question is answered first.
   * @param {number} way
   */
  turn(way) {
    const { slides, links } = this.payload;
    const link = way < 0 ? links.previous : (links.next ?? links.contents);
    if (way > 0 && this.isAsking) this.reveal(false);
    else if (slides[this.index + way]) this.open(this.index + way);
    else if (link) location.assign(link);
  }

  /**
   * Returns what a stroke that begins on this cell does to each cell, if anything. One that begins
   * on the brush's own kind of ground takes that away.
   * @param {number} first
   */
  strokeFrom(first) {
    const edits = this.editable;
    if (!edits || this.brush === "look" || first < 0) return undefined;
    const cost = this.brush === "wall" ? 0 : edits.sandbox.mud;
    const erases = edits.costOf(first) === cost;
    return (/** @type {number} */ cell) => {
      if (cell < 0 || (edits.costOf(cell) === cost) !== erases) return;
      const original = edits.original.costs[cell];
      const restored = original === cost ? edits.sandbox.plain : original;
      this.noteEdit(edits.paint(cell, erases ? restored : cost));
    };
  }

  /** The search runs again at the next frame, however many edits come before that. */
  noteEdit(objection = "") {
    this.isStale = true;
    this.remark = objection;
    this.notify("map");
  }

  /** A replay that was paused keeps its step, and any other is shown finished. */
  catchUp() {
    const isPaused = !this.isPlaying && this.step > 0 && this.step < this.steps;
    this.search();
    this.seek(isPaused && this.slide.step !== this.step ? this.step : this.steps);
  }

  /** @param {string | null} algorithm */
  searchWith(algorithm) {
    if (!this.edits || (algorithm && !this.edits.sandbox.menu[algorithm])) return;
    if (!algorithm) {
      this.open(this.index); // only the library can run the slide's own search
      return;
    }
    [this.edits.algorithm, this.remark, this.isReplaced] = [algorithm, "", false];
    this.search();
    if (this.isAsking) this.seek(this.slide.step ?? 0);
    else this.begin();
    this.notify("map");
  }

  /**
   * Zooms, and moves what was at one point of a pane to another.
   * @param {BoardView} pane
   * @param {number} factor
   * @param {number[]} [from]
   * @param {number[]} [to]
   */
  zoom({ view, room }, factor, from, to = from) {
    if (!view) return;
    const middle = [view.width / 2, view.height / 2];
    const zoom = Math.max(Math.min(this.camera.zoom * factor, CLOSEST / room.scale), 1);
    const [x, y] = from ?? middle;
    const centre = view.place(x, y).map((place, axis) => {
      const shifted = place - ((to ?? middle)[axis] - middle[axis]) / (room.scale * zoom);
      return (shifted - view.bounds[axis]) / view.bounds[axis + 2];
    });
    this.camera = { zoom, centre };
    view.follow(this.camera);
    this.notify("step");
  }

  /**
   * Centres the camera on some nodes.
   * @param {BoardView} pane
   * @param {number[]} nodes
   */
  lookAt({ room }, nodes) {
    const [positions, { bounds }] = [nodes.map((node) => positionOf(this.world, node)), room.sheet];
    this.camera.centre = [0, 1].map((axis) => {
      const parts = positions.map((position) => position[axis]);
      const middle = (Math.min(...parts) + Math.max(...parts)) / 2;
      return (middle + 0.5 - bounds[axis]) / bounds[axis + 2];
    });
  }

  /** The sheet that a question about a graph needs, since it is answered from the numbers. */
  get numberedSheet() {
    const isQuestion =
      (this.slide.answer !== null && !this.slide.choices.length) ||
      !(this.runs.length || this.slide.sentences);
    return isQuestion ? this.slide.sheets?.find((sheet) => sheet.figure?.isNumbered) : undefined;
  }

  /**
   * Zooms in on the frontier, if a question's numbers do not fit otherwise.
   * @param {BoardView} pane
   */
  showNumbers(pane) {
    const [sheet, history] = [this.numberedSheet, this.runs[0]?.history];
    if (!sheet || pane.room.sheet.figure?.isNumbered || this.camera.zoom > 1) return;
    const waiting = history?.ranking(this.step).map((entry) => history.columns.node[entry]) ?? [];
    this.camera.zoom = (0.9 * sheet.scale) / pane.room.scale;
    this.lookAt(pane, waiting.length ? waiting : [this.world.start]);
  }
}
