// A flag that one thread raises and another polls. A searching worker needs this, since it cannot
// receive messages.
//
// The flag is shared memory in Node.js and on a page with isolation headers. Elsewhere it is the
// URL of a blob: raising the flag revokes the URL, and the worker's synchronous request for it then
// fails.

/** @typedef {Int32Array | string} Flag */

/** A request takes about a millisecond, so each flag is polled at most this often. */
const MILLISECONDS_BETWEEN_REQUESTS = 25;

/** @returns {Flag} */
export function createFlag() {
  const canShare =
    typeof SharedArrayBuffer === "function" && globalThis.crossOriginIsolated !== false;
  return canShare ? new Int32Array(new SharedArrayBuffer(4)) : URL.createObjectURL(new Blob());
}

/** Raises the flag permanently, which also frees its blob. @param {Flag} flag */
export function raise(flag) {
  if (typeof flag === "string") URL.revokeObjectURL(flag);
  else Atomics.store(flag, 0, 1);
}

/** Whether the flag is raised now. @param {Flag} flag @returns {boolean} */
export function isRaised(flag) {
  if (typeof flag !== "string") return Atomics.load(flag, 0) === 1;
  try {
    const request = new XMLHttpRequest();
    request.open("GET", flag, false);
    request.send();
    return request.status !== 200;
  } catch {
    return true;
  }
}

/**
 * Returns a function that works like `isRaised`, but is cheap enough to call often.
 * @param {Flag} flag @returns {() => boolean}
 */
export function watch(flag) {
  if (typeof flag !== "string") return () => isRaised(flag);
  let [seen, lastLook] = [false, performance.now()];
  return () => {
    if (!seen && performance.now() - lastLook >= MILLISECONDS_BETWEEN_REQUESTS) {
      [seen, lastLook] = [isRaised(flag), performance.now()];
    }
    return seen;
  };
}
