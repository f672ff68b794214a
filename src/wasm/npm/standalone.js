// A version of worker.js for a bundler that copies the worker without the files beside it, as Vite
// does for `worker.js?url`. The package's build bundles this file with everything that it imports,
// including the WebAssembly module. The worker starts a second instance of itself to do the
// searching.

import { relay } from "./connection.js";
import { serve } from "./host.js";
// @ts-expect-error: the build gives the file's bytes.
import bytes from "./ravelin.wasm";

const SEARCHER = "ravelin-searcher";

if (self.name === SEARCHER) serve(async () => bytes);
else self.onmessage = relay(new Worker(self.location.href, { name: SEARCHER }));
