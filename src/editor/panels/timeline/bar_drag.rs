//! What dragging a grip of the Items view does to the scene.

use std::collections::BTreeSet;

use egui::Ui;

use super::axis::TimeAxis;
use super::grips::{Grip, GripKind};
use super::item_rows::EffectRow;
use super::snapping::{SnapTargets, Snapped};
use crate::bake::StyledText;
use crate::editor::state::actions::timing::{self, BarPart};
use crate::editor::state::actions::{cues, edit};
use crate::editor::state::{CuePick, ItemBars, ItemCues, Studio};
use crate::markup::{NodeKind, TreeNode};
use crate::project::edits::effect_timing::{self, EffectPlace};
use crate::project::edits::keys::{LATEST, SAME_TIME};
use crate::project::edits::timing::tidy_time;
use crate::project::{Scene, Start, same_name};
use crate::runtime::{Instance, Interval, Page, Stage};

/// Each frame of a drag starts again from how things stood when it began.
pub(super) struct BarDrag {
    bars: ItemBars,
    grip: Grip,
    change: Change,
    /// How far the grip can be moved, in seconds.
    limits: Interval,
    /// The time under the pointer when it was pressed.
    pressed_at: f64,
    targets: SnapTargets,
}

enum Change {
    Bars {
        chosen: BTreeSet<usize>,
        part: BarPart,
    },
    Cue {
        cues: ItemCues,
        pick: CuePick,
        part: BarPart,
    },
    /// With the hold as it was, and how many times it passes before the grip.
    Hold {
        hold: f64,
        passes: f64,
    },
    Leave(f64),
    StageSpeed {
        stage: Stage,
        pivot: f64,
    },
    EffectDelay {
        place: EffectPlace,
        delay: f64,
    },
    EffectSpeed {
        place: EffectPlace,
        speed: f64,
        stage: Stage,
        pivot: f64,
    },
}

/// Why a grip cannot be dragged, for the status bar.
type Refusal = String;

impl BarDrag {
    /// Bars `in_sight` are snapped to, unless they move too.
    pub fn begin(
        ui: &Ui,
        studio: &Studio,
        bars: ItemBars,
        grip: Grip,
        pressed_at: f64,
        in_sight: &BTreeSet<usize>,
    ) -> Result<Self, Refusal> {
        let is_alone = ui.input(|input| input.modifiers.shift);
        let change = change_of(studio, &bars, &grip, is_alone)?;
        let moving = match &change {
            Change::Bars { chosen, .. } => chosen.clone(),
            _ => BTreeSet::from([grip.item]),
        };
        let mut targets = SnapTargets::of_ruler(studio, None);
        targets.add_bars(&bars, in_sight.difference(&moving).copied());
        if let Change::Cue { cues, pick, .. } = &change {
            targets.add_neighbours(cues, *pick);
        }
        Ok(Self {
            limits: limits_of(&change, &bars, &grip, 1.0 / studio.fps()),
            bars,
            grip,
            change,
            pressed_at,
            targets,
        })
    }

    pub fn grip(&self) -> &Grip {
        &self.grip
    }

    /// Edits the scene for a pointer at `time`.
    pub fn follow(&self, ui: &Ui, axis: &TimeAxis, time: f64, studio: &mut Studio) -> Snapped {
        let mut times = vec![self.grip.time];
        if let GripKind::Bar(BarPart::Whole) = self.grip.kind {
            times.extend(self.bars.spans()[self.grip.item].end);
        }
        if let Change::Cue {
            cues,
            pick,
            part: BarPart::Whole,
        } = &self.change
        {
            times.extend(cues.times(*pick).map(|times| times.end));
        }
        let snapped = self
            .targets
            .snap(ui, axis, studio, &times, time - self.pressed_at, self.limits);
        if let Change::Cue { .. } = self.change {
            // Other scenes may hold the same cues, and this change starts all of them again.
            self.apply(studio, snapped.seconds);
            return snapped;
        }
        edit::scene(studio, self.undo_label(), |scene| scene.clone_from(self.bars.scene()));
        if snapped.seconds.abs() > SAME_TIME {
            self.apply(studio, snapped.seconds);
        }
        snapped
    }

    fn undo_label(&self) -> &'static str {
        match self.change {
            Change::Bars { part, .. } | Change::Cue { part, .. } => part.undo_label(),
            Change::Hold { .. } => "Change the hold",
            Change::Leave(_) => "Change when it leaves",
            Change::StageSpeed { .. } | Change::EffectSpeed { .. } => "Change speed",
            Change::EffectDelay { .. } => "Move effect",
        }
    }

    fn apply(&self, studio: &mut Studio, seconds: f64) {
        let label = self.undo_label();
        // An item that is too short for its intro and outro plays them faster than they are written.
        let tempo = self.bars.bar(self.grip.item).text.map_or(1.0, |text| text.motion.tempo);
        let speed_factor = |stage: Stage, pivot: f64| {
            let rate = if stage == Stage::Default { 1.0 } else { tempo };
            rate * (self.grip.time - pivot) / (self.grip.time + seconds - pivot)
        };
        match &self.change {
            Change::Bars { chosen, part } => timing::shift(studio, &self.bars, chosen, *part, |_| seconds),
            Change::Cue { cues, pick, part } => cues::shift(studio, cues, *pick, *part, seconds),
            Change::Hold { hold, passes } => {
                edit::scene(studio, label, |scene| {
                    scene.hold = Some(tidy_time(hold + seconds / passes))
                });
            }
            Change::Leave(leave) => {
                edit::item(studio, label, self.grip.item, |item| {
                    item.leave = tidy_time(leave + seconds)
                });
            }
            Change::StageSpeed { stage, pivot } => self.edit_text(studio, |text| {
                effect_timing::speed_stage_up(self.bars.project(), text, *stage, speed_factor(*stage, *pivot))
            }),
            Change::EffectDelay { place, delay } => {
                self.edit_text(studio, |text| place.set_delay(text, delay + seconds * tempo))
            }
            Change::EffectSpeed {
                place,
                speed,
                stage,
                pivot,
            } => self.edit_text(studio, |text| {
                place.set_speed(text, speed * speed_factor(*stage, *pivot))
            }),
        }
    }

    fn edit_text(&self, studio: &mut Studio, change: impl FnOnce(&mut Scene)) {
        // The bar of the scene's own text has no item, so the scene itself is changed.
        edit::scene(studio, self.undo_label(), |scene| {
            scene.edit_text_of(Some(self.grip.item), change)
        });
    }
}

/// With `is_alone`, an item leaves later by itself in place of changing the hold.
fn change_of(studio: &Studio, bars: &ItemBars, grip: &Grip, is_alone: bool) -> Result<Change, Refusal> {
    let project = bars.project();
    let text = match bars.item(grip.item) {
        Some(item) => project.item_as_scene(bars.scene(), item),
        None => bars.scene().clone(),
    };
    Ok(match grip.kind {
        GripKind::Bar(part) => {
            let mut chosen = studio.selection.items().clone();
            if !chosen.contains(&grip.item) {
                chosen = BTreeSet::from([grip.item]);
            }
            Change::Bars { chosen, part }
        }
        GripKind::Cue(pick, part) => {
            let cues = ItemCues::of(bars, grip.item).ok_or_else(not_baked)?;
            Change::Cue { cues, pick, part }
        }
        GripKind::Hold => match bars.item(grip.item) {
            Some(item) if is_alone => Change::Leave(item.leave),
            _ => {
                let (hold, passes) = bars.hold().ok_or_else(not_baked)?;
                let passes = passes as f64;
                Change::Hold { hold, passes }
            }
        },
        GripKind::StageSpeed { stage, pivot } => {
            if !effect_timing::has_stage_speed(project, &text, stage) {
                let refusal =
                    "No listed effect here has a variable \"speed\"; add one, or unfold the row to drag a tag";
                return Err(refusal.to_owned());
            }
            Change::StageSpeed { stage, pivot }
        }
        GripKind::EffectStart(row) => {
            let place = place_of(studio, bars, grip.item, row, &text)?;
            match place.start(project, &text).ok_or_else(not_baked)? {
                Start::Delay(delay) => Change::EffectDelay { place, delay },
                Start::Settled => {
                    return Err("This effect starts when others have settled; give it a delay to drag it".to_owned());
                }
            }
        }
        GripKind::EffectSpeed { row, stage, pivot } => {
            let place = place_of(studio, bars, grip.item, row, &text)?;
            let Some(speed) = place.speed(project, &text) else {
                return Err("This effect has no variable \"speed\"; add one, or stretch its keys".to_owned());
            };
            Change::EffectSpeed {
                place,
                speed,
                stage,
                pivot,
            }
        }
    })
}

fn not_baked() -> Refusal {
    "The timeline shows an older bake; mend the scene's errors first".to_owned()
}

/// Where `text` asks for the effect of a row.
fn place_of(
    studio: &Studio,
    bars: &ItemBars,
    item: usize,
    row: EffectRow,
    text: &Scene,
) -> Result<EffectPlace, Refusal> {
    let motion = bars.bar(item).text.ok_or_else(not_baked)?.motion;
    let page = &motion.pages[row.page];
    let instance = &page.instances[row.instance];
    if row.is_listed {
        let listed = text.effects.get(row.instance);
        let is_current = listed.is_some_and(|effect| same_name(&effect.0.blueprint, &instance.name));
        return is_current
            .then_some(EffectPlace::Listed(row.instance))
            .ok_or_else(not_baked);
    }
    if bars.is_main_text(item) && studio.preview.stand_in().is_some() {
        return Err("This tag is in a row of the string table; change it there".to_owned());
    }
    let styled = StyledText::new(bars.project(), text, studio.selection.locale()).map_err(|_| not_baked())?;
    let is_twin = |other: &&Instance| other.glyphs == instance.glyphs && same_name(&other.name, &instance.name);
    let earlier_tags = &page.instances[bars.listed_effect_count(item)..row.instance];
    let mut tags = styled.parsed.nodes.iter().filter(|node| plays(node, instance, page));
    let Some(tag) = tags.nth(earlier_tags.iter().filter(is_twin).count()) else {
        return Err("This effect comes from an anchor; change its entry in Details".to_owned());
    };
    Ok(EffectPlace::Tag {
        effect: instance.name.to_string(),
        translation: styled.translation.map(str::to_owned),
        span: tag.span.clone(),
    })
}

/// Whether a node of the text is a tag that gives this instance.
fn plays(node: &TreeNode, instance: &Instance, page: &Page) -> bool {
    let on_page = (node.glyphs.start as u32).max(page.glyphs.start)..(node.glyphs.end as u32).min(page.glyphs.end);
    matches!(&node.kind, NodeKind::Animation(name) if same_name(name, &instance.name)) && on_page == instance.glyphs
}

/// Nothing starts before 0 or before its item, and nothing becomes shorter than a `frame`.
fn limits_of(change: &Change, bars: &ItemBars, grip: &Grip, frame: f64) -> Interval {
    let bar = bars.bar(grip.item);
    let between =
        |earliest: f64, latest: f64| Interval::new((earliest - grip.time).min(0.0), (latest - grip.time).max(0.0));
    let last_moment = if bar.has_end { bar.end - frame } else { LATEST };
    let file = timing::times_of_file(bars, grip.item);
    match change {
        Change::Bars { chosen, part } => match part {
            BarPart::Whole => Interval::new(-timing::first_start(bars, chosen), LATEST),
            BarPart::Start => between(file.start, last_moment),
            BarPart::End => between(bar.start + frame, file.end.min(LATEST)),
        },
        Change::Cue { cues, pick, part } => cues::limits(cues, *pick, *part, frame),
        Change::Hold { hold, passes } => Interval::new(-hold * passes, LATEST),
        Change::Leave(leave) => Interval::new(-leave, LATEST),
        Change::EffectDelay { .. } => between(bar.start, last_moment),
        Change::StageSpeed { pivot, .. } | Change::EffectSpeed { pivot, .. } if *pivot > grip.time => {
            between(bar.intro().map_or(bar.start, |intro| intro.end), pivot - frame)
        }
        Change::StageSpeed { pivot, .. } | Change::EffectSpeed { pivot, .. } => {
            let outro_start = bar.outro().map_or(bar.end, |outro| outro.start);
            between(pivot + frame, if bar.has_end { outro_start } else { LATEST })
        }
    }
}
