// Outlines, curves and arrowheads.

export const RADIUS = 28;
export const ORIGIN = { x: 0, y: 0 };
const TIP_LENGTH = 17;
const TIP_WIDTH = 7;
const MOST_TO_SQUEEZE = 30;

/** A disc, stretched sideways. @typedef {Point & {stretch: number, radius?: number}} Shape */
/** Start, control point and end. @typedef {[Point, Point, Point]} Curve */

/** @param {Point} a @param {Point} b */
export const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/** @param {Point} a @param {Point} b @param {number} t */
export const between = (a, b, t) => ({ x: a.x + (b.x - a.x) * t, y: a.y + (b.y - a.y) * t });

/** @param {Point} p */
const xy = (p) => `${p.x.toFixed(1)} ${p.y.toFixed(1)}`;

/** How far a point is outside a shape. @param {Shape} shape @param {Point} p */
export function outside(shape, p) {
  const sideways = Math.max(0, Math.abs(p.x - shape.x) - shape.stretch);
  // Placing notes asks this thousands of times, and Math.hypot is several times slower.
  return Math.sqrt(sideways ** 2 + (p.y - shape.y) ** 2) - (shape.radius ?? RADIUS);
}

/** @param {Point} from @param {Point} to @param {Route} route @returns {Curve} */
export function curveOf(from, to, [start, end, along, across]) {
  const a = { x: from.x + start, y: from.y };
  const b = { x: to.x + end, y: to.y };
  const [dx, dy] = [b.x - a.x, b.y - a.y];
  return [a, { x: a.x + along * dx - across * dy, y: a.y + along * dy + across * dx }, b];
}

/** The route of a curve between two centres. @param {Curve} curve @returns {Route} */
export function routeOf([a, c, b]) {
  const [dx, dy, cx, cy] = [b.x - a.x, b.y - a.y, c.x - a.x, c.y - a.y];
  const square = dx * dx + dy * dy || 1;
  return [0, 0, (cx * dx + cy * dy) / square, (cy * dx - cx * dy) / square];
}

/** The blossom of a curve. With s = t, it is the point at t. @param {Curve} curve @param {number} s */
export function along([a, c, b], s, t = s) {
  return between(between(a, c, s), between(c, b, s), t);
}

/** @param {Curve} curve */
export const curvePath = ([a, c, b]) => `M${xy(a)}Q${xy(c)} ${xy(b)}`;

/** @param {Shape} shape */
export const axisPath = ({ x, y, stretch }) => `M${x - stretch} ${y}h${2 * stretch}`;

/** Bisect from `inside` for where a test first holds. @param {(t: number) => boolean} test */
function firstWhere(test, inside = 0, beyond = 1) {
  for (let i = 0; i < 12; i++) {
    const middle = (inside + beyond) / 2;
    if (test(middle)) beyond = middle;
    else inside = middle;
  }
  return beyond;
}

/**
 * A curve cut off at two outlines, as a line and its arrowheads.
 * @param {Curve} curve @param {[Shape, Shape]} shapes @param {[boolean, boolean]} pointed
 */
export function arrow(curve, shapes, pointed) {
  let tips = "";
  const [s, t] = [0, 1].map((end) => {
    const clear = (/** @type {number} */ u) => outside(shapes[end], along(curve, u)) > 2;
    const rim = firstWhere(clear, end, 1 - end);
    if (!pointed[end]) return rim;
    const tip = along(curve, rim);
    const base = firstWhere((u) => distance(along(curve, u), tip) > TIP_LENGTH, rim, 1 - end);
    tips += tipPath(tip, along(curve, base));
    return rim + 0.6 * (base - rim);
  });
  return { line: curvePath([along(curve, s), along(curve, s, t), along(curve, t)]), tips };
}

/** @param {Point} tip @param {Point} base */
function tipPath(tip, base) {
  const k = TIP_WIDTH / (distance(tip, base) || 1);
  const [nx, ny] = [(base.y - tip.y) * k, (tip.x - base.x) * k];
  const corner = (/** @type {number} */ side) =>
    xy({ x: base.x + side * nx, y: base.y + side * ny });
  return `M${xy(tip)}L${corner(1)}L${xy(between(tip, base, 0.75))}L${corner(-1)}Z`;
}

/** The box around shapes and points. @param {(Point & {stretch?: number})[]} shapes @param {number} margin */
export function boxAround(shapes, margin) {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const { x, y, stretch = 0 } of shapes) {
    [left, right] = [Math.min(left, x - stretch), Math.max(right, x + stretch)];
    [top, bottom] = [Math.min(top, y), Math.max(bottom, y)];
  }
  if (!shapes.length) [left, top, right, bottom] = [0, 0, 0, 0];
  const grown = 2 * margin;
  return new DOMRect(left - margin, top - margin, right - left + grown, bottom - top + grown);
}

/** By what factor x may shrink toward a width, with room left for an edge between any two shapes. @param {Shape[]} shapes @param {number} width */
export function squeezing(shapes, width) {
  if (shapes.length > MOST_TO_SQUEEZE) return 1;
  let factor = 0.5;
  for (const a of shapes) {
    for (const b of shapes.filter(({ x }) => x > a.x)) {
      const apart = Math.sqrt(Math.max(0, (2 * RADIUS + TIP_LENGTH + 6) ** 2 - (a.y - b.y) ** 2));
      if (apart) factor = Math.max(factor, (a.stretch + b.stretch + apart) / (b.x - a.x));
    }
  }
  const centres = boxAround(
    shapes.map(({ x, y }) => ({ x, y })),
    0,
  ).width;
  const rest = boxAround(shapes, RADIUS).width - centres;
  return Math.min(1, Math.max(factor, (width - rest) / (centres || 1)));
}
