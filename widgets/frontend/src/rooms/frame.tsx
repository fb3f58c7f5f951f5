/** What stands around a room's two scenes. */

import { isOnlyHere, publicOrigin } from "../address";
import { Qr } from "../qr";
import type { Grid, GridCell, RoomView } from "../scene";
import { Copyable } from "../share";
import { say, Text } from "../words";
import type { Pass } from "./passes";

const linkTo = ({ code, key }: Pass) => `${publicOrigin()}${location.pathname}?room=${code}&key=${key}`;
const spaced = (code: string) => `${code.slice(0, 3)} ${code.slice(3)}`;

function Invitation({ pass }: { pass: Pass }) {
  const link = new URL(linkTo(pass));
  return (
    <div class="room-invitation">
      <a data-room-link href={link.href} onClick={(click) => click.preventDefault()}>
        <Qr text={link.href} />
      </a>
      <div>
        <p>{say("scan", { address: `${link.host}\u200b${link.pathname}` })}</p>
        <b translate={false}>{spaced(pass.code)}</b>
      </div>
      {isOnlyHere(link) && <p class="room-warning">{say("only_here")}</p>}
      <div class="cl">
        <Copyable label={say("share_link")} text={link.href} plain />
      </div>
    </div>
  );
}

function Cell({ cell: { text, label } }: { cell: GridCell }) {
  return label ? (
    <span role="img" aria-label={label} title={label}>
      {text}
    </span>
  ) : (
    text
  );
}

function Table({ grid: { title, head, rows, note } }: { grid: Grid }) {
  return (
    <section class="room-grid">
      <h2>{title}</h2>
      {/* It may scroll, so the keyboard must be able to reach it. */}
      <div role="group" tabindex={0} aria-label={title}>
        <table>
          {head.length > 0 && (
            <thead>
              <tr>
                {head.map((cell, column) => (
                  <th key={column} scope="col">
                    <Cell cell={cell} />
                  </th>
                ))}
              </tr>
            </thead>
          )}
          <tbody>
            {rows.map(([first, ...rest], row) => (
              <tr key={row}>
                <th scope="row">{first?.text}</th>
                {rest.map((cell, column) => (
                  <td key={column} data-tone={cell.tone}>
                    <Cell cell={cell} />
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      {note && <p>{note}</p>}
    </section>
  );
}

interface Props {
  view: RoomView;
  pass: Pass;
  isLost: boolean;
}

/** The scenes draw themselves, in the two elements that have a `data-part`. */
export function Frame({ view, pass, isLost }: Props) {
  return (
    <div class="room" data-layout={view.layout} data-inviting={view.invitation ? "" : undefined}>
      <h1 class="cl-unseen">{say(pass.kind)}</h1>
      <p class="room-lost" role="alert">
        {isLost && say("reconnecting")}
      </p>
      <header>
        {view.title && <b>{view.title}</b>}
        <span>{view.place}</span>
        <strong role="status">{view.headline}</strong>
        {!view.invitation && <span translate={false}>{say("room_code", { code: spaced(pass.code) })}</span>}
      </header>
      {view.invitation && <Invitation pass={pass} />}
      {view.attendees && (
        <ul class="room-names">
          {view.attendees.map(({ name, present }) => (
            <li key={name} data-away={present ? undefined : ""}>
              <bdi>{name}</bdi>
              {!present && <small>{say("away")}</small>}
            </li>
          ))}
        </ul>
      )}
      {/* It is the course's own HTML, which the server has cleaned. No member's words are ever in it. */}
      {view.prose && <div class="site-prose" dangerouslySetInnerHTML={{ __html: view.prose }} />}
      <div key="table" data-part="table" />
      <div class="room-notes">
        {view.notes?.map((note) => (
          <p key={note}>
            <Text>{note}</Text>
          </p>
        ))}
      </div>
      <div class="room-grids">
        {view.grids?.map((grid) => (
          <Table key={grid.title} grid={grid} />
        ))}
      </div>
      <div key="controls" data-part="controls" />
      <footer>
        {view.has_private && view.invitation && (
          <a href={`?room=${pass.code}&view=private`} target="_blank" rel="noopener">
            {say("private")}
          </a>
        )}
        <details>
          <summary>{say("stored_title")}</summary>
          {say("stored")}
        </details>
      </footer>
    </div>
  );
}
