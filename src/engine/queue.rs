//! The queue of commands that wait for the engine, and the rules for which of them `stop` ends.

use super::command::Command;
use super::setting::{HashFileSetting, Setting};
use super::ticket::{EndsBy, Ticket};
use crate::instant::Instant;
use crate::search::Signals;
use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

/// With this many entries waiting, the sender blocks, so that a long script cannot fill the memory.
const LIMIT: usize = 1024;
/// The sender does not block on a full queue once the running command has taken longer than this,
/// because its next line may be the `stop` for that command.
pub const PATIENCE: Duration = Duration::from_millis(2);

/// An entry of the queue: a command with the signals that can stop it, or a note, which is text
/// that the sender wants printed in order with the engine's events.
pub enum Queued {
    Command(Command, Arc<Signals>),
    Note(String),
}

#[derive(Default)]
pub struct CommandQueue {
    /// The number of entries pushed so far. Each entry and reply records it, which keeps the two
    /// queues in order.
    given: u64,
    entries: VecDeque<(u64, Queued)>,
    /// Notes such as `readyok`, which wait for earlier commands but not for the end of a search.
    replies: VecDeque<(u64, String)>,
    /// The tickets of the waiting and running commands that no `stop` has reached, oldest first.
    /// Only the last can be endless, since a new command stops an endless search.
    tickets: VecDeque<Ticket>,
    /// The numbers of the waiting entries that concern the hash file.
    hash_entries: VecDeque<u64>,
    /// Whether the saver thread is carrying out such an entry while a search runs.
    is_saving: bool,
    running: Option<Ticket>,
    busy_since: Option<Instant>,
    is_closed: bool,
}

impl CommandQueue {
    pub fn push_command(&mut self, command: Command) {
        let signals = Arc::new(Signals::new(matches!(&command, Command::Go(go) if go.ponder)));
        if let Some(ends_by) = EndsBy::of(&command) {
            self.stop_endless_search();
            self.tickets.push_back(Ticket { signals: Arc::clone(&signals), ends_by });
        }
        self.given += 1;
        if let Command::Set(Setting::HashFile(_) | Setting::LoadHash) = command {
            self.hash_entries.push_back(self.given);
        }
        self.entries.push_back((self.given, Queued::Command(command, signals)));
    }

    pub fn push_note(&mut self, note: String) {
        self.given += 1;
        self.entries.push_back((self.given, Queued::Note(note)));
    }

    pub fn push_reply(&mut self, note: String) {
        self.replies.push_back((self.given, note));
    }

    /// Takes all replies if a search is under way, since they must not wait for its end. They do
    /// wait for a save of the hash file that runs beside the search.
    pub fn take_urgent_replies(&mut self) -> impl Iterator<Item = String> {
        let is_searching = self.running.as_ref().is_some_and(Ticket::is_live_search);
        let waits_for_save = self.is_saving || self.passing_entry().is_some();
        let count = if is_searching && !waits_for_save { self.replies.len() } else { 0 };
        self.replies.drain(..count).map(|(_, note)| note)
    }

    /// The next hash file setting and its index, if it would otherwise wait for an endless search.
    /// Such a setting is carried out at once, while the search goes on.
    pub fn passing_entry(&self) -> Option<(usize, &HashFileSetting)> {
        self.running.as_ref().filter(|ticket| ticket.is_endless())?;
        let at = self.entries.binary_search_by_key(self.hash_entries.front()?, |it| it.0).ok()?;
        match &self.entries[at].1 {
            Queued::Command(Command::Set(Setting::HashFile(setting)), _) => Some((at, setting)),
            // `Load Hash` replaces the table, so it must wait, and so must the settings after it.
            _ => None,
        }
    }

    /// Removes the [`Self::passing_entry`] and returns it. The engine starts no further command
    /// until [`Self::end_save`].
    pub fn begin_save(&mut self) -> Option<HashFileSetting> {
        let (at, setting) = self.passing_entry().map(|(at, setting)| (at, setting.clone()))?;
        self.entries.remove(at);
        self.hash_entries.pop_front();
        self.is_saving = true;
        Some(setting)
    }

    pub fn end_save(&mut self) {
        self.is_saving = false;
    }

    pub fn is_full(&self) -> bool {
        self.entries.len() + self.replies.len() >= LIMIT
            && self.busy_since.is_none_or(|since| since.elapsed() < PATIENCE)
    }

    pub fn has_no_turn_yet(&self) -> bool {
        self.is_saving || (self.entries.is_empty() && self.replies.is_empty() && !self.is_closed)
    }

    /// Takes the oldest entry or reply, and marks the engine as busy with it.
    pub fn begin_turn(&mut self) -> Option<Queued> {
        self.busy_since = Some(Instant::now());
        let next = self.entries.front().map_or(u64::MAX, |(number, _)| *number);
        if let Some((_, note)) = self.replies.pop_front_if(|(after, _)| *after < next) {
            return Some(Queued::Note(note));
        }
        let (number, entry) = self.entries.pop_front()?;
        self.hash_entries.pop_front_if(|first| *first == number);
        if let Queued::Command(command, signals) = &entry {
            self.running =
                EndsBy::of(command).map(|ends_by| Ticket { signals: signals.clone(), ends_by });
        }
        Some(entry)
    }

    /// Whether the running search must hold its best move back until `stop` or `ponderhit`.
    pub fn holds_answer(&self) -> bool {
        self.running.as_ref().is_some_and(Ticket::is_held)
    }

    /// Records that the running search is about to give its best move. From now on, a new reply or
    /// save waits for that move instead of going ahead of it.
    pub fn end_search(&mut self) {
        self.running.iter_mut().for_each(|ticket| ticket.ends_by = EndsBy::Itself);
    }

    /// Marks the engine as idle. Returns whether the finished command was one that can be stopped.
    pub fn end_turn(&mut self) -> bool {
        self.busy_since = None;
        let Some(ended) = self.running.take() else { return false };
        self.tickets.pop_front_if(|ticket| Arc::ptr_eq(&ticket.signals, &ended.signals));
        true
    }

    pub fn stop(&mut self) {
        self.tickets.drain(..).for_each(|ticket| ticket.signals.stop());
    }

    pub fn ponder_hit(&self) {
        self.tickets.back().inspect(|ticket| ticket.signals.ponder_hit());
    }

    /// Prepares for `quit`: stops all searches, and drops each waiting `ucinewgame`, which is slow
    /// with a large table and would help only later searches.
    pub fn hurry(&mut self) {
        self.tickets.iter().filter(|it| it.is_live_search()).for_each(|it| it.signals.stop());
        self.entries.retain(|(_, entry)| !matches!(entry, Queued::Command(Command::NewGame, _)));
    }

    /// Records the end of input. An endless search is stopped, since no `stop` can arrive any more.
    pub fn close(&mut self) {
        self.stop_endless_search();
        self.is_closed = true;
    }

    fn stop_endless_search(&self) {
        self.tickets.back().filter(|it| it.is_endless()).inspect(|it| it.signals.stop());
    }
}
