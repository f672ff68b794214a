// Guards a view against double clicks. The first click changes the view, so the second would press
// whatever has come under the pointer, such as "Show the answer".

/** Two presses within this time and distance are one double click. */
export const DOUBLE_CLICK = { milliseconds: 500, pixels: 12 };

/** @param {HTMLElement} view @param {string} exempt selects the controls that may be pressed quickly */
export function ignoreSecondClicks(view, exempt) {
  /** @type {MouseEvent | undefined} */
  let previous;
  const check = (/** @type {MouseEvent} */ click) => {
    // A click with `detail` 0 comes from the keyboard.
    if (click.detail === 0 || !(click.target instanceof Element)) return;
    const isSecond = click.detail > 1 || (previous && continues(previous, click));
    previous = click;
    if (!isSecond || !view.contains(click.target) || click.target.closest(exempt)) return;
    click.preventDefault();
    click.stopPropagation();
  };
  // The first click may be in another view.
  addEventListener("click", check, { capture: true });
}

/** Recognises a double tap, for which not every browser counts the clicks. @param {MouseEvent} first @param {MouseEvent} second */
function continues(first, second) {
  const distance = Math.hypot(second.clientX - first.clientX, second.clientY - first.clientY);
  return (
    second.target !== first.target &&
    second.timeStamp - first.timeStamp < DOUBLE_CLICK.milliseconds &&
    distance < DOUBLE_CLICK.pixels
  );
}
