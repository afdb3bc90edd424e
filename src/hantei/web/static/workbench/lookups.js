/** Replacing one of a game's tables with a spreadsheet's cells. They are written into the game file. */

import { api, request } from "../shared/api.js";
import { StandIn } from "../shared/fields.js";
import { lang, say, t, title } from "../shared/language.js";
import { ReplaceLookup } from "../shared/lookups.js";
import { toast } from "../shared/toasts.js";
import { html, useState } from "../shared/ui.js";

/** `text` is the file to change: the source's own, or a house rule over it. */
export function Lookups({ text, tables, onChange }) {
  const [chosen, choose] = useState(null);
  const named = { game_file: text, name: chosen?.name };
  const rewrite = (cells, signal) => api("/api/workbench/lookup", { body: { ...named, cells }, signal });
  const calls = {
    preview: async (cells, signal) => (await rewrite(cells, signal)).lookup,
    template: () => request("/api/workbench/lookup/template", { body: { ...named, lang } }),
  };
  const replace = async (cells) => {
    onChange((await rewrite(cells)).game_file);
    toast(t("The table is now in the game file.", "表をゲームファイルに書き込みました。"));
  };
  return html`<section class="panel stack tight" aria-labelledby="lookups">
    <h2 id="lookups">${t("The game's tables", "ゲームの表")}</h2>
    ${tables.map(
      (table) =>
        html`<div class="row">
          <span class="grow">${title(table.label)} ${table.stand_in && html`<${StandIn} />`}</span>
          <button
            type="button"
            class="small"
            aria-label=${t(`Replace the ${say(table.label)}`, `${say(table.label)}を差し替える`)}
            disabled=${!text}
            onClick=${() => choose(table)}
          >
            ${t("Replace", "差し替える")}
          </button>
        </div>`,
    )}
    ${chosen && html`<${ReplaceLookup} lookup=${chosen} calls=${calls} onReplace=${replace} onClose=${() => choose(null)} />`}
  </section>`;
}
