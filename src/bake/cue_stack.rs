//! Where cues stand: each at the place that it asks for, and those that are on screen together clear of each other.

use crate::content::{Cue, Edge, LinePlace};
use crate::project::{ResolvedStyle, VerticalAlign};
use crate::runtime::{Bounds, Glyphs, Layout, Point, is_right_to_left};

/// More cues at once than this are not shown. They would run far off the canvas.
pub(crate) const MOST_CUES_AT_ONCE: usize = 256;

/// A cue's lines, as they were laid out in its box.
#[derive(Clone, Copy)]
pub(crate) struct CueBlock {
    top: f32,
    bottom: f32,
    /// To the place that it asks for.
    own_shift: Point,
    /// Cues of one stack keep clear of each other. None for a cue that asks for a line.
    stack: Option<(VerticalAlign, Option<Edge>)>,
    is_running_speech: bool,
}

impl CueBlock {
    /// `style` is the cue's own, and `size` is of its box. None for a cue with no letters.
    pub fn new(cue: &Cue, glyphs: &Glyphs, layout: &Layout, style: &ResolvedStyle, size: Point) -> Option<Self> {
        let cells = layout.inked_cells(glyphs)?;
        let lines = Bounds {
            top: layout.lines.iter().map(|line| line.top).reduce(f32::min)?,
            bottom: layout
                .lines
                .iter()
                .map(|line| line.top + line.height)
                .reduce(f32::max)?,
            ..cells
        };
        let place = cue.place;
        let padding = style.padding.at(style.size);
        let mut own_shift = Point::ZERO;
        if let Some(position) = place.position {
            let mut edge = place
                .positioned_edge
                .or(place.across)
                .unwrap_or(Edge::Middle)
                .fraction();
            if place.positioned_edge.is_none() && place.follows_direction && is_right_to_left(layout.levels.at(0)) {
                edge = 1.0 - edge;
            }
            let left = position * size.x - edge * lines.width();
            let rightmost = size.x - padding.right - lines.width();
            own_shift.x = left.min(rightmost).max(padding.left) - lines.left;
        }
        let line_height = lines.height() / layout.lines.len() as f32;
        let top = match place.line {
            Some(LinePlace::Fraction(line)) => {
                Some(line * size.y - place.down.map_or(0.0, Edge::fraction) * lines.height())
            }
            Some(LinePlace::Inward(count)) if place.down == Some(Edge::End) => Some(lines.top - count * line_height),
            Some(LinePlace::Inward(count)) => Some(lines.top + count * line_height),
            None => None,
        };
        if let Some(top) = top {
            let lowest = size.y - padding.bottom - lines.height();
            own_shift.y = top.min(lowest).max(padding.top) - lines.top;
        }
        let side = place.across.filter(|side| *side != Edge::Middle);
        Some(Self {
            top: lines.top,
            bottom: lines.bottom,
            own_shift,
            stack: top.is_none().then_some((style.valign, side)),
            is_running_speech: cue.is_running_speech(),
        })
    }
}

/// How far each of the cues on screen is moved. They are in order of their starts.
///
/// Later cues stack away from the side that they keep to. Running speech reads downwards instead, so at the bottom each
/// new cue pushes the others up.
pub(crate) fn stacked(blocks: &[CueBlock]) -> Vec<Point> {
    let mut shifts: Vec<Point> = blocks.iter().map(|block| block.own_shift).collect();
    let mut stacks = Vec::new();
    for stack in blocks.iter().filter_map(|block| block.stack) {
        if !stacks.contains(&stack) {
            stacks.push(stack);
        }
    }
    for stack in stacks {
        let grows_upwards = stack.0 == VerticalAlign::Bottom;
        let mut members: Vec<usize> = (0..blocks.len())
            .filter(|index| blocks[*index].stack == Some(stack))
            .collect();
        if grows_upwards {
            let are_running = |a: &usize, b: &usize| blocks[*a].is_running_speech && blocks[*b].is_running_speech;
            members.chunk_by_mut(are_running).for_each(<[usize]>::reverse);
        }
        // Where the cues so far end, and the next one starts.
        let mut edge: Option<f32> = None;
        for index in members {
            let CueBlock { top, bottom, .. } = blocks[index];
            let (near, far) = if grows_upwards { (bottom, top) } else { (top, bottom) };
            shifts[index].y = edge.map_or(0.0, |edge| edge - near);
            edge = Some(far + shifts[index].y);
        }
    }
    shifts
}
