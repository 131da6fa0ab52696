// Drawing that every picture shares. Colours are roles, which the page's CSS defines.

/** @import { Pictures, Shape } from "./payload.js" */
/** @typedef {CanvasRenderingContext2D} Context */

export const palette = {
  version: 0,
  /** @type {Map<string, string>} */
  known: new Map(),
  forget() {
    this.version++;
    this.known.clear();
  },
};

/** @param {string} role */
export function colour(role) {
  if (!palette.known.has(role)) {
    const style = getComputedStyle(document.documentElement);
    palette.known.set(role, style.getPropertyValue(`--${role.replace(" ", "-")}`).trim());
  }
  return /** @type {string} */ (palette.known.get(role));
}

/**
 * A role's colour as one pixel of an image, with red in the lowest byte.
 * @param {string} role
 */
export function pixel(role) {
  const code = Number.parseInt(colour(role).slice(1, 7), 16);
  return (255 << 24) | ((code & 255) << 16) | (code & 0xff00) | (code >> 16);
}

/**
 * @param {number} one A pixel.
 * @param {number} other
 * @param {number} share
 */
export function mixed(one, other, share) {
  let sum = 255 << 24;
  for (let shift = 0; shift < 24; shift += 8) {
    const from = (one >> shift) & 255;
    sum |= (from + (((other >> shift) & 255) - from) * share + 0.5) << shift;
  }
  return sum;
}

/** @param {number} value A pixel. */
export function asCss(value) {
  return `rgb(${value & 255} ${(value >> 8) & 255} ${(value >> 16) & 255})`;
}

/**
 * Sizes a canvas in CSS pixels.
 * @param {HTMLCanvasElement} canvas
 * @param {number} width
 * @param {number} height
 */
export function resize(canvas, width, height) {
  Object.assign(canvas.style, { width: `${width}px`, height: `${height}px` });
  canvas.width = Math.max(Math.round(width * devicePixelRatio), 1);
  canvas.height = Math.max(Math.round(height * devicePixelRatio), 1);
}

/**
 * Clears a canvas, and returns its context in CSS pixels.
 * @param {HTMLCanvasElement} canvas
 */
export function cleared(canvas) {
  const context = /** @type {Context} */ (canvas.getContext("2d"));
  context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  context.clearRect(
    0,
    0,
    canvas.width / devicePixelRatio + 1,
    canvas.height / devicePixelRatio + 1,
  );
  context.lineCap = "round";
  context.lineJoin = "round";
  return context;
}

/** The size of the page's text, in pixels. */
export function rem() {
  return Number.parseFloat(getComputedStyle(document.documentElement).fontSize);
}

/** @param {number} size */
export function font(size, isBold = false) {
  return `${isBold ? "bold " : ""}${size}px Arial, "Liberation Sans", Helvetica, sans-serif`;
}

/**
 * Strokes the path that has been begun.
 * @param {Context} context
 * @param {string} role
 * @param {number} width
 */
export function stroke(context, role, width) {
  context.strokeStyle = colour(role);
  context.lineWidth = width;
  context.stroke();
}

/**
 * @param {Context} context
 * @param {string} role
 */
export function fill(context, role) {
  context.fillStyle = colour(role);
  context.fill();
}

/**
 * Adds a disc to the path.
 * @param {Context} context
 * @param {number} x
 * @param {number} y
 * @param {number} radius
 */
export function disc(context, x, y, radius) {
  context.moveTo(x + radius, y);
  context.arc(x, y, Math.max(radius, 0), 0, 2 * Math.PI);
}

/**
 * Writes on a baseline. `align` is 0 for the left end, and 1 for the right.
 * @param {Context} context
 * @param {string} text
 * @param {number} x
 * @param {number} y
 * @param {{role: string, size: number, isBold?: boolean, align?: number, room?: number, casing?: string}} style
 */
export function write(context, text, x, y, { role, size, isBold, align = 0.5, room, casing }) {
  const wanted = font(size, isBold);
  if (context.font !== wanted) context.font = wanted;
  context.textAlign = align === 0 ? "left" : align === 1 ? "right" : "center";
  // A name that is in a right-to-left script is read that way as a whole.
  const shown = /^\P{L}*[\u0590-\u08ff]/u.test(text) ? `\u2068${text}\u2069` : text;
  if (casing) {
    context.strokeStyle = colour(casing);
    context.lineWidth = size / 3;
    context.strokeText(shown, x, y, room);
  }
  context.fillStyle = colour(role);
  context.fillText(shown, x, y, room);
}

/**
 * Draws a part of a display list, as shapes.py writes it.
 * @param {Context} context
 * @param {Shape[]} shapes
 * @param {number} thinnest The least width of a line.
 */
export function drawShapes(context, shapes, thinnest = 0) {
  for (const [kind, role, ...rest] of shapes) {
    context.beginPath();
    if (kind === "box") {
      const [x, y, width, height, radius, line] = rest;
      const inner = Math.max(radius - line / 2, 0);
      context.roundRect(x + line / 2, y + line / 2, width - line, height - line, inner);
      if (line) stroke(context, role, line);
      else fill(context, role);
    } else if (kind === "text") {
      const [text, isBold, x, y, size, align, width] = rest;
      write(context, text, x, y, { role, size, isBold, align, room: 1.1 * width + 1 });
    } else {
      const [width, x0, y0, x1, y1] = rest;
      for (let at = 0; at < x0.length; at++) {
        context.moveTo(x0[at], y0[at]);
        context.lineTo(x1[at] + 0.01, y1[at]); // browsers drop a line of no length
      }
      stroke(context, role, Math.max(width, thinnest));
    }
  }
}

/**
 * Draws a state of a puzzle, at `size` pixels to each unit of the picture.
 * @param {Context} context
 * @param {Pictures} pictures
 * @param {number} state
 * @param {number} middle
 * @param {number} top
 * @param {number} size
 */
export function drawPicture(context, pictures, state, middle, top, size) {
  context.save();
  context.translate(middle - (size * pictures.size[0]) / 2, top);
  context.scale(size / pictures.unit, size / pictures.unit);
  for (let at = pictures.ends[state - 1] ?? 0; at < pictures.ends[state]; at++) {
    drawShapes(context, pictures.shapes[pictures.parts[at]]);
  }
  context.restore();
}
