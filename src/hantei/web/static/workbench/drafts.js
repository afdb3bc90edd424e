/** Game files edited in this browser. Each is kept apart, so that no template or link can replace one. */

import { randomId } from "../shared/api.js";
import { recall, remember } from "../shared/stored.js";

/** @returns {Object<string, {text: string, name?: object, at: number}>} by id */
export const drafts = () => recall("drafts", {});

const change = (id, changes) => remember("drafts", { ...drafts(), [id]: { ...drafts()[id], ...changes } });

/** The source with this text. The first edit makes a draft of it, as does one that another tab has overtaken. */
export function edited(source, text, name) {
  const stored = drafts()[source.draft];
  const draft = source.draft && (!stored || stored.text === source.text) ? source.draft : randomId();
  change(draft, { text, at: Date.now(), ...(!stored && { name }) });
  return { text, draft };
}

/** Storage can be full or blocked. */
export const isKept = (source) => drafts()[source.draft] !== undefined && drafts()[source.draft].text === source.text;

export const nameDraft = (id, name) => id in drafts() && change(id, { name });

export function forgetDraft(id) {
  const { [id]: _, ...others } = drafts();
  remember("drafts", others);
}
