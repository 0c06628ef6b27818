use super::vector::{Register, SmallDivisor, Vector};
use super::{RegisterTask, Simd};
use crate::base::rng::Rng;

/// Random lanes, many of them at the ends of the signed and unsigned ranges.
fn random<R: Register>(rng: &mut Rng) -> Vector<R> {
    let mut vector = Vector::zero();
    for lane in vector.lanes_mut() {
        *lane = [0, 1, !0, 1 << 31, !0 >> 1].get(rng.index(10)).copied().unwrap_or(rng.next_u32());
    }
    vector
}

#[track_caller]
fn check<R: Register>(vector: Vector<R>, expected: impl Fn(usize) -> u32) {
    assert_eq!(vector.lanes(), (0..Vector::<R>::LANES).map(expected).collect::<Vec<_>>());
}

fn check_operations<R: Register>(rng: &mut Rng) {
    let (first, second) = (random::<R>(rng), random(rng));
    let (a, b) = (first.lanes(), second.lanes());
    let mask = |holds: bool| if holds { !0 } else { 0 };
    check(first + second, |n| a[n].wrapping_add(b[n]));
    check(first - second, |n| a[n].wrapping_sub(b[n]));
    check(first.replaced(second, !first), |n| a[n] ^ b[n]);
    check(first.equals(second), |n| mask(a[n] == b[n]));
    check(first.below(second), |n| mask((a[n] as i32) < b[n] as i32));
    check(first.min(second), |n| (a[n] as i32).min(b[n] as i32) as u32);
    check(first.max(second), |n| (a[n] as i32).max(b[n] as i32) as u32);
    check((first >> 24).times_small(second >> 24), |n| (a[n] >> 24) * (b[n] >> 24));
    let halves = |n: usize, of: fn(u16, u16) -> u16| {
        u32::from(of(a[n] as u16, b[n] as u16))
            | u32::from(of((a[n] >> 16) as u16, (b[n] >> 16) as u16)) << 16
    };
    check(first.times_small(second), |n| halves(n, u16::wrapping_mul));
    check(first.halves_times_high(second), |n| {
        halves(n, |a, b| ((u32::from(a) * u32::from(b)) >> 16) as u16)
    });
    check(first.halves_below(second), |n| {
        halves(n, |a, b| if (a as i16) < b as i16 { !0 } else { 0 })
    });
    check(first.halves_equal(second), |n| halves(n, |a, b| if a == b { !0 } else { 0 }));
    check(first.halves_plus_in(first.halves_below(second), second), |n| {
        halves(n, |a, b| if (a as i16) < b as i16 { a.wrapping_add(b) } else { a })
    });
    check(first.halves_replaced(first.halves_below(second), second), |n| {
        halves(n, |a, b| (a as i16).max(b as i16) as u16)
    });
    check(first.bytes_beyond(second), |n| {
        let (a, b) = (a[n].to_le_bytes(), b[n].to_le_bytes());
        u32::from_le_bytes([0, 1, 2, 3].map(|byte| a[byte].saturating_sub(b[byte])))
    });
    check(first.ones_in_bytes().sum_of_bytes(), |n| a[n].count_ones());
    check(first.sum_of_bytes(), |n| a[n].to_le_bytes().into_iter().map(u32::from).sum());
    let [lows, highs] = first.halves_transposed(second);
    check(lows, |n| a[n] & 0xffff | b[n] << 16);
    check(highs, |n| a[n] >> 16 | b[n] & 0xffff_0000);
    check(first.swapped(), |n| a[n].rotate_left(16));
    assert_eq!(first.top_bits(), a.iter().rev().fold(0, |bits, lane| 2 * bits + (lane >> 31)));

    let (count, counts) = (rng.below(32), second >> 27);
    check(first << count, |n| a[n] << count);
    check(first >> count, |n| a[n] >> count);
    check(counts.single_bit(), |n| 1 << (b[n] >> 27));
    check(first.rotate_right(counts), |n| a[n].rotate_right(b[n] >> 27));
    check(counts.single_bit().bit_number(), |n| b[n] >> 27);

    let (factor, addend) = (rng.next_u64(), rng.next_u64());
    let [low, high] = Vector::multiply_add_wide([first, second], factor, addend);
    let wide = |n: usize| u64::from(a[n]) | u64::from(b[n]) << 32;
    check(low, |n| wide(n).wrapping_mul(factor).wrapping_add(addend) as u32);
    check(high, |n| (wide(n).wrapping_mul(factor).wrapping_add(addend) >> 32) as u32);

    let [low, high] = Vector::<R>::split_wide(&(0..a.len()).map(wide).collect::<Vec<_>>());
    check(low, |n| a[n]);
    check(high, |n| b[n]);

    let table = [second, !second, first];
    check(first.look_up(&table), |n| table[a[n].min(2) as usize].lanes()[n]);

    let mut single = Vector::<R>::zero();
    assert!(!single.any());
    single.lanes_mut()[rng.index(Vector::<R>::LANES)] = 1 << count;
    assert!(single.any());
}

struct Checks;

impl RegisterTask for Checks {
    type Output = ();

    fn run<R: Register>(self) {
        let mut rng = Rng::new(5);
        for _ in 0..200 {
            check_operations::<R>(&mut rng);
        }
        for divisor in (1..=26).chain([32]) {
            for value in 0..=50 {
                let quotient = Vector::<R>::all(value).divided_by(SmallDivisor::new(divisor));
                check(quotient, |_| value / divisor as u32);
            }
        }
    }
}

#[test]
fn vectors_do_in_each_lane_what_numbers_do() {
    Simd::available().for_each(|simd| simd.with_registers(Checks));
}
