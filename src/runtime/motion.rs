//! The motion of a baked scene: everything that evaluation and the player read.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use super::time::bounded;
use super::{
    Attributes, BakedStage, ChannelSet, Column, Count, CurveSet, DisplayTag, Easing, Frame, Glyphs, Interval, Marker,
    MotionBlur, Property, SceneClock, Shot, Sound, SpokenTimes, Stage, TextLink, WordMark, choice,
};

/// Times inside a page count from the page's start, with every wait at its baked length.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Motion {
    pub fps: f64,
    pub play: Playback,
    pub text_fingerprint: Fingerprint,
    pub blueprint_fingerprint: Fingerprint,
    pub glyphs: Arc<Glyphs>,
    pub display: Arc<Vec<DisplayTag>>,
    /// In text order, outermost first.
    pub links: Vec<TextLink>,
    /// In order of their glyphs.
    pub counts: Vec<Count>,
    /// One list of curve sets for each blueprint in use.
    pub libraries: Vec<Arc<Vec<CurveSet>>>,
    /// Instances with the same blueprint, values and glyphs share one.
    pub effects: Vec<Arc<Effect>>,
    /// At least one. They play in turn.
    pub pages: Vec<Page>,
    /// When each glyph is revealed.
    pub revealed: Column<f64>,
    /// Whether a glyph is hidden until then, as it is under `reveal`.
    pub hides_unrevealed: bool,
    /// How much faster than authored the intros and outros run; above 1 for a short caption.
    pub tempo: f64,
    /// Whether the scene gives its own `hold`.
    pub has_hold: bool,
    /// In time order.
    pub markers: Vec<Marker>,
    /// None for a scene that is one text. With items, all above is of the main text.
    pub shot: Option<Shot>,
    /// The outermost scene's holds for all of its items.
    pub motion_blur: Option<MotionBlur>,
    pub word_mark: Option<WordMark>,
}

/// A 64-bit hash, written as 16 hex digits so that JavaScript can read it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Fingerprint(pub u64);

choice! {
    /// How a player runs through a scene.
    #[non_exhaustive]
    pub enum PlayMode {
        /// Once, forwards.
        Normal = "normal",
        /// Once, at twice the speed unless another is given.
        FastForward = "fast_forward",
        /// Once, backwards from the end.
        Reverse = "reverse",
        /// There and back, again and again.
        PingPong = "ping_pong",
        /// Forwards, again and again.
        Loop = "loop",
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Playback {
    pub mode: PlayMode,
    pub speed: f64,
    /// 0 is endless.
    pub max_loops: u32,
    /// Whether the last outro is kept back until `dismiss`.
    pub wait: bool,
}

/// A blueprint baked on one range of glyphs, before pacing.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Effect {
    pub intro: Option<BakedStage>,
    pub default: Option<BakedStage>,
    pub outro: Option<BakedStage>,
    /// Seconds of cross-fade from the intro into the default stage.
    pub intro_fade: f64,
    /// Seconds of cross-fade into the outro.
    pub outro_fade: f64,
    pub fade_ease: Easing,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Page {
    pub glyphs: Range<u32>,
    /// In the order of composing, outermost first.
    pub instances: Vec<Instance>,
    pub stops: Vec<Stop>,
    /// When the last intro or the reveal ends.
    pub intro_end: f64,
    pub settle: f64,
    pub outro_start: f64,
    pub outro_length: f64,
}

/// An effect placed in a page.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Instance {
    /// The entry, blueprint or preset that the author named.
    pub name: Arc<str>,
    pub library: u32,
    pub effect: u32,
    pub glyphs: Range<u32>,
    pub start: f64,
    /// When the default stage starts.
    pub default_start: f64,
    /// Added to the start of each finite layer of the first stage, in seconds of that stage.
    pub pacing: Column<f64>,
    /// False when it starts after the page has settled, so that every wait delays all of it.
    pub paced: bool,
    pub hide_before_start: bool,
    /// For one that plays on a word as it is said, and not as its page comes and goes.
    pub spoken: Option<SpokenTimes>,
}

/// A marker, sound, pause or wait between two glyphs. A page's stops are in text order.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Stop {
    /// The glyph after it.
    pub glyph: u32,
    pub time: f64,
    pub kind: StopKind,
    /// Of a marker.
    pub attributes: Attributes,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum StopKind {
    Marker(String),
    /// With its length.
    Pause(f64),
    /// With its length when no host decides.
    Wait(f64),
    Sound(Sound),
}

impl PlayMode {
    pub(crate) fn usual_speed(self) -> f64 {
        if self == Self::FastForward { 2.0 } else { 1.0 }
    }
}

impl Stop {
    /// A marker or a sound takes no time.
    pub fn length(&self) -> f64 {
        if let StopKind::Pause(length) | StopKind::Wait(length) = self.kind {
            length
        } else {
            0.0
        }
    }
}

impl Effect {
    pub fn first_stage(&self) -> Option<&BakedStage> {
        self.intro.as_ref().or(self.default.as_ref())
    }

    /// The default stage, where an intro comes before it.
    pub fn stage_after_intro(&self) -> Option<&BakedStage> {
        self.intro.as_ref().and(self.default.as_ref())
    }

    /// The periods of its endless layers outside the outro, with repeats.
    pub fn periods<'a>(&'a self, library: &'a [CurveSet]) -> impl Iterator<Item = f64> + 'a {
        let layers = self.intro.iter().chain(&self.default).flat_map(|stage| &stage.layers);
        layers.flat_map(move |layer| {
            // Where every glyph plays alike, the first stands for all.
            let count = layer
                .span
                .values()
                .len()
                .max(layer.speed.values().len())
                .max(layer.direction.values().len());
            (0..count).filter_map(move |glyph| layer.period(glyph, &library[layer.animation as usize]))
        })
    }

    pub fn stages(&self) -> impl Iterator<Item = (Stage, &BakedStage)> {
        [
            (Stage::Intro, &self.intro),
            (Stage::Default, &self.default),
            (Stage::Outro, &self.outro),
        ]
        .into_iter()
        .filter_map(|(stage, baked)| Some((stage, baked.as_ref()?)))
    }
}

impl Page {
    pub fn glyph_range(&self) -> Range<usize> {
        self.glyphs.start as usize..self.glyphs.end as usize
    }

    pub fn duration(&self) -> f64 {
        self.outro_start + self.outro_length
    }

    /// The part of the page's time that a stage takes.
    pub fn stage_times(&self, stage: Stage) -> Interval {
        match stage {
            Stage::Intro => Interval::new(0.0, self.intro_end),
            Stage::Default => Interval::new(self.intro_end, self.outro_start),
            Stage::Outro => Interval::new(self.outro_start, self.duration()),
        }
    }
}

impl Motion {
    pub fn duration(&self) -> f64 {
        let text_end = self.text_start() + self.pages.iter().map(Page::duration).sum::<f64>();
        match &self.shot {
            Some(shot) => text_end.max(shot.others_end(self.outro_start(), None)),
            None => text_end,
        }
    }

    /// When the first page starts.
    pub fn text_start(&self) -> f64 {
        self.shot.as_ref().map_or(0.0, |shot| shot.text.start)
    }

    /// When the last page starts.
    pub fn last_page_start(&self) -> f64 {
        let earlier = &self.pages[..self.pages.len().saturating_sub(1)];
        self.text_start() + earlier.iter().map(Page::duration).sum::<f64>()
    }

    /// When the scene has settled: its last page, and its other items.
    pub fn settle_time(&self) -> f64 {
        let text_settle = self.last_page_start() + self.pages.last().map_or(0.0, |last| last.settle);
        match &self.shot {
            Some(shot) => shot.settle_with(text_settle),
            None => text_settle,
        }
    }

    /// When the first page has settled, and the other items too if it is the only one.
    #[cfg(any(feature = "editor", feature = "web-player", test))]
    pub fn first_settle_time(&self) -> f64 {
        match &self.pages[..] {
            [first, _, ..] => self.text_start() + first.settle,
            _ => self.settle_time(),
        }
    }

    /// When the scene's last outro starts.
    pub fn outro_start(&self) -> f64 {
        match &self.shot {
            Some(shot) => self.settle_time() + shot.hold,
            None => self.last_page_start() + self.pages.last().map_or(0.0, |last| last.outro_start),
        }
    }

    /// Puts the scene's last outro off, so that it starts no earlier than `time`.
    #[cfg(feature = "export")]
    pub fn hold_until(&mut self, time: f64) {
        let delay = (time - self.outro_start()).max(0.0);
        if let Some(shot) = &mut self.shot {
            shot.hold += delay;
        }
        if self.shot.as_ref().is_none_or(Shot::text_stays)
            && let Some(last) = self.pages.last_mut()
        {
            last.outro_start += delay;
        }
    }

    /// The clock at plain scene time, where every wait lasts as it was baked.
    pub fn plain_clock(&self, time: f64) -> SceneClock {
        SceneClock {
            time: bounded(time),
            outro_start: self.outro_start(),
            dismissed_at: None,
            calm: 0.0,
        }
    }

    /// The clock at which a frame shows the scene's items.
    pub fn clock_of(&self, frame: &Frame) -> SceneClock {
        frame.clock.unwrap_or_else(|| self.plain_clock(self.settle_time()))
    }

    /// Whether something leaves, by an outro or at an end of its own.
    pub fn has_outro(&self) -> bool {
        let items_leave = self.shot.as_ref().is_some_and(|shot| {
            let text_ends = !shot.text_stays() && self.glyphs.len() > 0;
            shot.has_outro || text_ends || shot.others.iter().any(|item| item.end.is_some())
        });
        items_leave || self.effects.iter().any(|effect| effect.outro.is_some())
    }

    /// The distinct periods of the endless layers outside the outros, shortest first.
    pub fn periods(&self) -> Vec<f64> {
        let mut periods = self.shot.as_ref().map_or_else(Vec::new, |shot| shot.periods.clone());
        for instance in self.pages.iter().flat_map(|page| &page.instances) {
            let effect = &self.effects[instance.effect as usize];
            periods.extend(effect.periods(&self.libraries[instance.library as usize]));
        }
        periods.sort_by(f64::total_cmp);
        periods.dedup();
        periods
    }

    /// The properties that a listing of states shows: those of `GlyphState`, and any other that the scene uses.
    pub fn listed_properties(&self) -> Vec<Property> {
        let used = self.channels_in_use();
        let is_listed = |property: &Property| {
            property
                .channels
                .iter()
                .any(|channel| channel.is_in_version_1() || used.contains(*channel))
        };
        Property::all().filter(is_listed).collect()
    }

    /// Whether it does something to glyphs that a `GlyphState` has no room for.
    pub fn exceeds_states(&self) -> bool {
        let mut stages = self.effects.iter().flat_map(|effect| effect.stages());
        let mut channels = self.channels_in_use().iter();
        channels.any(|channel| !channel.is_in_version_1()) || stages.any(|(_, stage)| !stage.mask.is(None))
    }

    /// The channels that some curve or tweak names.
    pub fn channels_in_use(&self) -> ChannelSet {
        let mut used = ChannelSet::default();
        for set in self.libraries.iter().flat_map(|library| library.iter()) {
            for (channel, _) in &set.curves {
                used.insert(*channel);
            }
        }
        for (_, stage) in self.effects.iter().flat_map(|effect| effect.stages()) {
            let layer_tweaks = stage.layers.iter().flat_map(|layer| &layer.tweaks);
            for tweak in stage.tweaks.iter().chain(layer_tweaks) {
                used.insert(tweak.channel);
            }
        }
        used
    }
}

impl Fingerprint {
    pub fn parse(digits: &str) -> Option<Self> {
        u64::from_str_radix(digits, 16).ok().map(Self)
    }
}

impl fmt::Display for Fingerprint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}
