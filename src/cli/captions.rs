//! `kinetype captions`.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::Args;
use serde_json::{Value, json};

use super::console::{self, CommandResult};
use super::output_flags::{OutputFlags, OutputTarget};
use super::picture_flags::PictureFlags;
use super::scene_flags::{ChosenScene, SceneFlags, baker_with, hide_text_flag};
use crate::bake::{BakeOptions, Speech};
use crate::content::{Cue, CuePages, load_subtitles};
use crate::export::{CaptionTrack, SceneExport};
use crate::files::Assets;
use crate::media::{VideoInfo, video_info};
use crate::project::{Canvas, EffectUse, Item, Project, Scene, Sizing, samples, scene_for_cue};
use crate::runtime::Problem;

#[derive(Args)]
#[command(after_help = "Examples:
  kinetype captions captions.kinetype.json --subtitles film.vtt -o captions.mov
  kinetype captions --subtitles talk.json --video talk.mp4 --spoken spoken_color --words 4 -o out.mp4
  kinetype captions --subtitles film.srt --list")]
#[command(mut_arg("output", |output| output.required(false).required_unless_present("list")))]
#[command(mut_args = hide_text_flag)]
pub(super) struct CaptionsCommand {
    #[command(flatten)]
    scene: SceneFlags,
    /// An SRT, WebVTT, ASS or SSA file, or Whisper's JSON
    #[arg(long, value_name = "SUBS")]
    subtitles: PathBuf,
    /// The subtitle file's encoding, if it is not Unicode: windows-1251, shift_jis and so on
    #[arg(long, value_name = "NAME")]
    encoding: Option<String>,
    /// A video to show the captions over; the output takes its size, rate, length and sound
    #[arg(long, value_name = "FILE")]
    video: Option<PathBuf>,
    /// An effect to play on each word as it is said, such as spoken_color
    #[arg(long, value_name = "NAME")]
    spoken: Option<String>,
    /// Regroup the speech into pages of at most this many words
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=1000))]
    words: Option<u32>,
    /// Print one JSON line a cue: start, end, plain and words
    #[arg(long, conflicts_with = "output")]
    list: bool,
    #[command(flatten)]
    output: OutputFlags,
    #[command(flatten)]
    picture: PictureFlags,
}

impl CaptionsCommand {
    pub fn run(self) -> CommandResult {
        self.scene.refuse_text("captions")?;
        let target = if self.list { None } else { Some(self.output.target()?) };
        self.output.watch.repeat(&self.scene, |inputs| {
            inputs.push(self.subtitles.clone());
            inputs.extend(self.video.clone());
            let chosen = self.scene.choose_or(samples::plain_captions, inputs)?;
            let subtitles = load_subtitles(&self.subtitles, self.encoding.as_deref(), &Assets::default())?;
            console::report(&subtitles.warnings);
            let subtitles = Arc::new(subtitles);
            let pages = CuePages::new(subtitles.clone(), self.words);
            match target {
                Some(target) => self.export(chosen, pages, target, inputs),
                None if self.words.is_none() => list(&chosen.project, subtitles.cues.iter().cloned()),
                None => list(&chosen.project, (0..pages.len()).map(|page| pages.cue(page))),
            }
        })
    }

    fn export(
        &self,
        mut chosen: ChosenScene,
        pages: CuePages,
        target: OutputTarget<'_>,
        inputs: &[PathBuf],
    ) -> CommandResult {
        let spoken = self.spoken.as_deref().map(EffectUse::named);
        chosen.options.speech = spoken.map(|EffectUse(effect)| Speech::without_words(effect));
        let mut under = None;
        if let Some(video) = &self.video {
            let info = video_info(video)?;
            let scale = self.shape_like(&info, &mut chosen);
            under = Some((video_scene(video, &info, &chosen)?, scale));
        }
        let template = chosen.into_template()?;
        let ChosenScene {
            project,
            scene,
            options,
            ..
        } = &template;
        let scene_of = |page| scene_for_cue(project, scene, &pages.cue(page), options.locale.as_deref(), false);
        template.check_variables((0..pages.len()).map(scene_of))?;
        let mut track = CaptionTrack::new(project, scene, options, pages, &self.subtitles);
        if let Some((video, scale)) = under {
            track = track.over(video, scale);
        }
        self.picture.export(&track, target, inputs)?;
        console::report(&track.into_warnings());
        Ok(())
    }

    /// Gives the template's canvas the shape of a video, and keeps its shorter side, so that the text takes the same share
    /// of any picture. Returns how many of the video's pixels each of the canvas's then is.
    fn shape_like(&self, video: &VideoInfo, chosen: &mut ChosenScene) -> f32 {
        let canvas = chosen.project.canvas_of(&chosen.scene);
        let [width, height] = video.size;
        let scale = width.min(height) as f32 / canvas.width.min(canvas.height) as f32;
        let [width, height] = video.size.map(|side| (side as f32 / scale).round() as u32);
        chosen.scene.canvas.width = Some(width);
        chosen.scene.canvas.height = Some(height);
        if height > width && !self.scene.has_project() {
            chosen.scene.style.padding = samples::tall_caption_padding(height);
        }
        scale
    }
}

/// A scene that is only a video, of its own size and rate.
fn video_scene(path: &Path, info: &VideoInfo, chosen: &ChosenScene) -> Result<SceneExport<'static>, Problem> {
    let video = Item {
        video: Some(path.to_string_lossy().into_owned()),
        sizing: Sizing::Stretch,
        ..Item::default()
    };
    let scene = Scene {
        canvas: Canvas {
            width: Some(info.size[0]),
            height: Some(info.size[1]),
            fps: Some(info.fps),
            ..Canvas::default()
        },
        items: vec![video.into()],
        ..Scene::default()
    };
    let project = Project::default();
    let output = baker_with(&chosen.shaper).bake(&project, &scene, &BakeOptions::default())?;
    console::report(&output.warnings);
    Ok(SceneExport::new(&project, &output))
}

fn list(project: &Project, cues: impl Iterator<Item = Arc<Cue>>) -> CommandResult {
    console::print(|out| {
        for cue in cues {
            let said = cue.words_among(project);
            let mut words: Vec<Value> = Vec::new();
            for word in &said.words {
                words.push(json!({ "text": said.text_of(word), "start": word.times.start, "end": word.times.end }));
            }
            let line = json!({ "start": cue.start, "end": cue.end, "plain": said.plain, "words": words });
            writeln!(out, "{line}")?;
        }
        Ok(())
    })
}
