//! The engine's one search: from a game and a [`Go`] to the move to play.

use super::command::Go;
use super::event::Event;
use super::state::Engine;
use super::strength::{self, Skill};
use crate::board::Game;
use crate::book::openings;
use crate::eval::wdl;
use crate::search::{Progress, Report, Request, Signals, on_search_stack};
use crate::types::{Bound, Color, Depth, Move};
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
    pub progress: Progress,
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
        go.root_moves.extend(book_move.or_else(|| self.opening_move(game, &go)));

        let fingerprint = self.fingerprint();
        let _searching = self.hash.begin_search(&mut self.searcher, fingerprint);
        let request = self.request(game.clone(), go);
        let listener = &mut |report| listener(Event::Search(report));
        let (progress, chosen) = match self.options.limited_elo() {
            Some(elo) => self.search_weakly(Skill::at(elo), request, signals, listener),
            None => (self.searcher.search(request, signals, listener), 0),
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

    /// A move from the named openings. At limited strength the first few moves come from there, as
    /// people play them from memory.
    fn opening_move(&mut self, game: &Game, go: &Go) -> Option<Move> {
        let is_known =
            game.position().fullmove_number() <= strength::known_moves(self.options.limited_elo()?);
        if !is_known || !self.is_free_play(go) || self.options.multi_pv > 1 {
            return None;
        }
        openings::choose(game.position(), &mut self.random)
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
            tt_salt: self.tt_salt(centipawns, game.position().side_to_move()),
            driver: self.options.driver,
            tablebases: self.tablebases.clone(),
            probe_depth: self.options.syzygy_probe_depth,
            ..Request::new(game, go.limits)
        }
    }

    /// The salt that keeps biased scores apart in the TT. It is 0 without a bias, and differs for
    /// each contempt and favoured colour, and for each limited Elo and game. Hash files hold salted
    /// entries, so the factor for contempt must never change.
    fn tt_salt(&self, contempt: i32, side: Color) -> u64 {
        let of_white = if side == Color::White { contempt } else { -contempt };
        let noise = self.options.limited_elo().map_or(0, |elo| self.noise_seed ^ u64::from(elo));
        (of_white as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15)
            ^ noise.wrapping_mul(0xbf58_476d_1ce4_e5b9)
    }

    /// Searches with the handicaps of `skill`. Returns the lines and the index of the one to play.
    fn search_weakly(
        &mut self,
        skill: Skill,
        mut request: Request,
        signals: &Arc<Signals>,
        listener: &mut dyn FnMut(Report),
    ) -> (Progress, usize) {
        let position = *request.game.position();
        // The handicap searches extra lines to pick from, but the user sees only as many as
        // `MultiPV` asks for.
        let shown = request.multi_pv;
        skill.handicap(&mut request, self.noise_seed);
        let mut progress = self.searcher.search(request, signals, &mut |mut report| {
            if let Report::Progress(progress) = &mut report {
                progress.lines.truncate(shown);
            }
            listener(report);
        });
        // With several lines shown, the move is picked among those, and their order stays. With one
        // line shown, a pick other than the best is reported as the final line.
        if shown > 1 {
            progress.lines.truncate(shown);
        }
        let chosen = skill.choose(&progress.lines, &position, &mut self.random);
        if shown > 1 {
            return (progress, chosen);
        }
        progress.lines = vec![progress.lines.swap_remove(chosen)];
        if chosen > 0 {
            progress.lines[0].bound = Bound::Exact;
            listener(Report::Progress(progress.clone()));
        }
        (progress, 0)
    }
}
