//! How the parser looks up what a project defines. Names match in any case.

use crate::runtime::choice;

choice! {
    /// Whose tags a text may use besides Kinetype's.
    pub(crate) enum Dialect {
        Kinetype = "kinetype",
        /// Godot's and Yarn Spinner's.
        BbCode = "bbcode",
        /// TextMesh Pro's and Text Animator's.
        TextMeshPro = "textmeshpro",
    }
}

pub(crate) trait Names {
    fn dialect(&self) -> Dialect {
        Dialect::Kinetype
    }

    fn has(&self, kind: NameKind, name: &str) -> bool;
    /// Every name of a kind, for suggestions.
    fn all(&self, kind: NameKind) -> Vec<&str>;

    /// Whether an effect of this name is a preset that came after the first release, and not the project's own.
    fn is_newer_preset(&self, _name: &str) -> bool {
        false
    }

    /// Whether a bare `<name>` is sure to be meant as an effect, even with no close.
    fn is_sure_effect(&self, name: &str) -> bool {
        self.has(NameKind::Effect, name) && !self.is_newer_preset(name)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum NameKind {
    /// An entry, blueprint or preset.
    Effect,
    Style,
    Image,
}

/// What each `{name}` stands for.
pub(crate) trait ArgumentValues {
    fn value_of(&self, name: &str) -> Option<&str>;
}

/// As in a project that defines nothing.
impl Names for Dialect {
    fn dialect(&self) -> Dialect {
        *self
    }

    fn has(&self, _: NameKind, _: &str) -> bool {
        false
    }

    fn all(&self, _: NameKind) -> Vec<&str> {
        Vec::new()
    }
}
