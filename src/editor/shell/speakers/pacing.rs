//! How far ahead of a device the sound is mixed.

use std::time::Duration;

/// The seconds of sound that wait to be played. Fewer would answer sooner, and break up on a busy machine.
pub(super) const QUEUED_SECONDS: f64 = 0.08;
/// A device that takes nothing for this long is given up.
pub(super) const DEVICE_TIMEOUT: Duration = Duration::from_secs(5);
