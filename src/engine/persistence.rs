//! `Persistent Hash`: loading and saving for a GUI that presses no buttons.

use super::event::Event;
use super::notice::{Notice, OptionError};
use super::setting::HashFileSetting;
use super::state::Engine;
use std::mem;

impl Engine {
    /// Loads the hash file into an empty table, once. This waits for the first game or search,
    /// since a GUI sets its options in any order.
    pub(super) fn resume(&mut self, listener: &mut dyn FnMut(Event)) {
        if !self.options.persistent_hash || mem::replace(&mut self.has_resumed, true) {
            return;
        }
        if self.hash_file.is_blank() && self.hash_file.path().is_ok_and(|path| path.exists()) {
            listener(self.load_hash().map_or_else(Event::Refused, Event::Notice));
        }
    }

    /// Saves what is new in the table, at the end of the engine's life.
    pub(super) fn suspend(&mut self) -> Result<Option<Notice>, OptionError> {
        let is_due = mem::take(&mut self.options.persistent_hash) && self.hash_file.has_news();
        if is_due { self.hash_file.set(HashFileSetting::Save) } else { Ok(None) }
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        let _ = self.suspend();
    }
}
