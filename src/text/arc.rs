//! The circle on which lines cover a given angle.

use std::f64::consts::{FRAC_PI_2, PI, TAU};

use kurbo::{Rect, Vec2};

use super::path_nodes::LARGEST_TURN;
use crate::runtime::{PathNode, Point};

/// A line on its way onto a path. Lengths are in pixels.
#[derive(Clone, Copy)]
pub(super) struct TrackedLine {
    pub width: f64,
    /// What parts its end from its start, if it goes all the way round.
    pub gap: f64,
    /// How far its track is below its page's first baseline.
    pub offset: f64,
    /// From its track to its top and to its bottom.
    pub above: f64,
    pub below: f64,
    /// The share of any spare length that lies before it.
    pub anchor: f64,
}

pub(super) struct Circle {
    /// Of the first baseline.
    pub radius: f64,
    /// 1 if the text runs over the top, and -1 if it runs under the bottom.
    side: f64,
    /// The angle that the longest line covers.
    angle: f64,
    pub is_ring: bool,
}

impl Circle {
    /// `degrees` is not 0.
    pub fn new(degrees: f64, lines: &[TrackedLine]) -> Self {
        let wanted = degrees.abs().to_radians();
        let side = degrees.signum();
        let radius_for = |line: &TrackedLine| {
            // No line may reach past the centre.
            let inwards = if side > 0.0 { line.below } else { line.above };
            let own = (line.width / wanted).max((line.width + line.gap) / TAU).max(inwards);
            own + side * line.offset
        };
        let mut circle = Self {
            radius: lines.iter().map(radius_for).fold(0.01, f64::max),
            side,
            angle: 0.0,
            is_ring: degrees.abs() >= 360.0,
        };
        circle.angle = lines.iter().map(|line| circle.angle_of(line)).fold(0.0, f64::max);
        circle
    }

    fn track_radius(&self, line: &TrackedLine) -> f64 {
        (self.radius - self.side * line.offset).max(0.01)
    }

    fn angle_of(&self, line: &TrackedLine) -> f64 {
        line.width / self.track_radius(line)
    }

    /// The distance along a line's track at which it starts.
    pub fn start_of(&self, line: &TrackedLine) -> f64 {
        let span = self.angle * self.track_radius(line);
        -span / 2.0 + (span - line.width) * line.anchor
    }

    /// What the lines cover, from the centre.
    pub fn bounds(&self, lines: &[TrackedLine]) -> Rect {
        let each = lines.iter().map(|line| self.bounds_of(line));
        each.reduce(|all, one| all.union(one)).unwrap_or_default()
    }

    fn bounds_of(&self, line: &TrackedLine) -> Rect {
        let half_angle = match line.anchor {
            _ if self.is_ring => PI,
            0.5 => self.angle_of(line) / 2.0,
            _ => self.angle / 2.0,
        };
        let top = self.track_radius(line) + self.side * line.above;
        let bottom = self.track_radius(line) - self.side * line.below;
        let outer = top.max(bottom);
        let inner = top.min(bottom);
        let half_width = outer * half_angle.min(FRAC_PI_2).sin();
        let ends = (inner * half_angle.cos()).min(outer * half_angle.cos());
        Rect::new(-half_width, -self.side * outer, half_width, -self.side * ends).abs()
    }

    /// The whole circle. Distances count from the middle of the text, where they are most exact.
    pub fn nodes(&self, centre: Vec2) -> Vec<PathNode> {
        let half_count = (PI / LARGEST_TURN).round() as i32;
        let node = |step: i32| {
            let angle = PI * f64::from(step) / f64::from(half_count);
            let point = centre + Vec2::new(angle.sin(), -self.side * angle.cos()) * self.radius;
            PathNode {
                point: Point::new(point.x as f32, point.y as f32),
                distance: (self.radius * angle) as f32,
                heading: (self.side * angle) as f32,
            }
        };
        (-half_count..=half_count).map(node).collect()
    }
}
