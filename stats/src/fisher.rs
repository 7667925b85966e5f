//! Fisher's exact test.

use statrs::function::factorial::ln_binomial;

/// The two-sided p-value for two groups, each given as `[successes, failures]`: the chance of
/// all tables with these margins that are no likelier than this one.
pub fn fisher_exact(a: [usize; 2], b: [usize; 2]) -> f64 {
    let (a, b) = (a.map(|count| count as u64), b.map(|count| count as u64));
    let (size_a, size_b, successes) = (a[0] + a[1], b[0] + b[1], a[0] + b[0]);
    let all = ln_binomial(size_a + size_b, successes);
    let chance =
        |in_a: u64| (ln_binomial(size_a, in_a) + ln_binomial(size_b, successes - in_a) - all).exp();
    // Tables that are equally likely differ by rounding.
    let observed = chance(a[0]) * (1.0 + 1e-7);
    let tables = successes.saturating_sub(size_b)..=successes.min(size_a);
    tables.map(chance).filter(|&chance| chance <= observed).sum::<f64>().min(1.0)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::assert_close;

    #[test]
    fn agrees_with_scipy_fisher_exact() {
        assert_close(fisher_exact([8, 5], [2, 11]), 0.04140530354);
        assert_close(fisher_exact([1, 9], [11, 3]), 0.002759456185);
        assert_close(fisher_exact([300, 700], [260, 790]), 0.008571311347);
        assert_close(fisher_exact([0, 5], [0, 4]), 1.0);
        assert_close(fisher_exact([0, 0], [0, 0]), 1.0);
    }
}
