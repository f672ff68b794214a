//! The engine's one search: from a game and a [`Go`] to the move to play.

use super::command::Go;
use super::event::Event;
use super::state::Engine;
use super::strength::Skill;
use crate::board::Game;
use crate::eval::wdl;
use crate::search::{Report, Request, Signals, on_search_stack};
use crate::types::{Color, Depth, Move};
use std::io;
use std::sync::Arc;

/// How deeply a book move is searched for its score.
const BOOK_DEPTH: Depth = Depth::new(4);

/// The move that the engine has chosen, and the search behind it.
pub struct Decision {
    /// The move to play, followed by the expected continuation. It is empty in mate and stalemate.
    pub line: Vec<Move>,
    /// The final lines of the search. The score of an unfinished iteration may be a bound.
    #[cfg(feature = "cli")]
    pub progress: crate::search::Progress,
}

impl Engine {
    /// Finds the move to play in `game`, as all the options say: from the book, or by a search at
    /// the strength that is set. Every front end searches through this method. It runs on the
    /// calling thread, which needs a stack of [`crate::search::STACK_SIZE`].
    pub(super) fn think(
        &mut self,
        game: &Game,
        mut go: Go,
        signals: &Arc<Signals>,
        listener: &mut dyn FnMut(Event),
    ) -> Decision {
        Event::of(self.resume()).into_iter().for_each(&mut *listener);
        let book_move = self.book_move(game, &go);
        if let Some(mv) = book_move {
            listener(Event::BookMove(mv));
            // Match runners expect a score with every move, so a book move gets a short search.
            go.limits.depth = Some(BOOK_DEPTH);
        }
        go.root_moves.extend(book_move);

        let fingerprint = self.fingerprint();
        let _searching = self.hash.begin_search(&mut self.searcher, fingerprint);
        let request = self.request(game.clone(), go);
        let listener = &mut |report| listener(Event::Search(report));
        let (progress, chosen) = match self.options.limited_elo() {
            Some(elo) if game.position().has_legal_move() => {
                let (intuition, random) =
                    (self.intuition.get_or_insert_default(), &mut self.random);
                let (progress, chosen) =
                    Skill { elo }.play(intuition, &mut self.searcher, request, signals, random);
                listener(Report::Progress(progress.clone()));
                (progress, chosen)
            }
            _ => (self.searcher.search(request, signals, listener), 0),
        };
        let line = book_move.map_or_else(|| progress.lines[chosen].moves.clone(), |mv| vec![mv]);
        Decision {
            line,
            #[cfg(feature = "cli")]
            progress,
        }
    }

    /// Runs [`Self::think`] on a large enough stack, and then saves the hash table if
    /// `Hash Autosave` is due. It does for a caller what [`super::EngineThread`] does for UCI.
    pub(crate) fn think_and_autosave(
        &mut self,
        game: &Game,
        go: Go,
        signals: &Arc<Signals>,
        mut listener: impl FnMut(Event) + Send,
    ) -> io::Result<Decision> {
        let decision = on_search_stack(|| self.think(game, go, signals, &mut listener))
            .map_err(|error| io::Error::other(format!("cannot start the search: {error}")))?;
        Event::of(self.hash.autosave()).into_iter().for_each(listener);
        Ok(decision)
    }

    fn is_analysis(&self, go: &Go) -> bool {
        go.infinite || self.options.analyse_mode
    }

    fn is_free_play(&self, go: &Go) -> bool {
        !self.is_analysis(go) && go.root_moves.is_empty() && go.limits.mate.is_none()
    }

    fn book_move(&mut self, game: &Game, go: &Go) -> Option<Move> {
        if !self.options.own_book || !self.is_free_play(go) {
            return None;
        }
        self.book.as_ref()?.choose(game.position(), &mut self.random)
    }

    fn request(&self, game: Game, go: Go) -> Request {
        let centipawns = if self.is_analysis(&go) { 0 } else { self.options.contempt };
        Request {
            started: go.started,
            move_overhead: self.options.move_overhead,
            root_moves: go.root_moves,
            multi_pv: self.options.multi_pv,
            contempt: wdl::from_centipawns(centipawns, game.position()),
            tt_salt: tt_salt(centipawns, game.position().side_to_move()),
            driver: self.options.driver,
            tablebases: self.tablebases.clone(),
            probe_depth: self.options.syzygy_probe_depth,
            ..Request::new(game, go.limits)
        }
    }
}

/// The salt that keeps biased scores apart in the TT. It is 0 without contempt, and differs for each
/// contempt and favoured colour. Hash files hold salted entries, so the factor must never change.
fn tt_salt(contempt: i32, side: Color) -> u64 {
    let of_white = if side == Color::White { contempt } else { -contempt };
    (of_white as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}
