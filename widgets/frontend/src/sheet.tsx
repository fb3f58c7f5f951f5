/** The score sheet. */

import { Buttons } from "./controls";
import type { Button, Sheet } from "./scene";
import { say } from "./words";

export function ScoreSheet({ sheet, onPress }: { sheet: Sheet; onPress: (button: Button) => void }) {
  const row = ([first, ...rest]: string[], place: number) => {
    const button = sheet.buttons?.[place];
    const struck = sheet.struck?.includes(place);
    return (
      <tr key={place} data-struck={struck ? "" : undefined}>
        <th scope="row">
          {button ? <Buttons buttons={[button]} onPress={onPress} /> : first}
          {struck && <span class="cl-unseen">{say("not_counted")}</span>}
        </th>
        {rest.map((cell, index) => (
          <td key={index}>{cell}</td>
        ))}
      </tr>
    );
  };
  return (
    <details class="cl-fold cl-sheet" open={sheet.open}>
      <summary>{sheet.title}</summary>
      {sheet.more && <Buttons buttons={[sheet.more]} onPress={onPress} />}
      {/* With many players it scrolls, so the keyboard must be able to reach it. */}
      <div role="group" tabindex={0} aria-label={sheet.title}>
        <table>
          <thead>
            <tr>
              {sheet.head.map((cell, index) => (
                <th key={index} scope="col">
                  <span>{cell}</span>
                </th>
              ))}
            </tr>
          </thead>
          <tbody>{sheet.rows.map(row)}</tbody>
          {sheet.foot.length > 0 && <tfoot>{row(sheet.foot, -1)}</tfoot>}
        </table>
      </div>
    </details>
  );
}
