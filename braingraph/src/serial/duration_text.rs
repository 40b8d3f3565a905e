//! From text such as `1min 30s` to a duration.

use core::time::Duration;

const SECOND: u128 = 1_000_000_000;

/// Each unit's nanoseconds and names. A name of three letters or more may end in a plural `s`.
const UNITS: [(u128, &[&str]); 7] = [
    (1, &["ns", "nsec", "nano", "nanosecond"]),
    (1_000, &["us", "µs", "μs", "usec", "micro", "microsecond"]),
    (1_000_000, &["ms", "msec", "milli", "millisecond"]),
    (SECOND, &["s", "sec", "second"]),
    (60 * SECOND, &["m", "min", "minute"]),
    (3_600 * SECOND, &["h", "hr", "hrs", "hour"]),
    (86_400 * SECOND, &["d", "day"]),
];

/// Reads numbers with units, from the largest unit down, or one number of seconds.
pub fn parse(text: &str) -> Option<Duration> {
    let text = text.trim();
    let mut rest = text.strip_prefix('+').unwrap_or(text);
    if ["inf", "infinity"]
        .iter()
        .any(|word| rest.eq_ignore_ascii_case(word))
    {
        return Some(Duration::MAX);
    }
    if let Some(seconds) = nanos(rest, SECOND) {
        return duration(seconds);
    }
    let (mut total, mut last_unit) = (0_u128, u128::MAX);
    loop {
        let number = take(&mut rest, |c| c.is_ascii_digit() || c == '.');
        let unit = unit(take(&mut rest, char::is_alphabetic)).filter(|&unit| unit < last_unit)?;
        total = total.checked_add(nanos(number, unit)?)?;
        last_unit = unit;
        if rest.is_empty() {
            return duration(total);
        }
    }
}

/// Takes the characters that match from the front, and drops the spaces after them.
fn take<'a>(text: &mut &'a str, matches: impl Fn(char) -> bool) -> &'a str {
    let (taken, rest) = text.split_at(text.find(|c| !matches(c)).unwrap_or(text.len()));
    *text = rest.trim_start();
    taken
}

fn unit(word: &str) -> Option<u128> {
    let singular = word.strip_suffix(['s', 'S']).filter(|stem| stem.len() >= 3);
    let is_named = |name: &&str| {
        word.eq_ignore_ascii_case(name)
            || singular.is_some_and(|stem| stem.eq_ignore_ascii_case(name))
    };
    let (nanos, _) = UNITS.iter().find(|(_, names)| names.iter().any(is_named))?;
    Some(*nanos)
}

/// Works on the digits, since a float could not give back every duration that was written.
fn nanos(number: &str, unit: u128) -> Option<u128> {
    let (whole, fraction) = number.split_once('.').unwrap_or((number, ""));
    let digits = || whole.bytes().chain(fraction.bytes());
    if digits().next().is_none() || !digits().all(|digit| digit.is_ascii_digit()) {
        return None;
    }
    let value = |digit: u8| u128::from(digit - b'0') * unit;
    let part = fraction
        .bytes()
        .rfold(0, |part, digit| (part + value(digit)) / 10);
    whole
        .bytes()
        .try_fold(0_u128, |sum, digit| {
            sum.checked_mul(10)?.checked_add(value(digit))
        })?
        .checked_add(part)
}

fn duration(nanos: u128) -> Option<Duration> {
    Some(Duration::new(
        (nanos / SECOND).try_into().ok()?,
        (nanos % SECOND).try_into().ok()?,
    ))
}
