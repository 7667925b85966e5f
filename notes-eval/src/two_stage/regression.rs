//! Least squares that grows by one column at a time.

use playlab_stats::mean;

/// A share of the scores' variation, or of a column's, that is only rounding error.
const ROUNDING: f64 = 1e-12;

/// A fit of scores to a constant and some columns, kept as an orthonormal basis.
#[derive(Clone)]
pub(super) struct Fit {
    basis: Vec<Vec<f64>>,
    residuals: Vec<f64>,
    floor: f64,
}

/// What one more column would get.
pub(super) struct Slope {
    pub value: f64,
    pub error: f64,
    /// Of freedom, left to estimate `error`.
    pub degrees: usize,
}

impl Fit {
    pub fn new(scores: &[f64], columns: impl IntoIterator<Item = impl AsRef<[f64]>>) -> Self {
        let centre = mean(scores).unwrap_or_default();
        let residuals: Vec<f64> = scores.iter().map(|score| score - centre).collect();
        let floor = (dot(&residuals, &residuals) * ROUNDING).max(f64::MIN_POSITIVE);
        let constant = vec![(scores.len() as f64).sqrt().recip(); scores.len()];
        let mut fit = Self { basis: vec![constant], residuals, floor };
        columns.into_iter().for_each(|column| fit.add(column.as_ref()));
        fit
    }

    /// The sum of squared residuals. Never zero, so that a perfect fit gains nothing more.
    pub fn unexplained(&self) -> f64 {
        dot(&self.residuals, &self.residuals).max(self.floor)
    }

    /// Twice the negative log-likelihood, but for a constant, with one more column.
    pub fn deviance_with(&self, column: &[f64]) -> f64 {
        let left = (self.unexplained() - self.gain(column)).max(self.floor);
        self.residuals.len() as f64 * left.ln()
    }

    /// The standard deviation of what the fit leaves.
    pub fn noise(&self) -> Option<f64> {
        let degrees = self.residuals.len().saturating_sub(self.basis.len());
        let squares = Some(self.unexplained()).filter(|&it| it > self.floor).unwrap_or(0.0);
        (degrees > 0).then(|| (squares / degrees as f64).sqrt())
    }

    /// How much of [`unexplained`](Self::unexplained) one more column would explain.
    pub fn gain(&self, column: &[f64]) -> f64 {
        let whole = dot(column, column);
        let orthogonal =
            whole - self.basis.iter().map(|axis| dot(axis, column).powi(2)).sum::<f64>();
        if orthogonal > whole * ROUNDING {
            dot(&self.residuals, column).powi(2) / orthogonal
        } else {
            0.0
        }
    }

    /// `None` if the other columns already determine this one, or nothing is left to judge it by.
    pub fn slope(&self, column: &[f64]) -> Option<Slope> {
        let (axis, length) = self.orthogonal_part(column)?;
        let along = dot(&self.residuals, &axis);
        let mut with = self.clone();
        with.add(column);
        Some(Slope {
            value: if along * along > self.floor { along / length } else { 0.0 },
            error: with.noise()? / length,
            degrees: with.residuals.len() - with.basis.len(),
        })
    }

    fn add(&mut self, column: &[f64]) {
        if let Some((axis, _)) = self.orthogonal_part(column) {
            remove_along(&axis, &mut self.residuals);
            self.basis.push(axis);
        }
    }

    /// The direction and the length of what the basis lacks of `column`.
    fn orthogonal_part(&self, column: &[f64]) -> Option<(Vec<f64>, f64)> {
        let mut part = column.to_vec();
        self.basis.iter().for_each(|axis| remove_along(axis, &mut part));
        let length = dot(&part, &part).sqrt();
        part.iter_mut().for_each(|value| *value /= length);
        (length * length > dot(column, column) * ROUNDING).then_some((part, length))
    }
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

fn remove_along(axis: &[f64], from: &mut [f64]) {
    let along = dot(axis, from);
    from.iter_mut().zip(axis).for_each(|(value, axis)| *value -= along * axis);
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::assert_close;

    #[test]
    fn a_slope_agrees_with_numpy_least_squares() {
        let other = [1.0, 1.0, 0.0, 0.0, 1.0, 0.0, 1.0];
        let fit = Fit::new(&[5.1, 3.2, 2.9, 0.4, 6.0, 1.1, 2.5], [other]);
        let slope = fit.slope(&[1.0, 0.0, 1.0, 0.0, 1.0, 0.0, 0.0]).unwrap();
        assert_close(slope.value, 2.48);
        assert_close(slope.error, 0.3903844259);
        assert_eq!(slope.degrees, 4);
        assert!(fit.slope(&other.map(|kept| 1.0 - kept)).is_none());
    }
}
