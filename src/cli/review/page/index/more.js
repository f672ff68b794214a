// Shortens a long list of elements.

import { button } from "page/dom.js";

/** The first `few` items, and a button that shows the rest. @param {HTMLElement[]} items @param {number} few @param {string} plural names the items */
export function fewThenAll(items, few, plural) {
  // The button would take as much room as a single item.
  if (items.length <= few + 1) return items;
  const rest = items.slice(few);
  const showRest = () => {
    more.replaceWith(...rest);
    (rest[0].querySelector("a") ?? rest[0]).focus({ preventScroll: true });
  };
  const more = button({ class: "inline more" }, showRest, `and ${rest.length} more ${plural}`);
  return [...items.slice(0, few), more];
}
