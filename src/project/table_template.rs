//! A template that is made ready once for all the cells of a table.

use std::sync::OnceLock;

use aho_corasick::AhoCorasick;

use super::line_scenes::set_cell_text;
use super::{Anchor, NarrowedScene, Project, Scene};
use crate::content::Table;
use crate::runtime::{Problem, ProblemKind};

/// It gives the scenes of [`super::scene_for_row`], and searches each row only once for its anchors' words.
pub(crate) struct TableTemplate<'a> {
    project: &'a Project,
    whole: &'a Scene,
    narrowed: NarrowedScene<'a>,
    table: &'a Table,
    /// For each of the main text's anchors: its words in all languages, in lower case.
    searchers: Vec<AhoCorasick>,
    /// For each row: whether it holds each anchor's words. Empty where there are no anchors.
    findings: Vec<OnceLock<Vec<bool>>>,
}

impl<'a> TableTemplate<'a> {
    pub fn new(project: &'a Project, template: &'a Scene, table: &'a Table) -> Result<Self, Problem> {
        let anchors = match template.main_item() {
            Some(index) => &template.items[index].anchors,
            None => &template.anchors,
        };
        let mut findings = Vec::new();
        if !anchors.is_empty() {
            findings.resize_with(table.rows.len(), OnceLock::new);
        }
        Ok(Self {
            project,
            whole: template,
            narrowed: NarrowedScene::new(template),
            table,
            searchers: anchors.values().map(searcher_of).collect::<Result<_, _>>()?,
            findings,
        })
    }

    pub fn whole_scene(&self, row: usize, column: usize) -> Scene {
        let mut scene = self.whole.clone();
        self.fill(&mut scene, row, column);
        scene
    }

    /// With nothing of the other languages, which changes only its fingerprint.
    pub fn narrowed_scene(&self, row: usize, column: usize) -> Scene {
        let code = &self.table.locales[column];
        let project_locale = self.project.locale.as_deref();
        self.narrowed
            .for_locale(code, project_locale, |scene| self.fill(scene, row, column))
    }

    fn fill(&self, scene: &mut Scene, row: usize, column: usize) {
        if let Some(findings) = self.findings.get(row) {
            let mut is_found = findings.get_or_init(|| self.search(row)).iter();
            scene.edit_main_text(|main| main.anchors.retain(|_, _| is_found.next() == Some(&true)));
        }
        set_cell_text(scene, self.project, self.table, &self.table.rows[row], column);
    }

    fn search(&self, row: usize) -> Vec<bool> {
        let row = &self.table.rows[row];
        let texts = row.texts.iter().chain(&row.source);
        let texts: Vec<String> = texts.map(|text| text.to_lowercase()).collect();
        let is_found = |searcher: &AhoCorasick| texts.iter().any(|text| searcher.is_match(text));
        self.searchers.iter().map(is_found).collect()
    }
}

fn searcher_of(anchor: &Anchor) -> Result<AhoCorasick, Problem> {
    let words = anchor.matches.0.values().map(|words| words.to_lowercase());
    // The other kinds are quicker to search, but may take hundreds of bytes for each letter.
    let kind = Some(aho_corasick::AhoCorasickKind::NoncontiguousNFA);
    AhoCorasick::builder()
        .kind(kind)
        .dense_depth(0)
        .build(words)
        .map_err(|_| {
            Problem::error(
                ProblemKind::OverLimit,
                "an anchor's matches are too long to search for; shorten them",
            )
        })
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use serde_json::json;

    use super::*;
    use crate::content::{TableOptions, load_table};
    use crate::project::{parse, scene_for_row};

    #[test]
    fn a_cell_has_its_rows_anchors_and_once_narrowed_only_the_matches_that_it_can_use() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.csv");
        std::fs::write(
            &path,
            "key,en,de,fr\na,A wolf,Ein DRACHE,\nb,Gold,Gold,Or\nc,No,Nein,Non\n",
        )
        .unwrap();
        let table = load_table(&path, &TableOptions::default()).unwrap();
        let anchors = json!({
            "beast": { "match": { "en": "dragon", "de": "Drache", "fr": "dragon" } },
            "gold": { "match": "gold" },
        });
        let text = json!({ "text": "", "anchors": anchors });
        for scene in [json!({ "items": [text] }), text] {
            let project = parse(&json!({ "scenes": [scene] }).to_string(), Path::new(""))
                .unwrap()
                .project;
            let template = TableTemplate::new(&project, &project.scenes[0], &table).unwrap();
            for (index, row) in table.rows.iter().enumerate() {
                for column in 0..3 {
                    let alone = scene_for_row(&project, &project.scenes[0], &table, row, column);
                    assert_eq!(template.whole_scene(index, column), alone);
                }
            }
            let codes = |row, column| {
                template.narrowed_scene(row, column).edit_main_text(|main| {
                    let codes = main.anchors.values().flat_map(|anchor| anchor.matches.0.keys());
                    Vec::from_iter(codes.cloned())
                })
            };
            assert_eq!(codes(0, 1), ["de"]);
            assert_eq!(codes(0, 2), ["en", "de", "fr"]);
            assert_eq!(codes(1, 2), ["*"]);
            assert!(codes(2, 0).is_empty());
        }
    }
}
