// The card beside the board, which describes the current move.

import { button, html } from "page/dom.js";
import {
  COLORS,
  capitalised,
  clockTime,
  counted,
  evaluationChip,
  isMarked,
  openingOf,
  ownMark,
  signOf,
  timeSpent,
  VERDICTS,
  verdictOf,
} from "page/format.js";
import {
  cardHeading,
  emblem,
  findabilityNote,
  lessonRows,
  lichessLink,
  lineRow,
} from "page/game/lesson.js";

/** @typedef {import("page/chess/tree.js").Step} Step */
/** @typedef {import("page/chess/tree.js").SideLine} SideLine */
/** @typedef {import("page/dom.js").Child} Child */

/**
 * @typedef {object} CardContext
 * @property {GameHeading} game
 * @property {Step[]} steps the start and the main line
 * @property {Color} bottom
 * @property {(step: Step) => void} go
 * @property {(marked: Step[]) => void} practise
 */

/** @param {Step} step @param {CardContext} context */
export function card(step, context) {
  const { anchor, line, next } = step;
  const { go, practise } = context;
  const isVariation = line?.kind === "variation";
  let body;
  if (isVariation) body = variationCard(step, line, context);
  else body = step.move || line ? moveCard(step, context) : startCard(context);

  const isLesson = isMarked(anchor.review) && !isVariation;
  const isQuestion = !line && !isLesson && step.move && next && isMarked(next.review);
  const actions = [
    isLesson && button({ class: "primary" }, () => practise([anchor]), "Try it again"),
    isQuestion && button({}, () => practise([next]), `Find ${capitalised(next.mover)}'s best move`),
    line && button({}, () => go(anchor), "Back to the game"),
    lichessLink(step, context.bottom),
  ];
  return [...body, html("div", { class: "actions" }, ...actions)];
}

/** The card for a move of the game, or of one of the engine's lines for it. @param {Step} step @param {CardContext} context */
function moveCard(step, { game, go }) {
  const { anchor, line } = step;
  const review = /** @type {JudgedMove} */ (anchor.review);
  const texts = {
    game: review.reason ?? review.praise?.reason ?? remarkOn(review, game),
    better: `${capitalised(anchor.mover)} should have played ${review.best}. This is how the engine would go on.`,
    refutation: `This is the engine's answer to ${anchor.signedLabel}`,
  };
  // Where the tactic is drawn, the reason is what describes it.
  const shown = line && step !== anchor.tactic ? line.kind : "game";
  // All texts take up their room, so that the lines below do not move when one of them is entered.
  const layers = Object.entries(texts)
    .filter(([kind]) => kind === "game" || isMarked(review))
    .map(([kind, text]) => html("p", { class: kind === shown ? "reason" : "spacer" }, text));
  return [
    line ? engineLineHeading(step, line, review) : moveHeading(step, review),
    html("div", { class: "layers" }, ...layers),
    ...lessonRows(anchor, step, go),
    findabilityNote(game, anchor),
    quotation(review.comments),
    ...anchor.variations.map(({ steps }) => lineRow("Variation", steps.slice(0, 1), step, go)),
  ];
}

/** @param {Step} step @param {JudgedMove} review */
function moveHeading(step, review) {
  const facts = [
    review.spent !== undefined && `Took ${timeSpent(review.spent)}`,
    review.clock !== undefined && `${clockTime(review.clock)} left`,
    ownMark(review) &&
      ownMark(review) !== signOf(review) &&
      `Marked ${ownMark(review)} in the file`,
  ];
  const subtitle = facts.filter(Boolean).join(" · ") || capitalised(review.phase);
  if (review.san === "--")
    return cardHeading(emblem("forward"), `${step.label} passes the turn`, subtitle);
  const verdict = verdictOf(review);
  const before = isMarked(review) ? [evaluationChip(review.best_eval), "→"] : [];
  const title = `${step.label} is ${VERDICTS[verdict].phrase}`;
  return cardHeading(verdict, title, subtitle, ...before, evaluationChip(review.eval));
}

/** What there is to say of a move that is neither marked nor praised. @param {JudgedMove} review @param {GameHeading} game */
function remarkOn(review, game) {
  if (review.judgement === "book")
    return game.opening ? `The game's opening: ${openingOf(game)}` : "";
  const isSecondBest = review.judgement === "good" && review.san !== "--";
  return isSecondBest ? `The engine prefers ${review.best}.` : "";
}

/** @param {Step} step @param {SideLine} line @param {JudgedMove} review */
function engineLineHeading(step, { kind, about, steps }, review) {
  const [name, relation, value] =
    kind === "better"
      ? ["Better line", "Instead of", review.best_eval]
      : ["Refutation", "After", review.eval];
  const title = steps.includes(step) ? `${name}: ${step.label}` : name;
  const subtitle = `${relation} ${about.signedLabel}`;
  return cardHeading(emblem("branch"), title, subtitle, evaluationChip(value));
}

/** The card for a move in one of the PGN's variations. @param {Step} step @param {SideLine} line @param {CardContext} context */
function variationCard(step, { about, steps, source }, { go }) {
  const title = `Variation: ${step.label}${step.move ? ownMark(step.move) : ""}`;
  const comments = [
    ...(step === steps[0] ? (source?.before ?? []) : []),
    ...(step.move?.comments ?? []),
    ...(step === steps.at(-1) ? (source?.after ?? []) : []),
  ];
  // The review knows a variation's first move if it replaces a move of the game, and is the best
  // move or an alternative to a marked one.
  const { attempts, best_uci } = about.review ?? {};
  const first = steps[0].move?.uci;
  const judgement =
    first === best_uci ? "best" : attempts?.find((it) => it.uci === first)?.judgement;
  const opinion = judgement
    ? `${steps[0].label} is ${VERDICTS[judgement].phrase}. The rest of this line from the file is not analysed.`
    : "This line comes from the file, and is not analysed.";
  return [
    cardHeading(emblem("branch"), title, `Instead of ${about.signedLabel}`),
    html("p", { class: "reason" }, opinion),
    lineRow("Variation", steps, step, go),
    quotation(comments),
    ...step.variations.map((it) => lineRow("Or", it.steps.slice(0, 1), step, go)),
  ];
}

/** @param {string[] | undefined} comments */
function quotation(comments) {
  return comments?.length ? html("blockquote", {}, comments.join(" ")) : null;
}

/** The card before the first move. @param {CardContext} context @returns {Child[]} */
function startCard(context) {
  const { steps, go } = context;
  const marked = steps.filter((step) => isMarked(step.review));
  const length = counted(Math.ceil((steps.length - 1) / 2), "move");
  const heading = cardHeading(emblem("first"), "Starting position", length);
  if (steps.length < 2)
    return [heading, html("p", {}, "This game has no move that could be reviewed.")];
  if (!marked.length)
    return [heading, html("p", {}, "No move of this game is marked as a mistake.")];
  const swing = (/** @type {Step} */ step) =>
    Math.abs((step.review?.expectation ?? 0.5) - (step.parent?.review?.expectation ?? 0.5));
  const costliest = marked
    .toSorted((one, other) => swing(other) - swing(one))
    .slice(0, 3)
    .sort((one, other) => one.position.ply - other.position.ply)
    .map((step) =>
      button({ class: `tag ${step.review?.judgement}` }, () => go(step), step.signedLabel),
    );
  const advice =
    "Step through the game, or look for the better moves yourself before you are told.";
  return [
    heading,
    html("p", { class: "reason invitation" }, advice),
    html("div", { class: "sessions" }, ...practiseButtons(context)),
    html("div", { class: "moments" }, html("b", {}, "Key moments"), ...costliest),
  ];
}

/** @param {CardContext} context */
function practiseButtons({ game, steps, practise }) {
  return COLORS.map((color) => {
    const marked = steps.filter((step) => isMarked(step.review) && step.mover === color);
    const attributes = { class: (game.player ?? color) === color ? "primary" : "" };
    const label = `Practise ${capitalised(color)}'s mistakes (${marked.length})`;
    return marked.length > 0 && button(attributes, () => practise(marked), label);
  });
}
