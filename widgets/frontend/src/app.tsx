/** Lays out a scene. Every widget is some of these parts. */

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { linkTo } from "./address";
import { Age } from "./age";
import { Pack, type Touch } from "./cards";
import { Chart, Meter } from "./chart";
import { useChoice } from "./choosing";
import { Marks, Vote } from "./classroom";
import { fourColours, toggleColours } from "./colours";
import { Buttons, NumberBox } from "./controls";
import { useDragging } from "./dragging";
import { Felt } from "./felt";
import { Intake } from "./files";
import { goOnward, keepPlainKeys, prefersStillness } from "./focus";
import { SceneLinks } from "./home";
import { Announcer, Columns, Log, Sign, Steps, Verdict } from "./notes";
import { outlineOf } from "./outline";
import { frameClasses, rowsOf } from "./parts";
import { RuleSets } from "./rule-sets";
import type { Button, ButtonRole } from "./scene";
import type { Session } from "./session";
import { Settings } from "./settings";
import { Copyable, Share } from "./share";
import { ScoreSheet } from "./sheet";
import { everything } from "./storage";
import { Chip, joined, labelled, say, spoken, Text } from "./words";

export function App({ session }: { session: Session }) {
  const scene = session.shown;
  const { board, actions = [], tools = [] } = scene;
  const root = useRef<HTMLElement>(null);
  const choice = useChoice(scene, ({ name, value }, cards) => session.press({ name, value, cards }));
  const dragging = useDragging(session, choice);

  const press = (button: Button) => {
    const { name, value, pressed, role } = button;
    if (pressed !== undefined) session.adjust({ name, value });
    else if (role === "storage") session.press({ name, value: everything(), holdsStorage: true });
    else choice.press(button);
  };
  const tap = (card: string) => session.adjust({ name: "tap", value: card });
  const touchFor = (zone: string): Touch | undefined => {
    if (board?.tap?.includes(zone)) return { isOn: () => undefined, touch: tap };
    if (!board?.choose?.[zone]) return undefined;
    return {
      isOn: (face) => choice.cards().includes(face.card ?? ""),
      touch: (card) => choice.toggle(card, zone),
      wanted: choice.lacking().includes(zone),
    };
  };
  // Tapping the stock or the discard pile is another way to press its button.
  const shortcut = (role: ButtonRole) => {
    const button = actions.find((action) => action.role === role && !action.off);
    return button && (() => press(button));
  };

  // On a phone, the answer to a press may be below the fold, and a fresh deal or screen above it.
  const screen = `${scene.page}/${board?.deal}`;
  const shown = useRef({ screen, working: false }).current;
  useLayoutEffect(() => {
    const fresh = shown.screen !== screen;
    const workDone = shown.working && !scene.meter;
    Object.assign(shown, { screen, working: !!scene.meter });
    if ((session.cause !== "press" && !workDone) || scene.passage) return;
    const answer = ".cl-feedback, .cl-meter, .cl-chart, :not(.cl-why) > .cl-steps li:last-child";
    const find = (selector: string) => root.current?.querySelector(selector);
    const target = find(fresh ? ".cl-head" : answer);
    // In a drill or an exam the way on is shown too, if it fits on the screen with the verdict.
    // So it is after the home page's first move, where nothing else on the screen says what to do next.
    const wayOn = document.querySelector(".cl-home") ? ", .cl-tools [data-role=onward]" : "";
    const next = target && !fresh && find(`.cl-tools [data-role=next]${wayOn}`);
    const fits = next && next.getBoundingClientRect().bottom - target.getBoundingClientRect().top < innerHeight - 24;
    const beyond = fits && next.getBoundingClientRect().bottom > innerHeight;
    (beyond ? next : target)?.scrollIntoView({ block: "nearest", behavior: prefersStillness() ? "auto" : "smooth" });
  }, [session.scene, scene.prompt]); // not at every beat of a round's ending

  // By keyboard, a button that waits for cards hands the focus to them.
  const [waiting, asked] = [choice.waiting(), choice.asked()];
  useLayoutEffect(() => {
    if (!root.current?.querySelector(":focus-visible") || root.current.querySelector("[data-wanted] :focus")) return;
    root.current.querySelector<HTMLElement>(`[data-zone="${choice.lacking()[0]}"] [tabindex="0"]`)?.focus();
  }, [asked]);
  const onKeyDown = (event: KeyboardEvent) => {
    if (event.key !== "Escape" || !waiting) return keepPlainKeys(event);
    event.stopPropagation();
    choice.stopWaiting();
  };

  const isQuestion = actions.some(({ role }) => role === "answer" || role === "run");
  const buttons = actions.length > 0 && (
    <div class={isQuestion ? "cl-actions cl-answers" : "cl-actions"}>
      <Buttons buttons={actions} onPress={press} waiting={waiting} />
    </div>
  );
  const panels = scene.panels?.map((panel, index) => (
    <Settings key={`${scene.page}/${panel.title ?? index}`} panel={panel} session={session} onPress={press} />
  ));
  // With a table, the buttons come before the settings. The reason that one is greyed out must stay beside them.
  const feedbackComesFirst = !!board && !!scene.settings_first;
  // Directions that point at the very cards say more than the button's own request.
  const said = asked && waiting?.look !== "point" ? { tone: "info" as const, lines: [asked] } : scene.feedback;
  const feedback = said && <Verdict feedback={said} />;
  // A table's log has room kept for it, which would push the tools away.
  const logComesLast = scene.traits?.includes("running-log");
  const log = !!scene.log?.length && <Log lines={scene.log} />;
  const { kind, home } = session.host;
  const trouble = session.offline
    ? kind !== "room" && ["offline", `offline_${kind}`]
    : session.holding
      ? ["kept"]
      : session.unsaved
        ? ["no_storage"]
        : session.forgetful && !scene.presenting && ["forgetful"];
  const [sharing, setSharing] = useState(false);
  const anchor = home ? decodeURIComponent(home.hash.slice(1)) : root.current?.closest(".site-slot")?.id;
  const onward = scene.onward && !home;
  const offersSharing = (kind === "served" || kind === "static") && !home && !!scene.label;
  const offersColours = kind === "notebook" && !!scene.label && !!board;
  const touch = () => {
    session.touched = true;
  };

  return (
    <section
      ref={root}
      {...outlineOf(session)}
      data-lm-suppress-shortcuts="true"
      onKeyDown={onKeyDown}
      onPointerDown={touch}
      onKeyUp={touch}
      tabindex={-1}
      aria-label={spoken(labelled(scene.label, scene.prompt))}
    >
      <div
        class={frameClasses(scene, offersSharing || offersColours)}
        data-settings-first={scene.settings_first ? "" : undefined}
      >
        <header class="cl-head">
          {scene.label && (
            <p class="cl-label">
              {scene.label}
              {scene.done && (
                <span class="cl-done">
                  <Sign tone="right" />
                  {say("done")}
                </span>
              )}
            </p>
          )}
          {scene.rule_sets && <RuleSets menu={scene.rule_sets} onPress={press} />}
          {anchor && sharing && <Share scene={scene} anchor={anchor} host={session.host} />}
          {!!scene.story?.length && (
            <p class="cl-story">
              <Text>{joined(scene.story)}</Text>
            </p>
          )}
          {scene.age !== undefined && <Age seconds={scene.age} />}
          <p class="cl-prompt">
            <Text>{scene.prompt ?? ""}</Text>
          </p>
        </header>
        {board && (
          <div class="cl-main" {...dragging}>
            <Felt board={board} touchFor={touchFor} onStock={shortcut("stock")} onPile={shortcut("pile")}>
              {buttons}
            </Felt>
            {scene.pack_choice && (
              <Settings panel={{ controls: [scene.pack_choice] }} session={session} onPress={press} />
            )}
            {scene.pack && <Pack rows={scene.pack} first={rowsOf(board)[0]?.cards[0]?.card?.slice(-1)} tap={tap} />}
            {!isQuestion && !board.cover && buttons}
          </div>
        )}
        <div class="cl-side">
          <div class="cl-trouble" role="alert">
            {trouble && <Verdict feedback={{ tone: "info", lines: [joined(trouble.map((key) => say(key)))] }} />}
          </div>
          {feedbackComesFirst && feedback}
          {scene.settings_first && panels}
          {scene.marks && <Marks marks={scene.marks} />}
          {scene.vote && <Vote tallies={scene.vote} session={session} />}
          {scene.verdicts && <Columns columns={scene.verdicts} />}
          {scene.columns && <Columns columns={scene.columns} />}
          {isQuestion && buttons}
          {scene.number && (
            <NumberBox
              key={screen}
              label={scene.number}
              sign={scene.number_key}
              onAnswer={(value) => session.press({ name: "answer", value })}
            />
          )}
          {!feedbackComesFirst && feedback}
          {!!scene.steps?.length && <Steps lines={scene.steps} folded={!!board?.plaque} />}
          {scene.meter && <Meter meter={scene.meter} />}
          {scene.chart && <Chart key={scene.page} chart={scene.chart} />}
          {!board && !isQuestion && buttons}
          {!logComesLast && log}
          {(tools.length > 0 || onward) && (
            <div class="cl-tools">
              {onward && (
                <Buttons
                  buttons={[
                    {
                      name: "onward",
                      role: "onward",
                      label: say("onward"),
                      look: actions.some(isMain) ? undefined : "main",
                    },
                  ]}
                  ownedByView
                  onPress={() => root.current && goOnward(root.current)}
                />
              )}
              <Buttons buttons={tools} onPress={press} />
            </div>
          )}
          {logComesLast && log}
          {scene.links && <SceneLinks links={scene.links} session={session} />}
          {scene.copies?.map(({ label, text = anchor && linkTo(anchor, scene, false, home) }) =>
            text ? (
              <Copyable key={label} label={label} text={text} />
            ) : (
              kind === "notebook" && <Verdict key={label} feedback={{ tone: "info", lines: [say("no_link_here")] }} />
            ),
          )}
          {scene.intake && <Intake offer={scene.intake} send={(action) => session.press(action)} />}
          {scene.sheet && <ScoreSheet sheet={scene.sheet} onPress={press} />}
          {!scene.settings_first && panels}
        </div>
      </div>
      {offersSharing && (
        <button
          type="button"
          class="cl-corner"
          aria-label={say("share")}
          title={say("share")}
          aria-expanded={sharing}
          onClick={() => setSharing(!sharing)}
        >
          <svg class="cl-sign" viewBox="0 0 24 24" aria-hidden="true">
            <path d="M12 15V4M8 7l4-4 4 4M6 12v8h12v-8" />
          </svg>
        </button>
      )}
      {offersColours && (
        <button
          type="button"
          class="cl-corner"
          aria-label={say("four_colours")}
          title={say("four_colours")}
          aria-pressed={fourColours()}
          onClick={toggleColours}
        >
          <Chip card="AD" drawn />
        </button>
      )}
      <Announcer scene={scene} cause={session.cause} />
      <p class="cl-unseen" aria-live="polite">
        {asked}
      </p>
      <div class="cl-end" />
    </section>
  );
}

const isMain = (button: Button) => button.look === "main";
