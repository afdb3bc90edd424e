/** Getting things in and out of the browser: files and the clipboard. */

import { api } from "./api.js";
import { t } from "./language.js";
import { toast } from "./toasts.js";
import { html, useRef } from "./ui.js";

export function download(blob, name) {
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export const base64Of = (file) =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.slice(reader.result.lastIndexOf(",") + 1));
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });

/** A game file's text, in whichever encoding it was saved. The server reads it as the terminal would. */
export const gameFileText = async (file) =>
  (await api("/api/workbench/text", { body: { file: await base64Of(file) } })).game_file;

/** Copy text, and say whether it worked. */
export async function copy(text) {
  const copied = await (navigator.clipboard?.writeText(text) ?? Promise.reject()).then(
    () => true,
    () => copyBySelection(text),
  );
  if (copied) toast(t("Copied", "コピーしました"));
  else toast(t("The browser did not allow copying.", "ブラウザーがコピーを許可しませんでした。"), "bad");
}

/** A plain-http LAN link has no `navigator.clipboard`. */
function copyBySelection(text) {
  const focused = document.activeElement;
  const box = Object.assign(document.createElement("textarea"), { value: text, readOnly: true, className: "unseen" });
  ([...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body).append(box);
  box.select();
  const copied = document.execCommand("copy");
  box.remove();
  focused?.focus();
  return copied;
}

/** A button that asks for a file, and hands it to `onFile`. */
export function FileButton({ accept, onFile, children, ...rest }) {
  const input = useRef();
  const chosen = ({ target }) => {
    if (target.files[0]) onFile(target.files[0]);
    target.value = "";
  };
  return html`
    <button type="button" ...${rest} onClick=${() => input.current.click()}>${children}</button>
    <input type="file" hidden ref=${input} accept=${accept} onChange=${chosen} />
  `;
}
