// Where faces are in space, and what a turn does. The picture and the bookkeeping both follow from
// `facing`, so they cannot disagree. As in CSS, x runs right, y down, and z toward the viewer.

/** @import { Motion, Move, Shape, Stance, Turn } from "./types" */

const [FRONT, LEFT, RIGHT, TOP, BOTTOM] = [0, 2, 3, 4, 5];
/** Yaw and pitch, in degrees, of front, back, left, right, top and bottom. */
const CUBE_ANGLES = [
  [0, 0],
  [180, 0],
  [-90, 0],
  [90, 0],
  [0, 90],
  [0, -90],
];

/** @param {Shape} shape @param {number} position */
export function anglesOf(shape, position) {
  const [yaw, pitch] =
    shape.piece === "cube" ? CUBE_ANGLES[position] : [(360 * position) / shape.sides.length, 0];
  return { yaw, pitch };
}

/** The CSS rotation that brings a face from the front to a position. @param {Shape} shape @param {number} position */
export function facing(shape, position) {
  const { yaw, pitch } = anglesOf(shape, position);
  return `rotateY(${yaw}deg) rotateX(${pitch}deg)`;
}

/** @param {Shape} shape @param {number} position */
function normalOf(shape, position) {
  return new DOMMatrix(facing(shape, position)).transformPoint({ z: 1 });
}

/** @param {DOMPoint} a @param {DOMPoint} b */
function dot(a, b) {
  return a.x * b.x + a.y * b.y + a.z * b.z;
}

/** @param {Shape} shape @param {Turn} turn */
export function rotationOf(shape, turn) {
  if (turn.flips) return { axis: [0, 0, 1], degrees: 180 };
  const [a, b] = [normalOf(shape, turn.from), normalOf(shape, turn.to)];
  const axis = [a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x];
  return { axis, degrees: (Math.acos(dot(a, b)) * 180) / Math.PI };
}

/** @type {Map<string, Stance>} */
const effects = new Map();

/** How a piece stands after one turn from as it is written. @param {Shape} shape @param {Turn} turn */
function effectOf(shape, turn) {
  const key = [shape.header, turn.from, turn.to, turn.flips].join();
  let effect = effects.get(key);
  if (!effect) {
    const { axis, degrees } = rotationOf(shape, turn);
    const matrix = new DOMMatrix().rotateAxisAngle(axis[0], axis[1], axis[2], degrees);
    const normals = shape.positions.map((_, position) => normalOf(shape, position));
    const moved = normals.map((normal) => matrix.transformPoint(normal));
    effect = normals.map((normal) => moved.findIndex((other) => dot(normal, other) > 0.99));
    effects.set(key, effect);
  }
  return effect;
}

/** @param {Shape} shape @param {Stance} stance @param {Turn} turn @returns {Stance} */
export function turned(shape, stance, turn) {
  return effectOf(shape, turn).map((position) => stance[position]);
}

/** @param {Shape} shape @param {Stance[]} stances @param {Motion} motion */
export function after(shape, stances, { cube, turn }) {
  return stances.map((stance, own) =>
    (cube ?? own) === own ? turned(shape, stance, turn) : stance,
  );
}

/** @param {Shape} shape @returns {Stance} */
export function asWritten(shape) {
  return shape.positions.map((_, position) => position);
}

/** @typedef {Turn & { label: string, sign: string, key: string }} NamedTurn */

/** Every move of one piece. The two spins come first. @param {Shape} shape @returns {NamedTurn[]} */
export function turnsOf(shape) {
  const left = { label: "Spin left", sign: "←", key: "ArrowLeft" };
  const right = { label: "Spin right", sign: "→", key: "ArrowRight" };
  if (shape.piece === "cube") {
    return [
      { from: FRONT, to: LEFT, ...left },
      { from: FRONT, to: RIGHT, ...right },
      { from: FRONT, to: TOP, label: "Tip up", sign: "↑", key: "ArrowUp" },
      { from: FRONT, to: BOTTOM, label: "Tip down", sign: "↓", key: "ArrowDown" },
      { from: TOP, to: LEFT, label: "Roll left", sign: "↶", key: "q" },
      { from: TOP, to: RIGHT, label: "Roll right", sign: "↷", key: "e" },
    ];
  }
  const last = shape.sides.length - 1;
  const flip = { from: 1, to: last, flips: true, label: "Turn over", sign: "↕", key: "ArrowUp" };
  return [
    { from: 1, to: 0, ...left },
    { from: last, to: 0, ...right },
    ...(shape.flips ? [flip] : []),
  ];
}

/** @param {Shape} shape @param {Turn} turn */
export function describeTurn(shape, turn) {
  const named = turnsOf(shape).find(({ from, to }) => from === turn.from && to === turn.to);
  if (!named) throw new Error("That is no move of this piece.");
  return named;
}

/** @typedef {{ stance: Stance, turns: Turn[] }} Way */

/** @type {Map<string, Way[]>} */
const knownWays = new Map();

/** Each stance with the fewest turns to it, nearest first. @param {Shape} shape @param {Stance} start */
export function waysFrom(shape, start) {
  const key = [shape.header, ...start].join();
  const known = knownWays.get(key);
  if (known) return known;
  /** @type {Map<string, Way>} */
  const ways = new Map([[start.join(), { stance: start, turns: [] }]]);
  for (const { stance, turns } of ways.values()) {
    for (const turn of turnsOf(shape)) {
      const next = turned(shape, stance, turn);
      if (!ways.has(next.join())) ways.set(next.join(), { stance: next, turns: [...turns, turn] });
    }
  }
  knownWays.set(key, [...ways.values()]);
  return [...ways.values()];
}

/** The fewest moves, piece by piece. @param {Shape} shape @param {Stance[]} from @param {Stance[]} to @returns {Move[]} */
export function turnsBetween(shape, from, to) {
  return from.flatMap((start, cube) => {
    const way = waysFrom(shape, start).find(({ stance }) => stance.join() === to[cube].join());
    return (way?.turns ?? []).map((turn) => ({ cube, turn }));
  });
}
