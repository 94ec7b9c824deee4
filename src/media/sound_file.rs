//! Decodes WAV, MP3, Ogg Vorbis, FLAC and AAC.

use std::io::Cursor;

use symphonia::core::codecs::audio::well_known::CODEC_ID_AAC;
use symphonia::core::codecs::audio::{AudioDecoder, AudioDecoderOptions};
use symphonia::core::errors::Error;
use symphonia::core::formats::probe::Hint;
use symphonia::core::formats::well_known::{FORMAT_ID_ISOMP4, FORMAT_ID_MP3};
use symphonia::core::formats::{FormatReader, SeekMode, SeekTo, TrackType};
use symphonia::core::io::{MediaSource, MediaSourceStream};
use symphonia::core::packet::Packet;
use symphonia::core::units::{Duration, TimeBase, Timestamp};

use super::clips::{SoundInfo, SoundSource};
use super::known_files::KnownFiles;
use crate::files;
use crate::runtime::{Problem, ProblemKind};

/// No sample this quiet can be heard.
pub(super) const SILENT: f32 = 1e-4;
/// An AAC encoder puts so many samples before the sound. MP4 says to skip them, in a list that symphonia does not read.
const AAC_LEAD: u64 = 1024;
/// A decoder needs the packets of this many seconds before a moment to get it right.
const RUN_UP: f64 = 0.5;
const RATES: std::ops::RangeInclusive<u32> = 1_000..=768_000;
/// How much of the middle and the back channels goes to each side.
const HALF_POWER: f32 = std::f32::consts::FRAC_1_SQRT_2;

/// Gives a file's samples at its own rate, as left and right.
pub(super) struct SoundDecoder {
    format: Box<dyn FormatReader>,
    decoder: Box<dyn AudioDecoder>,
    track: u32,
    /// Samples a second.
    pub rate: u32,
    samples_a_tick: f64,
    /// Of the first sample.
    first_tick: i64,
    /// Samples at the file's start that are no part of the sound.
    lead: u64,
    /// Whether the file says how much of its end is padding.
    states_padding: bool,
    /// The place of the next sample that is decoded. None after a seek, until a packet tells it.
    position: Option<u64>,
    /// The place of the first sample that is wanted.
    wanted: u64,
    interleaved: Vec<f32>,
}

pub(crate) fn sound_info(source: &SoundSource) -> Result<SoundInfo, Problem> {
    static KNOWN: KnownFiles<SoundInfo> = KnownFiles::new();
    KNOWN.get(&source.path, &source.assets, || SoundDecoder::open(source)?.survey())
}

fn unreadable(cause: &str) -> Problem {
    let message = format!("this cannot be read as sound: {cause}; save it as WAV, MP3, Ogg Vorbis, FLAC or AAC");
    Problem::error(ProblemKind::Damaged, message)
}

impl SoundDecoder {
    pub fn open(source: &SoundSource) -> Result<Self, Problem> {
        let bytes: Box<dyn MediaSource> = if source.assets.is_disk() {
            Box::new(files::open_ordinary(&source.path)?)
        } else {
            Box::new(Cursor::new(source.assets.read(&source.path)?))
        };
        let stream = MediaSourceStream::new(bytes, Default::default());
        let probed =
            symphonia::default::get_probe().probe(&Hint::new(), stream, Default::default(), Default::default());
        let format = probed.map_err(|_| unreadable("it is damaged, or of another kind"))?;
        let track = format.default_track(TrackType::Audio);
        let parameters = track.and_then(|track| track.codec_params.as_ref()?.audio());
        let (Some(track), Some(parameters)) = (track, parameters) else {
            return Err(unreadable("it has no track of sound"));
        };
        let decoder = symphonia::default::get_codecs().make_audio_decoder(parameters, &AudioDecoderOptions::default());
        let decoder = decoder.map_err(|_| unreadable("it is packed in another way, such as Opus"))?;
        let rate = decoder.codec_params().sample_rate.filter(|rate| RATES.contains(rate));
        let rate = rate.ok_or_else(|| unreadable("it has no sensible sample rate"))?;
        let seconds_a_tick = |base: TimeBase| f64::from(base.numer.get()) / f64::from(base.denom.get());
        let has_lead = parameters.codec == CODEC_ID_AAC && format.format_info().format == FORMAT_ID_ISOMP4;
        let lead = if has_lead { AAC_LEAD } else { 0 };
        Ok(Self {
            track: track.id,
            samples_a_tick: track
                .time_base
                .map_or(1.0, |base| seconds_a_tick(base) * f64::from(rate)),
            first_tick: track.start_ts.get().max(0),
            states_padding: track.padding.is_some(),
            format,
            decoder,
            rate,
            lead,
            position: Some(0),
            wanted: lead,
            interleaved: Vec::new(),
        })
    }

    /// Opens it so many seconds in.
    pub fn open_at(source: &SoundSource, seconds: f64) -> Result<Self, Problem> {
        let mut file = Self::open(source)?;
        if seconds > 2.0 * RUN_UP {
            let ticks = (seconds - RUN_UP) * f64::from(file.rate) / file.samples_a_tick;
            let place = SeekTo::Timestamp {
                ts: Timestamp::new(file.first_tick.saturating_add(ticks as i64)),
                track_id: file.track,
            };
            match file.format.seek(SeekMode::Accurate, place) {
                Ok(_) => file.position = None,
                // It is then read from its start.
                Err(_) => file = Self::open(source)?,
            }
        }
        file.wanted += (seconds * f64::from(file.rate)).round() as u64;
        Ok(file)
    }

    /// A header may guess at the length or be wrong of it, so every packet is counted.
    fn survey(mut self) -> Result<SoundInfo, Problem> {
        let mut sample_count = 0;
        let mut has_samples = false;
        let mut is_silent = true;
        while let Some(packet) = self.next_packet() {
            sample_count += self.samples_in(packet.dur.get() as i64);
            if is_silent && let Ok(decoded) = self.decoder.decode(&packet) {
                decoded.copy_to_vec_interleaved(&mut self.interleaved);
                has_samples |= !self.interleaved.is_empty();
                is_silent = !self.interleaved.iter().any(|sample| sample.abs() > SILENT);
            }
        }
        if !has_samples {
            return Err(unreadable("it is damaged, or empty"));
        }
        Ok(SoundInfo {
            length: sample_count.saturating_sub(self.lead) as f64 / f64::from(self.rate),
            is_silent,
        })
    }

    fn samples_in(&self, ticks: i64) -> u64 {
        (ticks as f64 * self.samples_a_tick).round() as u64
    }

    /// A file that is cut short ends there.
    fn next_packet(&mut self) -> Option<Packet> {
        let mut packets = std::iter::from_fn(|| self.format.next_packet().ok()?);
        let mut packet = packets.find(|packet| packet.track_id == self.track)?;
        // Of MP3, symphonia trims what lies past a guessed length, and counts what it trims in the duration.
        if self.format.format_info().format == FORMAT_ID_MP3 {
            if !self.states_padding {
                packet.trim_end = Duration::ZERO;
            }
            packet.dur = packet
                .dur
                .saturating_sub(packet.trim_start)
                .saturating_sub(packet.trim_end);
        }
        Some(packet)
    }

    /// Adds the samples of one more packet, which may be none. Returns false at the file's end.
    pub fn decode_more(&mut self, samples: &mut Vec<[f32; 2]>) -> bool {
        let Some(packet) = self.next_packet() else {
            return false;
        };
        let first = samples.len();
        let stated_count = self.samples_in(packet.dur.get() as i64).min(self.rate.into());
        match self.decoder.decode(&packet) {
            Ok(decoded) => {
                let channel_count = decoded.spec().channels().count().max(1);
                decoded.copy_to_vec_interleaved(&mut self.interleaved);
                samples.extend(self.interleaved.chunks_exact(channel_count).map(left_and_right));
            }
            // Silence in its place keeps what follows in step.
            Err(Error::DecodeError(_) | Error::IoError(_)) => samples.resize(first + stated_count as usize, [0.0; 2]),
            Err(_) => return false,
        }
        let count = (samples.len() - first) as u64;
        let end = match self.position {
            Some(position) => position + count,
            None => {
                let end_tick = packet.pts.saturating_add(packet.trim_start).saturating_add(packet.dur);
                self.samples_in(end_tick.get().saturating_sub(self.first_tick))
            }
        };
        // The first packet after a seek may give nothing, and then does not tell where the next starts.
        self.position = (self.position.is_some() || count > 0).then_some(end);
        let unwanted = count - end.saturating_sub(self.wanted).min(count);
        samples.drain(first..first + unwanted as usize);
        true
    }
}

fn left_and_right(channels: &[f32]) -> [f32; 2] {
    let sides = match *channels {
        [only] => [only; 2],
        [left, right, middle] => [left, right].map(|side| side + middle * HALF_POWER),
        [left, right, back_left, back_right] => [left + back_left * HALF_POWER, right + back_right * HALF_POWER],
        [left, right, middle, .., back_left, back_right] => [
            left + (middle + back_left) * HALF_POWER,
            right + (middle + back_right) * HALF_POWER,
        ],
        _ => [channels[0], channels[1]],
    };
    sides.map(|sample| if sample.is_finite() { sample } else { 0.0 })
}
