//! All tests are in one program, since linking Bevy is slow.

#[path = "../../examples/game.rs"]
#[expect(dead_code, reason = "its `main` is not called here")]
mod game;
mod headless;
mod pictures;
mod window;
