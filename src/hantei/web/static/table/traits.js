/** Choosing among the names on a game's sheet, such as its abilities and skills. */

import { folded, say, t, title } from "../shared/language.js";
import { html, isComposing, useState } from "../shared/ui.js";
import { useTable } from "./context.js";

const MOST_CHIPS = 12;

export const isLong = (section) => section.traits.length > MOST_CHIPS;

const findTrait = (game, name) => game.sheet.flatMap((section) => section.traits).find((trait) => trait.name === name);

export const traitLabel = (game, name) => title(findTrait(game, name)?.label) || name;

/** The traits named, and those that they bring along. */
export const withImplied = (game, using) => [
  ...using,
  ...using.map((name) => findTrait(game, name)?.under).filter(Boolean),
];

/** A section's traits, and then the names that these characters' players gave it themselves. */
export function traitsOf(section, characters) {
  const written = new Set(characters.flatMap(({ sheet }) => Object.keys(sheet.traits[section.input.name] ?? {})));
  const own = [...written].filter((name) => !section.traits.some((trait) => trait.name === name));
  return [...section.traits, ...own.map((name) => ({ name, label: { en: name, ja: name } }))];
}

const Chip = ({ trait, chosen, level, onChoose }) =>
  html`<button type="button" class="chip" aria-pressed=${chosen} onClick=${() => onChoose(trait)}>
    ${title(trait.label)}${level !== undefined && html` <b>${level}</b>`}
  </button>`;

/** A search box over a long section, in either language, with the whole list by kind a tap away. */
export function TraitSearch({ section, isChosen, onChoose }) {
  const [query, setQuery] = useState("");
  const [browsing, setBrowsing] = useState(false);
  const wanted = folded(query.trim());
  const matches = (trait) =>
    [trait.label.ja, trait.label.en, say(trait.kind)].some((text) => folded(text).includes(wanted));
  const found = wanted || browsing ? section.traits.filter(matches) : [];
  const choose = (trait) => {
    onChoose(trait);
    setQuery("");
    setBrowsing(false);
  };
  const keyDown = (event) => {
    if (event.key !== "Enter" || isComposing(event)) return;
    event.preventDefault();
    if (wanted && found.length) choose(found[0]);
  };
  const kind = (name) =>
    html`<div class="row">
      ${name && html`<span class="help kind">${name}</span>`}
      ${found
        .filter((one) => say(one.kind) === name)
        .map((one) => html`<${Chip} trait=${one} chosen=${isChosen(one)} onChoose=${choose} />`)}
    </div>`;
  const label = t(`Search ${say(section.label).toLowerCase()}`, `${say(section.label)}を検索`);
  return html`
    <div class="search">
      <input
        type="search"
        aria-label=${label}
        placeholder=${label}
        value=${query}
        onInput=${(e) => setQuery(e.target.value)}
        onKeyDown=${keyDown}
      />
      <button type="button" aria-expanded=${browsing} onClick=${() => setBrowsing(!browsing)}>
        ${t("All", "一覧")}
      </button>
    </div>
    ${found.length > 0 &&
    html`<div class="found stack tight">${[...new Set(found.map((one) => say(one.kind)))].map(kind)}</div>`}
    ${wanted &&
    !found.length &&
    html`<p class="help" role="status">${t("Nothing has that name.", "見つかりません。")}</p>`}
  `;
}

/** `using` after a tap on `trait`. A list takes several; otherwise a trait puts out those that it conflicts with. */
function toggled(game, section, using, trait, characters) {
  if (using.includes(trait.name)) return using.filter((name) => name !== trait.name);
  if (section.input.kind === "list") return [...using, trait.name];
  const brought = withImplied(game, [trait.name]);
  const taken = game.sheet
    .map((one) => traitsOf(one, characters).map(({ name }) => name))
    .filter((names) => names.some((name) => brought.includes(name)))
    .flat();
  return [...using.filter((name) => !withImplied(game, [name]).some((one) => taken.includes(one))), trait.name];
}

/** Which traits of `characters` a check with these `inputs` uses. */
export function TraitPicker({ inputs, characters, using, onChange }) {
  const { game } = useTable();
  const chosen = withImplied(game, using);
  const draw = (section) => {
    const levelOf = (character, { name }) => character.sheet.traits[section.input.name]?.[name];
    const isHandy = (trait) => chosen.includes(trait.name) || characters.some((one) => levelOf(one, trait));
    const traits = traitsOf(section, characters).filter((trait) => !isLong(section) || isHandy(trait));
    const choose = (trait) => onChange(toggled(game, section, using, trait, characters));
    const chip = (trait) =>
      html`<${Chip}
        key=${trait.name}
        trait=${trait}
        chosen=${chosen.includes(trait.name)}
        level=${characters.length === 1 ? levelOf(characters[0], trait) : undefined}
        onChoose=${choose}
      />`;
    if (!traits.length && !isLong(section)) return null;
    return html`<div class="field" role="group" aria-label=${title(section.label)}>
      <div class="field-head">${title(section.label)}</div>
      ${traits.length > 0 && html`<div class="row chips">${traits.map(chip)}</div>`}
      ${isLong(section) &&
      html`<${TraitSearch} section=${section} isChosen=${({ name }) => chosen.includes(name)} onChoose=${choose} />`}
    </div>`;
  };
  return game.sheet
    .filter((section) => !section.single && inputs.some((input) => input.name === section.input.name))
    .map(draw);
}
