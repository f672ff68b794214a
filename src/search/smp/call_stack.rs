//! The call stack that a search needs, which is larger than that of most threads.

use std::io;

/// The stack that a thread needs to search to the last ply, with room to spare.
pub const STACK_SIZE: usize = 16 << 20;

cfg_select! {
    // These are the targets for which `Cargo.toml` names the crate that switches stacks.
    any(all(unix, target_arch = "aarch64"), all(any(unix, windows), target_arch = "x86_64")) => {
        use corosensei::stack::DefaultStack;
        use std::cell::Cell;

        /// Runs `work` on the calling thread, but on a stack of `STACK_SIZE`. The thread keeps that
        /// stack for its next search. A new thread would cost as much as a hundred nodes.
        pub fn on_search_stack<T: Send>(work: impl FnOnce() -> T + Send) -> io::Result<T> {
            thread_local!(static SPARE: Cell<Option<DefaultStack>> = const { Cell::new(None) });
            // A thread that is ending has no spare stack, and keeps none.
            let spare = SPARE.try_with(Cell::take).ok().flatten();
            let mut stack = spare.map_or_else(|| DefaultStack::new(STACK_SIZE), Ok)?;
            let result = corosensei::on_stack(&mut stack, work);
            let _ = SPARE.try_with(|spare| spare.set(Some(stack)));
            Ok(result)
        }
    }
    _ => {
        use std::{panic, thread};

        /// Runs `work` on a new thread with a stack of `STACK_SIZE`, and waits for it.
        pub fn on_search_stack<T: Send>(work: impl FnOnce() -> T + Send) -> io::Result<T> {
            thread::scope(|scope| {
                let thread = thread::Builder::new().stack_size(STACK_SIZE).spawn_scoped(scope, work)?;
                Ok(thread.join().unwrap_or_else(|payload| panic::resume_unwind(payload)))
            })
        }
    }
}
