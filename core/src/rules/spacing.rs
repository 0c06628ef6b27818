//! Whether two ships lie too close.

use super::berth::Berth;
use super::choices::Touch;

/// A touching rule as a test of two berths. For straight ships it takes a few instructions.
#[derive(Clone, Copy)]
pub struct Spacing {
    touch: Touch,
    /// Straight ships clash if they are [near](Berth::is_near) by either of these.
    reaches: [u32; 2],
}

impl Spacing {
    #[inline(always)]
    pub fn new(touch: Touch) -> Spacing {
        const SIDEWAYS: u32 = 0x0001_0001;
        const UPRIGHT: u32 = 0x0100_0100;
        let reaches = match touch {
            Touch::Any => [0, 0],
            Touch::Corners => [SIDEWAYS, UPRIGHT],
            Touch::None => [SIDEWAYS | UPRIGHT; 2],
        };
        Spacing { touch, reaches }
    }

    /// Whether two ships may not lie at `a` and `b`.
    #[inline(always)]
    pub fn clash(self, a: Berth, b: Berth) -> bool {
        if a.is_straight() & b.is_straight() {
            return a.is_near(b, self.reaches[0]) | a.is_near(b, self.reaches[1]);
        }
        clash_row_by_row(self.touch, a, b)
    }
}

#[inline(never)]
fn clash_row_by_row(touch: Touch, a: Berth, b: Berth) -> bool {
    let (a, b) = (a.outline(), b.outline());
    let widened = |bits: u32| bits | bits << 1 | bits >> 1;
    (b.top..b.top + b.rows.len()).any(|row| {
        let upright = || a.row(row.wrapping_sub(1)) | a.row(row + 1);
        let claimed = match touch {
            Touch::Any => a.row(row),
            Touch::Corners => widened(a.row(row)) | upright(),
            Touch::None => widened(a.row(row) | upright()),
        };
        claimed & b.row(row) != 0
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Shape;

    #[test]
    fn the_quick_clash_test_agrees_with_sets_of_cells() {
        let shapes =
            ["1", "2", "4", "26", "X./.X", "HX/X."].map(|text| text.parse::<Shape>().unwrap());
        for board in ["5x4", "26x2", "2x26"].map(|text| text.parse().unwrap()) {
            let all: Vec<Berth> = shapes.iter().flat_map(|shape| shape.berths(board)).collect();
            for &(_, touch) in Touch::CHOICES {
                for (a, claim) in all.iter().map(|&a| (a, a.claim(touch))) {
                    for &b in &all {
                        let meet = b.iter().any(|cell| claim.contains(cell));
                        assert_eq!(Spacing::new(touch).clash(a, b), meet, "{a} {b} {touch}");
                    }
                }
            }
        }
    }
}
