//! ASS and SSA files.

use std::collections::{BTreeSet, HashMap};

use super::ass_text::{ass_color, is_switched_on, leading_block, overrides_in};
use super::cue::Cue;
use super::cue_list::{CueList, cue_times, trimmed};
use super::dialect::{AssLook, Dialect};
use super::placement::CuePlace;
use crate::runtime::{Color, Problem, ProblemKind};

/// For a file that does not name the fields of its lines.
const USUAL_EVENT_FIELDS: &str = "Layer, Start, End, Style, Name, MarginL, MarginR, MarginV, Effect, Text";
/// They stand for a line's times among the fields that are kept of it.
pub(super) const START_FIELD: &str = "\u{1}";
pub(super) const END_FIELD: &str = "\u{2}";
/// Nearly every style has this alignment and white letters, so neither overrules a project's own.
const USUAL_ALIGNMENT: u32 = 2;

#[derive(Clone, Copy, Default)]
struct AssStyle {
    look: AssLook,
    place: CuePlace,
}

#[derive(Default)]
struct AssReader {
    list: CueList,
    /// The heading of the part that is being read, in lower case.
    section: String,
    /// The names of the fields in that part's lines, in lower case.
    fields: Vec<String>,
    /// By name in lower case.
    styles: HashMap<String, AssStyle>,
    left_out: BTreeSet<&'static str>,
}

pub(super) fn is_ass(text: &str) -> bool {
    let is_heading = |line: &str| {
        ["[script info]", "[events]"]
            .iter()
            .any(|known| line.eq_ignore_ascii_case(known))
    };
    let mut lines = text.lines().map(trimmed);
    let first = lines.find(|line| !line.is_empty() && !line.starts_with(';'));
    first.is_some_and(|first| is_heading(first) || (first.starts_with('[') && lines.any(is_heading)))
}

pub(super) fn read_ass(text: &str) -> Result<CueList, Problem> {
    let mut reader = AssReader::default();
    for (number, line) in (1..).zip(text.lines().map(trimmed)) {
        reader.read_line(number, line);
        reader.list.check_limits()?;
    }
    if !reader.left_out.is_empty() && !reader.list.cues.is_empty() {
        let listed = Vec::from_iter(reader.left_out).join("; ");
        let message = format!("these parts of the file are left out, and the text's own style is used: {listed}");
        let warning = Problem::warning(ProblemKind::Approximated, message);
        reader.list.warnings.push(warning);
    }
    Ok(reader.list)
}

fn field_names(format: &str) -> Vec<String> {
    format.split(',').map(|name| name.trim().to_lowercase()).collect()
}

fn style_key(name: &str) -> String {
    name.trim().trim_start_matches('*').to_lowercase()
}

impl AssReader {
    fn read_line(&mut self, number: usize, line: &str) {
        let (kind, rest) = line.split_once(':').unwrap_or((line, ""));
        let kind = kind.to_lowercase();
        if line.starts_with('[') && line.ends_with(']') {
            self.section = kind;
            self.fields = field_names(USUAL_EVENT_FIELDS);
        } else if kind == "format" {
            self.fields = field_names(rest);
        } else if kind == "style" && self.section.contains("styles") {
            self.read_style(rest);
        } else if kind == "dialogue" {
            match self.cue_of(number, rest.trim_start()) {
                Ok(cue) => return self.list.add(cue),
                Err(cause) => self.list.skip_cue(number, &cause),
            }
        }
        self.list.keep_line(line);
    }

    fn position_of(&self, field: &str) -> Option<usize> {
        self.fields.iter().position(|name| name == field)
    }

    fn read_style(&mut self, line: &str) {
        let values: Vec<&str> = line.split(',').collect();
        let value = |field: &str| Some(values.get(self.position_of(field)?)?.trim());
        let is_on = |field: &str| value(field).and_then(is_switched_on).unwrap_or(false);
        let color = value("primarycolour").and_then(ass_color);
        let alignment = value("alignment").and_then(|number| number.parse().ok());
        let alignment = alignment.filter(|number| *number != USUAL_ALIGNMENT);
        let is_ssa = !self.section.contains('+');
        let place = alignment.and_then(if is_ssa {
            CuePlace::of_ssa_number
        } else {
            CuePlace::of_keypad
        });
        let style = AssStyle {
            look: AssLook {
                bold: is_on("bold"),
                italic: is_on("italic"),
                underline: is_on("underline"),
                strike: is_on("strikeout"),
                color: color.filter(|color| *color != Color::WHITE),
            },
            place: place.unwrap_or_default(),
        };
        let name = style_key(value("name").unwrap_or_default());
        self.styles.insert(name, style);
        self.left_out
            .extend(["fonts and sizes", "outlines and shadows", "margins"]);
    }

    /// The error says why it is skipped.
    fn cue_of(&mut self, number: usize, line: &str) -> Result<Cue, String> {
        let mut values: Vec<&str> = line.splitn(self.fields.len(), ',').collect();
        let has_all = values.len() == self.fields.len();
        let text = values.pop().unwrap_or_default();
        let place_of = |field: &str| self.position_of(field).filter(|index| *index < values.len());
        let (true, Some(start), Some(end)) = (has_all, place_of("start"), place_of("end")) else {
            return Err("it has fewer fields than the Format line names; give it its times and its text".to_owned());
        };
        let times = cue_times(values[start], values[end])?;
        let style = place_of("style").and_then(|index| self.styles.get(&style_key(values[index])));
        let style = style.or(self.styles.get("default")).copied().unwrap_or_default();
        let mut cue = Cue::new(times, number, Dialect::Ass(style.look));
        cue.place = style.place;
        cue.text = text.to_owned();
        values[start] = START_FIELD;
        values[end] = END_FIELD;
        cue.kept.settings = values.join(",");
        let blocks = text.match_indices('{').filter_map(|(at, _)| leading_block(&text[at..]));
        let commands = blocks.flat_map(overrides_in);
        self.left_out.extend(commands.filter_map(|command| command.left_out()));
        Ok(cue)
    }
}
