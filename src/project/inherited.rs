//! Records whose fields come from the level around them unless they are set, as a style's do.

use super::field::widened;
use super::font_settings::{Axes, Features};
use super::form::FormValue;
use super::style_path::StylePath;
use crate::runtime::{Choice, Color};

/// Declares the record as written, in which every field is optional, and its resolved form, in which every field has
/// a value. One row gives both, and with them the loader, the saver, the merging, the hashes, the schema and the form.
///
/// A row is `name: Written => Resolved = default`, then perhaps `, in range` and `, since 2` as for `record!`, then
/// `, form("Label", Group, control)`, in which `, after "Label"` may move it in the form. Last may come
/// `, first value`, for a field that can have nothing to inherit.
///
/// After the rows may come `unwritten { name: Type; }`, for what only the resolved form has, and `making_room function`,
/// which clears from the resolved form whatever the fields of a level stand in for, before they are laid over it.
macro_rules! inherited_record {
    (
        $(#[doc = $doc:literal])*
        struct $name:ident => $(#[$resolved_meta:meta])* $resolved:ident {
            $(
                $(#[doc = $field_doc:literal])*
                $field:ident: $type:ty => $resolved_type:ty = $default:expr
                $(, in $range:expr)? $(, since $since:literal)?,
                form($label:literal, $group:ident, $control:expr $(, after $after:literal)?) $(, first $first:expr)?;
            )*
        }
        $(unwritten { $($(#[doc = $unwritten_doc:literal])* $unwritten:ident: $unwritten_type:ty;)* })?
        $(making_room $making_room:path)?
    ) => {
        $crate::project::record::record! {
            $(#[doc = $doc])*
            struct $name {
                $(
                    $(#[doc = $field_doc])*
                    $field: Option<$type> = None $(, in $range)? $(, since $since)?,
                    otherwise <$type as $crate::project::inherited::Inheritable<$resolved_type>>::unchanged(&$default);
                )*
            }
        }

        $(#[doc = $doc])*
        /// Every level is merged, and every default filled in.
        #[derive(Clone, Debug, PartialEq)]
        $(#[$resolved_meta])*
        pub(crate) struct $resolved {
            $($(#[doc = $field_doc])* pub $field: $resolved_type,)*
            $($($(#[doc = $unwritten_doc])* pub $unwritten: $unwritten_type,)*)?
        }

        const _: () = {
            use serde::ser::SerializeTuple;
            use $crate::project::form::{FormGroup, FormRow, FormValue};
            use $crate::project::inherited::Inheritable;
            use $crate::project::record::given_or;

            impl Default for $resolved {
                fn default() -> Self {
                    Self { $($field: $default,)* $($($unwritten: Default::default(),)*)? }
                }
            }

            impl $resolved {
                /// This, with the fields that `own` sets laid over it.
                pub fn with(mut self, own: &$name) -> Self {
                    $($making_room(&mut self, own);)?
                    $(if let Some(value) = &own.$field {
                        value.lay_over(&mut self.$field);
                    })*
                    self
                }
            }

            /// The form that is hashed. A field newer than version 1 is in it only where it differs from its default,
            /// so that adding one changes no fingerprint of a scene that does not use it.
            impl serde::Serialize for $resolved {
                fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                    let mut fields = serializer.serialize_tuple([$(stringify!($field)),*].len())?;
                    $(
                        let since: u32 = given_or!($($since)?; 1);
                        if since == 1 {
                            fields.serialize_element(&self.$field)?;
                        } else {
                            let default: $resolved_type = $default;
                            if self.$field != default {
                                fields.serialize_element(&(stringify!($field), &self.$field))?;
                            }
                        }
                    )*
                    $($(if self.$unwritten != <$unwritten_type>::default() {
                        fields.serialize_element(&(stringify!($unwritten), &self.$unwritten))?;
                    })*)?
                    fields.end()
                }
            }

            impl $name {
                /// A row for each field, in the form's order.
                pub fn form(&self, inherited: &$resolved) -> Vec<FormRow> {
                    let rows = vec![$({
                        let shown = |value: &$type| value.to_form(&inherited.$field);
                        let unchanged = <$type>::unchanged(&inherited.$field);
                        let first = unchanged.clone()$(.or_else(|| Some($first)))?;
                        FormRow {
                            name: stringify!($field),
                            label: $label,
                            help: concat!($($field_doc),*).trim(),
                            group: FormGroup::$group,
                            after: given_or!($(Some($after))?; None),
                            control: $control,
                            range: given_or!($($range)?; $crate::project::reader::ANY_NUMBER),
                            own: self.$field.as_ref().map(shown),
                            inherited: unchanged.as_ref().map(shown),
                            first: shown(&first.expect("a field that can have nothing to inherit gives `first`")),
                        }
                    }),*];
                    $crate::project::form::in_form_order(rows)
                }

                /// Sets the field of each row to the row's own value.
                pub fn set_form(&mut self, rows: &[FormRow]) {
                    for row in rows {
                        $(if row.name == stringify!($field) {
                            let old = self.$field.take();
                            let read = |value| <$type as Inheritable<$resolved_type>>::from_form(value, old);
                            self.$field = row.own.as_ref().and_then(read);
                        })*
                    }
                }
            }

            /// As a field of another record, which may have none of it.
            impl Inheritable<Option<$resolved>> for $name {
                fn lay_over(&self, resolved: &mut Option<$resolved>) {
                    *resolved = Some(resolved.take().unwrap_or_default().with(self));
                }

                fn unchanged(resolved: &Option<$resolved>) -> Option<Self> {
                    resolved.is_some().then(Self::default)
                }

                fn to_form(&self, inherited: &Option<$resolved>) -> FormValue {
                    FormValue::Parts(self.form(inherited.as_ref().unwrap_or(&$resolved::default())))
                }

                fn from_form(value: &FormValue, old: Option<Self>) -> Option<Self> {
                    let FormValue::Parts(rows) = value else { return old };
                    let mut record = old.unwrap_or_default();
                    record.set_form(rows);
                    Some(record)
                }
            }

            /// As a list, which replaces the one that it inherits. Its records inherit nothing.
            impl Inheritable<Vec<$resolved>> for $crate::project::layers::Layers<$name> {
                fn lay_over(&self, resolved: &mut Vec<$resolved>) {
                    *resolved = self.0.iter().map(|own| $resolved::default().with(own)).collect();
                }

                fn unchanged(resolved: &Vec<$resolved>) -> Option<Self> {
                    let written = |resolved: &$resolved| $name {
                        $($field: <$type>::unchanged(&resolved.$field),)*
                        unknown: Vec::new(),
                    };
                    Some(Self(resolved.iter().map(written).collect()))
                }

                fn to_form(&self, _: &Vec<$resolved>) -> FormValue {
                    FormValue::List(self.0.iter().map(|own| own.form(&$resolved::default())).collect())
                }

                fn from_form(value: &FormValue, old: Option<Self>) -> Option<Self> {
                    let FormValue::List(forms) = value else { return old };
                    let mut records = old.unwrap_or_default().0;
                    records.resize_with(forms.len(), Default::default);
                    for (record, rows) in records.iter_mut().zip(forms) {
                        record.set_form(rows);
                    }
                    Some(Self(records))
                }
            }
        };
    };
}
pub(super) use inherited_record;

/// A written value that resolves to an `R`.
pub(super) trait Inheritable<R>: Sized {
    fn lay_over(&self, resolved: &mut R);

    /// The value that would leave `resolved` as it is, if there is one.
    fn unchanged(resolved: &R) -> Option<Self>;

    fn to_form(&self, inherited: &R) -> FormValue;

    /// A value of the wrong kind leaves the field as it was, which is `old`.
    fn from_form(value: &FormValue, old: Option<Self>) -> Option<Self>;
}

/// Implements [`Inheritable`] for a value that replaces what it inherits, given its four conversions.
macro_rules! replacing_value {
    (
        $type:ty => $resolved:ty,
        resolved: $resolve:expr,
        written: $write:expr,
        shown: $show:expr,
        read: $form:pat => $read:expr $(,)?
    ) => {
        impl $crate::project::inherited::Inheritable<$resolved> for $type {
            fn lay_over(&self, resolved: &mut $resolved) {
                const RESOLVE: fn($type) -> $resolved = $resolve;
                *resolved = RESOLVE(*self);
            }

            fn unchanged(resolved: &$resolved) -> Option<Self> {
                const WRITE: fn($resolved) -> $type = $write;
                Some(WRITE(*resolved))
            }

            fn to_form(&self, _: &$resolved) -> FormValue {
                const SHOW: fn($type) -> FormValue = $show;
                SHOW(*self)
            }

            fn from_form(value: &FormValue, old: Option<Self>) -> Option<Self> {
                match value {
                    $form => $read.or(old),
                    _ => old,
                }
            }
        }
    };
}
pub(super) use replacing_value;

replacing_value! {
    bool => bool,
    resolved: |flag| flag,
    written: |flag| flag,
    shown: FormValue::Switch,
    read: FormValue::Switch(flag) => Some(*flag),
}

replacing_value! {
    Color => Color,
    resolved: |color| color,
    written: |color| color,
    shown: FormValue::Color,
    read: FormValue::Color(color) => Some(*color),
}

replacing_value! {
    u32 => u32,
    resolved: |number| number,
    written: |number| number,
    shown: |number| FormValue::Number(number.into()),
    read: FormValue::Number(number) => Some(number.round() as u32),
}

replacing_value! {
    f64 => f64,
    resolved: |number| number,
    written: |number| number,
    shown: FormValue::Number,
    read: FormValue::Number(number) => Some(*number),
}

replacing_value! {
    f64 => f32,
    resolved: |number| number as f32,
    written: widened,
    shown: FormValue::Number,
    read: FormValue::Number(number) => Some(*number),
}

/// A colour that may follow from something else.
impl Inheritable<Option<Color>> for Color {
    fn lay_over(&self, resolved: &mut Option<Color>) {
        *resolved = Some(*self);
    }

    fn unchanged(resolved: &Option<Color>) -> Option<Self> {
        *resolved
    }

    fn to_form(&self, _: &Option<Color>) -> FormValue {
        FormValue::Color(*self)
    }

    fn from_form(value: &FormValue, old: Option<Self>) -> Option<Self> {
        <Self as Inheritable<Self>>::from_form(value, old)
    }
}

impl<T: Choice> Inheritable<T> for T {
    fn lay_over(&self, resolved: &mut T) {
        *resolved = *self;
    }

    fn unchanged(resolved: &T) -> Option<Self> {
        Some(*resolved)
    }

    fn to_form(&self, _: &T) -> FormValue {
        FormValue::Choice(T::ALL.iter().position(|choice| choice == self).unwrap_or_default())
    }

    fn from_form(value: &FormValue, old: Option<Self>) -> Option<Self> {
        let FormValue::Choice(index) = value else { return old };
        T::ALL.get(*index).copied().or(old)
    }
}

impl Inheritable<Option<String>> for String {
    fn lay_over(&self, resolved: &mut Option<String>) {
        *resolved = Some(self.clone());
    }

    fn unchanged(resolved: &Option<String>) -> Option<Self> {
        resolved.clone()
    }

    fn to_form(&self, _: &Option<String>) -> FormValue {
        FormValue::Text(self.clone())
    }

    fn from_form(value: &FormValue, old: Option<Self>) -> Option<Self> {
        let FormValue::Text(text) = value else { return old };
        Some(text.clone())
    }
}

/// Implements [`Inheritable`] for a value that replaces what it inherits whole, and is a form's value as it is.
macro_rules! whole_value {
    ($type:ident, $form:ident) => {
        impl Inheritable<$type> for $type {
            fn lay_over(&self, resolved: &mut Self) {
                resolved.clone_from(self);
            }

            fn unchanged(resolved: &Self) -> Option<Self> {
                Some(resolved.clone())
            }

            fn to_form(&self, _: &Self) -> FormValue {
                FormValue::$form(self.clone())
            }

            fn from_form(value: &FormValue, old: Option<Self>) -> Option<Self> {
                let FormValue::$form(value) = value else {
                    return old;
                };
                Some(value.clone())
            }
        }
    };
}
whole_value!(Axes, Axes);
whole_value!(Features, Features);
whole_value!(StylePath, Path);
