//! What a game sets and asks at run time, through the public API.

mod pace;
mod place;
mod texts;
