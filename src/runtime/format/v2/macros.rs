//! Turns the table of version 2 into the code that writes and reads it.

/// Makes each choice, record and kind in a table `Stored`, and defines `can_meet`.
///
/// A row reads `"key" => name`. The key is what files hold, so it never changes. A choice past the count that version
/// 1 had, and a row under `newer`, is a need of every file that uses it. A newer field that is at its default is left
/// out, and needs nothing.
macro_rules! stored_table {
    (
        choices { $($choice_key:literal => $choice:ident, $old_count:literal in version 1;)* }
        $(
            record $record_key:literal => $record:ident {
                $($key:literal => $field:ident,)*
                $(newer { $($new_key:literal => $new_field:ident,)* })?
            }
        )*
        $(
            kinds $kinds_key:literal => $kinds:ident {
                $($kind_key:literal => $kind:ident $(($content:ident))?,)*
                $(newer { $($new_kind_key:literal => $new_kind:ident($new_content:ident),)* })?
            }
        )*
    ) => {
        /// Whether this release knows the thing that a need names.
        pub(super) fn can_meet(need: &str) -> bool {
            match need.split_once('.') {
                $(Some(($choice_key, name)) => $choice::from_name(name).is_some(),)*
                $($($(Some(($record_key, $new_key)) => true,)*)?)*
                $($($(Some(($kinds_key, $new_kind_key)) => true,)*)?)*
                _ => false,
            }
        }

        $(impl Stored for $choice {
            fn write(&self, writer: &mut CborWriter<'_>) {
                writer.plain(self.name());
            }

            fn read(value: CborValue<'_>) -> Result<Self, Malformed> {
                Self::from_name(value.text()?).ok_or(MALFORMED)
            }

            fn add_needs(&self, needs: &mut Needs) {
                if !Self::ALL[..$old_count].contains(self) {
                    needs.insert([$choice_key, self.name()].join("."));
                }
            }
        })*

        $(impl Stored for $record {
            fn write(&self, writer: &mut CborWriter<'_>) {
                writer.record([$($key),*].len() $($(+ usize::from(is_set(&self.$new_field)))*)?);
                $(write_field(writer, $key, &self.$field);)*
                $($(if is_set(&self.$new_field) {
                    write_field(writer, $new_key, &self.$new_field);
                })*)?
            }

            fn read(value: CborValue<'_>) -> Result<Self, Malformed> {
                let fields = value.fields()?;
                Ok(Self {
                    $($field: read_field(&fields, $key)?,)*
                    $($($new_field: match fields.get($new_key) {
                        Some(_) => read_field(&fields, $new_key)?,
                        None => Default::default(),
                    },)*)?
                })
            }

            fn add_needs(&self, needs: &mut Needs) {
                $(self.$field.add_needs(needs);)*
                $($(if is_set(&self.$new_field) {
                    needs.insert([$record_key, $new_key].join("."));
                    self.$new_field.add_needs(needs);
                })*)?
            }
        })*

        $(impl Stored for $kinds {
            fn write(&self, writer: &mut CborWriter<'_>) {
                match self {
                    $(Self::$kind $(($content))? => stored_table!(@variant writer, $kind_key $(, $content)?),)*
                    $($(Self::$new_kind($new_content) => stored_table!(@variant writer, $new_kind_key, $new_content),)*)?
                }
            }

            fn read(value: CborValue<'_>) -> Result<Self, Malformed> {
                match value.variant()? {
                    $(($kind_key, $($content,)? ..) => Ok(Self::$kind $((Stored::read($content)?))?),)*
                    $($(($new_kind_key, $new_content) => Ok(Self::$new_kind(Stored::read($new_content)?)),)*)?
                    _ => Err(MALFORMED),
                }
            }

            fn add_needs(&self, needs: &mut Needs) {
                match self {
                    $(Self::$kind $(($content))? => { $($content.add_needs(needs);)? })*
                    $($(Self::$new_kind($new_content) => {
                        needs.insert([$kinds_key, $new_kind_key].join("."));
                        $new_content.add_needs(needs);
                    })*)?
                }
            }
        })*

        #[allow(dead_code, reason = "a table may have no newer field")]
        fn is_set<T: Default + PartialEq>(value: &T) -> bool {
            *value != T::default()
        }
    };
    (@variant $writer:ident, $key:literal) => {
        $writer.plain($key)
    };
    (@variant $writer:ident, $key:literal, $content:ident) => {{
        $writer.record(1);
        write_field($writer, $key, $content);
    }};
}
pub(super) use stored_table;

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use crate::runtime::format::v2::cbor::{BytesForm, CborValue, CborWriter, MALFORMED, Malformed};
    use crate::runtime::format::v2::stored::{Needs, Stored, read_field, write_field};
    use crate::runtime::{Choice, choice};

    choice! {
        enum Join { Round = "round", Mitre = "mitre" }
    }

    #[derive(Debug, PartialEq)]
    struct Pen {
        join: Join,
        tip: Tip,
        glow: f32,
    }

    #[derive(Debug, PartialEq)]
    enum Tip {
        Plain,
        Dotted(u32),
    }

    stored_table! {
        choices { "join" => Join, 1 in version 1; }
        record "pen" => Pen {
            "join" => join,
            "tip" => tip,
            newer { "glow" => glow, }
        }
        kinds "tip" => Tip {
            "plain" => Plain,
            newer { "dotted" => Dotted(count), }
        }
    }

    #[track_caller]
    fn assert_stored(pen: Pen, expected: Value, expected_needs: &[&str]) {
        let mut bytes = Vec::new();
        pen.write(&mut CborWriter::new(&mut bytes, BytesForm::Raw));
        assert_eq!(minicbor_serde::from_slice::<Value>(&bytes).unwrap(), expected);
        let mut needs = Needs::new();
        pen.add_needs(&mut needs);
        assert_eq!(Vec::from_iter(&needs), expected_needs);
        assert!(needs.iter().all(|need| can_meet(need)));
        assert_eq!(Pen::read(CborValue(&bytes)).ok(), Some(pen));
    }

    #[test]
    fn only_what_is_newer_and_in_use_is_stored_and_needed() {
        let old = Pen {
            join: Join::Round,
            tip: Tip::Plain,
            glow: 0.0,
        };
        assert_stored(old, json!({ "join": "round", "tip": "plain" }), &[]);
        let new = Pen {
            join: Join::Mitre,
            tip: Tip::Dotted(3),
            glow: 2.0,
        };
        let stored = json!({ "join": "mitre", "tip": { "dotted": 3 }, "glow": 2.0 });
        assert_stored(new, stored, &["join.mitre", "pen.glow", "tip.dotted"]);
        assert!(!["join.bevel", "pen.shine", "pen"].into_iter().any(can_meet));
    }
}
