// The words round the board. Everything is set as text, so no name or caption can be markup.

import { amount, nameOf, narrate, say, standing, TAKE, timesOf } from "./words.js";

/** @import { LegendEntry, Run } from "./payload.js" */
/** @import { Player } from "./player.js" */

const [ROWS, MOST_ROWS] = [6, 24]; // of the frontier; a question lists more

/** @type {(id: string) => any} */
export const byId = (id) => document.getElementById(id);

/**
 * @param {string} tag
 * @param {Record<string, unknown>} properties
 * @param {(Node | string)[]} children
 * @returns {any}
 */
export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/**
 * Leaves text that has not changed, so that a screen reader does not read it again.
 * @param {Element} target
 * @param {string} text
 */
export function setText(target, text) {
  if (target.textContent !== text) target.textContent = text;
}

/** @param {Player} player */
export function showLesson(player) {
  const { slide, payload, index, isAsking, isAnswered, wasRight } = player;
  const { slides, links } = payload;
  const isOutdated = player.isChanged && !slide.invitesChanges && Boolean(slide.caption);
  const showsAnswer = isAnswered && !player.isChanged;
  setText(byId("text"), (showsAnswer && slide.answer) || slide.caption);
  setText(
    byId("verdict"),
    showsAnswer ? say(wasRight ? "correct" : "answer") + (wasRight ? "" : ":") : "",
  );
  byId("verdict").className = wasRight ? "good" : "";
  const judgement = player.isChanged ? null : slide.judgement;
  const isAppOnly = slide.invitesChanges && !slide.sandbox && Boolean(slide.caption);
  const titles = { old: slide.searches[0]?.title, new: player.runs[0]?.title };
  const remarks = [
    player.remark,
    player.isReplaced && say("replaced", titles),
    isOutdated && say("changed"),
    judgement?.text,
    isAppOnly && say("app_only"),
  ];
  const remark = remarks.find(Boolean) || "";
  setText(byId("remark"), remark);
  byId("remark").className = judgement?.isCorrect && !player.remark ? "good" : "warning";
  byId("lesson").className =
    `${slides.length > 1 || slide.challenge ? "paged" : ""} ${isOutdated ? "outdated" : ""}`;

  showChoices(player);
  const isLast = index === slides.length - 1;
  byId("turns").hidden = slides.length === 1 && !links.contents && slide.answer === null;
  byId("lesson-keys").hidden = byId("turns").hidden;
  byId("previous").ariaDisabled = `${!index && !links.previous}`;
  byId("next").ariaDisabled = `${isLast && !isAsking && !links.contents}`;
  const onward = !isLast || !links.contents ? "next" : links.next ? "next_lesson" : "contents";
  setText(byId("next"), say(isAsking ? "tell" : onward));
  setText(
    byId("place"),
    slides.length > 1 ? say("place", { page: index + 1, pages: slides.length }) : "",
  );
}

/** @param {Player} player */
function showChoices(player) {
  const [holder, { choices }] = [byId("choices"), player.slide];
  if (holder.choices !== choices) {
    const buttons = choices.map(([text], at) =>
      element("button", { type: "button", onclick: () => player.pick(at) }, text),
    );
    Object.assign(holder, { choices, hidden: !choices.length }).replaceChildren(...buttons);
  }
  for (const [at, [, objection]] of choices.entries()) {
    holder.children[at].ariaDisabled = `${!player.isAsking && Boolean(objection)}`;
    holder.children[at].ariaPressed = `${!player.isAsking && !objection}`;
  }
}

/** @param {Player} player */
export function showStory(player) {
  const { world, runs, slide, step } = player;
  const told = runs.map((run) => narrate(world, run, Math.min(step, run.history.steps)));
  const sentences = told.map(([, text], at) =>
    runs.length > 1 ? `${runs[at].title}: ${text}` : text,
  );
  const story = byId("story");
  // Steps that come faster than speech are not read out.
  story.ariaLive = player.isPlaying && player.speed > 1 ? "off" : "polite";
  story.className = runs.length > 1 || !(runs.length || slide.sentences) ? "unseen" : "";
  setText(story, slide.sentences?.[step] ?? sentences.join(" "));
  byId("inspector").hidden = runs.length !== 1;
  if (runs.length === 1) {
    showCode(runs[0], player.isPlaying && step ? TAKE : told[0][0]);
    showTable(player, runs[0]);
  }
  return told.map(([, text]) => text);
}

/**
 * @param {Run} run
 * @param {number} lit
 */
function showCode({ manner }, lit) {
  const list = byId("code");
  if (list.manner !== manner) {
    list.manner = manner;
    list.hidden = !manner.code.length;
    list.replaceChildren(...manner.code.map(([, line]) => element("li", {}, line)));
    const letters = manner.letters.map(([letter, meaning]) => say("letter", { letter, meaning }));
    setText(byId("letters"), [...(manner.isOwn ? [manner.summary] : []), ...letters].join(" "));
  }
  for (const [at, [role]] of manner.code.entries()) {
    list.children[at].ariaCurrent = role === lit ? "step" : null;
  }
}

/**
 * The head of the frontier, or a problem's solution once that is found.
 * @param {Player} player
 * @param {Run} run
 */
function showTable(player, run) {
  const { world, step, asksForNode: isAsking } = player;
  const { history, manner, solution, actions } = run;
  if (solution?.length && actions?.length && step === history.steps) {
    const rows = actions.map((action, at) => ({
      node: solution[at + 1],
      texts: [`${at + 1}. ${action}`],
    }));
    fillTable(player, [say("solution")], rows.slice(0, 200), "");
    return;
  }
  if (player.slide.showsTable && world.names) {
    const rows = world.names.slice(0, MOST_ROWS).map((name, node) => {
      const { entry, g, parent } = history.stateAt(node, step);
      const mark = history.expandedAt(step)[node] <= step ? " ✓" : "";
      return {
        node,
        texts: [name + mark, entry < 0 ? "∞" : amount(g), world.names[parent] ?? "–"],
      };
    });
    fillTable(
      player,
      ["table_node", "table_distance", "table_parent"].map((head) => say(head)),
      rows,
      "",
    );
    return;
  }
  const letters = manner.letters.map(([letter]) => letter);
  const rows = history.upcoming(step, isAsking ? MOST_ROWS : ROWS).map((entry) => {
    const state = history.stateOf(entry, step);
    const numbers = letters.map((letter) => amount(state[letter], state[letter] < 1e4 ? 1 : 0));
    return { node: state.node, texts: [nameOf(world, run, state.node), ...numbers] };
  });
  // Their order would be the answer. A queue's or a stack's follows from when each came.
  const isByAge = ["oldest", "newest"].includes(manner.takes);
  if (isAsking && manner.takes === "newest") rows.reverse();
  if (isAsking && !isByAge) {
    rows.sort((a, b) => a.texts[0].localeCompare(b.texts[0], "en", { numeric: true }));
  }
  const hidden = isByAge ? "frontier_by_age" : "frontier_by_name";
  const more = history.waiting[step] - rows.length;
  const foot = more > 0 ? say("more", { count: amount(more) }) : rows.length ? "" : say("empty");
  fillTable(player, [say(isAsking ? hidden : `frontier_${manner.takes}`), ...letters], rows, foot);
}

/**
 * Rows are used again, so that one with the focus keeps it.
 * @param {Player} player
 * @param {string[]} heads
 * @param {{node: number, texts: string[]}[]} rows
 * @param {string} foot
 */
function fillTable(player, heads, rows, foot) {
  const table = byId("frontier");
  if (table.dataset.columns !== `${heads.length}`) {
    table.dataset.columns = heads.length;
    table.replaceChildren(
      element("thead", {}, element("tr", {}, ...heads.map(() => element("th", { scope: "col" })))),
      element("tbody"),
      element("tfoot", {}, element("tr", {}, element("td", { colSpan: heads.length }))),
    );
  }
  const body = table.tBodies[0];
  for (const [at, head] of heads.entries()) setText(table.tHead.rows[0].cells[at], head);
  setText(table.tFoot.rows[0].cells[0], foot);
  while (body.rows.length > rows.length) body.lastChild.remove();
  for (const [at, { node, texts }] of rows.entries()) {
    const row = body.rows[at] ?? body.appendChild(newRow(player, heads.length));
    row.dataset.node = node;
    row.className = node === player.pointed ? "pointed" : "";
    for (const [column, text] of texts.entries()) {
      setText(column ? row.cells[column] : row.cells[0].firstChild, text);
    }
  }
}

/**
 * @param {Player} player
 * @param {number} columns
 */
function newRow(player, columns) {
  const cells = Array.from({ length: columns }, () => element("td"));
  cells[0].append(element("button", { type: "button" }));
  const row = element("tr", {}, ...cells);
  const point = () => player.pointAt(Number(row.dataset.node));
  const leave = () => player.pointAt(-1);
  row.onclick = () => player.choose(Number(row.dataset.node));
  Object.assign(row, { onmouseenter: point, onmouseleave: leave });
  Object.assign(cells[0].firstChild, { onfocus: point, onblur: leave });
  return row;
}

/** @param {Player} player */
export function showReadout(player) {
  const { world, runs, step, pointed: node, truth, pointedBy } = player;
  const readout = byId("readout");
  readout.ariaLive = pointedBy === "pointer" ? "off" : "polite";
  readout.className = node < 0 ? "idle" : "";
  if (node < 0) {
    const mayEdit = player.editable && player.brush !== "look";
    const toTap = player.asksForNode ? "invitation_to_answer" : "invitation_to_tap";
    const toLook = matchMedia("(hover: hover)").matches ? "invitation" : toTap;
    const toChange = player.challenge ? "invitation_to_play" : "invitation_to_edit";
    const toEdit = player.camera.zoom > 1 ? "invitation_to_pan" : toChange;
    const invitation = say(mayEdit ? toEdit : toLook, { noun: world.noun });
    setText(readout, runs.length ? invitation : "");
    return;
  }
  const run = runs[player.pointedRun];
  const parts = [nameOf(world, run ?? player.slide.start, node)];
  if (node === world.start) parts.push(say("start"));
  if (player.slide.hasGoals && world.goals.includes(node)) parts.push(say("goal"));
  const cost = world.costs?.[node];
  if (cost !== undefined) parts.push(cost ? say("cost", { cost: amount(cost) }) : say("is_wall"));
  if (truth && cost !== 0) {
    parts.push(say("truth", { h: amount(truth.h[node]), distance: amount(truth.distance[node]) }));
  } else if (run && cost !== 0) {
    const own = Math.min(step, run.history.steps);
    parts.push(...standing(world, run, run.history.stateAt(node, own)));
    if (timesOf(run, node, own)) parts.push(say("times", { times: timesOf(run, node, own) }));
  }
  if (pointedBy === "finger" && player.asksForNode) parts.push(say("tap_again"));
  if (pointedBy === "carried") parts.push(say("carried"));
  setText(readout, parts.join(" · "));
}

/** @param {LegendEntry[]} entries */
export function showLegend(entries) {
  const list = byId("legend");
  if (list.dataset.labels === entries.join()) return;
  list.dataset.labels = entries.join();
  const items = entries.map(([label, role, title, isLine]) => {
    const swatch = element("i", { className: isLine ? "line" : "" });
    swatch.style.background = `var(--${role.replace(" ", "-")})`;
    return element("li", { title }, role ? swatch : "", label);
  });
  list.replaceChildren(...items);
}
