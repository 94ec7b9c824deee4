//! The formula by which gettext and Godot choose a plural form, such as `n%10==1 && n%100!=11 ? 0 : 1`.

/// The longest in use, Arabic's, has about 90 bytes. The bound keeps the recursion shallow.
const LONGEST_FORMULA: usize = 500;
/// C's binary operators, those that bind least first. One that begins another comes after it.
const OPERATORS: [&[&str]; 6] = [
    &["||"],
    &["&&"],
    &["==", "!="],
    &["<=", ">=", "<", ">"],
    &["+", "-"],
    &["*", "/", "%"],
];

#[derive(Clone, Debug, PartialEq)]
pub(super) struct PluralFormula(String);

impl PluralFormula {
    /// Reads `nplurals=2; plural=(n > 1);`, or the formula alone. None if it breaks the grammar.
    pub fn read(rule: &str) -> Option<Self> {
        let mut formula: String = rule.split_whitespace().collect();
        if let Some((_, after)) = formula.split_once("plural=") {
            formula = after.split(';').next()?.to_owned();
        }
        let formula = Self(formula);
        (formula.0.len() <= LONGEST_FORMULA && formula.value(1).is_some()).then_some(formula)
    }

    /// Forms count from 0.
    pub fn form(&self, count: u64) -> usize {
        self.value(count).and_then(|form| form.try_into().ok()).unwrap_or(0)
    }

    fn value(&self, count: u64) -> Option<u64> {
        let mut reader = FormulaReader { rest: &self.0, count };
        let value = reader.condition()?;
        reader.rest.is_empty().then_some(value)
    }
}

/// Works a formula out as it reads it.
struct FormulaReader<'a> {
    rest: &'a str,
    count: u64,
}

impl FormulaReader<'_> {
    fn take(&mut self, expected: &str) -> bool {
        let after = self.rest.strip_prefix(expected);
        self.rest = after.unwrap_or(self.rest);
        after.is_some()
    }

    fn condition(&mut self) -> Option<u64> {
        let test = self.operation(0)?;
        if !self.take("?") {
            return Some(test);
        }
        let if_true = self.condition()?;
        if !self.take(":") {
            return None;
        }
        let if_false = self.condition()?;
        Some(if test != 0 { if_true } else { if_false })
    }

    fn operation(&mut self, level: usize) -> Option<u64> {
        let Some(operators) = OPERATORS.get(level) else {
            return self.operand();
        };
        let mut value = self.operation(level + 1)?;
        while let Some(operator) = operators.iter().find(|operator| self.take(operator)) {
            value = apply(operator, value, self.operation(level + 1)?);
        }
        Some(value)
    }

    fn operand(&mut self) -> Option<u64> {
        if self.take("n") {
            return Some(self.count);
        }
        if self.take("!") {
            return Some(u64::from(self.operand()? == 0));
        }
        if self.take("(") {
            let value = self.condition()?;
            return self.take(")").then_some(value);
        }
        let length = self.rest.bytes().take_while(u8::is_ascii_digit).count();
        let (digits, rest) = self.rest.split_at(length);
        self.rest = rest;
        digits.parse().ok()
    }
}

fn apply(operator: &str, left: u64, right: u64) -> u64 {
    match operator {
        "||" => u64::from(left != 0 || right != 0),
        "&&" => u64::from(left != 0 && right != 0),
        "==" => u64::from(left == right),
        "!=" => u64::from(left != right),
        "<=" => u64::from(left <= right),
        ">=" => u64::from(left >= right),
        "<" => u64::from(left < right),
        ">" => u64::from(left > right),
        "+" => left.wrapping_add(right),
        "-" => left.wrapping_sub(right),
        "*" => left.wrapping_mul(right),
        "/" => left.checked_div(right).unwrap_or(0),
        _ => left.checked_rem(right).unwrap_or(0),
    }
}
