//! Sound through a PulseAudio server, or PipeWire in its place.

use std::io::{BufReader, Read};
use std::os::unix::net::UnixStream;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use pulseaudio::protocol::stream::{BufferAttr, StreamFlags};
use pulseaudio::protocol::{self, Command, CommandReply, ProtocolError};

use super::pacing::{DEVICE_TIMEOUT, QUEUED_SECONDS};
use crate::editor::state::Speaker;
use crate::media::{SAMPLE_RATE, Stereo};

const BYTES_A_SECOND: f64 = SAMPLE_RATE as f64 * size_of::<Stereo>() as f64;
/// The server asks for at least this many seconds at a time.
const LEAST_REQUEST: f64 = 0.01;
/// Samples of silence that come first, since a server may lose the first moment of a new stream.
const LEAD_IN: usize = SAMPLE_RATE as usize / 25;
const COOKIE_BYTES: usize = 256;
/// A size that is left to the server.
const SERVERS_CHOICE: u32 = u32::MAX;

struct PulseSpeaker {
    socket: BufReader<UnixStream>,
    version: u16,
    channel: u32,
    /// The bytes that the server has asked for and not been given.
    wanted_bytes: i64,
}

pub(crate) fn open() -> Result<Box<dyn Speaker>, String> {
    // The library takes a path in this variable only with "unix:" before it.
    let named = std::env::var_os("PULSE_SERVER").map(PathBuf::from);
    let socket = named
        .filter(|path| path.is_absolute())
        .or_else(pulseaudio::socket_path_from_env);
    let socket = socket.ok_or("neither PulseAudio nor PipeWire is running")?;
    let cookie = pulseaudio::cookie_path_from_env().and_then(|path| std::fs::read(path).ok());
    open_at(&socket, cookie.unwrap_or_default())
}

/// `cookie` is what the user's own programs show their server.
pub(crate) fn open_at(socket: &Path, cookie: Vec<u8>) -> Result<Box<dyn Speaker>, String> {
    let stream = UnixStream::connect(socket).map_err(|_| format!("no sound server answers at {}", socket.display()))?;
    let mut speaker = PulseSpeaker {
        socket: BufReader::new(stream),
        version: protocol::MAX_VERSION,
        channel: 0,
        wanted_bytes: 0,
    };
    speaker
        .introduce(cookie)
        .and_then(|()| speaker.make_stream())
        .map_err(reason)?;
    speaker.play(&[[0.0; 2]; LEAD_IN])?;
    Ok(Box::new(speaker))
}

fn reason(error: ProtocolError) -> String {
    match error {
        ProtocolError::Io(_) => "the sound server has stopped answering".to_owned(),
        other => format!("the sound server refuses: {other}"),
    }
}

impl PulseSpeaker {
    fn introduce(&mut self, mut cookie: Vec<u8>) -> Result<(), ProtocolError> {
        // A server that needs no cookie still hangs up on one of another length.
        cookie.resize(COOKIE_BYTES, 0);
        self.socket.get_ref().set_read_timeout(Some(DEVICE_TIMEOUT))?;
        self.socket.get_ref().set_write_timeout(Some(DEVICE_TIMEOUT))?;
        let welcome: protocol::AuthReply = self.ask(&Command::Auth(protocol::AuthParams {
            version: self.version,
            supports_shm: false,
            supports_memfd: false,
            cookie,
        }))?;
        self.version = self.version.min(welcome.version);
        let mut names = protocol::Props::new();
        names.set(protocol::Prop::ApplicationName, c"Kinetype");
        self.ask::<protocol::SetClientNameReply>(&Command::SetClientName(names))?;
        Ok(())
    }

    fn make_stream(&mut self) -> Result<(), ProtocolError> {
        let mut names = protocol::Props::new();
        names.set(protocol::Prop::MediaName, c"Preview");
        let format = if cfg!(target_endian = "little") {
            protocol::SampleFormat::Float32Le
        } else {
            protocol::SampleFormat::Float32Be
        };
        let wanted = protocol::PlaybackStreamParams {
            sample_spec: protocol::SampleSpec {
                format,
                channels: 2,
                sample_rate: SAMPLE_RATE,
            },
            channel_map: protocol::ChannelMap::stereo(),
            cvolume: Some(protocol::ChannelVolume::norm(2)),
            buffer_attr: BufferAttr {
                max_length: SERVERS_CHOICE,
                target_length: (QUEUED_SECONDS * BYTES_A_SECOND) as u32,
                pre_buffering: SERVERS_CHOICE,
                minimum_request_length: (LEAST_REQUEST * BYTES_A_SECOND) as u32,
                fragment_size: SERVERS_CHOICE,
            },
            flags: StreamFlags {
                adjust_latency: true,
                ..StreamFlags::default()
            },
            props: names,
            ..Default::default()
        };
        let stream: protocol::CreatePlaybackStreamReply = self.ask(&Command::CreatePlaybackStream(wanted))?;
        self.channel = stream.channel;
        self.wanted_bytes += i64::from(stream.requested_bytes);
        Ok(())
    }

    /// Only one question is open at a time, so the next reply is its answer.
    fn ask<Reply: CommandReply>(&mut self, command: &Command) -> Result<Reply, ProtocolError> {
        protocol::write_command_message(self.socket.get_mut(), 0, command, self.version)?;
        loop {
            if let Some(reply) = self.read_message()? {
                return protocol::TagStructReader::new(&mut &reply[..], self.version).read();
            }
        }
    }

    /// Gives what a reply holds. A request for samples is noted, and other news is passed over.
    fn read_message(&mut self) -> Result<Option<Vec<u8>>, ProtocolError> {
        let length = protocol::read_descriptor(&mut self.socket)?.length;
        let mut message = Vec::new();
        self.socket.by_ref().take(length.into()).read_to_end(&mut message)?;
        let mut rest = &message[..];
        match Command::read_tag_prefixed(&mut rest, self.version) {
            Ok((_, Command::Reply)) => return Ok(Some(rest.to_vec())),
            Ok((_, Command::Request(request))) => self.wanted_bytes += i64::from(request.length),
            Ok((_, Command::Error(error))) | Err(ProtocolError::ServerError(error)) => {
                return Err(ProtocolError::ServerError(error));
            }
            _ => {}
        }
        Ok(None)
    }

    fn write(&mut self, bytes: &[u8]) -> Result<f64, ProtocolError> {
        while self.wanted_bytes <= 0 {
            self.read_message()?;
        }
        protocol::write_memblock(self.socket.get_mut(), self.channel, bytes, 0)?;
        self.wanted_bytes -= bytes.len() as i64;
        let latency: protocol::PlaybackLatency = self.ask(&Command::GetPlaybackLatency(protocol::LatencyParams {
            channel: self.channel,
            now: SystemTime::now(),
        }))?;
        let queued_bytes = (latency.write_offset - latency.read_offset).max(0);
        Ok(queued_bytes as f64 / BYTES_A_SECOND + latency.sink_usec as f64 / 1e6)
    }
}

impl Speaker for PulseSpeaker {
    fn play(&mut self, samples: &[Stereo]) -> Result<f64, String> {
        self.write(bytemuck::cast_slice(samples)).map_err(reason)
    }
}
