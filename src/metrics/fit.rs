//! Straight lines through noisy counters, and the points at which one line gives way to another.

/// Reorders `values`.
pub fn median(values: &mut [f64]) -> Option<f64> {
    let (count, middle) = (values.len(), values.len().checked_sub(1)? / 2);
    let (_, lower, above) = values.select_nth_unstable_by(middle, f64::total_cmp);
    let upper = if count % 2 == 0 { above.iter().copied().fold(f64::INFINITY, f64::min) } else { *lower };
    Some((*lower + upper) / 2.0)
}
