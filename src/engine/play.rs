//! Finding a move: from the book, or by a search at the strength that is set.

use super::Engine;
use super::strength::Level;
use crate::board::Game;
use crate::eval::wdl;
use crate::search::{self, Event, Limits, Progress, Request, Signals};
use crate::types::Move;
use std::sync::Arc;
use std::time::Instant;
use std::{io, panic, thread};

/// An order to find a move.
pub struct Go {
    /// When to stop.
    pub limits: Limits,
    /// The legal moves to choose from; all of them if empty.
    pub root_moves: Vec<Move>,
    /// Analysis uses no book and no contempt.
    pub is_analysis: bool,
    /// When the clock began to run.
    pub started: Instant,
}

/// The answer to a [`Go`].
pub enum Outcome {
    /// There is no usable position.
    NoPosition,
    /// The book has this move.
    Book(Move),
    /// A search has chosen this line, which is empty after mate or stalemate.
    Searched(Vec<Move>),
}

impl Engine {
    /// Finds a move in the current game. The calling thread needs [`search::STACK_SIZE`] of stack.
    pub fn play(
        &mut self,
        go: Go,
        signals: &Arc<Signals>,
        listener: &mut dyn FnMut(Event),
    ) -> Outcome {
        let Some(game) = self.game.clone() else { return Outcome::NoPosition };
        if let Some(mv) = self.book_move(&game, &go) {
            return Outcome::Book(mv);
        }
        let (mut progress, chosen) = self.search(game, go, signals, listener);
        Outcome::Searched(progress.lines.swap_remove(chosen).moves)
    }

    /// Analyses `game` until a limit is reached, among `root_moves` unless that is empty.
    pub fn analyse(
        &mut self,
        game: Game,
        limits: Limits,
        root_moves: Vec<Move>,
        mut listener: impl FnMut(Event) + Send,
    ) -> io::Result<Progress> {
        let go = Go { limits, root_moves, is_analysis: true, started: Instant::now() };
        let search = || self.search(game, go, &Arc::new(Signals::new(false)), &mut listener).0;
        thread::scope(|scope| {
            let builder = thread::Builder::new().stack_size(search::STACK_SIZE);
            let finished = builder.spawn_scoped(scope, search)?.join();
            Ok(finished.unwrap_or_else(|payload| panic::resume_unwind(payload)))
        })
    }

    pub(super) fn level(&self) -> Option<Level> {
        self.settings.limit_strength.then(|| Level::at(self.settings.elo))
    }

    fn is_analysis(&self, go: &Go) -> bool {
        go.is_analysis || self.settings.analyse_mode
    }

    fn book_move(&mut self, game: &Game, go: &Go) -> Option<Move> {
        let is_plain = go.root_moves.is_empty() && go.limits.mate.is_none();
        if !self.settings.own_book || self.is_analysis(go) || !is_plain {
            return None;
        }
        self.book.as_ref()?.choose(game.position(), &mut self.random)
    }

    fn request(&self, game: Game, go: Go) -> Request {
        let centipawns = if self.is_analysis(&go) { 0 } else { self.settings.contempt };
        Request {
            started: go.started,
            move_overhead: self.settings.move_overhead,
            root_moves: go.root_moves,
            multi_pv: self.settings.multi_pv,
            contempt: wdl::from_centipawns(centipawns, game.position()),
            driver: self.settings.driver,
            tablebases: self.tablebases.clone(),
            ..Request::new(game, go.limits)
        }
    }

    /// Returns the last progress that `listener` heard, and the index of the line to play in it.
    fn search(
        &mut self,
        game: Game,
        go: Go,
        signals: &Arc<Signals>,
        listener: &mut dyn FnMut(Event),
    ) -> (Progress, usize) {
        self.table_is_loaded = false;
        let position = *game.position();
        let mut request = self.request(game, go);
        let Some(level) = self.level() else {
            return (self.searcher.search(request, signals, listener), 0);
        };

        // The user sees only as many of the candidates as `MultiPV` asks for.
        let shown = request.multi_pv;
        level.handicap(&mut request, self.noise_seed);
        let mut progress = self.searcher.search(request, signals, &mut |mut event| {
            if let Event::Progress(progress) = &mut event {
                progress.lines.truncate(shown);
            }
            listener(event);
        });
        // The move played must lead a line that was shown, and a set of lines must stay sorted.
        if shown > 1 {
            progress.lines.truncate(shown);
        }
        let chosen = level.choose(&progress.lines, &position, &mut self.random);
        if shown > 1 {
            return (progress, chosen);
        }
        progress.lines = vec![progress.lines.swap_remove(chosen)];
        if chosen > 0 {
            listener(Event::Progress(progress.clone()));
        }
        (progress, 0)
    }
}
