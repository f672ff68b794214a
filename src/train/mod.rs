//! Making and training networks.
