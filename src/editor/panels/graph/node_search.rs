//! Adding a node by typing part of its name.

use egui::{Area, Frame, Id, Key, Modifiers, Pos2, ScrollArea, Ui, Vec2, vec2};

use super::action::GraphAction;
use super::geometry::{FRAME_HEIGHT, MARGIN, WIDTH, usual_output};
use super::view::GraphView;
use super::wiring::{self, FixedEnd, Inlet, NamedInput, NewNode};
use crate::editor::widgets::theme::ROW;
use crate::editor::widgets::{self, ListRow, SearchField, icons, title_case};
use crate::project::Blueprint;
use crate::project::node_types::{self, Family, NodeType};

const LIST_HEIGHT: f32 = 9.5 * ROW;

pub(super) struct NodeSearch {
    on_screen: Pos2,
    in_graph: Pos2,
    /// A dropped wire, which the new node is joined to.
    wire: Option<FixedEnd>,
    field: SearchField,
}

impl NodeSearch {
    pub fn new(view: GraphView, on_screen: Pos2, wire: Option<FixedEnd>) -> Self {
        // Far enough from the top for the new node's title to show.
        let highest = view.canvas.min + vec2(0.0, 56.0 * view.to_screen().scaling);
        Self {
            on_screen,
            in_graph: view.to_graph(on_screen.max(highest)),
            wire,
            field: SearchField::default(),
        }
    }

    /// Returns itself while it stays open.
    pub fn show(mut self, ui: &Ui, blueprint: &Blueprint, actions: &mut Vec<GraphAction>) -> Option<Self> {
        let escaped = ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Escape));
        let area = Area::new(Id::new("node search"))
            .order(egui::Order::Foreground)
            .fixed_pos(self.on_screen);
        let shown = area.show(ui.ctx(), |ui| {
            Frame::popup(ui.style())
                .show(ui, |ui| self.contents(ui, blueprint))
                .inner
        });
        if let Some(node) = shown.inner {
            // The pin that the wire joins lands where the wire was dropped.
            let pin = match self.wire {
                Some(FixedEnd::To(_)) => vec2(WIDTH + 2.0 * MARGIN, 17.0),
                Some(FixedEnd::From(_)) => vec2(0.0, FRAME_HEIGHT),
                None => Vec2::ZERO,
            };
            actions.push(GraphAction::Add {
                node,
                place: self.in_graph - pin,
                wire: self.wire,
            });
            return None;
        }
        let pressed_outside = widgets::fresh_press(ui).is_some_and(|press| !shown.response.rect.contains(press));
        if escaped || pressed_outside { None } else { Some(self) }
    }

    fn contents(&mut self, ui: &mut Ui, blueprint: &Blueprint) -> Option<NewNode> {
        ui.set_width(230.0);
        let found = self.field.show(ui, "Node type", "Search for a node", |query| {
            matching(query, self.wire.as_ref(), blueprint)
        });
        let mut picked = found.entered();
        let list = ScrollArea::vertical()
            .min_scrolled_height(LIST_HEIGHT)
            .max_height(LIST_HEIGHT);
        list.show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            for (index, node) in found.matches.iter().enumerate() {
                let family = FamilyLook::of(node.kind.family);
                let mut label = title_case(node.kind.name);
                if let Some(preset) = &node.preset {
                    label += &format!(": {}", preset.name);
                }
                let row = ListRow::new(family.icon, &label)
                    .note(family.name)
                    .selected(index == found.lit);
                let response = row.show(ui).on_hover_text(node.kind.about);
                if index == found.lit && found.lit_moved {
                    response.scroll_to_me(None);
                }
                if response.clicked() {
                    picked = Some(node);
                }
            }
        });
        let lit = found.matches.get(found.lit);
        widgets::hint(ui, lit.map_or("No node matches.", |node| node.kind.about));
        picked.cloned()
    }
}

struct FamilyLook {
    icon: &'static str,
    name: &'static str,
}

impl FamilyLook {
    fn of(family: Family) -> Self {
        let look = |icon, name| Self { icon, name };
        match family {
            Family::Layers => look(icons::STACK, "layers"),
            Family::Modifier => look(icons::SLIDERS_HORIZONTAL, "modifier"),
            Family::Source => look(icons::TEXT_AA, "source"),
            Family::Math => look(icons::MATH_OPERATIONS, "maths"),
            Family::Note => look(icons::NOTE, "note"),
        }
    }
}

fn fits(kind: &'static NodeType, wire: Option<&FixedEnd>) -> bool {
    match wire {
        Some(FixedEnd::From(from)) => Inlet::taking("", kind, from.gives).is_some(),
        Some(FixedEnd::To(to)) => !kind.outputs.is_empty() && to.input.kind.accepts(usual_output(kind)),
        None => true,
    }
}

/// Of the types that fit the wire: those named by the query, then nodes for the blueprint's own names that hold it,
/// then those whose description does.
fn matching(query: &str, wire: Option<&FixedEnd>, blueprint: &Blueprint) -> Vec<NewNode> {
    let as_name = |text: &str| text.to_lowercase().replace(' ', "_");
    let query = as_name(query.trim());
    let mut by_name = Vec::new();
    let mut by_own_name = Vec::new();
    let mut by_description = Vec::new();
    for kind in node_types::all().filter(|kind| fits(kind, wire)) {
        if kind.name.contains(&query) || as_name(&title_case(kind.name)).contains(&query) {
            by_name.push(NewNode { kind, preset: None });
        } else if as_name(kind.about).contains(&query) {
            by_description.push(NewNode { kind, preset: None });
        }
        for input in kind.inputs {
            for name in wiring::own_names(blueprint, input.kind) {
                if !query.is_empty() && as_name(name).contains(&query) {
                    let preset = Some(NamedInput {
                        input: input.name,
                        name: name.to_owned(),
                    });
                    by_own_name.push(NewNode { kind, preset });
                }
            }
        }
    }
    by_name.sort_by_key(|node| !node.kind.name.starts_with(&query));
    [by_name, by_own_name, by_description].concat()
}
