//! Holm's adjustment for testing several things at once.

/// The adjusted p-values, in the order given. Rejecting those under a level keeps the chance of
/// any false rejection under that level, however the tests depend on each other.
pub fn holm(p_values: &[f64]) -> Vec<f64> {
    let mut order: Vec<usize> = (0..p_values.len()).collect();
    order.sort_by(|&a, &b| p_values[a].total_cmp(&p_values[b]));
    let mut adjusted = vec![0.0; order.len()];
    let mut highest = 0.0_f64;
    for (place, &at) in order.iter().enumerate() {
        highest = highest.max(p_values[at] * (order.len() - place) as f64);
        adjusted[at] = highest.min(1.0);
    }
    adjusted
}

#[cfg(test)]
mod tests {
    use crate::assert_close;

    #[test]
    fn adjusted_values_keep_their_order_and_stop_at_one() {
        let adjusted = super::holm(&[0.04, 0.01, 0.7, 0.011, 0.6]);
        for (found, expected) in adjusted.into_iter().zip([0.12, 0.05, 1.0, 0.05, 1.0]) {
            assert_close(found, expected);
        }
    }
}
