//! Which plural form a language uses for a number, by the rules of CLDR.

use icu_decimal::input::Decimal;
use icu_plurals::{PluralCategory, PluralRules};

use super::count::icu_locale;

pub(super) const CATEGORIES: [&str; 6] = ["zero", "one", "two", "few", "many", "other"];
/// Every form that everyday counts take shows by this one. French has another for millions.
const EVERYDAY_COUNTS: u32 = 110;

pub(crate) struct PluralLanguage(Option<PluralRules>);

impl PluralLanguage {
    /// For counts. With no language, the rules are those of English.
    pub fn new(code: Option<&str>) -> Self {
        Self(PluralRules::try_new_cardinal(icu_locale(code.unwrap_or("en")).into()).ok())
    }

    /// For places in an order, as in 1st and 2nd.
    pub(super) fn ordinal(code: Option<&str>) -> Self {
        Self(PluralRules::try_new_ordinal(icu_locale(code.unwrap_or("en")).into()).ok())
    }

    pub(super) fn category(&self, number: &Decimal) -> &'static str {
        match self.0.as_ref().map(|rules| rules.category_for(number)) {
            Some(PluralCategory::Zero) => "zero",
            Some(PluralCategory::One) => "one",
            Some(PluralCategory::Two) => "two",
            Some(PluralCategory::Few) => "few",
            Some(PluralCategory::Many) => "many",
            Some(PluralCategory::Other) | None => "other",
        }
    }

    /// Each everyday count, with its category.
    pub(super) fn everyday_counts(&self) -> impl Iterator<Item = (u32, &'static str)> {
        (0..=EVERYDAY_COUNTS).map(|count| (count, self.category(&count.into())))
    }

    /// The categories that everyday counts take, in CLDR's order.
    pub(super) fn forms(&self) -> Vec<&'static str> {
        let used: Vec<&str> = self.everyday_counts().map(|(_, category)| category).collect();
        CATEGORIES
            .into_iter()
            .filter(|category| used.contains(category))
            .collect()
    }

    /// The place of a count's form among those, which is how gettext numbers them for nearly every language.
    pub fn form(&self, count: u64) -> usize {
        let forms = self.forms();
        let category = self.category(&count.into());
        forms
            .iter()
            .position(|form| *form == category)
            .unwrap_or(forms.len() - 1)
    }
}
