/** Links to lessons: lists of them, under headings and in folds. */

import type { ComponentChildren } from "preact";
import { Key, Lessons } from "./knowledge";
import { Sign } from "./notes";
import type { Link } from "./scene";
import type { Host } from "./session";
import { say } from "./words";

export function Progress({ of: [done, total] }: { of: [number, number] }) {
  return (
    <span class="cl-progress">
      <span class="cl-pips" aria-hidden="true">
        <span style={{ width: `${(100 * done) / total}%` }} />
      </span>
      {say("progress", { done, total })}
    </span>
  );
}

export interface Props {
  links: Link[];
  destination: Host["destination"];
}

export function leadTo(link: Link, destination: Host["destination"]) {
  const to = destination(link);
  return to && { ...to, href: to.href + (link.anchor ? `#${link.anchor}` : "") };
}

/** The links that share a value of `by`, in the order in which each value first comes. */
export function grouped(links: Link[], by: "section" | "fold"): [string | undefined, Link[]][] {
  return [...new Set(links.map((link) => link[by]))].map((name) => [name, links.filter((link) => link[by] === name)]);
}

export function Links({ links, destination }: Props) {
  const folds = grouped(links, "fold").sort(([a], [b]) => Number(!!a) - Number(!!b));
  const parts = folds.map(([title, some]) =>
    title ? (
      <Fold key={title} title={title} links={some} destination={destination} />
    ) : (
      <Sections key="" links={some} destination={destination} />
    ),
  );
  return (
    <>
      {parts}
      <Key links={links} />
    </>
  );
}

export function Fold({ title, look, ...list }: Props & { title: ComponentChildren; look?: string }) {
  return (
    <details class="cl-fold" data-look={look}>
      <summary>{title}</summary>
      <Sections {...list} />
    </details>
  );
}

function Sections({ links, destination }: Props) {
  const sections = grouped(links, "section").map(([section, some]) => (
    <div key={section} class="cl-section">
      {section && section !== some[0]?.fold && <h3>{section}</h3>}
      {some[0]?.rules ? (
        <Lessons links={some} address={(link) => leadTo(link, destination)} />
      ) : (
        <List links={some} destination={destination} />
      )}
    </div>
  ));
  return <>{sections}</>;
}

function List({ links, destination }: Props) {
  return (
    <ul class="cl-links">
      {links.map((link) => (
        <li key={link.label} data-look={link.look}>
          <a {...leadTo(link, destination)} data-lesson={link.slug}>
            <span class="cl-badge" aria-hidden="true">
              {link.look === "done" ? (
                <Sign tone="right" />
              ) : (
                (link.badge ?? (
                  <svg class="cl-sign" viewBox="0 0 24 24" aria-hidden="true">
                    <path d="M5 12h14m-6-6 6 6-6 6" />
                  </svg>
                ))
              )}
            </span>
            <span class="cl-link-text">
              <b>{link.label}</b>
              {link.detail && <span>{link.detail}</span>}
              {(link.meta || link.progress) && (
                <small>
                  <span>{link.meta}</span>
                  {link.progress && <Progress of={link.progress} />}
                </small>
              )}
            </span>
          </a>
        </li>
      ))}
    </ul>
  );
}
