//! Number literals, with or without a unit.

use proc_macro2::Literal;
use syn::Lit;

/// The longest duration that the runtime counts.
const MAX_NANOS: u64 = u64::MAX >> 2;

const SECONDS: [&str; 5] = ["s", "sec", "secs", "second", "seconds"];
const MILLISECONDS: [&str; 5] = ["ms", "msec", "millis", "millisecond", "milliseconds"];

/// Whether it is a unit literal, which only the macro understands.
pub fn has_unit(literal: &Literal) -> bool {
    Number::new(literal).is_some_and(|number| number.nanos().is_some())
}

pub fn unit_meant(word: &str) -> Option<&'static str> {
    let word = word.to_lowercase();
    let mut spellings = [SECONDS, MILLISECONDS].into_iter();
    spellings
        .find(|names| names.contains(&&*word))
        .map(|names| names[0])
}

pub struct Number {
    digits: String,
    suffix: String,
    pub is_float: bool,
}

impl Number {
    pub fn new(literal: &Literal) -> Option<Self> {
        let parsed = Lit::new(literal.clone());
        let digits = match &parsed {
            Lit::Int(int) => int.base10_digits(),
            Lit::Float(float) => float.base10_digits(),
            _ => return None,
        };
        Some(Self {
            digits: digits.to_owned(),
            suffix: parsed.suffix().to_owned(),
            is_float: matches!(parsed, Lit::Float(_)) || matches!(parsed.suffix(), "f32" | "f64"),
        })
    }

    pub fn is_rust(&self) -> bool {
        const SIZES: [&str; 6] = ["8", "16", "32", "64", "128", "size"];
        let size = self.suffix.strip_prefix(['u', 'i', 'f']);
        self.suffix.is_empty() || size.is_some_and(|size| SIZES.contains(&size))
    }

    /// Moves the decimal point in the text, so that `0.1s` is exact.
    pub fn nanos(&self) -> Option<u64> {
        let unit = match &*self.suffix {
            "s" => 9,
            "ms" => 6,
            _ => return None,
        };
        let (mantissa, exponent) = self.digits.split_once('e').unwrap_or((&self.digits, "0"));
        let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
        let places = exponent.parse::<i16>().ok()?.saturating_add(unit);
        let kept = whole.len().saturating_add_signed(places.into());

        let digits = whole
            .chars()
            .chain(fraction.chars())
            .chain(std::iter::repeat('0'));
        let nanos = digits.take(kept).try_fold(0_u64, |nanos, digit| {
            Some(
                nanos
                    .saturating_mul(10)
                    .saturating_add(digit.to_digit(10)?.into()),
            )
        })?;
        Some(nanos.min(MAX_NANOS))
    }

    pub fn mend(&self, spaced_unit: Option<&str>) -> String {
        let Self { digits, suffix, .. } = self;
        if let Some(unit) = spaced_unit {
            format!("a unit follows its number with no space: write `{digits}{unit}`")
        } else if self.is_rust() {
            format!("a duration needs a unit: write `{digits}s` or `{digits}ms`")
        } else if let Some(unit) = unit_meant(suffix).filter(|unit| unit != suffix) {
            format!(
                "unknown unit `{suffix}`: the units are `s` and `ms`, so write `{digits}{unit}`"
            )
        } else {
            format!("`{digits}{suffix}` is not a duration: the units are `s` and `ms`")
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn unit_literals_are_exact_and_saturate() {
        for (text, nanos) in [
            ("2s", Some(2_000_000_000)),
            ("0.1s", Some(100_000_000)),
            ("1_500ms", Some(1_500_000_000)),
            ("0.0000015ms", Some(1)),
            ("2.5e-3s", Some(2_500_000)),
            ("99999999999999999999999s", Some(MAX_NANOS)),
            ("2secs", None),
            ("2", None),
        ] {
            assert_eq!(
                Number::new(&text.parse().unwrap()).unwrap().nanos(),
                nanos,
                "{text}"
            );
        }
    }
}
