//! The command line, through the real binary.

mod analyse;
mod claims;
mod compressed;
mod eval;
mod general;
mod genfens;
mod outputs;
mod play;
mod position;
mod reading;
mod released;
mod review;
mod run;
mod solve;
