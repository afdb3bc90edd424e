/** Replacing one of a game's tables with a spreadsheet's cells. They are written into the game file. */

import { api, request } from "../shared/api.js";
import { Problem, useTask } from "../shared/asking.js";
import { FormDialog } from "../shared/dialog.js";
import { StandIn, TextField } from "../shared/fields.js";
import { base64Of, download, FileButton } from "../shared/files.js";
import { Icon } from "../shared/icons.js";
import { lang, say, t, title } from "../shared/language.js";
import { toast } from "../shared/toasts.js";
import { html, useState } from "../shared/ui.js";
import { rulesOf } from "./state.js";

/** `text` is the file to change: the source's own, or a house rule over it. */
export function Lookups({ source, text, tables, onChange }) {
  const [chosen, choose] = useState(null);
  return html`<section class="panel stack tight" aria-labelledby="lookups">
    <h2 id="lookups">${t("The game's tables", "ゲームの表")}</h2>
    ${tables.map(
      (table) =>
        html`<div class="row">
          <span class="grow">${title(table.label)} ${table.stand_in && html`<${StandIn} />`}</span>
          <button
            type="button"
            class="small"
            aria-label=${t(`Replace the ${say(table.label)}`, `${say(table.label)}を置き換える`)}
            disabled=${!text}
            onClick=${() => choose(table)}
          >
            ${t("Replace", "置き換える")}
          </button>
        </div>`,
    )}
    ${chosen && html`<${Replacing} source=${source} text=${text} table=${chosen} onChange=${onChange} onClose=${() => choose(null)} />`}
  </section>`;
}

function Replacing({ source, text, table, onChange, onClose }) {
  const [pasted, setPasted] = useState("");
  const task = useTask();
  const replace = async (cells) => {
    onChange((await api("/api/workbench/lookup", { body: { game_file: text, name: table.name, cells } })).game_file);
    toast(t("The table is now in the game file.", "表をゲームファイルに書き込みました。"));
  };
  const upload = (file) =>
    task.run(async () => {
      await replace({ file: await base64Of(file) });
      onClose();
    });
  const saveTemplate = () =>
    task.run(async () => {
      const reply = await request("/api/workbench/lookup/template", { body: { ...rulesOf(source), name: table.name, lang } });
      download(await reply.blob(), `${table.name}.csv`);
    });
  return html`<${FormDialog}
    title=${title(table.label)}
    submit=${t("Use these cells", "この表を使う")}
    disabled=${!pasted.trim()}
    onSubmit=${() => replace({ text: pasted })}
    onClose=${onClose}
  >
    <div class="row">
      <${FileButton} class="small" accept=".csv,.tsv,.txt,.xlsx" onFile=${upload}>
        <${Icon} name="upload" />${t("Choose a file", "ファイルを選ぶ")}
      <//>
      <button type="button" class="small" onClick=${saveTemplate}><${Icon} name="download" />${t("Template", "ひな形")}</button>
    </div>
    <${Problem} error=${task.error} />
    <${TextField}
      label=${t("Or paste the cells, with their heads", "または、見出しごとセルを貼り付け")}
      class="code"
      rows="8"
      value=${pasted}
      onChange=${setPasted}
    />
  <//>`;
}
