//! Sound on Windows and macOS.

use std::collections::VecDeque;
use std::sync::{Arc, Condvar, Mutex, PoisonError};

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};

use super::pacing::{DEVICE_TIMEOUT, QUEUED_SECONDS};
use crate::editor::state::Speaker;
use crate::media::{SAMPLE_RATE, Stereo};
use crate::runtime::locked;

struct DeviceSpeaker {
    queue: Arc<SampleQueue>,
    /// It plays for as long as it is kept.
    _stream: cpal::Stream,
}

#[derive(Default)]
struct SampleQueue {
    samples: Mutex<VecDeque<Stereo>>,
    was_taken_from: Condvar,
}

pub(crate) fn open() -> Result<Box<dyn Speaker>, String> {
    let device = cpal::default_host().default_output_device();
    let device = device.ok_or("the system has none")?;
    let config = cpal::StreamConfig {
        channels: 2,
        sample_rate: SAMPLE_RATE,
        buffer_size: cpal::BufferSize::Default,
    };
    let queue = Arc::new(SampleQueue::default());
    let source = queue.clone();
    let fill = move |output: &mut [f32], _: &cpal::OutputCallbackInfo| {
        let mut samples = locked(&source.samples);
        for sample in output.as_chunks_mut::<2>().0 {
            *sample = samples.pop_front().unwrap_or_default();
        }
        source.was_taken_from.notify_one();
    };
    // A stream that has failed takes no more, which is how it is noticed.
    let stream = device.build_output_stream(config, fill, |_| {}, Some(DEVICE_TIMEOUT));
    let stream = stream.map_err(|error| error.to_string())?;
    stream.play().map_err(|error| error.to_string())?;
    Ok(Box::new(DeviceSpeaker { queue, _stream: stream }))
}

impl Speaker for DeviceSpeaker {
    fn play(&mut self, samples: &[Stereo]) -> Result<f64, String> {
        let seconds_of = |queued: &VecDeque<Stereo>| queued.len() as f64 / f64::from(SAMPLE_RATE);
        let queued = locked(&self.queue.samples);
        let is_full = |queued: &mut VecDeque<Stereo>| seconds_of(queued) > QUEUED_SECONDS;
        let waited = self
            .queue
            .was_taken_from
            .wait_timeout_while(queued, DEVICE_TIMEOUT, is_full);
        let (mut queued, wait) = waited.unwrap_or_else(PoisonError::into_inner);
        if wait.timed_out() {
            return Err("it has stopped playing".to_owned());
        }
        queued.extend(samples);
        Ok(seconds_of(&queued))
    }
}
