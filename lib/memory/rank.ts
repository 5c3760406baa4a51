/**
 * BM25 with no stored index. One regular expression finds the question's words in each text, which
 * costs a small part of splitting every text into words.
 */
import { fold, isAscii, isFormOf, type Term } from "./terms.ts";

/** What is searched. A word in the title counts for more than one in the text. */
export interface Searchable {
  title: string;
  text: string;
  keywords?: string;
}

const TERMS_MAX = 40;
const TITLE_WEIGHT = 3;
/** What a longer word counts for: "authentication" when the question says "auth". */
const LONGER_WEIGHT = 0.3;
const SATURATION = 1.2;
const LENGTH_EFFECT = 0.6;

const isLower = (letter: string): boolean => letter !== letter.toUpperCase();
const isUpper = (letter: string): boolean => letter !== letter.toLowerCase();

/** Whether a word, or a part of an identifier, starts at an offset. */
function startsWord(text: string, at: number): boolean {
  const before = text[at - 1] ?? " ";
  if (before === " ") return true;
  if (isLower(before)) return isUpper(text[at]!);
  if (isUpper(before)) return isUpper(text[at]!) && isLower(text[at + 1] ?? "");
  return !(/\d/.test(before) && /\d/.test(text[at]!));
}

/** Where the word, or the part of an identifier, ends whose start was matched up to `end`. */
function wordEnd(text: string, end: number): number {
  const last = text[end - 1]!;
  const goesOn = /\d/.test(last)
    ? (letter: string) => /\d/.test(letter)
    : isUpper(last) && isUpper(text[end] ?? "") && !isLower(text[end + 1] ?? "")
    ? isUpper
    : isLower;
  while (end < text.length && goesOn(text[end]!)) end++;
  return end;
}

/** A function that adds to `counts`, by term, the weighted occurrences in a text. */
export function termCounter(
  terms: Term[],
): (text: string, weight: number, counts: number[]) => void {
  const prefixes = terms.map(({ prefix }) => prefix).sort((a, b) => b.length - a.length);
  const pattern = new RegExp(prefixes.join("|"), "gi");
  const unspaced = new Set(terms.filter((term) => term.unspaced).map(({ word }) => word));
  const credits = new Map<string, [number, number][]>();
  const creditsOf = (spelled: string): [number, number][] => {
    const word = spelled.toLowerCase();
    const whole = terms.find((term) => term.parts.length && term.word === word);
    return terms.flatMap((term, at): [number, number][] => {
      if (whole?.parts.includes(term.word)) return [[at, 1]];
      if (!word.startsWith(term.prefix)) return [];
      if (isFormOf(term, word)) return [[at, 1]];
      return term.stem.length >= 4 && word.startsWith(term.stem) ? [[at, LONGER_WEIGHT]] : [];
    });
  };
  return (original, weight, counts) => {
    const text = fold(original);
    pattern.lastIndex = 0;
    for (let match; (match = pattern.exec(text));) {
      let word = match[0];
      const anywhere = !isAscii(word) && unspaced.has(word);
      if (anywhere || !startsWord(text, match.index)) {
        pattern.lastIndex = match.index + 1;
        if (!anywhere) continue;
      } else word = text.slice(match.index, pattern.lastIndex = wordEnd(text, pattern.lastIndex));
      let earned = credits.get(word);
      if (!earned) credits.set(word, earned = creditsOf(word));
      for (const credit of earned) counts[credit[0]]! += credit[1] * weight;
    }
  };
}

/** The items that hold any of the terms, the best first, each with its score. */
export function rank<T extends Searchable>(items: T[], all: Term[]): { item: T; score: number }[] {
  const terms = all.slice(0, TERMS_MAX);
  if (!terms.length) return [];
  const count = termCounter(terms);
  const holders = terms.map(() => 0);
  const hits: { item: T; counts: number[] }[] = [];
  let totalLength = 0;
  for (const item of items) {
    const counts = terms.map(() => 0);
    count(item.title, TITLE_WEIGHT, counts);
    count(item.text, 1, counts);
    if (item.keywords) count(item.keywords, 1, counts);
    totalLength += item.text.length;
    counts.forEach((times, at) => holders[at]! += Math.min(times, 1));
    if (counts.some(Boolean)) hits.push({ item, counts });
  }
  const rarity = holders.map((held) => Math.log(1 + (items.length - held + 0.5) / (held + 0.5)));
  const usual = totalLength / items.length || 1;
  return hits.map(({ item, counts }) => {
    const damping = SATURATION * (1 - LENGTH_EFFECT + LENGTH_EFFECT * item.text.length / usual);
    const score = counts.reduce(
      (sum, times, at) => sum + rarity[at]! * times / (times + damping),
      0,
    );
    return { item, score };
  }).sort((a, b) => b.score - a.score);
}
