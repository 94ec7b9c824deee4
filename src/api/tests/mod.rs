//! Holds what hosts draw for themselves to the painter's frames.

mod hosts;
mod quads;
mod walker;
