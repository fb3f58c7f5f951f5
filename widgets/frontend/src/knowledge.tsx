/** The map of what the learner knows. Each rule is a small card, which fills up as it is learned. */

import type { Level, Link } from "./scene";

const LEVELS: Level[] = ["strong", "known", "fading", "missed", "new"];

const Mark = ({ level }: { level: Level }) => <i class="cl-level" data-level={level} />;

export function Lessons({ links, address }: { links: Link[]; address(link: Link): object | undefined }) {
  const lessons = links.map(({ rules = [], ...link }) => (
    <details key={link.slug} class="cl-fold">
      <summary>
        <span>
          {link.label}
          <span class="cl-levels">
            {rules.map(({ title, level }) => (
              <Mark key={title} level={level} />
            ))}
          </span>
        </span>
        <small>{link.meta}</small>
      </summary>
      <ul>
        {rules.map(({ title, level, note }) => (
          <li key={title}>
            <Mark level={level} />
            <span>
              {title}
              <small>{note}</small>
            </span>
          </li>
        ))}
      </ul>
      <a {...address(link)} data-lesson={link.slug}>
        {link.detail}
      </a>
    </details>
  ));
  return <div class="cl-knowledge">{lessons}</div>;
}

/** What the marks mean. A screen reader has that in words, beside each rule. */
export function Key({ links }: { links: Link[] }) {
  const rules = links.flatMap((link) => link.rules ?? []);
  const used = LEVELS.flatMap((wanted) => rules.find(({ level }) => level === wanted) ?? []);
  return used.length ? (
    <p class="cl-level-key" aria-hidden="true">
      {used.map(({ level, level_name }) => (
        <span key={level}>
          <Mark level={level} />
          {level_name}
        </span>
      ))}
    </p>
  ) : null;
}
