/** From the viewer's side. */
export type Tone = "plain" | "good" | "bad" | "notice";

export interface Sentence {
  text: string;
  tone: Tone;
}

export function capitalised(text: string): string {
  return text.replace(/^[a-z]/, (letter) => letter.toUpperCase());
}

function uncapitalised(text: string): string {
  return text.replace(/^[A-Z]/, (letter) => letter.toLowerCase());
}

/** What to call a definition: its title, or else its name with spaces for underscores. */
export function titleOr(title: string | undefined, name: string): string {
  return title === undefined || title === name ? name.replaceAll("_", " ") : title;
}

/** "the cellar rat", but "the Rat King": a title that holds the name, with no capital but the first, is a common noun. */
export function withArticle(title: string, name: string): string {
  const common = uncapitalised(title);
  if (common.startsWith("the ")) return common;
  const isCommon = !/[A-Z]/.test(common) && common.includes(titleOr(undefined, name));
  return `the ${isCommon ? common : title}`;
}

/** "Poisoned" and "burning" say how one is, and are given without their capital. Empty for a noun, such as "barrier". */
export function asAdjective(title: string): string {
  const describes = (title.endsWith("ed") && !title.endsWith("eed")) || title.endsWith("ing");
  return describes && !title.includes(" ") ? uncapitalised(title) : "";
}

/** "hits", "scratches", "harries". */
export function thirdPerson(verb: string): string {
  if (/[^aeiou]y$/.test(verb)) return `${verb.slice(0, -1)}ies`;
  return verb + (/(s|sh|ch|x)$/.test(verb) ? "es" : "s");
}
