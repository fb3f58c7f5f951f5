/** Fills in a sentence's {name} and {count:card|cards}, as text/messages.py does. */

const FORMS = ["zero", "one", "two", "few", "many", "other"];

/** An entry gives each of its language's forms, in CLDR's order; or two, of which the first is for the form of 1. */
function choose(count: number, choices: string[], language: string): string | undefined {
  const rules = new Intl.PluralRules(language);
  const forms = FORMS.filter((form) => (rules.resolvedOptions().pluralCategories as string[]).includes(form));
  if (choices.length === forms.length) return choices[forms.indexOf(rules.select(count))];
  return (forms.length > 1 ? rules.select(count) === rules.select(1) : count === 1) ? choices[0] : choices.at(-1);
}

export function fill(entry: string, params: Record<string, unknown>, language: string): string {
  return entry.replace(/\{(\w+)(?::([^}]*))?\}/g, (_, name, spec = "") => {
    const value = String(params[name]);
    return spec.includes("|") ? (choose(Number(value), spec.split("|"), language) ?? "").replace("*", value) : value;
  });
}
