// A practice session: its positions, the current one, and how each has gone. All of it is kept in
// the URL, as in `#practise/3.25,3.31/2/fo/3/0`: the marked moves by game and half-move, the number
// of the current one, a letter for each outcome, and the path to which the session returns. Whether
// an answer is on show is not kept, so a reload or the browser's history always opens on a question.

import { currentPath, navigate, remember } from "page/address.js";
import { bodyOf, headings } from "page/archive.js";
import { isMarked } from "page/format.js";

/** A marked move, by its game's number and its index in the main line. @typedef {Pick<MoveAddress, "game" | "index">} Task */
/** @typedef {"open" | "tried" | "found" | "helped" | "shown"} Outcome */

/** @type {Outcome[]} */
const OUTCOMES = ["open", "tried", "found", "helped", "shown"];

/** @param {Task} task @returns {JudgedMove | undefined} */
function moveOf({ game, index }) {
  return headings.has(game) ? bodyOf(game).moves[index] : undefined;
}

/**
 * Opens a session on `tasks`. It starts with those that the player was most likely to find, and
 * asks only once for a move that was played in the same position of several games.
 * @param {Task[]} tasks @param {string} origin the path to which the session returns
 */
export function startPractice(tasks, origin = currentPath()) {
  const ease = (/** @type {Task} */ task) => moveOf(task)?.findability ?? -1;
  const key = (/** @type {Task} */ task) => moveOf(task)?.fen.split(" ", 3).join();
  const marked = tasks.filter((task) => isMarked(moveOf(task)));
  const distinct = [...new Map(marked.map((task) => [key(task), task])).values()];
  distinct.sort((one, other) => ease(other) - ease(one));
  if (distinct.length) navigate(new Session(distinct, origin).path);
}

export class Session {
  /** The index of the current task. It equals their number at the end of the session. */
  at = 0;

  /** @param {Task[]} tasks @param {string} origin */
  constructor(tasks, origin) {
    this.tasks = tasks;
    this.origin = origin;
    /** @type {Outcome[]} */
    this.outcomes = tasks.map(() => "open");
  }

  /** The session that a URL's path holds, if it holds one. @param {string[]} path */
  static fromPath([name, list = "", number, letters = "", ...origin]) {
    if (name !== "practise") return undefined;
    const tasks = list
      .split(",")
      .map((it) => it.split(".").map(Number))
      .map(([game, ply]) => ({ game, index: ply - 1 }))
      .filter((task) => isMarked(moveOf(task)));
    if (!tasks.length) return undefined;
    const session = new Session(tasks, origin.join("/"));
    session.at = Math.min(Math.max(Number.parseInt(number, 10) - 1 || 0, 0), tasks.length);
    session.outcomes = tasks.map((_, at) => OUTCOMES.find((it) => it[0] === letters[at]) ?? "open");
    return session;
  }

  get path() {
    const list = this.tasks.map(({ game, index }) => `${game}.${index + 1}`).join(",");
    const letters = this.outcomes.map((outcome) => outcome[0]).join("");
    return ["practise", list, this.at + 1, letters, this.origin].join("/");
  }

  /** The current task, or undefined at the end. */
  get task() {
    return this.tasks.at(this.at);
  }

  /** Whether the current task has had its answer, so that its outcome no longer changes. */
  get isSettled() {
    return !["open", "tried"].includes(this.outcomes[this.at]);
  }

  /** @param {number} at */
  moveTo(at) {
    this.at = at;
    remember(this.path);
  }

  /** Records what has happened in the current task. A hint counts as a try. @param {"tried" | "found" | "shown"} event */
  record(event) {
    if (this.isSettled) return;
    const wasHelped = event === "found" && this.outcomes[this.at] === "tried";
    this.outcomes[this.at] = wasHelped ? "helped" : event;
    remember(this.path);
  }
}
