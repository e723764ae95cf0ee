// The data of the page. Indexes count from 0, but a `cube` in an answer is a number from 1.

export interface Shape {
  /** The first line of a puzzle file. */
  header: string;
  piece: "cube" | "prism";
  positions: string[];
  /** The positions that show, going to the right from the front. */
  sides: number[];
  flips: boolean;
}

export interface Color {
  name: string;
  paint: string;
}

export interface Puzzle {
  shape: Shape;
  colors: Color[];
  /** For each face as written, an index into `colors`, or null until it is painted. */
  cubes: (number | null)[][];
  /** What the list of the user's puzzles calls it. Work of earlier versions has none. */
  name?: string;
}

/** A puzzle as the server has read it, with what its file says of each color's paint. */
export interface Reading {
  puzzle: Puzzle;
  saved: [string, string][];
  unfinished: boolean;
}

/** How a piece stands: for each position, the face as written that is there. */
export type Stance = number[];

export interface Work {
  puzzle: Puzzle;
  stances: Stance[];
  moves: number;
  /** How the pieces stood when the present attempt began. Work of earlier versions has none. */
  start?: Stance[];
}

/** It takes the face at one position to another. */
export interface Turn {
  from: number;
  to: number;
  flips?: boolean;
}

export interface Move {
  cube: number;
  turn: Turn;
}

/** A turn of one piece, or with `cube` null of the whole tower. */
export interface Motion {
  cube: number | null;
  turn: Turn;
}

export type Status = "solved" | "unsolvable" | "unknown";

/** The way from the present position to a tower. */
export interface Plan {
  status: Status;
  reason: string;
  moves: Move[];
  fewest: boolean;
}

export interface Looks {
  status: Status;
  all: boolean;
  towers: Stance[][];
}

/** A plan from the position at its `start`, and any other towers that are known. */
export interface Solution extends Plan {
  start: Stance[];
  looks: Omit<Looks, "status">;
  obstacle?: Answers["obstacle"];
  mend?: Answers["repaint"];
}

export type Point = [number, number];

export interface Layout {
  extent: number;
  radius: number;
  vertices: { name: string; at: Point }[];
  /** Three for each cube: edge e joins its faces 2e and 2e + 1. */
  edges: { tag: Point; curve: Point[] }[];
}

export interface Explanation {
  status: Status;
  /** For each cube, the number of its edge, from 1. */
  factors: number[][];
  factor_pairs: [number, number][];
  all_factors: boolean;
  all_factor_pairs: boolean;
  /** How many factors a lesson shows. */
  most_shown: number;
  /** Indexes of factors, and a cube whose edge they share. */
  clashes: { factors: number[]; cube: number; words: string }[];
  layout: Layout;
  /** For each cube, the faces that a tower has in front and at the left. */
  near_faces: [number, number][];
}

/** By the name of the question. */
export interface Answers {
  /** If the order of the faces is not told: the first cube's opposite colors in each order. */
  read: (Reading & { puzzles: number; warnings: string[] }) | { opposites: Record<string, string> };
  generate: Reading;
  moves: {
    status: Status;
    reason: string;
    fewest?: boolean;
    looks?: Looks;
    turns: { cube: number; from: string; to: string; flips?: boolean }[];
  };
  obstacle: { status: Status; cubes?: number[]; smallest?: boolean };
  repaint: {
    optimal: boolean;
    faces: { cube: number; face: string; from: string; to: string }[];
  };
  explain: Explanation;
  race: {
    status: Status;
    seconds: number;
    stats: { nodes: number | null; conflicts: number | null };
  };
  file: { texts: string[] };
  set: { texts: string[] };
}

/** One tab of the workbench. */
export interface Panel {
  element: HTMLElement;
  /** Called when the tab is opened, and while it is open after each change of the work. */
  render(motion?: Motion): void;
  /** Called when another tab is opened. */
  leave?(): void;
}
