//! The JSON of a move: its notation, the notes that the PGN has for it, and the review's judgement.

use super::drawing::{self, Drawing, Shape};
use super::graphics::Graphic;
use crate::board::{Position, Variant};
use crate::cli::review::wording;
use crate::eval::expected_points;
use crate::notation::pgn::{AnnotatedMove, Variation};
use crate::review::clock::MoveTimes;
use crate::review::{Attempt, GamePhase, Judgement, Lesson, MoveReview, Praise, Theme, comments};
use crate::types::{Color, Move};
use serde::ser::SerializeSeq;
use serde::{Serialize, Serializer};

/// A move of the main line.
#[derive(Serialize)]
pub(super) struct JudgedMove<'a> {
    ply: u32,
    #[serde(flatten)]
    written: WrittenMove<'a>,
    fen: String,
    phase: GamePhase,
    judgement: Judgement,
    eval: String,
    expectation: f64,
    #[serde(flatten)]
    best: Option<BestMoveJson>,
    best_eval: String,
    #[serde(flatten)]
    times: MoveTimes,
    #[serde(skip_serializing_if = "Option::is_none")]
    praise: Option<PraiseJson>,
    #[serde(flatten)]
    lesson: Option<LessonJson>,
}

#[derive(Serialize)]
struct PraiseJson {
    kind: &'static str,
    reason: Option<String>,
}

impl PraiseJson {
    fn new(review: &MoveReview, praise: Praise) -> Self {
        let kind = match praise {
            Praise::OnlyMove { .. } => "only_move",
            Praise::Sacrifice(_) => "sacrifice",
        };
        Self { kind, reason: sentence(review) }
    }
}

fn sentence(review: &MoveReview) -> Option<String> {
    wording::remark(review).map(|it| wording::capitalised(&it))
}

#[derive(Serialize)]
struct BestMoveJson {
    best: String,
    best_uci: String,
}

impl<'a> JudgedMove<'a> {
    pub fn new(review: &'a MoveReview, played: &'a AnnotatedMove, times: MoveTimes) -> Self {
        let (position, player) = (&review.position, review.player());
        let (after, value) = (played.play(position), review.value.for_white(player));
        let best = review.best.line.first().map(|&mv| MoveName::new(position, mv));
        Self {
            ply: 2 * u32::from(position.fullmove_number().max(1))
                - u32::from(player == Color::White),
            written: WrittenMove::new(position, played),
            fen: after.to_fen(),
            phase: GamePhase::of(position),
            judgement: review.judgement,
            eval: value.to_string(),
            expectation: (1000.0 * expected_points(value)).round() / 1000.0,
            best: best.map(|it| BestMoveJson { best: it.san, best_uci: it.uci }),
            best_eval: review.best.value.for_white(player).to_string(),
            times,
            praise: review.praise.map(|it| PraiseJson::new(review, it)),
            lesson: review.lesson.as_ref().map(|it| LessonJson::new(review, it, after)),
        }
    }
}

/// The members that only a marked move has.
#[derive(Serialize)]
struct LessonJson {
    reason: Option<String>,
    themes: Vec<Theme>,
    #[serde(skip_serializing_if = "Option::is_none")]
    drawing: Option<Drawing>,
    #[serde(skip_serializing_if = "Option::is_none")]
    threat: Option<ThreatJson>,
    line: Vec<MoveName>,
    refutation: Vec<MoveName>,
    puzzle: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    findability: Option<f64>,
    attempts: Vec<AttemptJson>,
}

#[derive(Serialize)]
struct ThreatJson {
    #[serde(flatten)]
    name: MoveName,
    shapes: Vec<Shape>,
}

#[derive(Serialize)]
struct AttemptJson {
    #[serde(flatten)]
    name: MoveName,
    judgement: Judgement,
    eval: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    reply: Option<MoveName>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    stalemate: bool,
}

impl LessonJson {
    /// `after` is the position after the marked move, where the refutation starts.
    fn new(review: &MoveReview, lesson: &Lesson, after: Position) -> Self {
        let (before, explanation) = (review.position, &lesson.explanation);
        let threat = |mv| ThreatJson {
            name: MoveName::new(&after, mv),
            shapes: drawing::of_threat(mv, explanation.reasons[0].point.tactics()),
        };
        let attempt = |it: &Attempt| AttemptJson {
            name: MoveName::new(&before, it.mv),
            judgement: it.judgement,
            eval: it.value.for_white(review.player()).to_string(),
            reply: it.reply.map(|reply| MoveName::new(&before.play(it.mv), reply)),
            stalemate: before.play(it.mv).is_stalemate(),
        };
        Self {
            reason: sentence(review),
            themes: explanation.themes(),
            drawing: explanation.reasons.first().and_then(|it| Drawing::new(review, it)),
            threat: explanation.threat.map(threat),
            line: MoveName::line(before, &review.best.line),
            refutation: MoveName::line(after, &lesson.refutation),
            puzzle: review.is_puzzle(),
            findability: lesson.findability,
            attempts: lesson.attempts.iter().map(attempt).collect(),
        }
    }
}

#[derive(Serialize)]
struct MoveName {
    san: String,
    uci: String,
}

impl MoveName {
    fn new(position: &Position, mv: Move) -> Self {
        Self { san: position.to_san(mv), uci: mv.to_uci(Variant::Standard) }
    }

    fn line(mut position: Position, moves: &[Move]) -> Vec<Self> {
        let name_and_play = |&mv: &Move| {
            let name = Self::new(&position, mv);
            position.make(mv);
            name
        };
        moves.iter().map(name_and_play).collect()
    }
}

/// A move with the glyphs, comments and variations that the PGN has for it.
#[derive(Serialize)]
struct WrittenMove<'a> {
    #[serde(flatten)]
    name: MoveName,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    glyphs: Vec<u8>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    comments: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    graphics: Vec<Graphic>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    variations: Vec<WrittenVariation<'a>>,
}

#[derive(Serialize)]
struct WrittenVariation<'a> {
    before: Vec<String>,
    moves: LazyMoves<'a>,
    after: Vec<String>,
}

impl<'a> WrittenMove<'a> {
    fn new(position: &'a Position, played: &'a AnnotatedMove) -> Self {
        let null_move = || MoveName { san: "--".to_owned(), uci: "0000".to_owned() };
        let variation = |line: &'a Variation| WrittenVariation {
            before: prose(&line.foreword),
            moves: LazyMoves(position, &line.moves),
            after: prose(&line.afterword),
        };
        Self {
            name: played.mv.map_or_else(null_move, |mv| MoveName::new(position, mv)),
            glyphs: played.glyphs.iter().map(|it| it.0).collect(),
            comments: prose(&played.comments),
            graphics: Graphic::all_in(&played.comments),
            variations: played.variations.iter().map(variation).collect(),
        }
    }
}

/// The start and the moves of a variation. Each move is converted only while it is written, because
/// a converted copy of all variations would take hundreds of times the memory of their PGN.
struct LazyMoves<'a>(&'a Position, &'a [AnnotatedMove]);

impl Serialize for LazyMoves<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (mut position, mut list) = (*self.0, serializer.serialize_seq(None)?);
        for played in self.1 {
            list.serialize_element(&WrittenMove::new(&position, played))?;
            position = played.play(&position);
        }
        list.end()
    }
}

/// The comments without commands such as `[%clk]`. A comment that holds only commands is left out.
pub(super) fn prose(comments: &[String]) -> Vec<String> {
    comments.iter().filter_map(|it| comments::without_commands(it, |_| true)).collect()
}
