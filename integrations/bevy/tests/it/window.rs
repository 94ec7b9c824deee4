//! Plays the example in a window, and compares screenshots with the painter's frames.

use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use bevy::input::ButtonState;
use bevy::input::keyboard::{Key, KeyboardInput, NativeKeyCode};
use bevy::input::mouse::MouseButtonInput;
use bevy::prelude::*;
use bevy::render::view::screenshot::{Screenshot, ScreenshotCaptured};
use bevy::time::TimeUpdateStrategy;
use bevy::winit::{WinitPlugin, WinitSettings};
use bevy_kinetype::AnimatedText;
use bevy_kinetype::kinetype::Player;

use crate::game::{self, Role};
use crate::pictures::Picture;

const MOST_DIFFERENCE: f64 = 0.03;
/// A step that takes more frames than this has failed.
const MOST_FRAMES: u32 = 300;

/// It is called once a frame until it says that it is done.
type Step = Box<dyn FnMut(&mut World) -> bool + Send + Sync>;

#[derive(Default)]
struct Script(VecDeque<Step>);

#[derive(Resource)]
struct Taken(Picture);

impl Script {
    fn until(&mut self, what: &'static str, mut is_done: impl FnMut(&mut World) -> bool + Send + Sync + 'static) {
        let mut frames = 0;
        self.0.push_back(Box::new(move |world| {
            frames += 1;
            assert!(frames < MOST_FRAMES, "it never happened that {what}");
            is_done(world)
        }));
    }

    fn then(&mut self, action: impl Fn(&mut World) + Send + Sync + 'static) {
        self.0.push_back(Box::new(move |world| {
            action(world);
            true
        }));
    }

    fn wait(&mut self, frames: u32) {
        for _ in 0..frames {
            self.then(|_| {});
        }
    }

    fn press(&mut self, key: Key) {
        self.then(move |world| {
            let window = window_entity(world);
            let text = match &key {
                Key::Character(text) => Some(text.clone()),
                _ => None,
            };
            world.write_message(KeyboardInput {
                key_code: KeyCode::Unidentified(NativeKeyCode::Unidentified),
                logical_key: key.clone(),
                state: ButtonState::Pressed,
                text,
                repeat: false,
                window,
            });
        });
        self.wait(3);
    }

    /// `position` is in logical pixels of the window.
    fn click(&mut self, position: Vec2) {
        self.then(move |world| window(world).set_cursor_position(Some(position)));
        self.wait(2);
        for state in [ButtonState::Pressed, ButtonState::Released] {
            self.then(move |world| {
                let window = window_entity(world);
                let button = MouseButton::Left;
                world.write_message(MouseButtonInput { button, state, window });
            });
        }
    }

    /// Stops the game's clock for a screenshot, which must show so many texts as the painter does.
    fn compare(&mut self, state: &'static str, text_count: usize) {
        self.then(|world| world.resource_mut::<Time<Virtual>>().pause());
        self.wait(3);
        self.then(|world| {
            let keep = |taken: On<ScreenshotCaptured>, mut commands: Commands| {
                commands.insert_resource(Taken(Picture::of_screenshot(&taken.image)));
            };
            world.spawn(Screenshot::primary_window()).observe(keep);
        });
        self.until("a screenshot came", |world| world.contains_resource::<Taken>());
        self.then(move |world| {
            let differences = world.remove_resource::<Taken>().unwrap().0.differences(world);
            println!("{state}:");
            for difference in &differences {
                println!("  {:5.2}%  {:?}", difference.share * 100.0, difference.part);
            }
            assert_eq!(differences.len(), 1 + text_count);
            assert!(differences.iter().all(|difference| difference.share <= MOST_DIFFERENCE));
            world.resource_mut::<Time<Virtual>>().unpause();
        });
    }
}

fn window_entity(world: &mut World) -> Entity {
    world.query_filtered::<Entity, With<Window>>().single(world).unwrap()
}

fn window(world: &mut World) -> Mut<'_, Window> {
    world.query::<&mut Window>().single_mut(world).unwrap()
}

fn entity_of(world: &mut World, wanted: Role) -> Entity {
    let mut roles = world.query::<(Entity, &Role)>();
    roles.iter(world).find(|(_, role)| **role == wanted).unwrap().0
}

fn dialogue(world: &mut World) -> &Player {
    let entity = entity_of(world, Role::Dialogue);
    world.get::<AnimatedText>(entity).unwrap().player().unwrap()
}

fn damage_number(world: &mut World) -> Mut<'_, Transform> {
    let mut numbers = world.query_filtered::<&mut Transform, (With<AnimatedText>, Without<Role>)>();
    numbers.single_mut(world).unwrap()
}

fn script() -> Script {
    let mut script = Script::default();
    script.wait(2);
    script.press(Key::Character("Ada".into()));
    script.until("the line was under way", |world| dialogue(world).revealed_count() > 30);
    script.compare("while letters appear", 2);

    script.until("the line came to its wait", |world| dialogue(world).is_waiting());
    script.press(Key::F1);
    script.press(Key::F1);
    script.then(|world| window(world).resolution.set(800.0, 520.0));
    script.until("the box was narrower", |world| {
        dialogue(world).baked().canvas_size() == Some([720, 196])
    });
    script.then(|world| {
        let shown = dialogue(world).display_text();
        assert!(shown.contains("Ada") && shown.contains("3 монеты"), "{shown}");
        assert!(dialogue(world).is_waiting() && !shown.contains("меч"), "{shown}");
    });
    script.compare("in Russian, after a resize", 2);

    script.until("the choices appeared", |world| {
        let dialogue = entity_of(world, Role::Dialogue);
        let buy = entity_of(world, Role::Buy);
        let mut text = world.get_mut::<AnimatedText>(dialogue).unwrap();
        if !text.player().unwrap().display_text().contains("Купишь?") {
            text.advance();
        }
        world.get::<Visibility>(buy) != Some(&Visibility::Hidden)
    });
    script.wait(10);
    script.click(Vec2::new(200.0, 200.0));
    script.wait(2);
    script.compare("with the choices and a damage number", 5);

    // The clock stands still, so that nothing but a transform changes.
    script.then(|world| {
        world.resource_mut::<Time<Virtual>>().pause();
        *damage_number(world) = Transform::from_xyz(-100.0, -140.0, 1.0).with_scale(Vec3::splat(2.0));
    });
    script.compare("with the number twice as large, over the box", 5);
    script.then(|world| world.resource_mut::<Time<Virtual>>().pause());
    script.wait(2);
    script.then(|world| damage_number(world).translation.z = -1.0);
    script.compare("with the number under the box", 5);

    script.click(Vec2::new(700.0, 192.0));
    script.until("the sword was bought", |world| {
        dialogue(world).plain_text().contains("Он твой, Ada")
    });
    script.until("the line was whole", |world| dialogue(world).is_waiting());
    script.then(|world| {
        let dialogue = entity_of(world, Role::Dialogue);
        world.entity_mut(dialogue).remove::<AnimatedText>();
    });
    script.compare("with the dialogue removed", 1);

    // This camera blends in linear light. The painter's frame can be blended that way only for a text in which nothing
    // lies over anything else, as in the help.
    script.then(|world| {
        let camera = world.query_filtered::<Entity, With<Camera>>().single(world).unwrap();
        world.entity_mut(camera).despawn();
        world.spawn(Camera2d);
    });
    script.wait(3);
    script.compare("with Bevy's usual camera", 1);
    script
}

#[test]
#[ignore = "it needs an X display and Vulkan"]
fn the_example_looks_as_the_painter_draws_it() {
    let has_finished = Arc::new(AtomicBool::new(false));
    let finished = has_finished.clone();
    let mut steps = script().0;
    let follow_script = move |world: &mut World| match steps.front_mut() {
        Some(step) => {
            if step(world) {
                steps.pop_front();
            }
        }
        None => {
            finished.store(true, Ordering::Relaxed);
            world.write_message(AppExit::Success);
        }
    };
    let winit = WinitPlugin {
        run_on_any_thread: true,
    };
    App::new()
        .add_plugins((DefaultPlugins.set(game::window()).set(winit), game::game))
        .insert_resource(WinitSettings::continuous())
        .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(80)))
        .add_systems(First, follow_script)
        .run();
    assert!(
        has_finished.load(Ordering::Relaxed),
        "the app ended before the script did"
    );
}
