//! Means, spreads and the effect size that is built from them.

/// The mean, or `None` of nothing.
pub fn mean(sample: &[f64]) -> Option<f64> {
    // Summing distances from one value keeps the mean of equal values exact.
    let origin = *sample.first()?;
    Some(origin + sample.iter().map(|value| value - origin).sum::<f64>() / sample.len() as f64)
}

/// The unbiased variance, which takes two values.
pub fn variance(sample: &[f64]) -> Option<f64> {
    (sample.len() > 1).then(|| squares(sample) / (sample.len() - 1) as f64)
}

/// The standard deviation within two samples, each about its own mean.
pub fn pooled_deviation(a: &[f64], b: &[f64]) -> Option<f64> {
    let enough = !a.is_empty() && !b.is_empty() && a.len() + b.len() > 2;
    enough.then(|| ((squares(a) + squares(b)) / (a.len() + b.len() - 2) as f64).sqrt())
}

/// The mean of `a` less that of `b` in standard deviations, corrected for small samples.
/// `None` where neither sample varies.
pub fn hedges_g(a: &[f64], b: &[f64]) -> Option<f64> {
    let deviation = pooled_deviation(a, b).filter(|&deviation| deviation > 0.0)?;
    let correction = 1.0 - 3.0 / (4.0 * (a.len() + b.len()) as f64 - 9.0);
    Some(correction * (mean(a)? - mean(b)?) / deviation)
}

fn squares(sample: &[f64]) -> f64 {
    let centre = mean(sample).unwrap_or_default();
    sample.iter().map(|value| (value - centre).powi(2)).sum()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::assert_close;

    #[test]
    fn hedges_g_shrinks_cohens_d() {
        // Both variances are 4, so d is 1.5, and the correction for six values is 0.8.
        assert_close(hedges_g(&[3.0, 5.0, 7.0], &[0.0, 2.0, 4.0]).unwrap(), 1.2);
    }

    #[test]
    fn equal_values_have_no_spread_and_no_effect_size() {
        assert_eq!(variance(&[0.1; 7]), Some(0.0));
        assert_eq!(hedges_g(&[0.1; 7], &[0.3; 3]), None);
    }
}
