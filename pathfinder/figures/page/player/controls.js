// Joins the player to the page: its buttons, its keys, its address and its frames.

import { palette } from "./canvas.js";
import { byId, element, setText, showLegend, showLesson, showReadout, showStory } from "./panel.js";
import { Panes } from "./panes.js";
import { unpack } from "./payload.js";
import { Player } from "./player.js";
import { amount, say, WORDS } from "./words.js";

/** @import { LegendEntry, Payload } from "./payload.js" */

const ADDRESS_DELAY = 250; // ms; a browser limits how often an address may change

export class Page {
  /** @param {Payload} payload */
  constructor(payload) {
    Object.assign(WORDS, payload.words);
    this.player = new Player(payload, (what) => this.notify(what));
    /** @type {Panes | undefined} */
    this.panes = undefined;
    this.isQueued = this.needsPanes = this.needsRoom = false;
    this.lastTime = 0;
    this.addressTimer = 0;
    if (payload.links.contents) {
      Object.assign(byId("contents"), { href: payload.links.contents, hidden: false });
    }
    byId("player").hidden = false;
    this.fitFrame();
    this.listen();
    this.follow();
    this.show();
  }

  /** In a notebook, the frame round the page is made as tall as the page. */
  fitFrame() {
    const frame = /** @type {HTMLElement | null} */ (window.frameElement);
    if (!frame?.hasAttribute("data-fits-content")) return;
    document.documentElement.classList.add("framed");
    // It only grows, or the cells below would jump at every step.
    let [tallest, width] = [0, 0];
    new ResizeObserver(() => {
      tallest = Math.max(innerWidth === width ? tallest : 0, document.body.offsetHeight);
      width = innerWidth;
      frame.style.height = `${tallest + 2}px`;
    }).observe(document.body);
  }

  /** Opens what the address asks for. */
  follow() {
    const address = new URLSearchParams(location.hash.slice(1));
    const { slides, first } = this.player.payload;
    const page = address.get("page") === "last" ? slides.length : Number(address.get("page"));
    this.player.open(slides[page - 1] ? page - 1 : first, address);
  }

  /** @param {"slide" | "map" | "step"} what */
  notify(what) {
    this.needsPanes ||= what === "slide";
    if (what !== "step" && location.protocol !== "about:") {
      clearTimeout(this.addressTimer);
      this.addressTimer = setTimeout(() => this.keepAddress(), ADDRESS_DELAY);
    }
    if (this.isQueued) return;
    this.isQueued = true;
    requestAnimationFrame((time) => {
      if (this.player.isMoving && this.lastTime) {
        this.player.advance(Math.min(time - this.lastTime, 200) / 1000);
      }
      this.show();
      this.isQueued = false;
      this.lastTime = this.player.isMoving ? time : 0;
      if (this.player.isMoving) this.notify("step");
    });
  }

  keepAddress() {
    const hash = `${this.player.address}`;
    if (hash === location.hash.slice(1)) return;
    try {
      history.replaceState(null, "", hash ? `#${hash}` : location.href.split("#")[0]);
    } catch {
      // A sandboxed frame may not change its address.
    }
  }

  show() {
    const { player } = this;
    if (player.isStale) player.catchUp();
    if (this.needsPanes || !this.panes) {
      const [hadFocus, { pointed }] = [document.activeElement?.matches("canvas"), player];
      this.panes = new Panes(player);
      if (hadFocus) this.panes.board?.canvas.focus();
      player.pointed = pointed; // which the old board cleared as it lost the focus
    }
    showLesson(player);
    const sentences = showStory(player);
    showReadout(player);
    this.showControls();
    if (this.needsPanes || this.needsRoom) {
      showLegend(this.legend(true));
      this.panes.arrange();
      if (this.panes.board) player.showNumbers(this.panes.board);
    }
    this.needsPanes = this.needsRoom = false;
    this.panes.draw(sentences);
    const isNumbered = Boolean(this.panes.board?.isNumbered);
    showLegend(this.legend(isNumbered));
    byId("zoom").hidden = !this.panes.board || (isNumbered && player.camera.zoom === 1);
  }

  /**
   * @param {boolean} isNumbered
   * @returns {LegendEntry[]}
   */
  legend(isNumbered) {
    const { slide, truth, isOverlaid, runs, edits } = this.player;
    if (truth || isOverlaid) return slide.legends[truth ? "truth" : "overlaid"];
    const entries = [...slide.legends.usual];
    const hasMud = edits && [...edits.costs.values()].includes(edits.sandbox.mud);
    if (hasMud && !entries.some(([, role]) => role === "mud"))
      entries.push(["mud", "mud", "", false]);
    return isNumbered && runs.length === 1
      ? [...entries, [runs[0].manner.key, "", "", false]]
      : entries;
  }

  showControls() {
    const { player } = this;
    const { step, steps, slide, edits, runs, world } = player;
    byId("transport").hidden = byId("replay-keys").hidden = !steps;
    byId("play").classList.toggle("running", player.isPlaying);
    byId("play").ariaLabel = byId("play").title = say(player.isPlaying ? "pause" : "play");
    byId("back").ariaDisabled = `${!step}`;
    byId("forward").ariaDisabled = `${step === steps}`;
    Object.assign(byId("timeline"), { max: steps, value: step });
    byId("timeline").ariaValueText = say("at_step", { step: amount(step), steps: amount(steps) });
    setText(byId("count"), `${amount(step)} / ${amount(steps)}`);
    byId("count").style.minWidth = `${2 * amount(steps).length + 3}ch`;

    const menu = byId("algorithm");
    const names = Object.keys(edits?.sandbox.menu ?? {});
    if (this.needsPanes && edits) {
      const { algorithm, menu: rules } = edits.sandbox;
      const own = slide.searches[0].title;
      const options = names.map((name) =>
        element("option", { value: name }, name === algorithm ? own : rules[name].title),
      );
      menu.replaceChildren(
        ...options,
        ...(algorithm ? [] : [element("option", { value: "" }, own)]),
      );
    }
    menu.hidden = !names.length || player.isAsking;
    menu.value = edits?.algorithm ?? "";
    // Only the library can run the slide's own search, and it has not seen the reader's map.
    for (const option of menu.options) option.disabled = !option.value && edits?.hasAnotherMap;
    byId("name").hidden = !menu.hidden || runs.length !== 1;
    setText(byId("name"), runs[0]?.title ?? "");
    byId("challenge").hidden = !player.challenge;
    player.challenge?.show();
    byId("brushes").hidden =
      !player.editable || Boolean(player.challenge && player.camera.zoom === 1);
    byId("mud").hidden = Boolean(player.challenge);
    for (const input of byId("brushes").querySelectorAll("input"))
      input.checked = input.value === player.brush;
    byId("reset").hidden = !player.isChanged;
    const toggles = {
      tree: [world.kind !== "states" && runs.length === 1, player.showsTree],
      truth: [slide.truth && !player.isChanged, player.showsTruth],
      overlay: [slide.legends.overlaid, player.isOverlaid],
    };
    for (const [name, [isOffered, isOn]] of Object.entries(toggles)) {
      Object.assign(byId(`show-${name}`), { hidden: !isOffered, ariaPressed: `${isOn}` });
    }
  }

  listen() {
    const { player } = this;
    /** @type {(name: "showsTree" | "showsTruth" | "isOverlaid") => () => void} */
    const toggle = (name) => () => {
      player[name] = !player[name];
      this.notify("slide");
    };
    const zoom = (/** @type {number} */ factor) => () => {
      if (this.panes?.board) player.zoom(this.panes.board, factor);
    };
    const buttons = {
      play: () => player.playOrPause(),
      back: () => player.seek(player.step - 1),
      forward: () => player.seek(player.step + 1),
      previous: () => player.turn(-1),
      next: () => player.turn(1),
      reset: () => {
        player.open(player.index);
        byId("play").focus();
      },
      go: () => player.begin(),
      undo: () => {
        player.challenge?.undo();
        player.noteEdit();
      },
      hint: () => {
        player.challenge?.hint();
        player.noteEdit(say("hinted"));
      },
      "show-tree": toggle("showsTree"),
      "show-truth": toggle("showsTruth"),
      "show-overlay": toggle("isOverlaid"),
      "zoom-in": zoom(2),
      "zoom-out": zoom(0.5),
    };
    for (const [id, act] of Object.entries(buttons)) byId(id).onclick = act;
    byId("timeline").oninput = () => player.seek(byId("timeline").valueAsNumber);
    byId("speed").onchange = () => Object.assign(player, { pace: Number(byId("speed").value) });
    byId("algorithm").onchange = () => player.searchWith(byId("algorithm").value || null);
    byId("brushes").onchange = (/** @type {any} */ event) => {
      player.brush = event.target.value;
      this.notify("step");
    };
    addEventListener("keydown", (event) => this.takeKey(event, buttons));
    addEventListener("hashchange", () => this.follow());
    let width = innerWidth;
    addEventListener("resize", () => {
      // A phone's address bar changes the height as the page scrolls.
      this.needsRoom ||= innerWidth !== width || matchMedia("(hover: hover)").matches;
      width = innerWidth;
      this.notify("step");
    });
    for (const query of ["(prefers-color-scheme: dark)", "print"]) {
      matchMedia(query).addEventListener("change", () => {
        palette.forget();
        this.show();
      });
    }
  }

  /**
   * The keys are the app's, where it has one for the same thing.
   * @param {KeyboardEvent} event
   * @param {Record<string, () => void>} buttons
   */
  takeKey(event, buttons) {
    const { player } = this;
    const target = /** @type {Element} */ (event.target);
    const isTaken =
      (target.matches("select") && /^(Arrow| )/.test(event.key)) ||
      (event.key === " " && target.matches("button, [type=radio]")) ||
      (event.key.startsWith("Arrow") && target.matches("[type=radio]"));
    if (isTaken || event.ctrlKey || event.metaKey || event.altKey) return;
    const ifShown = (/** @type {string} */ id) =>
      byId(id).closest("[hidden]") ? undefined : buttons[id];
    const algorithm = Object.keys(player.editable?.sandbox.menu ?? {})[Number(event.key) - 1];
    /** @type {Record<string, (() => void) | undefined>} */
    const actions = {
      " ": ifShown("play"),
      ...{ ArrowLeft: ifShown("back"), ArrowRight: ifShown("forward") },
      ...{ ",": ifShown("back"), ".": ifShown("forward") },
      ...{ Home: () => player.seek(0), End: () => player.seek(player.steps) },
      ...{ PageUp: ifShown("previous"), PageDown: ifShown("next") },
      ...{
        b: ifShown("show-tree"),
        h: ifShown("hint") ?? ifShown("show-truth"),
        z: ifShown("undo"),
      },
      ...{ "+": buttons["zoom-in"], "=": buttons["zoom-in"], "-": buttons["zoom-out"] },
    };
    const act = algorithm
      ? () => player.searchWith(algorithm)
      : actions[event.key.length > 1 ? event.key : event.key.toLowerCase()];
    if (!act) return;
    event.preventDefault();
    act();
  }
}

export const page = unpack(byId("data").textContent).then((payload) => new Page(payload));
