//! How well raters agree.

/// Krippendorff's alpha with the interval metric: 1 for perfect agreement, 0 for that of chance.
///
/// Each unit lists the ratings that it got, so raters may miss some. `None` where no unit has two
/// ratings, or all ratings are the same.
pub fn krippendorff_alpha(units: &[Vec<f64>]) -> Option<f64> {
    let paired: Vec<&Vec<f64>> = units.iter().filter(|unit| unit.len() > 1).collect();
    let all: Vec<f64> = paired.iter().copied().flatten().copied().collect();
    // The mean squared difference of two values is twice their variance.
    let within = paired.iter().filter_map(|unit| Some(unit.len() as f64 * super::variance(unit)?));
    let expected = super::variance(&all).filter(|variance| *variance > 1e-12)?;
    Some(1.0 - within.sum::<f64>() / all.len() as f64 / expected)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_agrees_with_krippendorffs_example_of_four_raters_and_missing_ratings() {
        let units = "111 2232 3333 3333 2222 1234 4444 1121 2222 555 11 3".split(' ');
        let ratings = |unit: &str| unit.bytes().map(|digit| f64::from(digit - b'0')).collect();
        let alpha = krippendorff_alpha(&units.map(ratings).collect::<Vec<_>>()).unwrap();
        assert!((alpha - 0.849).abs() < 5e-4, "{alpha}");
        assert_eq!(krippendorff_alpha(&[vec![2.0, 2.0], vec![2.0, 2.0], vec![4.0]]), None);
    }
}
