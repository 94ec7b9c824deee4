//! Finding a project's problems, for the editor and the command line alike.

use std::borrow::Cow;

use indexmap::IndexSet;

use super::cache::BakeCache;
use super::resolved_effect::{ResolvedEffect, in_own_file};
use super::{BakeOptions, Baker, StyledText, analyse};
use crate::content::LocaleIndex;
use crate::markup::NodeKind;
use crate::project::{EffectUse, NarrowedScene, Project, Scene};
use crate::runtime::{FieldPath, Problem, ProblemKind};

/// Past so many, the later cues of a film are not checked.
const MOST_CUE_PROBLEMS: usize = 100;

/// The problems of every blueprint, entry and image, whether a scene uses it or not.
pub(crate) fn check_definitions(project: &Project) -> Vec<Problem> {
    let mut problems = Vec::new();
    for (name, slot) in project.blueprints.iter() {
        for problem in analyse(name, &slot.blueprint).problems {
            problems.push(in_own_file(project, name, problem));
        }
    }
    let mut cache = BakeCache::default();
    for name in project.entries.keys() {
        let entry = EffectUse::named(name).0;
        if let Err(error) = ResolvedEffect::new(project, &mut cache, &entry, FieldPath::of("entries"), &mut problems) {
            problems.push(error);
        }
    }
    problems.extend(missing_images(project));
    Problem::distinct(problems)
}

/// Also those that no scene shows, since a table's row may.
fn missing_images(project: &Project) -> Vec<Problem> {
    let mut warnings = Vec::new();
    for image in project.images.values().map(|image| project.resolve(image)) {
        if !project.assets.has(&image) {
            let message = "no such file; check the path (the image is left out)";
            warnings.push(Problem::warning(ProblemKind::MissingFile, message).in_file(&image));
        }
    }
    warnings
}

/// How many cues of a scene's captions are checked.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum CheckedCues {
    /// It is as quick for a film as for a minute.
    First,
    All,
}

/// The problems of one scene, in its own language and in each translation.
pub(crate) fn check_scene(baker: &mut Baker, project: &Project, index: usize, cues: CheckedCues) -> Vec<Problem> {
    let mut bake = |project: &Project, scene: &Scene, locale: Option<&String>| {
        let options = BakeOptions {
            locale: locale.cloned(),
            ..BakeOptions::for_scene(index)
        };
        let mut problems = Vec::new();
        let mut time = Some(0.0);
        while time.is_some() && problems.len() < MOST_CUE_PROBLEMS {
            match baker.bake_near(project, scene, &options, time) {
                Ok(output) => {
                    problems = Problem::distinct([problems, output.warnings].concat());
                    let next = output.media.baked_captions.map(|baked| baked.end);
                    time = next.filter(|next| cues == CheckedCues::All && next.is_finite() && Some(*next) > time);
                }
                Err(error) => return vec![error],
            }
        }
        problems
    };
    let scene = &project.scenes[index];
    let mut problems = bake(project, scene, None);
    let codes: IndexSet<&String> = scene.translated_codes().collect();
    if codes.is_empty() {
        return problems;
    }
    // A copy of the project has all its scenes, so it pays only where there are more locales than scenes.
    let locales = (project.locales.len() > project.scenes.len()).then(|| LocaleIndex::new(&project.locales));
    let mut narrowed_project = Cow::Borrowed(project);
    let narrowed_scene = NarrowedScene::new(scene);
    for code in codes {
        if let Some(locales) = &locales {
            narrowed_project.to_mut().locales.0 = locales.narrowed(&[code]);
        }
        let scene = narrowed_scene.for_locale(code, project.locale.as_deref(), |_| {});
        problems.extend(bake(&narrowed_project, &scene, Some(code)));
    }
    problems
}

/// The parser's warnings, and those about the attributes of animation tags, with nothing baked.
pub(crate) fn check_markup(project: &Project, text: &StyledText<'_>) -> Vec<Problem> {
    let mut warnings = text.parsed.warnings.clone();
    let mut cache = BakeCache::default();
    for node in text.parsed.nodes.iter().filter(|node| !node.attributes.is_empty()) {
        let NodeKind::Animation(name) = &node.kind else {
            continue;
        };
        let entry = EffectUse::named(name).0;
        match ResolvedEffect::new(project, &mut cache, &entry, FieldPath::of("text"), &mut Vec::new()) {
            Ok(mut effect) => effect.set_attributes(node, &mut warnings),
            Err(error) => warnings.add(node.span.clone(), error.kind(), || error.to_string()),
        }
    }
    text.placed(&warnings, &BakeOptions::default())
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use serde_json::{Map, json};

    use super::*;

    #[test]
    fn each_of_many_languages_is_baked_from_only_its_own_and_has_its_own_problems() {
        let many = || (0..2000).map(|number| (format!("x{number}"), json!("dragon")));
        let mut translations: Map<_, _> = many().collect();
        translations.extend([("pt_br", ""), ("PT", "<wav>lobo</>")].map(|(code, text)| (code.into(), text.into())));
        let mut matches: Map<_, _> = many().collect();
        matches.extend([("en", "dragon"), ("pt", "ave")].map(|(code, words)| (code.into(), words.into())));
        let scene = json!({ "text": "dragon", "translations": translations, "anchors": { "a": { "match": matches } } });
        let text = json!({ "locale": "en", "scenes": [scene] }).to_string();
        let project = crate::project::parse(&text, Path::new("")).unwrap().project;

        let narrowed = NarrowedScene::new(&project.scenes[0]);
        let scene = narrowed.for_locale("pt-BR", Some("en"), |_| {});
        assert_eq!(Vec::from_iter(scene.translations.keys()), ["pt_br", "PT"]);
        assert_eq!(Vec::from_iter(scene.anchors["a"].matches.0.keys()), ["pt", "en"]);

        let mut baker = Baker::new(None);
        let mut from_whole = Vec::new();
        for code in ["pt_br", "PT"] {
            let options = BakeOptions {
                locale: Some(code.to_owned()),
                ..BakeOptions::for_scene(0)
            };
            from_whole.extend(baker.bake(&project, &project.scenes[0], &options).unwrap().warnings);
        }
        assert_eq!(from_whole.len(), 4);
        assert_eq!(check_scene(&mut baker, &project, 0, CheckedCues::All), from_whole);
    }
}
