/** From a form and a game's description to a command, and forms that make good first questions. */

import { sumOf } from "../shared/fields.js";
import { lang, say, t, title } from "../shared/language.js";
import { asSide } from "./state.js";

const PLAIN_DICE = "2D6";
const COUNTED_CHECKS = 10;

export const procedureOf = (game, form) => game.procedures.find((it) => it.name === form.procedure) ?? game.procedures[0];

/** The form's sides, as many as the procedure takes. */
export function sidesOf(procedure, form) {
  const least = procedure.kind === "assist" ? 2 : procedure.least_sides;
  const count = Math.min(Math.max(form.sides.length, least), procedure.most_sides ?? Infinity);
  return Array.from({ length: count }, (_, at) => form.sides[at] ?? asSide());
}

export function inputsOf(procedure, side, at) {
  if (side.fixed && procedure.fixed) return [procedure.fixed];
  const inputs = procedure.kind === "assist" && at > 0 ? procedure.helper_inputs : procedure.inputs;
  return inputs.filter((input) => !input.ruling && input.kind !== "pick");
}

export function rulingsOf(procedure) {
  const all = [...procedure.rulings, ...procedure.inputs, ...procedure.helper_inputs].filter((input) => input.ruling);
  return [...new Map(all.map((input) => [input.name, input])).values()];
}

/** The range to offer for an input: every choice, or the numbers that are typical. */
export function wholeRange(input) {
  if (input.kind === "yes_no") return [false, true];
  if (input.kind === "word") return [input.choices[0].word, input.choices.at(-1).word];
  const from = input.least ?? sumOf(input.default) ?? 1;
  return input.typical ?? [from, Math.min(input.most ?? Infinity, from + 5)];
}

/** What an input is, or undefined for its default. One that has no default starts in the middle. */
export function valueOf(input, side) {
  if (side.values[input.name] !== undefined || !input.required) return side.values[input.name];
  const [from, to] = wholeRange(input);
  return typeof from === "number" ? Math.floor((from + to) / 2) : from;
}

/** Commands take Japanese names too, where those are one word. */
const called = (thing) => (lang === "ja" && /^\p{L}[\p{L}\p{N}_]*$/u.test(thing.label.ja) ? thing.label.ja : thing.name);

function assignments(inputs, side, withRanges) {
  return inputs.flatMap((input) => {
    const value = (withRanges && side.ranges[input.name]?.join("..")) || valueOf(input, side);
    return value === undefined ? [] : [`${called(input)}=${value}`];
  });
}

/** The command that a form means in a game. A roll has no use for ranges, and takes the single values. */
export function commandOf(game, form, withRanges = true) {
  const procedure = procedureOf(game, form);
  if (form.typed !== null || !procedure) return form.typed ?? PLAIN_DICE;
  const sides = sidesOf(procedure, form).flatMap((side, at) => [
    ...(at ? [procedure.kind === "assist" ? "with" : "vs"] : []),
    ...assignments(inputsOf(procedure, side, at), side, withRanges),
    ...(at ? [] : assignments(rulingsOf(procedure), form.rulings, withRanges)),
  ]);
  return [called(procedure), ...sides].join(" ");
}

/** Questions worth a tap, as [label, changes to the state]. They keep the numbers already filled in. */
export function suggestions(game, form) {
  const current = procedureOf(game, form);
  if (!current) return [];
  const check = current.most_sides === 1 ? current : (game.procedures.find((it) => it.most_sides === 1) ?? current);
  const contest = game.procedures.find((it) => it.kind === "contest");
  const varied = (procedure) =>
    inputsOf(procedure, {}, 0)
      .filter((input) => !input.counter && input.kind !== "yes_no")
      .sort((a, b) => Boolean(b.typical) - Boolean(a.typical));
  const asking = (procedure, inputs, more = {}) => {
    const ranges = Object.fromEntries(inputs.map((input) => [input.name, wholeRange(input)]));
    const sides = sidesOf(procedure, form).map((side, at) => asSide({ values: side.values, ranges: at < 2 && ranges }));
    const next = { procedure: procedure.name, sides, rulings: asSide({ values: form.rulings.values }), typed: null };
    return { form: next, of: null, show: null, view: null, times: "", ...more };
  };
  const [first, ...others] = varied(check);
  const steps = ({ typical }) => (typical ? typical[1] - typical[0] : 0);
  const [second] = others.sort((a, b) => steps(b) - steps(a));
  const name = (input) => say(input.label);
  const counters = game.counters.filter((counter) => check.gives.some((it) => it.name === counter.name));
  return [
    [t("One roll", "1回の判定"), asking(check, [])],
    first && [t(`By ${name(first)}`, `${name(first)}ごと`), asking(check, [first])],
    second && [`${title(first.label)} × ${name(second)}`, asking(check, [first, second], { of: "success" })],
    contest && varied(contest).length && [
      t(`${title(contest.label)} matrix`, `${name(contest)}の勝率表`),
      asking(contest, varied(contest).slice(0, 1)),
    ],
    ...counters.map((counter) => [
      t(`${title(counter.label)} over ${COUNTED_CHECKS} checks`, `${COUNTED_CHECKS}回の${name(counter)}`),
      asking(check, [], { of: counter.name, times: `1..${COUNTED_CHECKS}`, view: "distribution" }),
    ]),
  ].filter(Boolean);
}
