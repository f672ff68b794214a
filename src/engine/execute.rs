//! Carrying out a command, and reporting its results as events.

use super::breakdown::Breakdown;
use super::command::Command;
use super::event::Event;
use super::genfens;
use super::state::Engine;
use crate::perft::{self, Counter, Watcher};
use crate::search::{Signals, bench};
use std::sync::Arc;

impl Engine {
    /// Carries `command` out on the calling thread, which needs a stack of
    /// [`crate::search::STACK_SIZE`]. `signals` can stop a search, a perft, `genfens` or the
    /// benchmark.
    pub(crate) fn execute(
        &mut self,
        command: Command,
        signals: &Arc<Signals>,
        listener: &mut dyn FnMut(Event),
    ) {
        match (command, &self.game) {
            (Command::Set(setting), _) => match self.set(setting.clone()) {
                Ok(notices) => {
                    listener(Event::Set(setting));
                    notices.into_iter().for_each(|notice| listener(Event::Notice(notice)));
                }
                Err(error) => listener(Event::Refused(error)),
            },
            (Command::NewGame, _) => {
                Event::of(self.resume()).into_iter().for_each(listener);
                self.new_game();
            }
            (Command::SetGame(game), _) => self.game = game.map(|game| *game),
            (Command::Go(go), Some(game)) => {
                let decision = self.think(&game.clone(), go, signals, listener);
                listener(Event::BestMove(decision.line));
            }
            (Command::Go(_), None) => {
                listener(Event::NoPosition);
                listener(Event::BestMove(Vec::new()));
            }
            (Command::Bench(depth), _) => listener(Event::Bench(bench::run(depth, signals))),
            (Command::Genfens(order), _) => match genfens::openings(&order, signals) {
                Ok(openings) => openings.for_each(|it| listener(Event::Opening(it.map(Box::new)))),
                Err(error) => listener(Event::Opening(Err(error))),
            },
            (_, None) => listener(Event::NoPosition),
            (Command::Perft(depth), Some(game)) => {
                let watcher = Watcher { is_stopped: &|| signals.is_stopped(), ..Watcher::NONE };
                let divide = |counter: Counter| counter.divide(game.position(), depth, watcher);
                listener(Event::Perft(Counter::new(perft::Settings::default()).and_then(divide)));
            }
            (Command::ShowPosition, Some(game)) => {
                listener(Event::Position(Box::new(*game.position())))
            }
            (Command::Evaluate, Some(game)) => {
                let breakdown = Breakdown::new(game, &self.network, self.tablebases.as_deref());
                listener(Event::Evaluation(Box::new(breakdown)));
            }
        }
    }
}
