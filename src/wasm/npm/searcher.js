// The worker that searches, with the WebAssembly module from the file beside this one.

import { serve } from "./host.js";

serve(async () => {
  const address = new URL("./ravelin.wasm", import.meta.url);
  const files = globalThis.process?.getBuiltinModule?.("node:fs");
  if (files) return files.readFileSync(address);
  const response = await fetch(address);
  if (!response.ok) throw new Error(`cannot load ${address}: status ${response.status}`);
  return response.arrayBuffer();
});
