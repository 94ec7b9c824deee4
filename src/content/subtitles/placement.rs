//! Where a cue asks to be shown.

/// What is not given is left to the text's own style.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct CuePlace {
    /// The side that its lines keep to.
    pub across: Option<Edge>,
    /// Whether `across` goes by the reading direction, and not from left to right.
    pub follows_direction: bool,
    /// The side of its box that it keeps to, or with `line` the part of it that lies there.
    pub down: Option<Edge>,
    /// A fraction of the box's width.
    pub position: Option<f32>,
    /// The part of it that lies at `position`, if that is not the side that its lines keep to.
    pub positioned_edge: Option<Edge>,
    pub line: Option<LinePlace>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Edge {
    Start,
    Middle,
    End,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum LinePlace {
    /// Of the box's height.
    Fraction(f32),
    /// So many lines away from the side that it keeps to.
    Inward(f32),
}

impl Edge {
    /// How far along something it lies.
    pub fn fraction(self) -> f32 {
        match self {
            Self::Start => 0.0,
            Self::Middle => 0.5,
            Self::End => 1.0,
        }
    }

    fn named(name: &str) -> Option<Self> {
        match name {
            "start" | "left" | "line-left" => Some(Self::Start),
            "center" | "middle" => Some(Self::Middle),
            "end" | "right" | "line-right" => Some(Self::End),
            _ => None,
        }
    }
}

impl CuePlace {
    /// ASS numbers the nine places as a keypad does.
    pub(super) fn of_keypad(number: u32) -> Option<Self> {
        let index = number.checked_sub(1)? as usize;
        Some(Self {
            across: Some([Edge::Start, Edge::Middle, Edge::End][index % 3]),
            down: Some(*[Edge::End, Edge::Middle, Edge::Start].get(index / 3)?),
            ..Self::default()
        })
    }

    /// SSA numbers them from 1 along the bottom, from 5 along the top and from 9 along the middle.
    pub(super) fn of_ssa_number(number: u32) -> Option<Self> {
        match number {
            1..=3 => Self::of_keypad(number),
            5..=7 => Self::of_keypad(number + 2),
            9..=11 => Self::of_keypad(number - 5),
            _ => None,
        }
    }

    /// That of the first override in a cue's text which gives one, as `{\an8}` does.
    pub(super) fn of_overrides(text: &str) -> Option<Self> {
        let blocks = text.split('{').skip(1).filter_map(|rest| rest.split_once('}'));
        let mut overrides = blocks.flat_map(|(block, _)| block.split('\\').skip(1));
        overrides.find_map(|written| match written.trim().strip_prefix("an") {
            Some(number) => Self::of_keypad(number.parse().ok()?),
            None => Self::of_ssa_number(written.trim().strip_prefix('a')?.parse().ok()?),
        })
    }

    /// From what follows a WebVTT cue's times. As in a browser, a setting that cannot be read is passed over.
    pub(super) fn of_settings(settings: &str) -> Self {
        let mut place = Self::default();
        for (name, value) in settings
            .split_whitespace()
            .filter_map(|setting| setting.split_once(':'))
        {
            let (amount, edge) = value.split_once(',').unwrap_or((value, ""));
            match name {
                "align" => {
                    place.across = Edge::named(value);
                    place.follows_direction = matches!(value, "start" | "end");
                }
                "position" => {
                    place.position = fraction_of(amount);
                    place.positioned_edge = Edge::named(edge);
                }
                "line" => place.set_line(amount, Edge::named(edge)),
                _ => {}
            }
        }
        place
    }

    fn set_line(&mut self, amount: &str, edge: Option<Edge>) {
        if let Some(fraction) = fraction_of(amount) {
            self.line = Some(LinePlace::Fraction(fraction));
            self.down = edge.or(Some(Edge::Start));
        } else if let Ok(number) = amount.parse::<i16>() {
            // Line 0 is the top one, and line -1 the bottom one.
            let (side, lines) = if number < 0 {
                (Edge::End, -1 - number)
            } else {
                (Edge::Start, number)
            };
            self.down = Some(side);
            self.line = (lines > 0).then_some(LinePlace::Inward(lines.into()));
        }
    }
}

fn fraction_of(percentage: &str) -> Option<f32> {
    let number: f32 = percentage.strip_suffix('%')?.parse().ok()?;
    (0.0..=100.0).contains(&number).then_some(number / 100.0)
}
