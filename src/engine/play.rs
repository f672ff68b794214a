//! Finding a move: from the book, or by a search at the strength that is set.

use super::command::Go;
use super::event::Event;
use super::state::Engine;
use super::strength;
use crate::board::Game;
use crate::book::openings;
use crate::eval::wdl;
use crate::search::{Limits, Progress, Report, Request, Signals, on_search_stack};
use crate::types::{Bound, Color, Depth, Move};
use std::io;
use std::sync::Arc;

/// How deeply a book move is searched for its score.
const BOOK_DEPTH: Depth = Depth::new(4);

impl Engine {
    /// The line to play in the current game.
    pub(super) fn play(
        &mut self,
        go: Go,
        signals: &Arc<Signals>,
        listener: &mut dyn FnMut(Event),
    ) -> Vec<Move> {
        let Some(game) = self.game.clone() else {
            listener(Event::NoPosition);
            return Vec::new();
        };
        if let Some(mv) = self.book_move(&game, &go) {
            listener(Event::BookMove(mv));
            // Match runners expect a score with every move.
            let limits = Limits { depth: Some(BOOK_DEPTH), ..go.limits };
            let go = Go { limits, root_moves: vec![mv], ..go };
            self.search(game, go, signals, &mut |report| listener(Event::Search(report)));
            return vec![mv];
        }
        let go = match self.opening_move(&game, &go) {
            Some(mv) => Go { root_moves: vec![mv], ..go },
            None => go,
        };
        let listener = &mut |report| listener(Event::Search(report));
        let (mut progress, chosen) = self.search(game, go, signals, listener);
        progress.lines.swap_remove(chosen).moves
    }

    /// Analyses `game` until a limit is reached, among `root_moves` unless that is empty. It is
    /// searched on a thread of its own, so the caller's stack may be small. `Persistent Hash` needs
    /// a call of [`Self::resume`] first.
    pub fn analyse(
        &mut self,
        game: Game,
        limits: Limits,
        root_moves: Vec<Move>,
        mut listener: impl FnMut(Report) + Send,
    ) -> io::Result<Progress> {
        let go = Go { root_moves, infinite: true, ..Go::new(limits) };
        on_search_stack(|| self.search(game, go, &Arc::default(), &mut listener).0)
    }

    fn is_analysis(&self, go: &Go) -> bool {
        go.infinite || self.options.analyse_mode
    }

    fn is_free_play(&self, go: &Go) -> bool {
        !self.is_analysis(go) && go.root_moves.is_empty() && go.limits.mate.is_none()
    }

    /// A weak level knows its first moves by heart, as people do.
    fn opening_move(&mut self, game: &Game, go: &Go) -> Option<Move> {
        let is_known = game.position().fullmove_number() <= strength::known_moves(self.elo()?);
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

    /// A number for each way in which scores can be biased, and 0 for none. Contempt favours a
    /// colour, and a weak level misjudges positions anew in each game. Hash files hold salted
    /// entries, so the factor for contempt must not change.
    fn tt_salt(&self, contempt: i32, side: Color) -> u64 {
        let of_white = if side == Color::White { contempt } else { -contempt };
        let noise = self.elo().map_or(0, |elo| self.noise_seed ^ u64::from(elo));
        (of_white as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15)
            ^ noise.wrapping_mul(0xbf58_476d_1ce4_e5b9)
    }

    /// Returns the final lines, bounds and all, and the index of the one to play.
    fn search(
        &mut self,
        game: Game,
        go: Go,
        signals: &Arc<Signals>,
        listener: &mut dyn FnMut(Report),
    ) -> (Progress, usize) {
        let fingerprint = self.fingerprint();
        let _searching = self.hash.begin_search(&mut self.searcher, fingerprint);
        let position = *game.position();
        let mut request = self.request(game, go);
        let Some(skill) = self.skill() else {
            return (self.searcher.search(request, signals, listener), 0);
        };

        // The user sees only as many of the candidates as `MultiPV` asks for.
        let shown = request.multi_pv;
        skill.handicap(&mut request, self.noise_seed);
        let mut progress = self.searcher.search(request, signals, &mut |mut report| {
            if let Report::Progress(progress) = &mut report {
                progress.lines.truncate(shown);
            }
            listener(report);
        });
        // The move played must lead a line that was shown, and a set of lines must stay sorted.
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
