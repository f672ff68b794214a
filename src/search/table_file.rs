//! The hash file.
