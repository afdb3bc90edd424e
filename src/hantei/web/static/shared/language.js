/** Japanese or English. A text is written in both where it is used, as `Words` is on the server. */

import { recall, remember } from "./stored.js";

/** @typedef {{en: string, ja: string}} Words */

/** @type {"ja" | "en"} */
export let lang = recall("lang") ?? (navigator.language.startsWith("ja") ? "ja" : "en");
document.documentElement.lang = lang;

export function setLang(next) {
  lang = document.documentElement.lang = next;
  remember("lang", next);
  dispatchEvent(new Event("languagechange"));
}

export const t = (en, ja) => (lang === "ja" ? ja : en);

/** @param {Words | null | undefined} words */
export const say = (words) => words?.[lang] ?? "";

/** A game's label as a heading: game files write English ones in lower case, for use in sentences. */
export const title = (words) => say(words).replace(/^[a-z]/, (first) => first.toUpperCase());

/** A probability, never rounded to a certainty that it is not. */
export function percent(p) {
  if (p > 0 && p < 0.0005) return "<0.1%";
  if (p < 1 && p >= 0.9995) return ">99.9%";
  return `${(p * 100).toFixed(p === 0 || p === 1 ? 0 : 1)}%`;
}

/** Text as it is compared in a search: one width, one letter case, and katakana for hiragana. */
export const folded = (text) =>
  text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[ぁ-ゖ]/g, (kana) => String.fromCharCode(kana.charCodeAt(0) + 0x60));
