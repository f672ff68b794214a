//! Fitting the model of people's moves to rated games, and measuring it.

mod care;
mod descent;
pub mod fit;
mod games;
pub mod measure;
