//! The engine as a web page calls it. `web/src/engine/` is the other side, and the two change together.
//!
//! A call is a name with numbers and texts, and its reply is one list of numbers. So the page needs no generated bindings,
//! and the player no JSON.

#[cfg(feature = "web-baker")]
mod baking;
mod call;
mod drawing;
mod engine;
#[cfg(feature = "web-engine")]
mod exports;
mod held;
#[cfg(any(feature = "web-player", test))]
mod playing;
mod reply;
#[cfg(feature = "web-tables")]
mod tables;
#[cfg(all(test, feature = "text"))]
mod tests;
