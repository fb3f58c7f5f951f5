/** The bots' faces. Each is a tin animal with an aerial and a bolt on each side, so that none passes for a person. */

import "./styles/faces.css";

const INK = "#232733";
const WHITE = "#fffaf0";
const GOLD = "#ffc247";
const PINK = "#f59aa5";

/** A colour, and a path on a 40 × 40 grid. With a width, the path is a line. */
type Shape = [colour: string, path: string, width?: number];

interface Portrayal {
  ground: string;
  /** The left half. The right is its mirror image. */
  half: Shape[];
  /** The centre of the left eye, and its colour if that is not ink. */
  eye: [x: number, y: number, colour?: string];
  sleepy?: boolean;
}

const oval = (x: number, y: number, wide: number, tall = wide) =>
  `M${x - wide} ${y}a${wide} ${tall} 0 1 0 ${2 * wide} 0a${wide} ${tall} 0 1 0 ${-2 * wide} 0`;

const HEAD = oval(20, 23, 13.5, 12);
const SMILE: Shape = [INK, "M20 28q-1 2.5-3.5 1.5", 1.1];
const nose = (colour = INK): Shape => [colour, oval(20, 26.5, 2, 1.5)];

const ROBOT: Portrayal = {
  ground: "#dbe6f2",
  half: [
    ["#7f95b2", "M21 11h-9q-5 0-5 5v13q0 5 5 5h9z"],
    [WHITE, oval(14.5, 21, 3.6)],
    [INK, "M20 29h-4.5", 1.8],
  ],
  eye: [14.5, 21],
};

const PORTRAITS: Record<string, Portrayal> = {
  koala: {
    ground: "#dcd6f7",
    half: [
      ["#8c95a8", oval(9, 14, 6.5)],
      ["#f3d9e0", oval(9, 14, 3.6)],
      ["#a5aebf", HEAD],
      [INK, oval(20, 25, 3, 4.3)],
      [PINK, oval(11.5, 27.5, 2.2, 1.4)],
    ],
    eye: [13, 22],
    sleepy: true,
  },
  duck: {
    ground: "#a9dcf2",
    half: [
      ["#ffd84d", HEAD],
      ["#ffd84d", "M20 14q-7-1-7-6 5 0 7 4z"],
      ["#f07f24", oval(20, 28, 7.5, 3.8)],
      ["#a84a10", "M20 29q-4 0-6-1.3", 1],
    ],
    eye: [14, 20.5],
  },
  frog: {
    ground: "#fdeeb3",
    half: [
      ["#58b04b", oval(20, 25, 14, 10) + oval(12.5, 15, 6)],
      [WHITE, oval(12.5, 15, 4)],
      [INK, "M20 30q-6 0-9-5", 1.4],
      [INK, oval(18, 22.5, 0.7)],
    ],
    eye: [12.7, 15],
  },
  panda: {
    ground: "#a8dfb5",
    half: [[INK, oval(10, 13, 4.8)], [WHITE, HEAD], [INK, "M16 17.5c4 2 1 9-3.5 9-5-1-2-10 3.5-9"], nose(), SMILE],
    eye: [14, 21.8, WHITE],
  },
  tiger: {
    ground: "#b7d4f5",
    half: [
      ["#e87b17", oval(10, 13, 4.5)],
      [INK, oval(10, 13, 2.2)],
      ["#f7941e", HEAD],
      [WHITE, oval(17.5, 29.5, 5, 4.2)],
      [INK, "M20 13.5h-3M20 16.5h-2M7.5 22l3 1M8.5 27l2.5-.5", 1.5],
      nose("#b3403c"),
      SMILE,
    ],
    eye: [14.3, 21.3],
  },
  dragon: {
    ground: "#ffdf8e",
    half: [
      ["#8a5a1e", "M14 15q-4-4-3.5-9M11.5 11 7.5 9.5", 2.4],
      ["#9e1f2b", "M11 15 3 15l4 5-3 7 5 0-1 6 6-1z"],
      ["#d8353b", oval(20, 22.5, 12, 11)],
      ["#f58a6b", oval(20, 29.5, 8, 5.2)],
      [GOLD, oval(14.3, 20.5, 3.3)],
      [INK, oval(17, 28, 1.1)],
      [WHITE, "M14.5 32h3.5l-1.7 4z"],
      [INK, "M11 16l6.5 1.7", 1.4],
    ],
    eye: [14.5, 20.7],
  },
  fox: {
    ground: "#cdeadb",
    half: [
      ["#e8702a", "M21 13h-4L7 6q-2 10-1 18 5 9 15 11z"],
      ["#6b2f17", "M9 10l5 4-5 3z"],
      [WHITE, "M6 24q11-1 14 7v4q-9-2-14-11"],
      [INK, oval(20, 32, 2.2, 1.7)],
    ],
    eye: [14.3, 21.5],
  },
  owl: {
    ground: "#c9d3f7",
    half: [
      ["#8b5e3c", `${HEAD}M7 21 18 12 7 8z`],
      [WHITE, oval(14.2, 22, 5.6)],
      [GOLD, `${oval(14.2, 22, 3.5)}M20.2 25H17.7l2.5 6z`],
    ],
    eye: [14.2, 22],
  },
  hare: {
    ground: "#cfeaa8",
    half: [
      ["#c79a6b", oval(13.5, 12, 3.8, 9.5) + oval(20, 26, 12.5, 10.5)],
      [PINK, oval(13.5, 11, 1.6, 6)],
      [WHITE, "M20.2 30H17.7v4h2.5z"],
      [INK, "M20 28.5q-1 2.5-3.5 1.5", 1.1],
      ["#a8404f", oval(20, 27.5, 1.8, 1.3)],
    ],
    eye: [14.5, 24],
  },
  crane: {
    ground: "#8fc6e8",
    half: [
      [INK, "M21 26h-7l-1 13h8z"],
      [WHITE, oval(20, 21.5, 12.5, 10.5)],
      ["#dc2f3a", oval(20, 13.5, 5.5, 3.3)],
      [GOLD, "M20.2 22.5 16.7 25l3.5 13z"],
    ],
    eye: [14, 21],
  },
  otter: {
    ground: "#a6e3e0",
    half: [
      ["#7a5136", oval(9, 15.5, 3)],
      ["#96674a", HEAD],
      ["#f1dfc3", oval(20, 29, 10, 6)],
      [INK, oval(20, 25.5, 2.8, 1.8)],
      SMILE,
      [INK, "M13 28l-5 .5M13.5 30.5l-4 2", 0.7],
    ],
    eye: [14, 20.5],
  },
  lynx: {
    ground: "#e7c9ee",
    half: [
      [INK, "M9.5 9 9 5", 1.5],
      ["#d5ab6a", `${HEAD}M8 20l10-8-9-4z`],
      [WHITE, `M6.5 25l.5 9 8-1z${oval(18, 29.5, 3.8, 3.2)}`],
      ["#7a5136", "M18 14v2.5M10 25h1.5", 1.4],
      nose("#a8404f"),
      SMILE,
    ],
    eye: [14.3, 21.3],
  },
  mole: {
    ground: "#f5d9b0",
    half: [
      ["#5b5568", HEAD],
      [GOLD, oval(14.7, 21, 5)],
      [WHITE, `${oval(14.7, 21, 3.8)}M20.2 30H18v3.5h2.2z`],
      [PINK, oval(20, 28, 3.5, 2.7)],
    ],
    eye: [15, 21],
  },
  wren: {
    ground: "#f9d3d9",
    half: [
      ["#b3763f", HEAD],
      ["#f1dfc3", `${oval(20, 30.5, 9, 4.5)}M9 19q4-5 8-1-4-1-8 1`],
      ["#4a3320", "M20.2 23 17 25.5l3.2 4z"],
    ],
    eye: [13.7, 22],
  },
};

// Behind the head: the aerial and its lamp, and a bolt.
const TIN: Shape[] = [
  ["#566275", "M20 17V6", 1.5],
  ["#566275", oval(20, 5, 2.7)],
  ["#5ff0ff", oval(20, 5, 1.6)],
  ["#566275", "M10 24H4M3.5 21.5v5", 2.6],
];

function eyeShapes({ eye: [x, y, colour = INK], sleepy }: Portrayal, mood?: Mood): Shape[] {
  if (mood === "glad") return [[colour, `M${x - 2} ${y + 1}q2-4 4 0`, 1.5]];
  if (mood === "sad") return [[colour, `M${x - 2} ${y + 1.2}q2.5 0 4-2.4`, 1.5]];
  if (sleepy) return [[colour, `M${x - 2} ${y}q2 2.5 4 0`, 1.5]];
  return [
    [colour, oval(x, y, 1.9, 2.1)],
    [colour === INK ? WHITE : INK, oval(x + 0.5, y - 0.6, 0.7)],
  ];
}

type Mood = "glad" | "sad";

/** An unknown face is a plain robot. */
export function Portrait({ face, mood }: { face: string; mood?: Mood }) {
  const portrayal = PORTRAITS[face] ?? ROBOT;
  // Each shape is mirrored before the next is laid over it.
  const shapes = [...TIN, ...portrayal.half, ...eyeShapes(portrayal, mood)].flatMap(([colour, path, width]) =>
    [undefined, "matrix(-1 0 0 1 40 0)"].map((mirror) => (
      <path
        d={path}
        transform={mirror}
        fill={width ? "none" : colour}
        stroke={width ? colour : "none"}
        stroke-width={width}
      />
    )),
  );
  return (
    <svg class="cl-portrait" data-portrait={face} viewBox="0 0 40 40" aria-hidden="true">
      <circle cx="20" cy="20" r="20" fill={portrayal.ground} />
      {shapes}
    </svg>
  );
}
