//! Lists of numbers in as few bits as their values need. Any one of them can be read without unpacking the rest.

/// Stands for a gap, and costs no more than any other value.
const UNKNOWN: i64 = i64::MIN;
/// A value is read with one load of eight bytes, which may begin up to seven bits early.
const WIDEST_PACKED: u32 = 56;

/// Each value is kept as its distance above a straight line, so a constant or an even step takes no bits at all.
#[derive(Clone, Debug, Default)]
pub struct Integers {
    base: i64,
    step: i64,
    width: u8,
    /// The highest distance that the width can hold stands for `i64::MIN`.
    has_gaps: bool,
    bytes: Box<[u8]>,
}

impl Integers {
    pub fn pack(values: impl ExactSizeIterator<Item = i64> + DoubleEndedIterator + Clone) -> Integers {
        let count = values.len();
        let known = || values.clone().enumerate().filter(|(_, value)| *value != UNKNOWN);
        let Some(((from, first), (to, last))) = known().next().zip(known().next_back()) else {
            return Integers { base: UNKNOWN, ..Integers::default() };
        };
        let step = last.wrapping_sub(first) / (to - from).max(1) as i64;
        let level = |index: usize, value: i64| value.wrapping_sub(step.wrapping_mul(index as i64));
        let (mut low, mut high, mut known_count) = (i64::MAX, i64::MIN, 0);
        for level in known().map(|(index, value)| level(index, value)) {
            (low, high, known_count) = (low.min(level), high.max(level), known_count + 1);
        }
        let has_gaps = known_count < count;
        let width = u64::BITS - high.abs_diff(low).saturating_add(has_gaps.into()).leading_zeros();
        if width == 0 {
            return Integers { base: low, step, ..Integers::default() };
        } else if width > WIDEST_PACKED {
            return Integers { width: 64, bytes: values.flat_map(i64::to_le_bytes).collect(), ..Integers::default() };
        }
        let mut bytes = vec![0; (count as u64 * u64::from(width) / 8) as usize + 8];
        let (mut at, mut pending, mut bits) = (0, 0, 0);
        for (index, value) in values.enumerate() {
            pending |= if value == UNKNOWN { (1 << width) - 1 } else { level(index, value).abs_diff(low) } << bits;
            bytes[at..at + 8].copy_from_slice(&u64::to_le_bytes(pending));
            let whole = (bits + width) / 8;
            (at, pending, bits) = (at + whole as usize, pending >> (whole * 8), (bits + width) % 8);
        }
        Integers { base: low, step, width: width as u8, has_gaps, bytes: bytes.into() }
    }

    #[inline(always)]
    pub fn get(&self, index: usize) -> i64 {
        let on_line = self.base.wrapping_add(self.step.wrapping_mul(index as i64));
        if self.width == 0 {
            return on_line;
        }
        let bit = index as u64 * u64::from(self.width);
        let Some(word) = self.bytes.get((bit / 8) as usize..).and_then(<[u8]>::first_chunk) else { return on_line };
        let highest = u64::MAX >> (64 - self.width);
        let distance = (u64::from_le_bytes(*word) >> (bit % 8)) & highest;
        if self.has_gaps && distance == highest { UNKNOWN } else { on_line.wrapping_add(distance as i64) }
    }

    /// Of the first `count` values, which must ascend, how many are below `bound`.
    pub fn count_below(&self, bound: i64, count: usize) -> usize {
        let (mut low, mut high) = (0, count);
        while low < high {
            let middle = low.midpoint(high);
            (low, high) = if self.get(middle) < bound { (middle + 1, high) } else { (low, middle) };
        }
        low
    }
}

/// Monitors give counts as floats, which pack well as long as all are whole.
#[derive(Clone, Debug, Default)]
pub struct Floats {
    /// The values themselves if they are whole, and otherwise their bits.
    integers: Integers,
    are_whole: bool,
}

impl Floats {
    pub fn pack(values: impl ExactSizeIterator<Item = f64> + DoubleEndedIterator + Clone) -> Floats {
        let is_whole = |value: f64| (value as i64 as f64).to_bits() == value.to_bits() && value as i64 != UNKNOWN;
        let are_whole = values.clone().all(|value| value.is_nan() || is_whole(value));
        let integer = move |value: f64| match are_whole {
            true if value.is_nan() => UNKNOWN,
            true => value as i64,
            false => value.to_bits() as i64,
        };
        Floats { integers: Integers::pack(values.map(integer)), are_whole }
    }

    #[inline]
    pub fn get(&self, index: usize) -> f64 {
        match self.integers.get(index) {
            bits if !self.are_whole => f64::from_bits(bits as u64),
            UNKNOWN => f64::NAN,
            whole => whole as f64,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn integers_of_every_width_come_back_as_they_were() {
        let mut random = fastrand::Rng::with_seed(1);
        for (bits, round) in (0..64).flat_map(|bits| (0..20).map(move |round| (bits, round))) {
            let (base, step) = (random.i64(..) >> random.u32(..64), random.i64(..) >> random.u32(..64));
            let value = |index: i64| match random.u8(..4) {
                0 if round % 2 == 0 => UNKNOWN,
                _ => base.wrapping_add(step.wrapping_mul(index)).wrapping_add(random.i64(0..=i64::MAX >> bits)),
            };
            let values: Vec<i64> = (0..=round * 3).map(value).collect();
            let packed = Integers::pack(values.iter().copied());
            assert_eq!((0..values.len()).map(|index| packed.get(index)).collect::<Vec<_>>(), values);
        }
    }

    #[test]
    fn an_even_step_takes_no_bytes_and_a_digit_half_of_one() {
        assert_eq!(Integers::pack((0..1000).map(|minute| 1_772_359_200_000 + 60_000 * i64::from(minute))).width, 0);
        assert_eq!(Floats::pack((0..1000).map(|index| f64::from(index * 7 % 10))).integers.width, 4);
    }

    #[test]
    fn floats_come_back_as_they_were() {
        let odd = [0.5, -0.0, f64::NAN, f64::INFINITY, 1e300, i64::MIN as f64, i64::MAX as f64, -3.0];
        for values in odd.map(|odd| [1.0, odd, 7.0]) {
            let packed = Floats::pack(values.into_iter());
            assert_eq!([0, 1, 2].map(|index| packed.get(index).to_bits()), values.map(f64::to_bits));
        }
    }
}
