// The entry for a bundler's development server. Vite 6 and 7 move a dependency into their cache,
// where it cannot find its worker, unless the name of its entry ends in something other than `.js`
// or `.ts`. That is the only reason for this file and its name: it holds no JSX.

export * from "./index.js";
