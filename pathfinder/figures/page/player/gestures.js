// What a mouse, a finger and the keyboard do on a pane.

import { BoardView, positionOf } from "./board.js";

/** @import { Player } from "./player.js" */
/** @import { TreeView } from "./tree.js" */
/** @typedef {{move: (x: number, y: number) => void, end?: () => void}} Gesture */

const SLOP = 6; // pixels that a click may wander
const FINGER = 22; // pixels within which a touch takes hold of the start or a goal
/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * @param {Player} player
 * @param {BoardView | TreeView} pane
 */
export function listenTo(player, pane) {
  const { canvas } = pane;
  /** @type {Map<number, number[]>} */
  const pointers = new Map();
  /** @type {Gesture | undefined} */
  let gesture;
  let isClaimed = false; // so a finger must not scroll the page
  const pointOf = (/** @type {MouseEvent} */ event) => {
    const { left, top } = canvas.getBoundingClientRect();
    return /** @type {[number, number]} */ ([event.clientX - left, event.clientY - top]);
  };

  canvas.addEventListener("pointerdown", (event) => {
    if (event.button) return;
    const point = pointOf(event);
    pointers.set(event.pointerId, point);
    canvas.setPointerCapture(event.pointerId);
    const isBoard = pane instanceof BoardView;
    const isTouch = event.pointerType === "touch";
    const own =
      isBoard &&
      (pointers.size > 1 ? pinch(player, pane, pointers) : edit(player, pane, point, isTouch));
    isClaimed = Boolean(own) || (isBoard && player.camera.zoom > 1);
    gesture = own || clickOrPan(player, pane, point, isTouch);
  });
  // The arrows are to go on stepping after a click, so only the keyboard gives it the focus.
  canvas.addEventListener("mousedown", (event) => {
    event.preventDefault();
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    window.focus();
  });
  canvas.addEventListener("touchstart", (event) => isClaimed && event.preventDefault(), {
    passive: false,
  });
  canvas.addEventListener("pointermove", (event) => {
    const point = pointOf(event);
    if (pointers.has(event.pointerId)) pointers.set(event.pointerId, point);
    gesture?.move(...point);
    if (event.pointerType === "touch") return;
    player.pointAt(pane.nodeAt(...point));
    const isEnd = pane instanceof BoardView && player.editable?.ends.includes(player.pointed);
    canvas.style.cursor =
      isEnd && !player.challenge
        ? "grab"
        : player.asksForNode && player.pointed >= 0
          ? "pointer"
          : "";
  });
  for (const type of ["pointerup", "pointercancel"]) {
    canvas.addEventListener(type, (event) => {
      if (type === "pointerup") gesture?.end?.();
      pointers.delete(/** @type {PointerEvent} */ (event).pointerId);
      gesture = undefined;
    });
  }
  canvas.addEventListener("pointerleave", (event) => {
    if (event.pointerType !== "touch") player.pointAt(-1);
  });
  if (!(pane instanceof BoardView)) return;
  canvas.addEventListener(
    "wheel",
    (event) => {
      if (!event.ctrlKey) return; // a plain wheel scrolls the page
      event.preventDefault();
      player.zoom(pane, 2 ** (-Math.max(Math.min(event.deltaY, 50), -50) / 100), pointOf(event));
    },
    { passive: false },
  );
  listenToKeys(player, pane);
}

/**
 * @param {Player} player
 * @param {BoardView | TreeView} pane
 * @param {[number, number]} start
 * @param {boolean} isTouch
 * @returns {Gesture}
 */
function clickOrPan(player, pane, start, isTouch) {
  let [last, isDrag] = [start, false];
  return {
    move(x, y) {
      isDrag ||= Math.hypot(x - start[0], y - start[1]) > SLOP;
      if (isDrag && pane instanceof BoardView) player.zoom(pane, 1, last, [x, y]);
      last = [x, y];
    },
    end() {
      if (isDrag) return;
      const node = pane.nodeAt(...start);
      // A finger cannot hover, so its first tap only shows the numbers.
      const isChosen = !isTouch || (player.asksForNode && node === player.pointed);
      player.pointAt(node, isTouch ? "finger" : "pointer");
      if (isChosen) player.choose(node);
    },
  };
}

/**
 * @param {Player} player
 * @param {BoardView} pane
 * @param {Map<number, number[]>} pointers
 * @returns {Gesture}
 */
function pinch(player, pane, pointers) {
  const grip = () => {
    const [[x0, y0], [x1, y1]] = pointers.values();
    return { span: Math.hypot(x1 - x0, y1 - y0) || 1, middle: [(x0 + x1) / 2, (y0 + y1) / 2] };
  };
  let last = grip();
  return {
    move() {
      const now = grip();
      player.zoom(pane, now.span / last.span, last.middle, now.middle);
      last = now;
    },
  };
}

/**
 * Begins to drag an end or to paint, if the reader may.
 * @param {Player} player
 * @param {BoardView} pane
 * @param {[number, number]} start
 * @param {boolean} isTouch
 * @returns {Gesture | undefined}
 */
function edit(player, pane, start, isTouch) {
  const [edits, { view }, cell] = [player.editable, pane, pane.nodeAt(...start)];
  if (!edits || !view) return undefined;
  const reach = isTouch ? FINGER : SLOP;
  const end = edits.ends.findIndex((node) => {
    const [x, y] = view.centre(node);
    return node === cell || Math.hypot(x - start[0], y - start[1]) <= reach;
  });
  if (end >= 0 && !player.challenge) {
    player.pointAt(edits.ends[end]);
    return {
      move(x, y) {
        const under = pane.nodeAt(x, y);
        if (under < 0 || !edits.move(end, under)) return;
        player.pointAt(under);
        player.noteEdit();
      },
    };
  }
  const paint = player.strokeFrom(cell);
  if (!paint) return undefined;
  let last = start;
  /** @type {Gesture["move"]} */
  const move = (x, y) => {
    // A quick stroke skips cells, so the line between its points is filled, with no diagonal gaps.
    const count = Math.ceil((2 * Math.hypot(x - last[0], y - last[1])) / view.scale) || 1;
    const along = (/** @type {number} */ axis, /** @type {number} */ part) =>
      last[axis] + (([x, y][axis] - last[axis]) * Math.max(part, 0)) / count;
    for (let part = 0; part <= count; part++) {
      for (const down of [part - 1, part]) paint(pane.nodeAt(along(0, part), along(1, down)));
    }
    last = [x, y];
  };
  // A finger paints once it moves or lifts, since it may be the first of a pinch.
  if (!isTouch) move(...start);
  return { move, end: () => move(...last) };
}

/**
 * @param {Player} player
 * @param {BoardView} pane
 */
function listenToKeys(player, pane) {
  let carried = -1; // the end that the arrows move
  pane.canvas.addEventListener("blur", () => {
    carried = -1;
    player.pointAt(-1);
  });
  pane.canvas.addEventListener("keydown", (event) => {
    const { world, editable: edits } = player;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key in ARROWS) {
      const next =
        player.pointed < 0 ? world.start : beyond(world, player.pointed, ARROWS[event.key]);
      if (carried >= 0 && edits?.move(carried, next)) player.noteEdit();
      player.pointAt(next, "keyboard");
      if (!pane.view?.sees(next)) player.lookAt(pane, [next]);
    } else if (event.key === "Enter" && player.pointed >= 0) {
      const [cell, wasCarrying] = [player.pointed, carried >= 0];
      carried = wasCarrying || player.challenge ? -1 : (edits?.ends.indexOf(cell) ?? -1);
      const paint = player.strokeFrom(cell);
      if (carried >= 0 || wasCarrying) player.pointAt(cell, carried >= 0 ? "carried" : "keyboard");
      else if (paint) paint(cell);
      else player.choose(cell);
    } else return;
    event.preventDefault();
    event.stopPropagation();
  });
}

/**
 * The next node in a direction, or the same one if there is none.
 * @param {import("./payload.js").World} world
 * @param {number} node
 * @param {number[]} way
 */
function beyond(world, node, [across, down]) {
  if (world.kind === "grid") {
    const [x, y] = [(node % world.width) + across, Math.floor(node / world.width) + down];
    return x < 0 || y < 0 || x >= world.width || y >= world.height ? node : y * world.width + x;
  }
  const [fromX, fromY] = positionOf(world, node);
  let [best, least] = [node, Infinity];
  for (let other = 0; other < world.count; other++) {
    const [x, y] = positionOf(world, other);
    const ahead = (x - fromX) * across + (y - fromY) * down;
    const effort = ahead + 2 * Math.abs((x - fromX) * down - (y - fromY) * across);
    if (ahead > 1e-6 && effort < least) [best, least] = [other, effort];
  }
  return best;
}
