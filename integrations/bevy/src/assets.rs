//! Packs and baked files as assets.
//!
//! Each keeps its content behind an `Arc`, by whose address a text knows that the asset has been replaced.

use std::sync::Arc;

use bevy::asset::io::Reader;
use bevy::asset::{AssetLoader, LoadContext};
use bevy::prelude::*;
use kinetype::{Baked, Project};

/// A project with its fonts, images and tables. Load a `.ktp` file, or add one from memory with `Pack::from(project)`.
#[derive(Asset, TypePath, Clone, Debug)]
pub struct Pack(pub(crate) Arc<Project>);

impl Pack {
    /// For its tables, sounds and scene names.
    pub fn project(&self) -> &Project {
        &self.0
    }
}

impl From<Project> for Pack {
    fn from(project: Project) -> Self {
        Self(Arc::new(project))
    }
}

/// One baked scene. Load a `.ktb` file, or add one from memory with `BakedFile::from(baked)`.
#[derive(Asset, TypePath, Clone, Debug)]
pub struct BakedFile(pub(crate) Arc<Baked>);

impl BakedFile {
    /// The scene, from which any number of players can be made.
    pub fn baked(&self) -> &Baked {
        &self.0
    }
}

impl From<Baked> for BakedFile {
    fn from(baked: Baked) -> Self {
        Self(Arc::new(baked))
    }
}

#[derive(TypePath)]
pub(crate) struct PackLoader {
    pub uses_system_fonts: bool,
}

impl AssetLoader for PackLoader {
    type Asset = Pack;
    type Settings = ();
    type Error = BevyError;

    async fn load(&self, reader: &mut dyn Reader, _: &(), context: &mut LoadContext<'_>) -> Result<Pack> {
        let mut project = Project::from_pack(read_all(reader).await?)?;
        for warning in project.warnings() {
            warn!("{}: {warning}", context.path());
        }
        if !self.uses_system_fonts {
            project = project.without_system_fonts();
        }
        Ok(project.into())
    }

    fn extensions(&self) -> &[&str] {
        &["ktp"]
    }
}

#[derive(TypePath)]
pub(crate) struct BakedFileLoader;

impl AssetLoader for BakedFileLoader {
    type Asset = BakedFile;
    type Settings = ();
    type Error = BevyError;

    async fn load(&self, reader: &mut dyn Reader, _: &(), _: &mut LoadContext<'_>) -> Result<BakedFile> {
        Ok(Baked::from_bytes(&read_all(reader).await?)?.into())
    }

    fn extensions(&self) -> &[&str] {
        &["ktb"]
    }
}

async fn read_all(reader: &mut dyn Reader) -> std::io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    reader.read_to_end(&mut bytes).await?;
    Ok(bytes)
}
