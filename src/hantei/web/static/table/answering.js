/** The GM's part on a card: answering a proposal, the hint and narration of a hidden check, and corrections. */

import { Problem, useTask } from "../shared/asking.js";
import { Form, FormDialog } from "../shared/dialog.js";
import { Die } from "../shared/dice.js";
import { Choices, TextField } from "../shared/fields.js";
import { Icon } from "../shared/icons.js";
import { say, t } from "../shared/language.js";
import { html, useState } from "../shared/ui.js";
import { ConditionsForm } from "./conditions-form.js";
import { ActionButton, useTable } from "./context.js";
import { Volunteer } from "./proposing.js";
import { traitLabel } from "./traits.js";

function NoRoll({ card, onClose }) {
  const { act } = useTable();
  const [answer, setAnswer] = useState("unneeded");
  const [text, setText] = useState("");
  const send = () => (answer === "reject" ? act("reject", { card: card.id, text }) : act("declare", { card: card.id, check: answer, text }));
  const options = [
    ["unneeded", t("No check needed", "判定不要")],
    ["impossible", t("Impossible", "判定不可")],
    ["reject", t("Reject", "却下")],
  ];
  return html`<${FormDialog} title=${t("Answer with no roll", "振らずに答える")} submit=${t("Answer", "伝える")} onSubmit=${send} onClose=${onClose}>
    <${Choices} label=${card.text} options=${options} value=${answer} onChange=${setAnswer} />
    <${TextField} label=${t("What happens (optional)", "結果や理由（任意）")} rows="2" value=${text} onChange=${setText} />
  <//>`;
}

function Proposal({ card }) {
  const { game, act, open } = useTable();
  const { using, character } = card.form.sides[0];
  const isReady = using.length > 0 && character;
  return html`
    ${using.length > 0 && html`<p class="tags">${using.map((name) => html`<span class="tag">${traitLabel(game, name)}</span>`)}</p>`}
    <div class="row">
      ${isReady && html`<${ActionButton} class="primary grow" onClick=${() => act("set_conditions", { card: card.id })}>${t("Approve", "承諾")}<//>`}
      <button class=${isReady ? "" : "primary grow"} onClick=${() => open(ConditionsForm, { card })}>${t("Set conditions", "条件を決める")}</button>
      <button onClick=${() => open(NoRoll, { card })}>${t("No roll", "判定なし")}</button>
    </div>
  `;
}

/** A line of the GM's own words, and the buttons that send it. */
function Words({ label, placeholder, submit, onSend, children }) {
  const [text, setText] = useState("");
  const task = useTask();
  return html`<${Form} class="stack tight" onSubmit=${() => task.run(() => onSend(text))}>
    <${TextField} label=${label} placeholder=${placeholder} value=${text} onChange=${setText} />
    <${Problem} error=${task.error} />
    <div class="row"><button class="primary grow" aria-busy=${task.busy}>${submit}</button>${children}</div>
  <//>`;
}

const Screen = ({ screen }) =>
  html`<p class="notice secret row">
    <${Icon} name="lock" /><span class="grow">${t("Your hidden dice", "GMの伏せたダイス")}</span>
    <span class="dice">${screen.dice.map((face) => html`<${Die} face=${face} pips=${screen.die_sides?.join() === "6"} screened />`)}</span>
  </p>`;

export function GmSteps({ card }) {
  const { act, open } = useTable();
  const on = (type, fields) => act(type, { card: card.id, ...fields });
  const may = (type) => card.may.includes(type);
  if (card.stage === "proposed") return html`<${Proposal} card=${card} />`;
  return html`
    ${card.screen && card.stage !== "narrating" && html`<${Screen} screen=${card.screen} />`}
    ${may("send_hint") &&
    html`<${Words}
      label=${t("Hint, as suggested or in your words", "ヒント（空欄なら表示のまま）")}
      placeholder=${say(card.screen.hint)}
      submit=${t("Send the hint", "ヒントを伝える")}
      onSend=${(text) => on("send_hint", { text })}
    >
      <${ActionButton} onClick=${() => on("send_hint", { withhold: true })}>${t("No hint", "ヒントなし")}<//>
    <//>`}
    ${may("narrate") &&
    html`<${Words}
      label=${t("What the character makes of it", "キャラクターにはどう見えたか")}
      submit=${t("Narrate and close", "描写して終える")}
      onSend=${(text) => on("narrate", { text })}
    />`}
    <div class="row corrections">
      ${may("volunteer") && html`<button class="quiet small" onClick=${() => open(Volunteer, { card })}>${t("Add a helper", "協力者を追加")}</button>`}
      ${may("set_conditions") && html`<button class="quiet small" onClick=${() => open(ConditionsForm, { card })}>${t("Change", "条件を直す")}</button>`}
      <${ActionButton} class="quiet small" onClick=${() => on("cancel")}>${t("Call it off", "中止")}<//>
    </div>
  `;
}
