#![doc = include_str!("../README.md")]
#![warn(missing_docs)]

// Each module uses only those above it.
mod assets;

mod event;

mod problem_log;

mod content;

mod text;

mod drawing;

mod plugin;

pub use assets::{BakedFile, Pack};
pub use event::{TextEvent, TextEventKind};
pub use kinetype;
pub use plugin::{KinetypePlugin, KinetypeSystems};
pub use text::AnimatedText;
