/** A counter that goes round, as a gear with one tooth for each of its values. */

import { html, useEffect, useRef, useState } from "../shared/ui.js";

const MOST_TEETH = 60;

function toothPath(teeth) {
  const point = (turn, radius) => {
    const angle = (2 * Math.PI * turn) / teeth;
    return `${(radius * Math.sin(angle)).toFixed(2)} ${(-radius * Math.cos(angle)).toFixed(2)}`;
  };
  return `M${point(-0.3, 33)}L${point(-0.17, 46)}L${point(0.17, 46)}L${point(0.3, 33)}Z`;
}

/**
 * The teeth passed so far are lit. A roll, which `windId` tells from the last, always turns it forward, even
 * past its start. Any other change takes the short way. With `from`, it turns from there as it appears.
 */
export function Gear({ counter, windId, from = counter.value }) {
  const teeth = counter.most - (counter.least ?? 0) + 1;
  const [position, setPosition] = useState(from - (counter.least ?? 0));
  const last = useRef({ value: from });
  useEffect(() => {
    const forward = (counter.value - last.current.value + teeth) % teeth;
    const isWound = windId && windId !== last.current.windId;
    setPosition((old) => old + (isWound || forward <= teeth / 2 ? forward : forward - teeth));
    last.current = { value: counter.value, windId };
  }, [counter.value, windId]);
  const drawn = Math.min(teeth, MOST_TEETH);
  const lit = ((counter.value - (counter.least ?? 0)) * drawn) / teeth;
  const path = toothPath(drawn);
  const tooth = (_, at) =>
    html`<path class=${at < lit ? "tooth lit" : "tooth"} d=${path} transform="rotate(${(-360 * (at + 1)) / drawn})" />`;
  return html`<svg class="gear" viewBox="-50 -50 100 100" aria-hidden="true">
    <g class="wheel" style=${{ transform: `rotate(${(360 * position) / teeth}deg)` }}>
      ${Array.from({ length: drawn }, tooth)}
      <circle class="rim" r="30" />
    </g>
    <text dy="0.36em">${counter.value}</text>
  </svg>`;
}
