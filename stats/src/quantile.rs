//! Tails and quantiles of the normal and Student distributions.

use statrs::distribution::{ContinuousCDF, Normal, StudentsT};

/// Past this, Student's distribution is the normal one, and its own quantile converges badly.
const MANY_DEGREES: f64 = 1e4;

/// The chance that a standard normal value exceeds `z`.
pub fn normal_tail(z: f64) -> f64 {
    Normal::standard().sf(z)
}

/// The standard normal value that is exceeded with the chance `tail`.
pub fn normal_above(tail: f64) -> f64 {
    -Normal::standard().inverse_cdf(tail)
}

/// The value of Student's t that is exceeded with the chance `tail`.
pub fn student_above(tail: f64, degrees: f64) -> f64 {
    match StudentsT::new(0.0, 1.0, degrees) {
        Ok(student) if degrees < MANY_DEGREES => -student.inverse_cdf(tail),
        _ => normal_above(tail),
    }
}

/// The chance that Student's t exceeds `t`.
pub fn student_tail(t: f64, degrees: f64) -> f64 {
    StudentsT::new(0.0, 1.0, degrees).map_or(1.0, |student| student.sf(t))
}
