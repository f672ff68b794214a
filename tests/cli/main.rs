//! The command line, through the real binary.

mod analyse;
mod general;
mod run;
mod solve;
