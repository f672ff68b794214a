//! Exact knowledge of endings.
