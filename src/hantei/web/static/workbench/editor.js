/** A plain text box with line numbers, one of which can be marked as wrong. */

import { t } from "../shared/language.js";
import { html, useMemo, useRef } from "../shared/ui.js";

const BOX = "game-file";

export function Editor({ text, wrongLine, describedBy, onChange }) {
  const gutter = useRef();
  const count = text.split("\n").length;
  const numbers = useMemo(() => {
    const run = (from, to) => Array.from({ length: Math.max(0, to - from + 1) }, (_, at) => `${from + at}\n`).join("");
    if (!wrongLine || wrongLine > count) return run(1, count);
    return html`${run(1, wrongLine - 1)}<mark>${wrongLine}</mark>${run(wrongLine + 1, count)}`;
  }, [count, wrongLine]);
  return html`<div class="editor">
    <pre aria-hidden="true" ref=${gutter}>${numbers}</pre>
    <textarea
      id=${BOX}
      class="code"
      aria-label=${t("Game file", "ゲームファイル")}
      aria-describedby=${describedBy}
      wrap="off"
      autocapitalize="off"
      autocomplete="off"
      autocorrect=${false}
      spellcheck=${false}
      value=${text}
      onInput=${(event) => onChange(event.target.value)}
      onScroll=${(event) => (gutter.current.scrollTop = event.target.scrollTop)}
    ></textarea>
  </div>`;
}

/** A button that puts the caret at the start of a line of the editor. */
export function LineButton({ line }) {
  const go = () => {
    const box = document.getElementById(BOX);
    const start = box.value.split("\n", line - 1).reduce((sum, it) => sum + it.length + 1, 0);
    box.focus();
    box.setSelectionRange(start, start);
    box.scrollTo(0, (line - 0.5) * parseFloat(getComputedStyle(box).lineHeight) - box.clientHeight / 2);
  };
  return html`<button type="button" class="mini" onClick=${go}>${t(`Go to line ${line}`, `${line}行目へ`)}</button>`;
}
