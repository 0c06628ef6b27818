//! Whole numbers as people write them.

/// Reads `1000000`, `1_000_000`, `1,000,000`, `1 000 000`, `1e6`, `42.0`, `10k` or `1.5M`. A
/// number too large for the type reads as its maximum.
pub fn whole_number(text: &str) -> Option<u64> {
    let (number, exponent) = split_exponent(text)?;
    let (whole, fraction) = number.split_once('.').unwrap_or((number, ""));
    let separators = [',', ' ', '\u{a0}', '\u{202f}'];
    // `1,5` and `1.000` mean different numbers in different countries.
    let has_odd_group = whole.split(separators).skip(1).any(|group| group.len() != 3);
    let is_ambiguous = has_odd_group || exponent == 0 && fraction.len() == 3;
    let fraction = fraction.trim_end_matches('0');
    let digits = whole.replace(separators, "").replace('_', "") + fraction;
    if is_ambiguous || digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    let scale = 10u64.saturating_pow(exponent.checked_sub(fraction.len() as u32)?);
    Some(digits.parse().unwrap_or(u64::MAX).saturating_mul(scale))
}

/// The digits, and the power of ten that `e6`, `k` or `M` stands for.
fn split_exponent(text: &str) -> Option<(&str, u32)> {
    if let Some((number, exponent)) = text.split_once(['e', 'E']) {
        Some((number, exponent.parse().ok()?))
    } else if let Some(number) = text.strip_suffix(['k', 'K']) {
        Some((number, 3))
    } else if let Some(number) = text.strip_suffix(['m', 'M']) {
        Some((number, 6))
    } else {
        Some((text, 0))
    }
}
