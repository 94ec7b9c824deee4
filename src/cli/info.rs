//! `kinetype info`.

use std::collections::BTreeMap;
use std::io::{self, Write};

use clap::Args;
use serde::Serialize;

use super::console::{self, CommandResult};
use super::scene_flags::SceneFlags;
use crate::runtime::{Baked, Event, EventKind};

#[derive(Args)]
#[command(after_help = "Example:\n  kinetype info line.ktb --json")]
pub(super) struct InfoCommand {
    #[command(flatten)]
    scene: SceneFlags,
    /// Print JSON in place of a table
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct SceneInfo<'a> {
    duration: f64,
    glyph_count: usize,
    text_fingerprint: String,
    blueprint_fingerprint: String,
    /// When the last page has settled.
    settle: f64,
    page_count: usize,
    /// When each `<wait/>` and each page's end is reached.
    waits: Vec<f64>,
    events: Vec<ListedEvent<'a>>,
    layout: Vec<GlyphPlace>,
    /// Bottom first. A scene's own text is the last, and has no name.
    items: Vec<ListedItem<'a>>,
}

#[derive(Serialize)]
struct ListedItem<'a> {
    name: &'a str,
    /// `[x, y, width, height]`.
    #[serde(rename = "box")]
    area: [f32; 4],
    start: f64,
    end: f64,
}

#[derive(Serialize)]
struct ListedEvent<'a> {
    time: f64,
    #[serde(flatten)]
    kind: ListedEventKind<'a>,
}

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "lowercase")]
enum ListedEventKind<'a> {
    Glyph {
        index: usize,
    },
    Marker {
        name: &'a str,
        #[serde(skip_serializing_if = "BTreeMap::is_empty")]
        attributes: BTreeMap<&'a str, &'a str>,
    },
    Sound {
        name: &'a str,
        pitch: f32,
        volume: f32,
    },
    Complete,
}

#[derive(Serialize)]
struct GlyphPlace {
    /// `[x, y, width, height]`.
    cell: [f32; 4],
    line: u32,
}

/// Hides the last bits of sums such as 0.1 + 0.2.
fn to_nanosecond(seconds: f64) -> f64 {
    (seconds * 1e9).round() / 1e9
}

impl InfoCommand {
    pub fn run(self) -> CommandResult {
        let baked = self.scene.baked(&mut Vec::new())?;
        let report = SceneInfo::new(&baked);
        console::print(|out| {
            if self.json {
                report.write_json(out)
            } else {
                report.write_table(&baked, out)
            }
        })
    }
}

impl<'a> ListedEvent<'a> {
    /// None for the events that are not listed.
    fn of(event: &Event<'a>) -> Option<Self> {
        let kind = match event.kind {
            EventKind::Glyph { index, .. } => ListedEventKind::Glyph { index },
            EventKind::Marker(name) => ListedEventKind::Marker {
                name,
                attributes: event.attributes().collect(),
            },
            EventKind::Sound { name, pitch, volume } => ListedEventKind::Sound { name, pitch, volume },
            EventKind::Complete => ListedEventKind::Complete,
            _ => return None,
        };
        Some(Self {
            time: to_nanosecond(event.time),
            kind,
        })
    }
}

impl<'a> SceneInfo<'a> {
    fn new(baked: &'a Baked) -> Self {
        let motion = &baked.motion;
        let events = baked.events();
        let waits = events.iter().filter(|event| event.kind == EventKind::Waiting);
        let mut places = Vec::new();
        if let Some(layout) = &baked.layout {
            for (glyph, line) in layout.line_numbers().into_iter().enumerate() {
                places.push(GlyphPlace {
                    cell: layout.resting_cell(glyph).to_array(),
                    line,
                });
            }
        }
        let clock = motion.plain_clock(0.0);
        let items = baked.items.iter().flat_map(|items| items.own()).map(|item| ListedItem {
            name: &item.name,
            area: item.area.to_array(),
            start: to_nanosecond(item.timing.start),
            end: to_nanosecond(item.timing.end_time(clock)),
        });
        Self {
            items: items.collect(),
            duration: to_nanosecond(baked.duration()),
            glyph_count: baked.glyph_count(),
            text_fingerprint: motion.text_fingerprint.to_string(),
            blueprint_fingerprint: motion.blueprint_fingerprint.to_string(),
            settle: to_nanosecond(motion.settle_time()),
            page_count: motion.pages.len(),
            waits: waits.map(|event| to_nanosecond(event.time)).collect(),
            events: events.iter().filter_map(ListedEvent::of).collect(),
            layout: places,
        }
    }

    fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        serde_json::to_writer(&mut *out, self)?;
        writeln!(out)
    }

    fn write_table(&self, baked: &Baked, out: &mut dyn Write) -> io::Result<()> {
        let canvas = match baked.canvas_size() {
            Some([width, height]) => format!("{width} x {height} at {} fps", baked.motion.fps),
            None => "none (motion only)".to_owned(),
        };
        let rows = [
            ("duration", format!("{:.3} s", self.duration)),
            ("settles at", format!("{:.3} s", self.settle)),
            ("glyphs", self.glyph_count.to_string()),
            ("lines", self.layout.last().map_or(0, |last| last.line + 1).to_string()),
            ("pages", self.page_count.to_string()),
            ("canvas", canvas),
            ("text fingerprint", self.text_fingerprint.clone()),
            ("blueprint fingerprint", self.blueprint_fingerprint.clone()),
        ];
        for (name, value) in rows {
            writeln!(out, "{name:<22} {value}")?;
        }
        if !self.items.is_empty() {
            writeln!(out, "\n{:>9}  {:>9}  item", "start", "end")?;
        }
        for item in &self.items {
            let [x, y, width, height] = item.area;
            let place = format!("{width:.1} x {height:.1} at {x:.1}, {y:.1}");
            writeln!(out, "{:>9.3}  {:>9.3}  {:?}, {place}", item.start, item.end, item.name)?;
        }
        writeln!(out, "\n{:>9}  event", "time")?;
        for event in &self.events {
            writeln!(out, "{:>9.3}  {}", event.time, self.describe(&event.kind, baked))?;
        }
        Ok(())
    }

    fn describe(&self, event: &ListedEventKind<'_>, baked: &Baked) -> String {
        match *event {
            ListedEventKind::Glyph { index } => {
                let mut text = format!("glyph {index} {:?}", baked.glyph_text(index).unwrap_or_default());
                if let Some(GlyphPlace { cell: [x, y, ..], line }) = self.layout.get(index) {
                    text += &format!(" on line {line} at {x:.1}, {y:.1}");
                }
                text
            }
            ListedEventKind::Marker { name, .. } => format!("marker {name:?}"),
            ListedEventKind::Sound { name, pitch, .. } => format!("sound {name:?} at a pitch of {pitch}"),
            ListedEventKind::Complete => "complete".to_owned(),
        }
    }
}
