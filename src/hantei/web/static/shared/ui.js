/** Preact, its hooks and the `html` template tag. Whatever is interpolated is text, never markup. */

import htm from "../vendor/htm.js";
import { h } from "../vendor/preact.js";

export { Component, createContext, Fragment, render } from "../vendor/preact.js";
export * from "../vendor/hooks.js";

export const html = htm.bind(h);

/** Class names, without those that are false. */
export const classes = (...names) => names.filter(Boolean).join(" ");

/** Whether a key press belongs to an IME. Safari ends the composition first, and leaves only the 229. */
export const isComposing = (event) => event.isComposing || event.keyCode === 229;
