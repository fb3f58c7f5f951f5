/** Players' names where room is short. However they are cut, two names at one table must not look the same. */

/** A letter keeps its accents, and an emoji stays whole. */
const lettersOf = (name: string): string[] => name.match(/\p{RI}{2}|.(?:\p{M}|\p{Emoji_Modifier}|\u200d.)*/gu) ?? [];

/** The places at which a name first differs from each of the others, in order. */
function differences(name: string, names: string[]): number[] {
  const letters = lettersOf(name);
  const places = names.map(lettersOf).map((other) => letters.findIndex((letter, place) => letter !== other[place]));
  return [...new Set(places)].filter((place) => place >= 0).sort((a, b) => a - b);
}

const KEPT = 3; // letters in a row that are never cut

/** A name that is cut to fit, as in "Christ…And…". The letters that tell it from the other `names` always stay. */
export function Name({ name, names }: { name: string; names: string[] }) {
  const telling = differences(name, names).filter((place) => place > 0);
  if (telling.every((place) => place < KEPT)) return <b>{name}</b>;
  const letters = lettersOf(name);
  // If the difference is near the start of a word, keep the word's start: "Fit…" reads better than "itz…".
  const startFor = (place: number) => {
    const word = letters.lastIndexOf(" ", place - 1) + 1;
    return word > 0 && place - word < KEPT ? word : place;
  };
  const starts = [...new Set([0, ...telling.map(startFor)])];
  const parts = starts.flatMap((start, index) => {
    const run = letters.slice(start, starts[index + 1]);
    const kept = start ? KEPT : 1;
    const keptWhole = run.length <= kept + 1;
    return keptWhole
      ? [<i key={start} data-text={run.join("")} />]
      : [
          <i key={start} data-text={run.slice(0, kept).join("")} />,
          <i key={start + kept} data-text={run.slice(kept).join("")} data-cut="" />,
        ];
  });
  // The parts are drawn by the style sheet, so that a screen reader gets the name in one piece.
  return (
    <b class="cl-name-in-parts" dir="auto">
      <span class="cl-unseen">{name}</span>
      <span aria-hidden="true">{parts}</span>
    </b>
  );
}

/**
 * Ways to put a name on a token, best first. "Fox" stays, "Crane" is "Cra", and "Player 2" is "P2". Beside "Christine",
 * "Christina" is "Cha". The last way has the seat's number, so it is always different. Wide scripts get two letters.
 */
function tokensFor(name: string, seat: number, names: string[]): string[] {
  const room = /[^\0-\u052f]/.test(name) ? 2 : 3;
  const letters = lettersOf(name);
  const words = name.split(/\s+/).map(lettersOf);
  const initials = words.length > 1 ? words.map(([first]) => first) : letters;
  const telling = letters.slice(differences(name, names).at(-1) ?? 0).find((letter) => letter.trim());
  const ways = [initials, letters, [...letters.slice(0, room - 1), telling], [letters[0], String(seat + 1)]];
  return ways.map((way) => way.slice(0, room).join("").trim());
}

/** A few letters for each name. Names that would get the same letters move on to their next way. */
export function tokenNames(names: string[]): string[] {
  let ways = names.map((name, seat) => tokensFor(name, seat, names));
  for (let left = ways.flat().length; left > 0; left--) {
    const taken = ways.map(([token]) => token?.toLowerCase());
    const clashes = (seat: number) => taken.some((token, other) => other !== seat && token === taken[seat]);
    if (!ways.some((_, seat) => clashes(seat))) break;
    ways = ways.map((own, seat) => (own.length > 1 && clashes(seat) ? own.slice(1) : own));
  }
  return ways.map(([token]) => token ?? "");
}
