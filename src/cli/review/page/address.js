// Keeps the reader's place in the URL's fragment, so that a reload or a bookmark returns to it. The
// fragment is a path, such as `3/25`, and then the settings of the list of games, as in
// `#3/25?filter=sicilian&sort=-date`.

/** Browsers refuse a page that changes its URL more than about 100 times in ten seconds. */
const BURST = { writes: 40, milliseconds: 10_000 };
/** After a burst, as from a held key, the URL changes once there has been a pause of this length. */
const PAUSE_MILLISECONDS = 300;

/** The filter and the order of the list of games. They outlast a link that has no settings. */
export let settings = new URLSearchParams();

let path = "";
let recentWrites = 0;
let timer = 0;

/** Reads the URL, after it has changed. Returns the parts of its path. */
export function readAddress() {
  const [newPath, query] = location.hash.slice(1).split("?");
  clearTimeout(timer);
  path = newPath;
  if (query !== undefined) settings = new URLSearchParams(query);
  return path.split("/");
}

/** The path of the place that the page shows. */
export function currentPath() {
  return path;
}

/** Records the place that the page shows, without a new entry in the history. */
export function remember(newPath = path) {
  path = newPath;
  clearTimeout(timer);
  if (recentWrites < BURST.writes) write();
  else timer = window.setTimeout(write, PAUSE_MILLISECONDS);
}

/** Goes to another place, as a link does. @param {string} newPath */
export function navigate(newPath) {
  write();
  location.hash = newPath;
}

function write() {
  const query = settings.toString();
  const fragment = query ? `${path}?${query}` : path;
  if (fragment === location.hash.slice(1)) return;
  history.replaceState(null, "", `#${fragment}`);
  recentWrites++;
  setTimeout(() => recentWrites--, BURST.milliseconds);
}

// The place must be in the history before a link leaves it, or Back would return to an older one.
addEventListener("click", ({ target }) => {
  if (target instanceof Element && target.closest("a")) write();
});
