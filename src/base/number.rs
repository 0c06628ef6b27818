//! Whole numbers as people write them.

/// Reads `1000000`, `1_000_000`, `1,000,000`, `1 000 000`, `1e6`, `42.0`, `10k` or `1.5M`. A
/// number too large for the type reads as its maximum.
pub(crate) fn whole_number(text: &str) -> Option<u64> {
    let (number, exponent) = if let Some((number, exponent)) = text.split_once(['e', 'E']) {
        (number, exponent.parse().ok()?)
    } else if let Some(number) = text.strip_suffix(['k', 'K']) {
        (number, 3)
    } else {
        text.strip_suffix(['m', 'M']).map_or((text, 0u32), |number| (number, 6))
    };
    let (whole, fraction) = number.split_once('.').unwrap_or((number, ""));
    let separators = [',', ' ', '\u{a0}', '\u{202f}'];
    // `1,5` and `1.000` mean different numbers in different countries.
    let ambiguous = whole.split(separators).skip(1).any(|group| group.len() != 3)
        || exponent == 0 && fraction.len() == 3;
    let fraction = fraction.trim_end_matches('0');
    let digits = whole.replace(separators, "").replace('_', "") + fraction;
    if ambiguous || digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    let scale = 10u64.saturating_pow(exponent.checked_sub(fraction.len() as u32)?);
    Some(digits.parse().unwrap_or(u64::MAX).saturating_mul(scale))
}
