//! Vector operations that only the trainer needs.
