//! The two commands. Each declares its flags, runs the pipeline and chooses where its outputs go.

pub(in crate::cli) mod analyse;
pub(in crate::cli) mod review;
