//! How a chance is shown on a board.

/// A background from the 256-colour palette, dark blue to yellow, and whether it is a light one.
/// The order is one of brightness, so it needs no colour vision.
pub fn heat(share_of_highest: f64) -> (u8, bool) {
    const RAMP: [u8; 8] = [17, 18, 25, 31, 37, 78, 149, 226];
    let step = ((share_of_highest * RAMP.len() as f64) as usize).min(RAMP.len() - 1);
    (RAMP[step], step >= 4)
}

/// A chance in whole percent, in which only a certainty is 0 or 100.
pub fn percent(chance: f64) -> String {
    match (100.0 * chance).round() {
        0.0 if chance > 0.0 => "<1".into(),
        100.0 if chance < 1.0 => "99".into(),
        whole => whole.to_string(),
    }
}
