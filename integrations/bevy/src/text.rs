//! The component for one text, and the system that plays it.

use bevy::prelude::*;
use bevy::sprite::Anchor;
use kinetype::{Animator, Event, PlayState, Player, Problem};

use crate::assets::{BakedFile, Pack};
use crate::content::{Content, Source};
use crate::event::TextEvent;
use crate::problem_log::ProblemLog;

type Edit = Box<dyn FnOnce(&mut Content, &mut ProblemLog) + Send + Sync>;

/// One text, which starts to play as soon as its asset has loaded. A pixel of its canvas is one unit of its `Transform`.
#[derive(Component)]
#[require(Transform, Visibility)]
pub struct AnimatedText {
    /// The point of the canvas that lies at the entity's position. It is the centre at first.
    pub anchor: Anchor,
    source: Source,
    content: Content,
    /// Those that wait for the asset.
    edits: Vec<Edit>,
    /// Those that have not been sent yet.
    events: Vec<TextEvent>,
    pub(crate) log: ProblemLog,
    despawns_when_complete: bool,
    uses_real_time: bool,
}

impl AnimatedText {
    /// The scene of that name in a pack, or its first.
    pub fn from_scene(pack: Handle<Pack>, scene: Option<&str>) -> Self {
        let name = scene.map(str::to_owned);
        Self::new(Source::Scene { pack, name, seen: None }, Content::Unloaded)
    }

    /// A baked file. It has a player and no animator.
    pub fn from_baked(file: Handle<BakedFile>) -> Self {
        Self::new(Source::BakedFile { file, seen: None }, Content::Unloaded)
    }

    /// A ready player, such as one from [`Animator::spawn`]. It goes on as it is, so a stopped one stays stopped.
    pub fn from_player(player: Player) -> Self {
        Self::new(Source::Player, Content::Player(Box::new(player)))
    }

    fn new(source: Source, content: Content) -> Self {
        Self {
            anchor: Anchor::CENTER,
            source,
            content,
            edits: Vec::new(),
            events: Vec::new(),
            log: ProblemLog::default(),
            despawns_when_complete: false,
            uses_real_time: false,
        }
    }

    /// The same text with another anchor.
    #[must_use]
    pub fn with_anchor(mut self, anchor: Anchor) -> Self {
        self.anchor = anchor;
        self
    }

    /// The same text, whose entity is despawned when its last pass has ended.
    #[must_use]
    pub fn despawn_when_complete(mut self) -> Self {
        self.despawns_when_complete = true;
        self
    }

    /// The same text, which plays on while `Time<Virtual>` is paused or slowed, as a pause menu must.
    #[must_use]
    pub fn in_real_time(mut self) -> Self {
        self.uses_real_time = true;
        self
    }

    /// Changes the animator now, or as soon as the pack has loaded. An error is logged.
    pub fn edit(&mut self, edit: impl FnOnce(&mut Animator) -> Result<(), Problem> + Send + Sync + 'static) {
        self.edit_content(move |content, log| match content.animator_mut() {
            Some(animator) => log.check(edit(animator)),
            None => log.error("this text is baked, so it has no animator; use edit_player, or a scene of a pack"),
        });
    }

    /// Changes the player now, or as soon as the asset has loaded. An error is logged.
    pub fn edit_player(&mut self, edit: impl FnOnce(&mut Player) -> Result<(), Problem> + Send + Sync + 'static) {
        self.edit_content(move |content, log| log.check(content.player_mut().map_or(Ok(()), edit)));
    }

    fn edit_content(&mut self, edit: impl FnOnce(&mut Content, &mut ProblemLog) + Send + Sync + 'static) {
        if self.player().is_some() {
            edit(&mut self.content, &mut self.log);
        } else {
            self.edits.push(Box::new(edit));
        }
    }

    /// None until the pack has loaded, and for a text that is not a scene of a pack.
    pub fn animator(&self) -> Option<&Animator> {
        self.content.animator()
    }

    /// The same, for its setters.
    pub fn animator_mut(&mut self) -> Option<&mut Animator> {
        self.content.animator_mut()
    }

    /// None until the asset has loaded.
    pub fn player(&self) -> Option<&Player> {
        self.content.player()
    }

    /// None until the asset has loaded. Events of what is called on it go to the caller, and are not sent as messages.
    pub fn player_mut(&mut self) -> Option<&mut Player> {
        self.content.player_mut()
    }

    /// [`Player::advance`], with its events sent as messages. It does nothing until the asset has loaded.
    pub fn advance(&mut self) {
        self.control(|player, on_event| player.advance(on_event));
    }

    /// The same for [`Player::skip_to_end`].
    pub fn skip_to_end(&mut self) {
        self.control(|player, on_event| player.skip_to_end(on_event));
    }

    /// The same for [`Player::dismiss`].
    pub fn dismiss(&mut self) {
        self.control(|player, on_event| player.dismiss(on_event));
    }

    fn control(&mut self, control: impl FnOnce(&mut Player, &mut dyn FnMut(Event<'_>))) {
        self.refresh();
        if let Some(player) = self.content.player_mut() {
            control(player, &mut |event| self.events.extend(TextEvent::unaddressed(event)));
        }
    }

    fn refresh(&mut self) {
        if let Some(animator) = self.content.animator_mut() {
            self.log.check(animator.refresh());
        }
    }

    /// The point of the canvas at a position of the world, for [`Player::link_at`] and [`Player::glyph_at`]. `transform`
    /// is this entity's. None outside the canvas, and until the asset has loaded.
    pub fn canvas_point(&self, transform: &GlobalTransform, position: Vec2) -> Option<[f32; 2]> {
        let in_world = position.extend(transform.translation().z);
        let mut placement = transform.affine();
        // A 2D game may well scale z to 0, which would leave no inverse.
        placement.matrix3.z_axis = Vec3A::Z;
        let local = placement.inverse().transform_point3(in_world);
        let point = Vec2::new(local.x, -local.y) + self.anchor_point()?;
        let canvas = Rect::from_corners(Vec2::ZERO, self.canvas_size()?);
        canvas.contains(point).then_some(point.to_array())
    }

    fn canvas_size(&self) -> Option<Vec2> {
        Some(UVec2::from(self.player()?.baked().canvas_size()?).as_vec2())
    }

    /// The anchor in pixels of the canvas, where y points down.
    pub(crate) fn anchor_point(&self) -> Option<Vec2> {
        Some(self.canvas_size()? * Vec2::new(0.5 + self.anchor.x, 0.5 - self.anchor.y))
    }

    fn follow_asset(&mut self, packs: &Assets<Pack>, files: &Assets<BakedFile>) {
        let Some(arrival) = self.source.take_arrival(packs, files) else {
            return;
        };
        self.log.forget();
        let received = self.content.receive(arrival, self.source.scene_name());
        self.log.check(received);
        if self.player().is_some() && !self.edits.is_empty() {
            self.apply_waiting_edits();
        }
    }

    fn apply_waiting_edits(&mut self) {
        let start_time = self.player().map(Player::time);
        for edit in std::mem::take(&mut self.edits) {
            edit(&mut self.content, &mut self.log);
        }
        let is_at_start = self.player().map(Player::time) == start_time;
        self.refresh();
        // The edits may have moved the start, as reverse mode does.
        if let Some(player) = self.player_mut()
            && is_at_start
            && player.state() == PlayState::Playing
        {
            player.play();
        }
    }

    fn tick(&mut self, seconds: f64) {
        let on_event = |event: Event<'_>| self.events.extend(TextEvent::unaddressed(event));
        if let Some(animator) = self.content.animator_mut() {
            self.log.check(animator.tick(seconds, on_event));
            self.log.set_warnings(animator.warnings());
        } else if let Some(player) = self.content.player_mut() {
            player.tick(seconds, on_event);
        }
    }

    fn is_complete(&self) -> bool {
        self.player()
            .is_some_and(|player| player.state() == PlayState::Complete)
    }
}

pub(crate) fn play_texts(
    mut commands: Commands,
    mut texts: Query<(Entity, &mut AnimatedText)>,
    mut messages: MessageWriter<TextEvent>,
    packs: Res<Assets<Pack>>,
    files: Res<Assets<BakedFile>>,
    game_time: Res<Time<Virtual>>,
    real_time: Res<Time<Real>>,
) {
    for (entity, text) in &mut texts {
        let text = text.into_inner();
        text.follow_asset(&packs, &files);
        let step = if text.uses_real_time {
            // The same limit as the game's clock has, so that a stall does not make the text race afterwards.
            real_time.delta().min(game_time.max_delta())
        } else {
            game_time.delta()
        };
        text.tick(step.as_secs_f64());
        text.log.write(entity, text.source.scene_name());
        messages.write_batch(text.events.drain(..).map(|event| TextEvent { entity, ..event }));
        if text.despawns_when_complete && text.is_complete() {
            commands.entity(entity).try_despawn();
        }
    }
}
