//! The pace of one page's text: its pauses, and when a reveal shows each glyph.

use super::StyledText;
use super::pages::PageText;
use crate::content::locale;
use crate::markup::{Abbreviations, Ending, Mark, MarkKind, endings};
use crate::project::{Reveal, Unit};
use crate::runtime::{Column, Interval, Sound, Stop, StopKind};

/// Glyphs are numbered from the page's first.
#[derive(Default)]
pub(super) struct Pace {
    /// The sum of the pauses before each glyph.
    pub pauses: Column<f64>,
    /// When each glyph appears; none without a reveal.
    pub reveal: Option<Vec<f64>>,
    /// When all costs and pauses have passed.
    pub end: f64,
    /// Without a reveal, their times count the pauses alone.
    pub stops: Vec<Stop>,
}

pub(super) struct PaceRequest<'a> {
    pub text: &'a StyledText<'a>,
    pub reveal: Option<&'a Reveal>,
    /// Each glyph's line, for the whole scene.
    pub lines: &'a [u32],
    pub page: &'a PageText,
    pub tempo: f64,
    pub at_marks: AtMarks,
    /// The part of the page's time in which a voice says it.
    pub voice: Option<Interval>,
}

/// Whether the times of `<at>` marks count.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum AtMarks {
    Kept,
    Ignored,
}

/// A glyph or a mark, with how long it takes.
struct Beat<'a> {
    length: f64,
    /// None for a glyph.
    mark: Option<&'a MarkKind>,
}

impl Pace {
    pub fn new(request: &PaceRequest<'_>) -> Self {
        let PageText { glyphs, marks } = request.page;
        // `<at>` asks for a reveal even where the scene has none; its glyphs then cost nothing.
        let has_reveal = request.reveal.is_some() || marks.iter().any(|mark| matches!(mark.kind, MarkKind::At(_)));
        let mut pace = Self::default();
        if !has_reveal && marks.is_empty() {
            return pace;
        }
        pace.end = request.voice.map_or(0.0, |voice| voice.start);
        let mut times = Vec::with_capacity(glyphs.len());
        for beat in beats(request) {
            if beat.mark.is_none() {
                times.push(pace.end);
            } else if let Some(kind) = beat.stop_kind() {
                pace.stops.push(Stop {
                    glyph: (glyphs.start + times.len()) as u32,
                    time: pace.end,
                    kind,
                    attributes: match beat.mark {
                        Some(MarkKind::Event(_, attributes)) => attributes.clone(),
                        _ => Vec::new(),
                    },
                });
            }
            pace.end += beat.length;
        }
        if has_reveal {
            reveal_units_at_once(request, &pace.stops, &mut times);
            pace.reveal = Some(times);
        } else {
            pace.pauses = Column::from_fn(times.len(), |glyph| times[glyph]);
        }
        pace
    }
}

impl Beat<'_> {
    fn stop_kind(&self) -> Option<StopKind> {
        match self.mark? {
            MarkKind::Event(name, _) => Some(StopKind::Marker(name.clone())),
            MarkKind::Sound(name) => Some(StopKind::Sound(Sound::named(name))),
            MarkKind::Pause(_) => Some(StopKind::Pause(self.length)),
            MarkKind::Wait => Some(StopKind::Wait(self.length)),
            MarkKind::At(_) | MarkKind::Page => None,
        }
    }
}

/// Gives the glyphs of a word or line the time of its first, where the reveal goes by those.
fn reveal_units_at_once(request: &PaceRequest<'_>, stops: &[Stop], times: &mut [f64]) {
    let glyphs = &request.page.glyphs;
    let units = match request.reveal.map(|reveal| reveal.unit) {
        Some(Unit::Word) => &request.text.parsed.glyphs.words[glyphs.clone()],
        Some(Unit::Line) => &request.lines[glyphs.clone()],
        Some(Unit::Glyph) | None => return,
    };
    // What follows a wait cannot show before it, even in the same word or line.
    let mut follows_wait = vec![false; units.len() + 1];
    for stop in stops.iter().filter(|stop| matches!(stop.kind, StopKind::Wait(_))) {
        follows_wait[stop.glyph as usize - glyphs.start] = true;
    }
    for glyph in 1..units.len() {
        if units[glyph] == units[glyph - 1] && !follows_wait[glyph] {
            times[glyph] = times[glyph - 1];
        }
    }
}

/// The page's glyphs and marks in text order.
fn beats<'a>(request: &PaceRequest<'a>) -> Vec<Beat<'a>> {
    let page = request.page;
    let wait = request.reveal.map_or(Reveal::default().wait, |reveal| reveal.wait);
    let costs = glyph_costs(request);
    let mut marks = page.marks.iter().peekable();
    let mut beats = Vec::with_capacity(costs.len() + page.marks.len());
    // Where the beats since the last `<at>` begin, in the list and in time.
    let mut stretch_start = 0;
    let mut stretch_time = request.voice.map_or(0.0, |voice| voice.start);
    for glyph in 0..=costs.len() {
        while let Some(mark) = marks.next_if(|mark| mark.glyph <= page.glyphs.start + glyph) {
            let length = match mark.kind {
                MarkKind::Pause(seconds) => seconds / request.tempo,
                MarkKind::Wait => wait / request.tempo,
                MarkKind::At(time) if request.at_marks == AtMarks::Kept => {
                    let room = f64::max(time - stretch_time, 0.0);
                    let spare = hurry_to_fit(&mut beats[stretch_start..], room);
                    stretch_start = beats.len() + 1;
                    stretch_time += room;
                    spare
                }
                _ => 0.0,
            };
            beats.push(Beat {
                length,
                mark: Some(&mark.kind),
            });
        }
        if let Some(cost) = costs.get(glyph) {
            beats.push(Beat {
                length: cost / request.tempo,
                mark: None,
            });
        }
    }
    beats
}

/// Shortens the beats if they need more than `room` seconds, and returns the seconds that are left over.
fn hurry_to_fit(beats: &mut [Beat<'_>], room: f64) -> f64 {
    let needed: f64 = beats.iter().map(|beat| beat.length).sum();
    if needed > room {
        for beat in beats {
            beat.length *= room / needed;
        }
    }
    (room - needed).max(0.0)
}

/// The seconds of a voice that the page's own pauses leave for its glyphs, before those are sped up.
fn typing_time(request: &PaceRequest<'_>, voice: Interval) -> f64 {
    let pause_of = |mark: &Mark| {
        if let MarkKind::Pause(seconds) = mark.kind {
            seconds
        } else {
            0.0
        }
    };
    let pauses: f64 = request.page.marks.iter().map(pause_of).sum();
    (voice.length() * request.tempo - pauses).max(0.0)
}

/// The seconds from each glyph's reveal to the next one's.
fn glyph_costs(request: &PaceRequest<'_>) -> Vec<f64> {
    let text = request.text;
    let glyphs = &request.page.glyphs;
    let Some(reveal) = request.reveal else {
        return vec![0.0; glyphs.len()];
    };
    let rate = text.cps.unwrap_or(reveal.cps);
    let mut costs: Vec<f64> = glyphs
        .clone()
        .map(|glyph| 1.0 / (rate * text.speeds.at(glyph)))
        .collect();
    if reveal.sentence_pause > 0.0 || reveal.clause_pause > 0.0 {
        let abbreviations = Abbreviations::new(&reveal.abbreviations, text.locale.as_deref().map(locale::language_of));
        for (glyph, ending) in endings(&text.parsed.glyphs, glyphs.clone(), &abbreviations) {
            costs[glyph - glyphs.start] += match ending {
                Ending::Sentence => reveal.sentence_pause,
                Ending::Clause => reveal.clause_pause,
            };
        }
    }
    let voiced = request.voice.map(|voice| typing_time(request, voice));
    if let Some(duration) = voiced.or(reveal.duration) {
        let scale = duration / costs.iter().sum::<f64>();
        for cost in &mut costs {
            *cost *= scale;
        }
    }
    costs
}
