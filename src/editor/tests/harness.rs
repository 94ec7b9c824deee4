//! A windowless editor in a folder of its own, and the gestures that drive it.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use egui::accesskit::Role;
use egui::{ColorImage, Event, ImageData, Key, Modifiers, PointerButton, Pos2, Rect, TextureId, TexturesDelta, vec2};
use egui_kittest::kittest::{NodeT, Queryable, by};
use egui_kittest::{Harness, Node, TestRenderer};
use tempfile::TempDir;

use crate::editor::shell::Editor;
use crate::editor::state::{Host, OpenedFiles, Preview, Studio};
use crate::project::Project;
use crate::project::field::Field;
use crate::runtime::{Baked, Channel, Frame};

pub(crate) const FILE: &str = "test.kinetype.json";
/// A project that is quick to export.
pub(crate) const SMALL: &str = r#"{ "canvas": { "width": 96, "height": 48, "fps": 10 }, "style": { "size": 16 },
  "scenes": [{ "text": "Hi", "effects": ["fade_in"] }] }"#;
/// Only a hang takes so long, even on a busy machine.
const LONGEST_WAIT: Duration = Duration::from_secs(120);

pub(crate) fn host_in(folder: &Path) -> Host {
    // Each frame waits for its bake and its check, so that tests do not depend on the machine's speed.
    Host {
        recovery_folder: Some(folder.join("recovery")),
        gallery_folder: Some(folder.join("gallery")),
        start_folder: folder.to_owned(),
        native_dialogs: false,
        show_file: |path| Err(format!("tests have none for {}", path.display())),
        open_speaker: Arc::new(|| Err("tests have none".to_owned())),
        bake_timeout: LONGEST_WAIT,
        check_timeout: LONGEST_WAIT,
        is_lockstep: false,
    }
}

pub(crate) struct Driver {
    pub harness: Harness<'static, Editor>,
    pub folder: Arc<TempDir>,
    /// Where the system puts the files that it opens with Kinetype.
    pub opened_files: OpenedFiles,
    /// How many times a button of the mouse has gone down.
    pub click_count: usize,
    textures: TextureLog,
}

/// Stands in for the graphics card, and keeps the latest picture that each texture was given.
#[derive(Clone, Default)]
struct TextureLog(Arc<Mutex<HashMap<TextureId, Arc<ColorImage>>>>);

impl TestRenderer for TextureLog {
    fn handle_delta(&mut self, delta: &mut TexturesDelta) {
        for (id, changes) in &delta.set {
            for change in changes {
                let ImageData::Color(image) = &change.image;
                self.0.lock().unwrap().insert(*id, image.clone());
            }
        }
        delta.clear();
    }
}

impl Driver {
    /// The editor on its welcome view.
    pub fn welcome() -> Self {
        Self::start(Arc::new(tempfile::tempdir().unwrap()), None)
    }

    /// The editor on a project file with this text.
    pub fn open(project: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join(FILE), project).unwrap();
        let driver = Self::start(Arc::new(folder), Some(FILE));
        assert!(
            driver.studio().document.path().is_some(),
            "{:?}",
            crate::project::load(&driver.path(FILE)).err()
        );
        driver
    }

    pub fn start(folder: Arc<TempDir>, file: Option<&str>) -> Self {
        Self::start_on(host_in(folder.path()), folder, file)
    }

    pub fn start_on(host: Host, folder: Arc<TempDir>, file: Option<&str>) -> Self {
        let opened_files = OpenedFiles::default();
        if let Some(file) = file {
            opened_files.add(folder.path().join(file));
        }
        let textures = TextureLog::default();
        let builder = Harness::builder()
            .renderer(textures.clone())
            .with_size(vec2(1600.0, 1000.0))
            .with_step_dt(1.0 / 60.0);
        let mut driver = Self {
            harness: builder.build_eframe(|creation| Editor::new(creation, host, opened_files.clone())),
            opened_files,
            folder,
            click_count: 0,
            textures,
        };
        driver.settle();
        driver
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn studio(&self) -> &Studio {
        &self.harness.state().studio
    }

    pub fn studio_mut(&mut self) -> &mut Studio {
        &mut self.harness.state_mut().studio
    }

    pub fn project(&self) -> Arc<Project> {
        self.studio().project()
    }

    /// The first scene's own text.
    pub fn text(&self) -> String {
        self.project().scenes[0].text.clone()
    }

    /// The first scene's own style, as it is saved.
    pub fn style(&self) -> serde_json::Value {
        self.project().scenes[0].style.write()
    }

    pub fn preview(&self) -> &Preview {
        &self.studio().preview
    }

    /// What the viewport shows.
    pub fn baked(&self) -> &Baked {
        self.preview().baked().unwrap()
    }

    /// The pixels of the text in the viewport.
    pub fn viewport_picture(&self) -> Arc<ColorImage> {
        let canvas = self.rect("Canvas");
        let textures = self.textures.0.lock().unwrap();
        for clipped in &self.harness.output().shapes {
            if let egui::Shape::Mesh(mesh) = &clipped.shape
                && mesh.texture_id != TextureId::default()
                && canvas.contains(mesh.calc_bounds().center())
            {
                return textures[&mesh.texture_id].clone();
            }
        }
        panic!("the viewport shows no picture");
    }

    /// Each glyph's value of a channel at the playhead.
    pub fn values(&self, channel: Channel) -> Vec<f32> {
        self.values_in(&self.preview().frame(), channel)
    }

    /// Each glyph's value of a channel at a time on the preview's clock.
    pub fn values_at(&self, time: f64, channel: Channel) -> Vec<f32> {
        let mut frame = Frame::default();
        self.preview().sample_frame(time, &mut frame);
        self.values_in(&frame, channel)
    }

    fn values_in(&self, frame: &Frame, channel: Channel) -> Vec<f32> {
        let glyphs = 0..self.baked().glyph_count();
        glyphs.map(|glyph| frame.glyph(glyph).get(channel)).collect()
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    /// The status bar's message.
    pub fn message(&self) -> &str {
        self.studio().status.latest().map_or("", |message| &message.text)
    }

    /// Runs the frames that a command, the bake's cooldown and a new layout need.
    pub fn settle(&mut self) {
        self.harness.run_steps(6);
    }

    /// Runs frames until another thread has done something.
    pub fn wait_until(&mut self, what: &str, done: impl Fn(&Self) -> bool) {
        let started = Instant::now();
        while !done(self) {
            assert!(started.elapsed() < LONGEST_WAIT, "gave up waiting for {what}");
            std::thread::sleep(Duration::from_millis(10));
            self.harness.step();
        }
        self.settle();
    }

    /// The controls whose label passes `test`, in the order of drawing. Plain text is left out.
    pub fn controls(&self, test: impl Fn(&str) -> bool + 'static) -> Vec<Node<'_>> {
        let is_text = |role| matches!(role, Role::Label | Role::TextRun);
        let query = by().predicate(move |node| !is_text(node.role()) && node.label().is_some_and(|label| test(&label)));
        self.harness.query_all(query).collect()
    }

    /// Whether a control or a line of text holds `words`.
    pub fn shows(&self, words: &str) -> bool {
        let holds = |text: Option<String>| text.is_some_and(|text| text.contains(words));
        self.harness
            .root()
            .children_recursive()
            .any(|node| holds(node.accesskit_node().label()) || holds(node.value()))
    }

    /// The last control with this label, which is the one on top.
    fn control(&self, label: &str) -> Node<'_> {
        let wanted = label.to_owned();
        self.controls(move |label| label == wanted).pop().unwrap_or_else(|| {
            let known: Vec<_> = self
                .controls(|_| true)
                .iter()
                .filter_map(|node| node.accesskit_node().label())
                .collect();
            panic!("no control is labelled {label:?}; there are {known:?}")
        })
    }

    pub fn rect(&self, label: &str) -> Rect {
        self.control(label).rect()
    }

    /// What a field shows.
    pub fn value_of(&self, label: &str) -> String {
        self.control(label).value().unwrap()
    }

    pub fn center(&self, label: &str) -> Pos2 {
        self.rect(label).center()
    }

    /// Clicks a control where it is, for those on a canvas that does not scroll.
    pub fn tap(&mut self, label: &str) {
        self.click_at(self.center(label));
    }

    /// Scrolls a control into sight and clicks it.
    pub fn click(&mut self, label: &str) {
        self.scroll_to(label);
        self.tap(label);
    }

    pub fn scroll_to(&mut self, label: &str) {
        self.control(label).scroll_to_me();
        self.harness.run_steps(4);
    }

    /// Clicks each in turn, as for a menu and its item.
    pub fn click_through(&mut self, labels: &[&str]) {
        for label in labels {
            self.click(label);
        }
    }

    pub fn click_at(&mut self, place: Pos2) {
        self.clicks(place, PointerButton::Primary, 1);
    }

    pub fn double_click_at(&mut self, place: Pos2) {
        self.clicks(place, PointerButton::Primary, 2);
    }

    pub fn right_click_at(&mut self, place: Pos2) {
        self.clicks(place, PointerButton::Secondary, 1);
    }

    fn clicks(&mut self, place: Pos2, button: PointerButton, count: usize) {
        // A second passes, so that this click and the last do not make a double one.
        self.harness.input_mut().time = Some(self.harness.ctx.time() + 1.0);
        self.move_to(place);
        self.harness.input_mut().time = None;
        for _ in 0..count {
            self.button_down(place, button);
            self.button_up(place, button);
        }
        self.settle();
    }

    pub fn send(&mut self, event: Event) {
        self.harness.event(event);
        self.harness.step();
    }

    pub fn move_to(&mut self, place: Pos2) {
        self.send(Event::PointerMoved(place));
    }

    pub fn button_down(&mut self, pos: Pos2, button: PointerButton) {
        self.click_count += 1;
        let modifiers = self.modifiers();
        self.send(Event::PointerButton {
            pos,
            button,
            pressed: true,
            modifiers,
        });
    }

    pub fn button_up(&mut self, pos: Pos2, button: PointerButton) {
        let modifiers = self.modifiers();
        self.send(Event::PointerButton {
            pos,
            button,
            pressed: false,
            modifiers,
        });
    }

    fn modifiers(&self) -> Modifiers {
        self.harness.ctx.input(|input| input.modifiers)
    }

    /// Presses at `from` and moves to `to`, with the button still down.
    pub fn hold_and_move(&mut self, from: Pos2, to: Pos2) {
        self.move_to(from);
        self.button_down(from, PointerButton::Primary);
        for step in 1..=6 {
            self.move_to(from.lerp(to, step as f32 / 6.0));
        }
    }

    pub fn drag(&mut self, from: Pos2, to: Pos2) {
        self.hold_and_move(from, to);
        self.button_up(to, PointerButton::Primary);
        self.settle();
    }

    /// Holds modifier keys down while `gesture` is made.
    pub fn holding(&mut self, modifiers: Modifiers, gesture: impl FnOnce(&mut Self)) {
        self.send(Event::ModifiersChanged(modifiers));
        gesture(self);
        self.send(Event::ModifiersChanged(Modifiers::NONE));
    }

    pub fn press(&mut self, key: Key) {
        self.press_with(Modifiers::NONE, key);
    }

    pub fn ctrl(&mut self, key: Key) {
        self.press_with(Modifiers::COMMAND, key);
    }

    pub fn press_with(&mut self, modifiers: Modifiers, key: Key) {
        self.harness.key_press_modifiers(modifiers, key);
        self.settle();
    }

    pub fn type_text(&mut self, text: &str) {
        for letter in text.chars() {
            self.send(Event::Text(letter.to_string()));
        }
        self.settle();
    }

    /// Replaces the text in the Text panel.
    pub fn write(&mut self, text: &str) {
        self.click("Scene text");
        self.ctrl(Key::A);
        self.send(Event::Paste(text.to_owned()));
        self.settle();
    }

    /// Selects the word that starts `clusters` places from the start of the text.
    pub fn select_word(&mut self, clusters: usize) {
        self.click("Scene text");
        self.ctrl(Key::Home);
        for _ in 0..clusters {
            self.press(Key::ArrowRight);
        }
        self.press_with(Modifiers::ALT | Modifiers::SHIFT, Key::ArrowRight);
    }

    /// Starts the export that the open dialog describes, waits for its end and closes its report.
    pub fn export(&mut self, button: &str) {
        self.click(button);
        self.wait_until("the export", |driver| !driver.studio().export.is_running());
        self.click("Done");
    }

    /// Answers a file dialog.
    pub fn give_path(&mut self, name: &str) {
        self.fill("Path", name);
    }

    /// Replaces what a text or number field holds, and presses Enter.
    pub fn fill(&mut self, label: &str, text: &str) {
        self.click(label);
        self.ctrl(Key::A);
        self.type_text(text);
        self.press(Key::Enter);
    }
}
