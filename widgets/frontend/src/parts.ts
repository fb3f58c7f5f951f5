/** Finding and naming the parts of a scene. */

import type { Board, Button, ButtonRole, Row, Scene } from "./scene";

export const keyOf = ({ name, value }: Button) => `${name}/${value}`;

export function rowsOf(board: Board = {}): Row[] {
  return [...(board.seats ?? []), ...(board.layout ? [board.layout] : []), ...(board.rows ?? [])];
}

/**
 * The classes of a widget's frame, which tell the style sheets what is in it. If they asked with `:has()`, every card
 * that moved would restyle the whole frame.
 */
export function frameClasses({ actions, board, columns, links, marks, steps }: Scene, corner: boolean): string {
  const hasButton = (role: ButtonRole) => actions?.some((button) => button.role === role);
  const parts = {
    table: board,
    seats: board?.seats?.length,
    columns: columns && !columns[0]?.tone,
    steps: steps?.length,
    options: hasButton("option"),
    run: hasButton("run"),
    corner,
    doors: links?.some(({ look }) => look === "door"),
    marks,
  };
  const present = Object.entries(parts).flatMap(([name, part]) => (part ? [`cl-with-${name}`] : []));
  return ["cl-frame", ...present].join(" ");
}
