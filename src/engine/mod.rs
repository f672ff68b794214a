//! Options, the current game, starting and stopping searches.
