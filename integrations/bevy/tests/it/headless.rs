//! Loading, hot reload, events and errors, in an app with no window.

use std::io;
use std::path::Path;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use bevy::asset::io::memory::{Dir, MemoryAssetReader};
use bevy::asset::io::{AssetSourceBuilder, AssetSourceId};
use bevy::ecs::schedule::SingleThreadedExecutor;
use bevy::log::{tracing, tracing_subscriber};
use bevy::prelude::*;
use bevy::sprite::Anchor;
use bevy::time::TimeUpdateStrategy;
use bevy_kinetype::kinetype::{Animator, PlayMode, PlayState, Player, Project};
use bevy_kinetype::{AnimatedText, KinetypePlugin, Pack, TextEvent, TextEventKind};

use crate::game::PACK;

/// An app whose asset folder is in memory, and whose frames last 0.05 seconds.
struct Host {
    app: App,
    files: Dir,
    events: Vec<TextEvent>,
}

impl Host {
    fn new() -> Self {
        let files = Dir::default();
        let root = files.clone();
        let source = AssetSourceBuilder::new(move || Box::new(MemoryAssetReader { root: root.clone() }));
        let mut app = App::new();
        app.register_asset_source(AssetSourceId::Default, source)
            .add_plugins((MinimalPlugins, AssetPlugin::default()))
            .add_plugins(KinetypePlugin::default().without_system_fonts())
            .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(50)))
            // So that what is logged reaches this thread's subscriber.
            .edit_schedule(PostUpdate, |schedule| {
                schedule.set_executor(SingleThreadedExecutor::new());
            });
        Self {
            app,
            files,
            events: Vec::new(),
        }
    }

    fn write(&self, name: &str, bytes: &[u8]) {
        self.files.insert_asset(Path::new(name), bytes.to_vec());
    }

    fn server(&self) -> &AssetServer {
        self.app.world().resource()
    }

    fn packs(&mut self) -> Mut<'_, Assets<Pack>> {
        self.app.world_mut().resource_mut()
    }

    fn spawn(&mut self, text: AnimatedText) -> Entity {
        self.app.world_mut().spawn(text).id()
    }

    fn text(&mut self, entity: Entity) -> Mut<'_, AnimatedText> {
        self.app.world_mut().get_mut(entity).unwrap()
    }

    fn player(&self, entity: Entity) -> Option<&Player> {
        self.app.world().get::<AnimatedText>(entity)?.player()
    }

    fn shows(&self, entity: Entity, words: &str) -> bool {
        self.player(entity).is_some_and(|player| player.plain_text() == words)
    }

    fn run(&mut self, frames: usize) {
        for _ in 0..frames {
            self.app.update();
            let mut messages = self.app.world_mut().resource_mut::<Messages<TextEvent>>();
            self.events.extend(messages.drain());
        }
    }

    #[track_caller]
    fn run_until(&mut self, is_done: impl Fn(&Self) -> bool) {
        for _ in 0..2000 {
            self.run(1);
            if is_done(self) {
                return;
            }
        }
        panic!("it did not happen in 2000 frames");
    }

    fn count(&self, kind: &TextEventKind) -> usize {
        self.events.iter().filter(|event| event.kind == *kind).count()
    }
}

/// Its one scene is called "line".
fn project(markup: &str) -> Project {
    let scene =
        format!(r#"{{ "name": "line", "text": "{markup}", "reveal": {{ "cps": 10 }}, "play": {{ "wait": true }} }}"#);
    let json = format!(r#"{{ "scenes": [{scene}] }}"#);
    Project::from_json(&json, ".").unwrap().without_system_fonts()
}

fn baked_file(markup: &str) -> Vec<u8> {
    project(markup).bake(None).unwrap().to_ktb()
}

#[derive(Clone, Default)]
struct Log(Arc<Mutex<Vec<u8>>>);

impl io::Write for Log {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.lock().unwrap().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn logged_by(work: impl FnOnce()) -> String {
    let log = Log::default();
    let writer = log.clone();
    let subscriber = tracing_subscriber::fmt().with_writer(move || writer.clone());
    tracing::subscriber::with_default(subscriber.finish(), work);
    String::from_utf8(log.0.lock().unwrap().clone()).unwrap()
}

#[test]
fn what_is_set_before_a_pack_has_loaded_is_kept() {
    let mut host = Host::new();
    host.write("game.ktp", PACK);
    let pack = host.server().load("game.ktp");
    let mut text = AnimatedText::from_scene(pack, Some("hit"));
    text.edit(|animator| {
        animator.set_argument("amount", 12);
        animator.set_size([300, 100])
    });
    text.edit_player(|player| {
        player.pause();
        Ok(())
    });
    assert!(text.player().is_none());
    let entity = host.spawn(text);

    host.run_until(|host| host.player(entity).is_some());
    let player = host.player(entity).unwrap();
    assert_eq!(player.plain_text(), "12");
    assert_eq!(player.baked().canvas_size(), Some([300, 100]));
    assert_eq!(player.state(), PlayState::Paused);
}

#[test]
fn a_text_that_is_reversed_before_it_has_loaded_starts_at_its_end() {
    let mut host = Host::new();
    host.write("title.ktb", &baked_file("A long title"));
    let mut text = AnimatedText::from_baked(host.server().load("title.ktb"));
    text.edit_player(|player| {
        player.set_play_mode(PlayMode::Reverse);
        Ok(())
    });
    let entity = host.spawn(text);
    host.run_until(|host| host.player(entity).is_some());
    assert!(host.player(entity).unwrap().time() > 1.0);
}

#[test]
fn events_name_their_entity_and_own_their_data() {
    let mut host = Host::new();
    let pack = host.packs().add(project("a b<event name=face mood=angry/>cdefgh"));
    let entity = host.spawn(AnimatedText::from_scene(pack, None));
    let marker = TextEventKind::Marker("face".into());
    host.run_until(|host| host.count(&marker) == 1);
    host.text(entity).advance();
    host.run_until(|host| host.count(&TextEventKind::Prompt) == 1);

    assert!(host.events.iter().all(|event| event.entity == entity));
    let face = host.events.iter().find(|event| event.kind == marker).unwrap();
    assert_eq!(face.attributes, [("mood".to_owned(), "angry".to_owned())]);
    let mut typed = String::new();
    for event in &host.events {
        if let TextEventKind::Glyph { index, text, .. } = &event.kind {
            typed.push_str(text);
            assert_eq!(event.is_space, text == " ");
            // The fourth glyph comes with the marker.
            assert_eq!(event.is_skipped, *index > 3, "{event:?}");
        }
    }
    assert_eq!(typed, "a bcdefgh");
}

#[test]
fn a_changed_pack_keeps_the_place_and_the_arguments() {
    let mut host = Host::new();
    let pack = host.packs().add(project("Hi<event name=greet/> {name}.<wait/> Bye."));
    let entity = host.spawn(AnimatedText::from_scene(pack.clone(), Some("line")));
    host.text(entity).edit(|animator| {
        animator.set_argument("name", "you");
        Ok(())
    });
    host.run_until(|host| host.count(&TextEventKind::Waiting) == 1);

    let changed = project("Good morning<event name=greet/>, {name}.<wait/> Farewell.");
    host.packs().insert(&pack, changed.into()).unwrap();
    host.run_until(|host| host.shows(entity, "Good morning, you. Farewell."));
    let player = host.player(entity).unwrap();
    assert!(player.is_waiting());
    assert_eq!(player.display_text().trim(), "Good morning, you.");
    assert_eq!(host.count(&TextEventKind::Marker("greet".into())), 1);
}

#[test]
fn a_baked_file_reloads_and_outlives_a_broken_save() {
    let mut host = Host::new();
    host.write("title.ktb", &baked_file("The first of the titles"));
    let entity = host.spawn(AnimatedText::from_baked(host.server().load("title.ktb")));
    host.run_until(|host| host.player(entity).is_some_and(|player| player.time() > 1.0));
    host.text(entity).player_mut().unwrap().pause();
    let time = host.player(entity).unwrap().time();

    host.write("title.ktb", b"half a file");
    host.server().reload("title.ktb");
    host.run_until(|host| {
        let id = host.server().get_path_id("title.ktb").unwrap();
        host.server().load_state(id).is_failed()
    });
    assert!(host.shows(entity, "The first of the titles"));

    host.write("title.ktb", &baked_file("The second of the titles"));
    host.server().reload("title.ktb");
    host.run_until(|host| host.shows(entity, "The second of the titles"));
    assert_eq!(host.player(entity).unwrap().time(), time);
}

#[test]
fn a_spawned_player_is_despawned_when_complete_and_follows_its_clock() {
    let mut host = Host::new();
    let project = Project::from_pack(PACK).unwrap().without_system_fonts();
    let mut template = Animator::new(&project, Some("hit")).unwrap();
    let mut hit = || AnimatedText::from_player(template.spawn(&[("amount", "5")]).unwrap());
    let in_game = host.spawn(hit().despawn_when_complete());
    let in_menu = host.spawn(hit().despawn_when_complete().in_real_time());
    let kept = host.spawn(hit().in_real_time());
    host.app.world_mut().resource_mut::<Time<Virtual>>().pause();

    host.run_until(|host| host.count(&TextEventKind::Complete) == 2);
    assert!(host.app.world().get_entity(in_menu).is_err());
    assert_eq!(host.player(kept).unwrap().state(), PlayState::Complete);
    assert_eq!(host.player(in_game).unwrap().time(), 0.0);
}

#[test]
fn errors_are_logged_once_and_a_mended_pack_ends_them() {
    let mut host = Host::new();
    let pack = host
        .packs()
        .add(Project::from_pack(PACK).unwrap().without_system_fonts());
    let missing = host.spawn(AnimatedText::from_scene(pack.clone(), Some("line")));
    let misused = host.spawn(AnimatedText::from_scene(pack.clone(), Some("hit")));
    let log = logged_by(|| {
        for _ in 0..10 {
            host.text(misused).edit(|animator| animator.set_size([0, 0]));
            host.text(missing).advance();
            host.run(1);
        }
    });
    assert_eq!(log.lines().count(), 2, "{log}");
    assert_eq!(log.matches("the width is 0").count(), 1, "{log}");
    assert_eq!(log.matches("no scene").count(), 1, "{log}");

    host.packs().insert(&pack, project("Here now").into()).unwrap();
    host.run(5);
    assert!(host.shows(missing, "Here now"));
    assert!(host.shows(misused, "87"), "a text whose scene has gone plays on");
}

#[test]
fn a_position_of_the_world_becomes_a_point_of_the_canvas() {
    let project = Project::from_pack(PACK).unwrap().without_system_fonts();
    let player = Player::new(project.bake(Some("hit")).unwrap());
    let text = AnimatedText::from_player(player).with_anchor(Anchor::TOP_LEFT);
    // Turned a quarter to the left, the canvas's x points up and its y to the right.
    let transform = Transform::from_xyz(100.0, 50.0, 3.0)
        .with_rotation(Quat::from_rotation_z(std::f32::consts::FRAC_PI_2))
        .with_scale(Vec3::new(2.0, 2.0, 0.0));
    let point = text.canvas_point(&transform.into(), Vec2::new(120.0, 110.0)).unwrap();
    assert!(Vec2::from(point).abs_diff_eq(Vec2::new(30.0, 10.0), 1e-3), "{point:?}");
    assert_eq!(text.canvas_point(&transform.into(), Vec2::new(90.0, 110.0)), None);
}
