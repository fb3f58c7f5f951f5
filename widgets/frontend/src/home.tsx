/** The home page's ways in: three doors, and for someone who returns, where they left off. */

import { useState } from "preact/hooks";
import { Fold, grouped, Links, leadTo, Progress, type Props } from "./links";
import type { Icon, Link } from "./scene";
import type { Session } from "./session";
import { doneKeys, loadProfile } from "./storage";

const ICONS: Record<Icon, string> = {
  learn: "M12 7c-2-2-5-2-9-2v13c4 0 7 0 9 2 2-2 5-2 9-2V5c-4 0-7 0-9 2zv13",
  play: "M10 4l11 2-3 15-11-2zM6.5 7 3 8l2 9M14.5 9.5l1.5 3.5-2.5 2.5-1.5-3.5z",
  score: "M6 5v14M10 5v14M14 5v14M18 5v14M3 16l18-8",
  resume: "M8 5l11 7-11 7z",
  review: "M20 12a8 8 0 1 1-3-6.2M18 2v5h-5",
  puzzle: "M8 8a4 4 0 1 1 6 3.5c-1.5 1-2 1.5-2 3.5m0 4v.5",
};

/** The bookmark that learning/bookmark.py keeps. */
function bookmark(): { course?: string; lesson?: string; exercise?: string } {
  try {
    return { ...JSON.parse(loadProfile(["bookmark"]).bookmark ?? "").state };
  } catch {
    return {};
  }
}

const hasBeenHere = (course: string) =>
  doneKeys(course).length > 0 || `${bookmark().course}/` === course || !!loadProfile(["puzzles"]).puzzles;

/** With no bookmark: an unfinished lesson that has been begun, or one of a game that has, or else the first. */
function likelyLesson(links: Link[], course: string): Link | undefined {
  const done = ({ slug }: Link) => doneKeys(`${course}${slug}/`).length;
  const lessons = links.filter(({ fold, progress }) => fold && progress);
  const left = lessons.filter((link) => done(link) < (link.progress?.[1] ?? 0));
  const begun = lessons.filter(done).map(({ section }) => section);
  return left.find(done) ?? left.find(({ section, look }) => look !== "route" && begun.includes(section)) ?? left[0];
}

/** Until Python has started, the scene is the same for everyone. So Continue goes by what the browser keeps. */
function resumeEarly(tile: Link, links: Link[], course: string): Link {
  const mark = bookmark();
  const marked = `${mark.course}/` === course && links.findLast(({ slug }) => slug === mark.lesson);
  const page = marked || likelyLesson(links, course);
  const anchor = marked ? mark.exercise : undefined;
  const blank = { ...tile, slug: "", detail: "…", progress: undefined };
  return page ? { ...blank, slug: page.slug, file: page.file, detail: page.label, anchor } : blank;
}

function Face({ link: { icon = "learn", label, detail, progress } }: { link: Link }) {
  return (
    <>
      <span class="cl-badge" aria-hidden="true">
        <svg class="cl-sign" viewBox="0 0 24 24" aria-hidden="true">
          <path d={ICONS[icon]} />
        </svg>
      </span>
      <span class="cl-link-text">
        <b>{label}</b>
        <span>{detail}</span>
      </span>
      {!!progress?.[0] && <Progress of={progress} />}
    </>
  );
}

function Doors({ links, destination }: Props) {
  const doors = links.map((link) => (
    <a
      key={link.icon}
      {...(link.slug && leadTo(link, destination))}
      class="cl-door"
      data-door={link.icon}
      data-lesson={link.icon === "resume" ? undefined : link.slug}
    >
      <Face link={link} />
    </a>
  ));
  return <>{doors}</>;
}

function Home({ session, links }: { session: Session; links: Link[] }) {
  const { scene, host, ready } = session;
  const course = scene.watch ?? "";
  // Decided once, so that the first move does not vanish from under the person who has just made it.
  const [returning] = useState(() => hasBeenHere(course));
  const [learn, ...doors] = links.filter(({ look }) => look === "door");
  const tiles = links
    .filter(({ look }) => look === "tile" && returning)
    .map((tile) => (tile.icon === "resume" && !ready ? resumeEarly(tile, links, course) : tile));
  const open = [...(returning || !learn ? [] : [learn]), ...doors];
  const onShow = [...tiles.filter(({ icon }) => icon !== "resume"), ...open].map(({ slug }) => slug);
  const listed = links.filter(({ fold, slug }) => fold && !onShow.includes(slug));
  // Someone who returns has Continue, so for them Learn opens the list of lessons.
  const lessons = returning && learn && listed.find(({ slug }) => slug === learn.slug)?.fold;
  const { destination } = host;
  return (
    <div class="cl-home" data-returning={returning ? "" : undefined}>
      <Doors links={tiles} destination={destination} />
      {grouped(listed, "fold").map(
        ([title, some]) =>
          learn &&
          title === lessons && (
            <Fold
              key={title}
              look="door"
              title={<Face link={{ ...learn, detail: title }} />}
              links={some}
              destination={destination}
            />
          ),
      )}
      <Doors links={open} destination={destination} />
      <Links links={listed.filter(({ fold }) => fold !== lessons)} destination={destination} />
    </div>
  );
}

/** A scene's links, as a home page if there are doors among them. */
export function SceneLinks({ session, links }: { session: Session; links: Link[] }) {
  const { destination } = session.host;
  const reachable = links.filter(destination);
  return reachable.some(({ look }) => look === "door") ? (
    <Home session={session} links={reachable} />
  ) : (
    <Links links={reachable} destination={destination} />
  );
}
