// Shows the three best lines of a position until it is stopped.

import { Engine } from "../index.js";

/** @type {(id: string) => HTMLInputElement} */
const element = (id) => /** @type {HTMLInputElement} */ (document.getElementById(id));

/** @param {import("../types.js").Analysis} analysis */
function show({ lines, nodes }) {
  const items = lines.map(({ score, moves }) => {
    const value = score.mate === undefined ? (score.centipawns / 100).toFixed(2) : `#${score.mate}`;
    const textContent = `${value}: ${moves.join(" ")}`;
    return Object.assign(document.createElement("li"), { textContent });
  });
  element("lines").replaceChildren(...items);
  element("status").textContent = `Depth ${lines[0].depth}, ${nodes} nodes; for the side to move`;
}

const engine = await Engine.start().catch((error) => {
  element("status").textContent = error.message;
  throw error;
});
await engine.setOption("MultiPV", 3);
element("status").textContent = "Ready";

let running = new AbortController();
element("stop").onclick = () => running.abort();
document.forms[0].onsubmit = async (event) => {
  event.preventDefault();
  running.abort();
  running = new AbortController();
  try {
    const search = { fen: element("fen").value, signal: running.signal, onProgress: show };
    element("status").textContent =
      `Best move: ${(await engine.search(search)).bestMove ?? "none"}`;
  } catch (error) {
    element("lines").replaceChildren();
    element("status").textContent = /** @type {Error} */ (error).message;
  }
};
