//! Every effect, tag and anchor that plays in a scene, each with its range.

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashMap};
use std::ops::Range;
use std::sync::Arc;

use super::cache::BakeCache;
use super::facts::FoundAnchor;
use super::memory::{MemoryTally, WARNING_BYTES};
use super::resolved_effect::ResolvedEffect;
use super::{BakeOptions, VariableOverride};
use crate::markup::{NodeKind, ParsedText, TextWarnings};
use crate::project::{EffectUse, Entry, Project, Scene, same_name};
use crate::runtime::{FieldPath, Problem, ProblemKind, limits, suggestion};

pub(super) struct ResolvedEffects {
    /// The scene's own list.
    pub whole_text: Vec<ResolvedEffect>,
    /// Tags and anchors by first glyph, outermost first.
    pub ranged: Vec<RangedEffect>,
    /// What each name in a tag or anchor stands for, before attributes; by that name in lower case.
    pub named: HashMap<String, ResolvedEffect>,
    /// What plays on each word of a caption.
    pub spoken: Option<ResolvedEffect>,
    /// What their copies of the variables, and their warnings, take.
    pub memory: MemoryTally,
}

pub(super) struct RangedEffect {
    pub glyphs: Range<usize>,
    pub effect: ResolvedEffect,
}

/// The variables that some effect has.
#[derive(Default)]
pub(super) struct VariableNames(BTreeSet<EffectVariable>);

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct EffectVariable {
    name: String,
    effect: Arc<str>,
}

/// All that names a scene's effects.
pub(super) struct EffectSources<'a> {
    pub project: &'a Project,
    pub scene: &'a Scene,
    pub options: &'a BakeOptions,
    pub parsed: &'a ParsedText,
    pub anchors: &'a [FoundAnchor],
}

struct EffectResolver<'a> {
    sources: &'a EffectSources<'a>,
    cache: &'a mut BakeCache,
    warnings: &'a mut Vec<Problem>,
    named: HashMap<String, ResolvedEffect>,
    memory: MemoryTally,
}

impl ResolvedEffects {
    pub fn new(
        sources: &EffectSources<'_>,
        cache: &mut BakeCache,
        warnings: &mut Vec<Problem>,
        text_warnings: &mut TextWarnings,
    ) -> Result<Self, Problem> {
        let EffectSources {
            scene,
            options,
            parsed,
            anchors,
            ..
        } = *sources;
        let mut resolver = EffectResolver {
            sources,
            cache,
            warnings,
            named: HashMap::new(),
            memory: MemoryTally::default(),
        };
        let mut whole_text = Vec::new();
        for (index, EffectUse(entry)) in scene.effects.iter().enumerate() {
            whole_text.push(resolver.resolve(entry, options.path_of("effects").item(index))?);
        }
        let mut ranged = Vec::new();
        for node in parsed.nodes.iter().filter(|node| !node.glyphs.is_empty()) {
            let NodeKind::Animation(name) = &node.kind else {
                continue;
            };
            let mut effect = resolver.by_name(name, || options.path_of("text"))?;
            resolver.count_copies(&effect, 1)?;
            effect.set_attributes(node, text_warnings);
            ranged.push(RangedEffect {
                glyphs: node.glyphs.clone(),
                effect,
            });
        }
        for (anchor, found) in scene.anchors.values().zip(anchors) {
            let Some(entry) = &anchor.entry else { continue };
            let effect = resolver.by_name(entry, || options.path_of("anchors").field(&found.name).field("entry"))?;
            resolver.count_copies(&effect, found.ranges.len())?;
            for glyphs in &found.ranges {
                ranged.push(RangedEffect {
                    glyphs: glyphs.clone(),
                    effect: effect.clone(),
                });
            }
        }
        ranged.sort_by_key(|ranged| (ranged.glyphs.start, Reverse(ranged.glyphs.end)));
        let speech = options.speech.as_ref();
        let spoken = speech.map(|speech| resolver.resolve(&speech.effect, options.path_of("spoken")));

        let effects = Self {
            spoken: spoken.transpose()?,
            whole_text,
            ranged,
            named: resolver.named,
            memory: resolver.memory,
        };
        let glyph_layers = effects.glyph_layers(parsed.glyphs.len());
        limits::GLYPH_LAYERS
            .check(glyph_layers)
            .map_err(|error| error.at(options.path_of("text")))?;
        Ok(effects)
    }

    pub fn glyph_layers(&self, glyph_count: usize) -> u64 {
        let layers_on = |glyphs: usize, effect: &ResolvedEffect| glyphs as u64 * effect.program.layer_count as u64;
        let whole_text = self
            .whole_text
            .iter()
            .chain(&self.spoken)
            .map(|effect| layers_on(glyph_count, effect));
        let ranged = self
            .ranged
            .iter()
            .map(|ranged| layers_on(ranged.glyphs.len(), &ranged.effect));
        whole_text.chain(ranged).fold(0, u64::saturating_add)
    }

    /// None are listed where the options set no variable.
    pub fn variable_names(&self, options: &BakeOptions) -> VariableNames {
        if options.variables.is_empty() {
            return VariableNames::default();
        }
        let effects = self.whole_text.iter().chain(self.named.values()).chain(&self.spoken);
        let mut names = VariableNames::default();
        for effect in effects {
            for name in effect.program.blueprint.variables.keys() {
                names.0.insert(EffectVariable {
                    name: name.clone(),
                    effect: effect.name.clone(),
                });
            }
        }
        names
    }
}

impl VariableNames {
    pub fn add(&mut self, other: &Self) {
        self.0.extend(other.0.iter().cloned());
    }

    /// A warning for each of the options' variables that is not among them.
    pub fn unused(&self, options: &BakeOptions) -> Vec<Problem> {
        let mut warnings = Vec::new();
        for wanted @ VariableOverride { entry, name, .. } in &options.variables {
            let reached = self.0.iter().filter(|variable| wanted.is_for(&variable.effect));
            let mut known: Vec<&str> = reached.map(|variable| variable.name.as_str()).collect();
            if known.iter().any(|known| same_name(known, name)) {
                continue;
            }
            known.dedup();
            let named = entry
                .as_ref()
                .map(|entry| format!(" named \"{entry}\""))
                .unwrap_or_default();
            let listed = if known.is_empty() {
                "none has any".to_owned()
            } else {
                format!("they have: {}", known.join(", "))
            };
            let message = format!(
                "no effect{named} has a variable \"{name}\" ({listed}){}",
                suggestion(name, known)
            );
            warnings.push(Problem::warning(ProblemKind::UnknownName, message));
        }
        warnings
    }
}

impl EffectResolver<'_> {
    /// `path` is where the entry is written.
    fn resolve(&mut self, entry: &Entry, path: FieldPath) -> Result<ResolvedEffect, Problem> {
        let earlier_warnings = self.warnings.len();
        let mut effect = ResolvedEffect::new(self.sources.project, self.cache, entry, path, self.warnings)?;
        self.count_bytes((self.warnings.len() - earlier_warnings) * WARNING_BYTES)?;
        for wanted @ VariableOverride { name, value, .. } in &self.sources.options.variables {
            if wanted.is_for(&effect.name) && effect.has_variable(name) {
                let name_variable =
                    |error: Problem| error.reworded(|cause| format!("the variable \"{name}\": {cause}"));
                effect.set_variable(name, value).map_err(name_variable)?;
            }
        }
        self.count_copies(&effect, 1)?;
        Ok(effect)
    }

    fn count_copies(&mut self, effect: &ResolvedEffect, copies: usize) -> Result<(), Problem> {
        self.count_bytes(copies.saturating_mul(size_of_val(&effect.variables[..])))
    }

    fn count_bytes(&mut self, bytes: usize) -> Result<(), Problem> {
        self.memory
            .add(bytes)
            .map_err(|error| error.at(self.sources.options.path_of("text")))
    }

    fn by_name(&mut self, name: &str, path: impl FnOnce() -> FieldPath) -> Result<ResolvedEffect, Problem> {
        let key = name.to_lowercase();
        if let Some(known) = self.named.get(&key) {
            return Ok(known.clone());
        }
        let effect = self.resolve(&EffectUse::named(name).0, path())?;
        self.named.insert(key, effect.clone());
        Ok(effect)
    }
}
