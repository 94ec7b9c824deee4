//! What the viewport shows, and where the playhead is.

mod baker;
mod item_bars;
mod mediator;
mod playback;
mod queue;
mod request;
mod schedule;
mod source;
mod transport;
mod trial;

pub(crate) use item_bars::{ItemBar, ItemBars};
pub(crate) use mediator::Preview;
pub(crate) use schedule::{EffectStage, GlyphSchedule, LayerBar, TimedPage, TimedText};
pub(crate) use source::PreviewSource;
pub(crate) use trial::Trial;
pub(super) use trial::{LONGEST_TRIAL, TrialPlan, TrialTerms};
