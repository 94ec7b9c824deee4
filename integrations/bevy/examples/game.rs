//! A small game screen from one pack in memory: a dialogue box with a link and two choices, and damage numbers.
//!
//! Run it with `cargo run --example game`. The keys are on the screen.

use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::prelude::*;
use bevy::sprite::Anchor;
use bevy::window::WindowResizeConstraints;
use bevy_kinetype::kinetype::{Project, Table};
use bevy_kinetype::{AnimatedText, KinetypePlugin, Pack, TextEvent, TextEventKind};

pub const PACK: &[u8] = include_bytes!("../../../examples/game/game.ktp");
const LOCALES: [&str; 3] = ["en", "de", "ru"];
const TEXT_SPEEDS: [f64; 4] = [1.0, 2.0, 4.0, 0.5];
/// One for each round of the talk. Between them they need every plural form.
const COINS: [u32; 4] = [3, 1, 12, 21];
const LONGEST_NAME: usize = 16;

const MARGIN: f32 = 40.0;
const GAP: f32 = 8.0;
const DIALOGUE_HEIGHT: f32 = 196.0;
const CHOICE_HEIGHT: f32 = 56.0;
const HELP_HEIGHT: f32 = 90.0;
const TOOLTIP_HEIGHT: f32 = 32.0;

fn main() -> AppExit {
    App::new().add_plugins((DefaultPlugins.set(window()), game)).run()
}

pub fn window() -> WindowPlugin {
    let window = Window {
        title: "The smith".into(),
        resolution: (960, 540).into(),
        resize_constraints: WindowResizeConstraints {
            min_width: 480.0,
            min_height: 500.0,
            ..default()
        },
        ..default()
    };
    WindowPlugin {
        primary_window: Some(window),
        ..default()
    }
}

pub fn game(app: &mut App) {
    app.add_plugins(KinetypePlugin::default())
        .insert_resource(ClearColor(Color::srgb_u8(11, 13, 22)))
        .init_resource::<Pointer>()
        .add_systems(Startup, set_up)
        .add_systems(
            Update,
            (
                find_pointer,
                hear_dialogue,
                press_keys,
                click,
                write_texts.run_if(resource_changed::<Game>),
                place_texts,
                show_texts,
            )
                .chain(),
        );
}

#[derive(Resource)]
struct Game {
    table: Table,
    /// The key of the smith's line.
    line: &'static str,
    /// Whether that line has yet to be started.
    is_line_new: bool,
    is_asking: bool,
    name: String,
    round: usize,
    locale: usize,
    text_speed: usize,
    reduces_motion: bool,
}

impl Game {
    fn say(&mut self, line: &'static str) {
        self.line = line;
        self.is_line_new = true;
        self.is_asking = false;
    }

    fn markup(&self, key: &str) -> String {
        let line = self.table.line(key, Some(LOCALES[self.locale]), None);
        line.unwrap_or(key).to_owned()
    }
}

/// What a text is for.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub enum Role {
    Dialogue,
    Buy,
    Refuse,
    Tooltip,
    Help,
    /// It stays hidden, and damage numbers are spawned from it.
    HitTemplate,
}

/// What the cursor is on.
#[derive(Resource, Default)]
struct Pointer {
    /// In the world.
    position: Option<Vec2>,
    link: Option<String>,
    is_on_dialogue: bool,
}

fn set_up(mut commands: Commands, mut packs: ResMut<Assets<Pack>>) -> Result {
    // This blends as the studio does. The quads' edges are smooth already, so multisampling would add nothing.
    commands.spawn((Camera2d, CompositingSpace::Srgb, Msaa::Off));

    let project = Project::from_pack(PACK)?.without_system_fonts();
    commands.insert_resource(Game {
        table: project.table("lines.csv")?,
        line: "offer",
        is_line_new: true,
        is_asking: false,
        name: String::new(),
        round: 0,
        locale: 0,
        text_speed: 0,
        reduces_motion: false,
    });
    let pack = packs.add(project);
    for (role, scene, anchor) in [
        (Role::Dialogue, "dialogue", Anchor::BOTTOM_LEFT),
        (Role::Buy, "choice", Anchor::BOTTOM_RIGHT),
        (Role::Refuse, "choice", Anchor::BOTTOM_RIGHT),
        (Role::Tooltip, "help", Anchor::BOTTOM_LEFT),
        (Role::Help, "help", Anchor::TOP_LEFT),
        (Role::HitTemplate, "hit", Anchor::CENTER),
    ] {
        commands.spawn((
            role,
            AnimatedText::from_scene(pack.clone(), Some(scene)).with_anchor(anchor),
        ));
    }
    Ok(())
}

fn find_pointer(
    window: Single<&Window>,
    camera: Single<(&Camera, &GlobalTransform)>,
    texts: Query<(&Role, &AnimatedText, &GlobalTransform, &InheritedVisibility)>,
    mut pointer: ResMut<Pointer>,
) {
    *pointer = Pointer::default();
    let (camera, camera_transform) = *camera;
    let Some(cursor) = window.cursor_position() else {
        return;
    };
    let Ok(position) = camera.viewport_to_world_2d(camera_transform, cursor) else {
        return;
    };
    pointer.position = Some(position);
    for (role, text, transform, visibility) in &texts {
        if visibility.get()
            && let Some(point) = text.canvas_point(transform, position)
        {
            pointer.is_on_dialogue |= *role == Role::Dialogue;
            if let Some(link) = text.player().and_then(|player| player.link_at(point)) {
                pointer.link = Some(link.to_owned());
            }
        }
    }
}

fn hear_dialogue(mut events: MessageReader<TextEvent>, roles: Query<&Role>, mut game: ResMut<Game>) {
    for event in events.read() {
        if roles.get(event.entity) != Ok(&Role::Dialogue) {
            continue;
        }
        match &event.kind {
            TextEventKind::Prompt if game.line == "offer" => game.is_asking = true,
            TextEventKind::Marker(name) => info!("the marker {name} has {:?}", event.attributes),
            TextEventKind::Complete => {
                game.round += 1;
                game.say("offer");
            }
            _ => {}
        }
    }
}

fn press_keys(
    mut keys: MessageReader<KeyboardInput>,
    mut game: ResMut<Game>,
    mut texts: Query<(&Role, &mut AnimatedText)>,
) {
    for key in keys.read().filter(|key| key.state.is_pressed()) {
        match key.logical_key {
            Key::Enter => advance(&game, &mut texts),
            Key::F1 => game.locale = (game.locale + 1) % LOCALES.len(),
            Key::F2 => game.text_speed = (game.text_speed + 1) % TEXT_SPEEDS.len(),
            Key::F3 => game.reduces_motion = !game.reduces_motion,
            Key::Backspace => {
                game.name.pop();
            }
            _ => {
                for letter in key.text.as_deref().unwrap_or_default().chars() {
                    if !letter.is_control() && game.name.chars().count() < LONGEST_NAME {
                        game.name.push(letter);
                    }
                }
            }
        }
    }
}

fn advance(game: &Game, texts: &mut Query<(&Role, &mut AnimatedText)>) {
    for (role, mut text) in texts {
        let is_on_last_page = text
            .player()
            .is_some_and(|player| player.page() + 1 == player.baked().page_count());
        // The offer stays until it is answered.
        let awaits_answer = game.is_asking && is_on_last_page;
        if *role == Role::Dialogue && !awaits_answer {
            text.advance();
        }
    }
}

fn click(
    mut commands: Commands,
    buttons: Res<ButtonInput<MouseButton>>,
    pointer: Res<Pointer>,
    mut game: ResMut<Game>,
    mut texts: Query<(&Role, &mut AnimatedText)>,
    mut strikes: Local<u32>,
) -> Result {
    if !buttons.just_pressed(MouseButton::Left) {
        return Ok(());
    }
    match pointer.link.as_deref() {
        Some("buy") => game.say("bought"),
        Some("refuse") => game.say("refused"),
        _ if pointer.is_on_dialogue => advance(&game, &mut texts),
        _ => {
            if let Some(position) = pointer.position
                && let Some((_, mut text)) = texts.iter_mut().find(|(role, _)| **role == Role::HitTemplate)
                && let Some(template) = text.animator_mut()
            {
                *strikes += 1;
                let amount = 20 + *strikes * 37 % 100;
                let player = template.spawn(&[("amount", &amount.to_string())])?;
                commands.spawn((
                    AnimatedText::from_player(player).despawn_when_complete(),
                    Transform::from_translation(position.extend(1.0)),
                ));
            }
        }
    }
    Ok(())
}

/// Gives every text its line and the settings. A line and its locale change together, so the reader keeps their place.
fn write_texts(mut game: ResMut<Game>, mut texts: Query<(&Role, &mut AnimatedText)>) {
    let is_line_new = std::mem::take(&mut game.bypass_change_detection().is_line_new);
    for (&role, mut text) in &mut texts {
        let motion = if game.reduces_motion { 0.0 } else { 1.0 };
        text.edit_player(move |player| player.set_motion(motion));

        let markup = game.markup(match role {
            Role::Dialogue => game.line,
            Role::Buy => "buy",
            Role::Refuse => "refuse",
            Role::Tooltip => "keep",
            Role::Help => "help",
            Role::HitTemplate => continue,
        });
        let locale = LOCALES[game.locale];
        let name = if game.name.is_empty() {
            game.markup("stranger")
        } else {
            game.name.clone()
        };
        let coins = COINS[game.round % COINS.len()];
        let speed = TEXT_SPEEDS[game.text_speed];
        let motion_name = if game.reduces_motion { "reduced" } else { "full" };
        text.edit(move |animator| {
            animator.set_locale(Some(locale));
            animator.set_text(&markup);
            animator.set_argument("name", name);
            animator.set_argument("coins", coins);
            animator.set_argument("speed", speed);
            animator.set_argument("motion", motion_name);
            if role == Role::Dialogue {
                animator.player_mut().set_reveal_speed(speed)?;
                if is_line_new {
                    animator.start(false)?;
                }
            }
            Ok(())
        });
    }
}

fn place_texts(window: Single<&Window, Changed<Window>>, mut texts: Query<(&Role, &mut AnimatedText, &mut Transform)>) {
    let inside = Rect::from_center_size(Vec2::ZERO, window.size()).inflate(-MARGIN);
    let width = inside.width().max(1.0);
    let above_box = inside.min.y + DIALOGUE_HEIGHT + GAP;
    for (role, mut text, mut transform) in &mut texts {
        let (position, height) = match role {
            Role::Dialogue => (inside.min, Some(DIALOGUE_HEIGHT)),
            Role::Buy => (Vec2::new(inside.max.x, above_box + CHOICE_HEIGHT), None),
            Role::Refuse => (Vec2::new(inside.max.x, above_box), None),
            Role::Tooltip => (Vec2::new(inside.min.x, above_box), Some(TOOLTIP_HEIGHT)),
            Role::Help => (Vec2::new(inside.min.x, inside.max.y), Some(HELP_HEIGHT)),
            Role::HitTemplate => continue,
        };
        transform.translation = position.extend(0.0);
        if let Some(height) = height {
            text.edit(move |animator| animator.set_size([width as u32, height as u32]));
        }
    }
}

fn show_texts(game: Res<Game>, pointer: Res<Pointer>, mut texts: Query<(&Role, &mut AnimatedText, &mut Visibility)>) {
    for (role, mut text, mut visibility) in &mut texts {
        let is_shown = match role {
            Role::Dialogue | Role::Help => true,
            Role::Buy | Role::Refuse => game.is_asking,
            Role::Tooltip => pointer.link.as_deref() == Some("keep"),
            Role::HitTemplate => false,
        };
        let wanted = if is_shown {
            Visibility::Inherited
        } else {
            Visibility::Hidden
        };
        if visibility.set_if_neq(wanted) && is_shown {
            text.edit(|animator| animator.start(false));
        }
    }
}
