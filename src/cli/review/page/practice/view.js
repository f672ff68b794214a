// The practice view. It shares no element and no key with the game view, so that the game's marks,
// comments and graph cannot give an answer away.

import { Board } from "page/board/board.js";
import { MoveInput } from "page/board/input.js";
import { showPlayers } from "page/board/players.js";
import { endsOf } from "page/chess/position.js";
import { byId, fill } from "page/dom.js";
import { pairingOf } from "page/format.js";
import { exerciseCard } from "page/practice/card.js";
import { DOUBLE_CLICK, ignoreSecondClicks } from "page/practice/clicks.js";
import { Exercise } from "page/practice/exercise.js";
import { MoveField } from "page/practice/field.js";
import { progressStrip, summary } from "page/practice/progress.js";
import { Session } from "page/practice/session.js";

export class PracticeView {
  #board = new Board(byId("practice-board"));
  #input = new MoveInput(this.#board);
  #field = new MoveField((move) => this.#play(move));
  #session = new Session([], "");
  /** Undefined at the end of the session. @type {Exercise | undefined} */ #exercise;
  /** When the reader last played a move. */ #playedAt = 0;

  /** What each button does, by its id. @type {Record<string, (exercise: Exercise) => void>} */
  #buttons = {
    hint: (exercise) => {
      exercise.takeBack();
      exercise.hintsTaken++;
      this.#session.record("tried");
    },
    reveal: (exercise) => {
      exercise.reveal();
      this.#session.record("shown");
    },
    "take-back": (exercise) => exercise.takeBack(),
    "line-back": (exercise) => exercise.step(-1),
    "line-forward": (exercise) => exercise.step(1),
  };

  constructor() {
    for (const [id, action] of Object.entries(this.#buttons)) {
      byId(id).addEventListener("click", () => {
        if (this.#exercise) action(this.#exercise);
        this.#draw();
      });
    }
    for (const id of ["skip", "next-position"])
      byId(id).addEventListener("click", () => this.#moveTo(this.#session.at + 1));
    byId("finish").addEventListener("click", () => this.#moveTo(this.#session.tasks.length));
    // Touching the board takes a wrong move back.
    this.#board.element.addEventListener("pointerdown", () => {
      const isNewPress = performance.now() - this.#playedAt > DOUBLE_CLICK.milliseconds;
      if (isNewPress && !byId("take-back").hidden) byId("take-back").click();
    });
    ignoreSecondClicks(byId("practice"), ".stepper, .line");
  }

  /** @param {Session} session */
  open(session) {
    this.#session = session;
    byId("leave").setAttribute("href", `#${session.origin}`);
    this.#moveTo(session.at);
    scrollTo(0, 0);
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    const exercise = this.#exercise;
    const isTyping = event.target === this.#field.input;
    // A held key would press the button that gets the focus next.
    if (event.repeat && ["Enter", " ", "Escape"].includes(event.key)) return event.preventDefault();
    if (!exercise || exercise.isAnswered) {
      const id = { ArrowLeft: "line-back", ArrowRight: "line-forward", Escape: "leave" }[event.key];
      if (id) byId(id).click();
    } else if (isTyping) {
      if (event.key === "Escape") this.#draw();
    } else if (/^\S$/u.test(event.key)) {
      // The browser types the character into the field, which now has the focus.
      this.#field.input.focus();
    } else if (exercise.attempt && ["ArrowLeft", "Escape"].includes(event.key)) {
      byId("take-back").click();
    } else if (this.#input.press(event.key)) {
      event.preventDefault();
    }
  }

  /** @param {number} at */
  #moveTo(at) {
    this.#session.moveTo(at);
    const { task } = this.#session;
    this.#exercise = task && new Exercise(task);
    this.#draw();
    byId("exercise-panel").scrollTop = 0;
  }

  /** @param {Attempt} attempt */
  #play(attempt) {
    this.#playedAt = performance.now();
    this.#exercise?.play(attempt);
    this.#session.record(this.#exercise?.isAnswered ? "found" : "tried");
    this.#draw();
  }

  #draw() {
    const [session, exercise] = [this.#session, this.#exercise];
    const moveTo = this.#moveTo.bind(this);
    const place = exercise ? `${session.at + 1} of ${session.tasks.length}` : "Finished";
    document.title = `Practise: ${place}`;
    byId("place").textContent = place;
    byId("practice-subtitle").textContent = exercise ? pairingOf(exercise.game) : "";
    byId("finish").hidden = !exercise || session.tasks.length < 2;
    byId("practice").classList.toggle("finished", !exercise);
    fill(byId("progress"), progressStrip(session, moveTo));
    fill(byId("practice-summary"), exercise ? [] : summary(session, moveTo));
    this.#field.reset(exercise);
    if (exercise) this.#drawExercise(exercise);
    else byId("practice-summary").focus({ preventScroll: true });
  }

  /** @param {Exercise} exercise */
  #drawExercise(exercise) {
    const { scene, isAsking, review } = exercise;
    this.#board.show(scene);
    showPlayers(byId("practice"), exercise.game, scene);
    const request = {
      position: exercise.start.position,
      moves: exercise.moves,
      cursor: endsOf(review).from,
      play: this.#play.bind(this),
    };
    this.#input.ask(isAsking ? request : undefined);
    const go = (/** @type {import("page/chess/tree.js").Step} */ step) => {
      exercise.shown = step;
      this.#draw();
    };
    const { scrollTop } = byId("exercise-panel");
    fill(byId("exercise"), exerciseCard(exercise, go));
    byId("exercise-panel").scrollTop = scrollTop;
    this.#drawControls(exercise);
  }

  /** @param {Exercise} exercise */
  #drawControls(exercise) {
    const { isAsking, isAnswered } = exercise;
    const state = isAnswered ? "answered" : isAsking ? "asking" : "wrong";
    for (const control of byId("practice-controls").querySelectorAll("button"))
      control.hidden = !control.dataset.when?.includes(state);
    byId("hint").toggleAttribute("disabled", exercise.hintsTaken >= exercise.hints.length);
    const isLast = this.#session.at + 1 === this.#session.tasks.length;
    byId("next-position").textContent = isLast ? "Finish" : "Next position";
    if (isAsking) this.#input.focus();
    else byId(isAnswered ? "next-position" : "take-back").focus({ preventScroll: true });
  }
}
