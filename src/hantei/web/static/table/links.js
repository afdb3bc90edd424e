/** The links that lead to a table: the invite, and each seat's private one. */

import { Problem, useAnswer } from "../shared/asking.js";
import { Dialog } from "../shared/dialog.js";
import { copy } from "../shared/files.js";
import { Icon } from "../shared/icons.js";
import { t } from "../shared/language.js";
import { html, useState } from "../shared/ui.js";
import { Confirm, useTable } from "./context.js";

const isLocal = (url) => /^(localhost|127\.[\d.]+|\[::1\])$/.test(new URL(url).hostname);

export const LinkDialog = ({ title, text, link, error, children, onClose }) =>
  html`<${Dialog} title=${title} onClose=${onClose}>
    <div class="dialog-body stack">
      <p>${text}</p>
      <${Problem} error=${error} />
      ${link &&
      html`<img class="qr" src=${link.qr} alt=${t("The link as a QR code", "リンクのQRコード")} />
        <div class="search">
          <input readonly aria-label=${t("Link", "リンク")} value=${link.url} onFocus=${(e) => e.target.select()} />
          <button class="primary" onClick=${() => copy(link.url)}><${Icon} name="copy" />${t("Copy", "コピー")}</button>
        </div>
        ${isLocal(link.url) &&
        html`<p class="notice warn">
          ${t(
            "This link works only on this computer. To let others in, start the server again.\nOn your Wi-Fi:\n",
            "このリンクは、このパソコンでしか開けません。ほかの端末から入るには、サーバーを起動し直します。\n同じ Wi-Fi から：\n",
          )}
          <code>hantei serve --host 0.0.0.0</code>
          ${t("\nThrough a tunnel:\n", "\nトンネル経由で遠方から：\n")}
          <code>hantei serve --public-url URL</code>
        </p>`}`}
      ${children}
    </div>
  <//>`;

/** The link of this `kind`, with a button that has it replaced after a `warning`. */
function ReplaceableLink({ kind, replace, warning, ...rest }) {
  const { live, open } = useTable();
  const [version, setVersion] = useState(0);
  const { value, error } = useAnswer((signal) => live.call("/links", { signal }), [version]);
  const submit = t("Replace the link", "リンクを再発行");
  const onSubmit = () => replace(live).then(() => setVersion(version + 1));
  return html`<${LinkDialog} ...${rest} link=${value?.[kind]} error=${error}>
    <button class="quiet small" onClick=${() => open(Confirm, { title: rest.title, text: warning, submit, onSubmit })}>
      ${submit}
    </button>
  <//>`;
}

export const Invite = ({ onClose }) =>
  html`<${ReplaceableLink}
    kind="invite"
    title=${t("Invite players", "プレイヤーを招待")}
    text=${t(
      "Anyone with this link can join by giving a name.",
      "このリンクを開いて名前を入れると、卓に参加できます。",
    )}
    warning=${t(
      "The old invite stops working. Those who have joined keep their seats.",
      "今の招待リンクは使えなくなります。参加済みの人はそのまま遊べます。",
    )}
    replace=${(live) => live.call("/invite", { method: "POST" })}
    onClose=${onClose}
  />`;

export const OwnLink = ({ onClose }) =>
  html`<${ReplaceableLink}
    kind="own"
    title=${t("Your private link", "自分専用リンク")}
    text=${t(
      "It opens your seat on another device, or after this browser forgets it. Whoever has it can act as you, so keep it to yourself.",
      "別の端末に移るときや、ブラウザーのデータを消した後に、この席へ戻れます。あなたとして操作できるリンクなので、人には見せないでください。",
    )}
    warning=${useTable().isGm
      ? t(
          "The old link and the invite stop working, and your other devices lose this seat.",
          "今のリンクと招待リンクは使えなくなり、ほかの端末では入り直しが必要です。",
        )
      : t(
          "The old link stops working, and your other devices lose this seat.",
          "今のリンクは使えなくなり、ほかの端末では入り直しが必要です。",
        )}
    replace=${(live) => live.relink()}
    onClose=${onClose}
  />`;
