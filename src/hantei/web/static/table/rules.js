/** What this table plays by: the game's tables and rulings, which the GM can change, and the game itself. */

import { api } from "../shared/api.js";
import { Problem, useTask } from "../shared/asking.js";
import { Dialog, Form } from "../shared/dialog.js";
import { InputField, StandIn } from "../shared/fields.js";
import { FileButton, gameFileText } from "../shared/files.js";
import { Icon } from "../shared/icons.js";
import { say, t, title } from "../shared/language.js";
import { LookupGrid, ReplaceLookup } from "../shared/lookups.js";
import { toast } from "../shared/toasts.js";
import { html, useState } from "../shared/ui.js";
import { Confirm, useTable } from "./context.js";

function Lookup({ lookup }) {
  const { isGm, live, act, open } = useTable();
  const [shown, setShown] = useState(false);
  const onReplace = (cells) => act("replace_table", { name: lookup.name, ...cells });
  return html`<li class="stack tight">
    <div class="row">
      <h4 class="grow">${title(lookup.label)} ${lookup.stand_in && html`<${StandIn} />`}</h4>
      <button class="small" aria-expanded=${shown} onClick=${() => setShown(!shown)}>
        ${shown ? t("Hide", "閉じる") : t("Show", "見る")}
      </button>
      ${isGm &&
      html`<button
        class="small"
        onClick=${() => open(ReplaceLookup, { lookup, base: live.path, token: live.token, onReplace })}
      >
        ${t("Replace", "差し替える")}
      </button>`}
    </div>
    ${lookup.about && html`<p class="help">${say(lookup.about)}</p>`}
    ${shown && html`<${LookupGrid} lookup=${lookup} />`}
  </li>`;
}

function Rulings() {
  const { game, isGm, act } = useTable();
  const [changes, setChanges] = useState({});
  const task = useTask();
  const save = () =>
    task.run(async () => {
      await act("set_rulings", { rulings: changes });
      toast(t("Rulings saved", "裁定を保存しました"));
    });
  const settable = game.rulings.filter((one) => one.setting);
  const field = ({ name, text, setting }) =>
    html`<${InputField}
      input=${setting}
      help=${say(text)}
      value=${changes[name]}
      onChange=${(value) => setChanges({ ...changes, [name]: value })}
    />`;
  const isChanged = settable.some(({ name, setting }) => (changes[name] ?? setting.default) !== setting.default);
  return html`<${Form} class="stack" onSubmit=${save}>
    <h3 class="caption">${t("Rulings, where the rules are unclear", "ルールがあいまいな点の裁定")}</h3>
    ${settable.length > 0 && html`<fieldset class="stack" disabled=${!isGm}>${settable.map(field)}</fieldset>`}
    <${Problem} error=${task.error} />
    ${isChanged && html`<button class="primary" aria-busy=${task.busy}>${t("Save the rulings", "裁定を保存")}</button>`}
    <ul class="readings">
      ${game.rulings.filter((one) => !one.setting).map((one) => html`<li>${say(one.text)}</li>`)}
    </ul>
  <//>`;
}

function ChangeGame() {
  const { act, open } = useTable();
  const task = useTask();
  const choose = (file) =>
    task.run(async () => {
      const text = await gameFileText(file);
      const { name } = await api("/api/games/preview", { body: { text } });
      open(Confirm, {
        title: say(name),
        text: t(
          "From now on this file decides, in place of the present rules, replaced tables and rulings. Characters stay, and earlier rolls keep their results.",
          "今のルール（差し替えた表や裁定を含む）に代えて、このファイルで判定します。キャラクターと、これまでの判定結果はそのまま残ります。",
        ),
        submit: t("Play by this file", "このファイルで続ける"),
        onSubmit: () => act("change_game", { text }),
      });
    });
  return html`<section class="stack tight">
    <h3 class="caption">${t("House rules, or a game of your own", "ハウスルール・自作ゲーム")}</h3>
    <${FileButton} accept=".toml,.txt" onFile=${choose}
      ><${Icon} name="upload" />${t("Upload a game file", "ゲームファイルを読み込む")}<//
    >
    <${Problem} error=${task.error} />
  </section>`;
}

export function Rules({ onClose }) {
  const { game, isGm } = useTable();
  return html`<${Dialog} wide title=${say(game.name)} onClose=${onClose}>
    <div class="dialog-body stack rules" tabindex="0">
      ${game.about && html`<p>${say(game.about)}</p>`}
      ${game.tables.length > 0 &&
      html`<section class="stack tight">
        <h3 class="caption">${t("Tables", "表")}</h3>
        <ul class="plain stack">
          ${game.tables.map((one) => html`<${Lookup} key=${one.name} lookup=${one} />`)}
        </ul>
      </section>`}
      ${game.rulings.length > 0 && html`<${Rulings} />`} ${isGm && html`<${ChangeGame} />`}
    </div>
  <//>`;
}
