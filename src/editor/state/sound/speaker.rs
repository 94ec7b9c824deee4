//! What sound is played through.

use std::sync::Arc;

use crate::media::Stereo;

/// An open sound device, at the rate of the mix. Dropping it stops the sound at once.
pub(crate) trait Speaker {
    /// Waits until the device has room for the samples. Gives the seconds until the last of them is heard.
    fn play(&mut self, samples: &[Stereo]) -> Result<f64, String>;
}

/// Opens a device, or says why there is none. It is called on the thread that then plays.
pub(crate) type SpeakerOpener = Arc<dyn Fn() -> Result<Box<dyn Speaker>, String> + Send + Sync>;
