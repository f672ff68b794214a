// The view of one game. It tracks the current position, and handles the buttons and keys that
// change it.

import { Board } from "page/board.js";
import { moveCard, startCard } from "page/card.js";
import { byId, fill, html } from "page/dom.js";
import { nameOf, openingOf, resultOf, tagOf } from "page/format.js";
import { Graph } from "page/graph.js";
import { MoveList } from "page/moves.js";
import { playerBar, scoreRows } from "page/players.js";
import { Retry } from "page/retry.js";
import { mainLine, Step } from "page/tree.js";

export class GameView {
  #board = new Board(byId("board"));
  #graph = new Graph(byId("graph"), (step) => this.go(step));
  #list = new MoveList(byId("moves"), (step) => this.go(step));
  /** @type {GameHeading | undefined} */ #heading;
  /** The starting position and the main line. @type {Step[]} */ #steps = [];
  #current = new Step(new Map(), 0);
  /** @type {Retry | undefined} */ #retry;
  #timer = 0;

  /** What each key does. @type {Record<string, (() => void) | undefined>} */
  #keys = {
    ArrowLeft: () => this.#back(),
    ArrowRight: () => this.go(this.#retry?.mistake ?? this.#current.next),
    Home: () => this.go(this.#steps[0]),
    End: () => this.go(this.#steps.at(-1)),
    Escape: () => this.go(this.#current.anchor),
    n: () => this.#nextMistake(),
    p: () =>
      this.go(
        this.#around()
          .slice(0, -1)
          .findLast((step) => step.review?.reason),
      ),
    t: () => this.retry(this.#current.anchor),
    b: () => this.go(this.#current.anchor.better[0]),
    r: () => this.go(this.#current.anchor.refutation[0]),
    v: () => this.#nextVariation(),
    f: () => this.#flip(),
    "[": () => byId("previous-game").click(),
    "]": () => byId("next-game").click(),
  };

  constructor() {
    const buttons = {
      first: "Home",
      back: "ArrowLeft",
      forward: "ArrowRight",
      last: "End",
      "next-mistake": "n",
      flip: "f",
    };
    for (const [id, key] of Object.entries(buttons))
      byId(id).addEventListener("click", () => this.#keys[key]?.());
    addEventListener("keydown", (event) => {
      const isTyping = event.target instanceof HTMLInputElement && event.key !== "Escape";
      const action = this.#keys[event.key.length === 1 ? event.key.toLowerCase() : event.key];
      if (
        !action ||
        isTyping ||
        byId("game").hidden ||
        event.ctrlKey ||
        event.metaKey ||
        event.altKey
      )
        return;
      event.preventDefault();
      action();
    });
  }

  /** @param {GameHeading} heading @param {GameBody} body @param {number} index of the position to show */
  open(heading, body, index) {
    this.#heading = heading;
    this.#steps = mainLine(body);
    this.#board.bottom = heading.player ?? "white";
    document.title = `${nameOf(heading, "white")} – ${nameOf(heading, "black")}`;
    fill(byId("title"), [document.title, " ", html("span", { class: "muted" }, resultOf(heading))]);
    const facts = [openingOf(heading), tagOf(heading, "Event"), tagOf(heading, "Date")];
    byId("subtitle").textContent = facts.filter(Boolean).join(" · ");
    fill(
      byId("problems"),
      heading.problems.map((problem) => html("p", {}, `Game ${heading.number}, ${problem}`)),
    );
    byId("problems").hidden = heading.problems.length === 0;
    const goToNext = (/** @type {Color} */ color, /** @type {Mark} */ mark) =>
      this.go(
        this.#around().find((step) => step.mover === color && step.review?.judgement === mark),
      );
    fill(byId("scores"), scoreRows(heading, goToNext));
    byId("next-mistake").toggleAttribute("disabled", !body.moves.some((move) => move.reason));
    this.#graph.load(this.#steps);
    this.#list.load(this.#steps, body.comments, resultOf(heading));
    this.go(this.#steps[index] ?? this.#steps[0]);
  }

  /** @param {Step | undefined} step */
  go(step) {
    if (!step) return;
    this.#retry = undefined;
    this.#current = step;
    this.#draw();
  }

  /** @param {Step} mistake */
  retry(mistake) {
    if (!mistake.review?.reason) return;
    const next = this.#steps.find(
      (it) => it.ply > mistake.ply && it.mover === mistake.mover && it.review?.reason,
    );
    const redraw = () => {
      this.#draw();
      const primary = byId("card").querySelector(".primary");
      if (primary instanceof HTMLElement) primary.focus({ preventScroll: true });
      else this.#board.focus();
    };
    this.#retry = new Retry(mistake, {
      redraw,
      go: (step) => this.go(step),
      next: next && (() => this.retry(next)),
    });
    this.#current = mistake;
    this.#board.bottom = mistake.mover;
    redraw();
    byId("board").scrollIntoView({ block: "nearest" });
  }

  /** The main line, rotated so that it starts with the next move and ends with the current one. */
  #around() {
    const index = this.#steps.indexOf(this.#current.anchor);
    return [...this.#steps.slice(index + 1), ...this.#steps.slice(0, index + 1)];
  }

  #back() {
    if (this.#retry?.attempt) this.#retry.play(undefined);
    else this.go(this.#current.parent);
  }

  #nextMistake() {
    if (this.#retry?.actions.next) this.#retry.actions.next();
    else this.go(this.#around().find((step) => step.review?.reason));
  }

  /** Cycles through the current move and the PGN's variations on it. */
  #nextVariation() {
    const current = this.#current;
    const main = current.variations.length ? current : current.parent?.next;
    const choices = [main, ...(main?.variations ?? []).map(({ steps }) => steps[0])];
    this.go(choices[(choices.indexOf(current) + 1) % choices.length]);
  }

  #flip() {
    this.#board.bottom = this.#board.bottom === "white" ? "black" : "white";
    this.#draw();
  }

  /** @returns {import("page/board.js").Scene} */
  #scene() {
    const step = this.#current;
    const { review, better } = step;
    if (!review?.reason || !better[0]?.move) return { step };
    return { step, badge: review.judgement, arrows: [{ move: better[0].move, kind: "better" }] };
  }

  #draw() {
    const heading = /** @type {GameHeading} */ (this.#heading);
    const [step, retry, card] = [this.#current, this.#retry, byId("card")];
    const scene = retry?.scene() ?? this.#scene();
    const { bottom } = this.#board;
    this.#board.show(scene);
    fill(byId("bottom-player"), playerBar(heading, bottom, scene.step));
    fill(
      byId("top-player"),
      playerBar(heading, bottom === "white" ? "black" : "white", scene.step),
    );

    const hadFocus = card.contains(document.activeElement);
    const actions = { go: this.go.bind(this), retry: this.retry.bind(this) };
    fill(
      card,
      retry?.card() ?? (step.move ? moveCard(step, actions) : startCard(this.#steps, actions)),
    );
    if (hadFocus) card.focus({ preventScroll: true });

    // Variations have no evaluations, so the gauge shows that of the game position where the
    // variation starts.
    const isAlternative = retry || (step !== step.anchor && !step.anchor.refutation.includes(step));
    const gauged = isAlternative ? step.anchor.parent : step.anchor;
    const expectation = (gauged?.review ?? gauged?.next?.review)?.expectation ?? 0.5;
    byId("gauge-white").style.height = `${100 * expectation}%`;
    byId("game").dataset.bottom = bottom;
    byId("game").dataset.mode = retry ? "retry" : step === step.anchor ? "game" : "line";
    this.#graph.point(step.anchor);
    this.#list.point(step);
    this.#remember(`#${heading.number}/${this.#steps.indexOf(step.anchor)}`);
  }

  /**
   * Stores the current position in the URL, so that a reload returns to it. The update is delayed,
   * because browsers reject history changes that come as fast as a held key repeats.
   * @param {string} hash
   */
  #remember(hash) {
    const from = location.hash;
    clearTimeout(this.#timer);
    this.#timer = window.setTimeout(
      () => location.hash === from && history.replaceState(null, "", hash),
      300,
    );
  }
}
