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

/** @returns {Promise<Engine>} */
async function start() {
  const engine = await Engine.start();
  await engine.setOption("MultiPV", 3);
  return engine;
}

// The form works while the engine loads: a search that is asked for then begins when it is ready.
const starting = start();
starting.then(
  () => (element("status").textContent = "Ready"),
  (error) => (element("status").textContent = error.message),
);

let running = new AbortController();
element("stop").onclick = () => running.abort();
document.forms[0].onsubmit = async (event) => {
  event.preventDefault();
  running.abort();
  running = new AbortController();
  try {
    const search = { fen: element("fen").value, signal: running.signal, onProgress: show };
    const { bestMove } = await (await starting).search(search);
    element("status").textContent = `Best move: ${bestMove ?? "none"}`;
  } catch (error) {
    element("lines").replaceChildren();
    element("status").textContent = /** @type {Error} */ (error).message;
  }
};
