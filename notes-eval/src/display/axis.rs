//! A linear axis with round ticks.

/// Maps scores to pixels.
#[derive(Clone, Debug)]
pub struct Axis {
    low: f64,
    high: f64,
    step: f64,
    pixels: (f64, f64),
}

impl Axis {
    /// An axis that holds `values` and runs between two pixel positions.
    pub fn around(values: impl IntoIterator<Item = f64>, pixels: (f64, f64)) -> Self {
        let values: Vec<f64> = values.into_iter().collect();
        let mut low = values.iter().copied().reduce(f64::min).unwrap_or(0.0);
        let mut high = values.iter().copied().reduce(f64::max).unwrap_or(0.0);
        // Zero belongs on the axis unless it would squeeze the values into a corner.
        if low > 0.0 && low < high * 0.6 {
            low = 0.0;
        }
        if high == low {
            high = low + (low.abs() / 10.0).max(1.0);
        }
        let rough = high / 5.0 - low / 5.0;
        let power = 10f64.powf(rough.log10().floor());
        let round = [1.0, 2.0, 5.0].into_iter().map(|factor| factor * power).find(|&s| s >= rough);
        let mut step = round.unwrap_or(10.0 * power);
        if values.iter().all(|value| value.fract() == 0.0) {
            step = step.max(1.0);
        }
        Self { low: (low / step).floor() * step, high: (high / step).ceil() * step, step, pixels }
    }

    /// The position of `value`, kept within the axis, to a tenth of a pixel.
    pub fn at(&self, value: f64) -> f64 {
        let share = ((value - self.low) / (self.high - self.low)).clamp(0.0, 1.0);
        ((self.pixels.0 + share * (self.pixels.1 - self.pixels.0)) * 10.0).round() / 10.0
    }

    /// The position and label of each tick.
    pub fn ticks(&self) -> Vec<(f64, String)> {
        let count = (((self.high - self.low) / self.step).round() as usize).min(12);
        let decimals = (-self.step.log10().floor()).clamp(0.0, 12.0) as usize;
        let values = (0..=count).map(|index| self.low + index as f64 * self.step);
        values.map(|value| (self.at(value), format!("{:.decimals$}", value + 0.0))).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn labels(values: &[f64]) -> Vec<String> {
        let ticks = Axis::around(values.iter().copied(), (0.0, 100.0)).ticks();
        ticks.into_iter().map(|(_, label)| label).collect()
    }

    #[test]
    fn ticks_are_round_and_cover_the_values() {
        assert_eq!(labels(&[1.0, 17.0]), ["0", "5", "10", "15", "20"]);
        assert_eq!(labels(&[0.91, 0.94]), ["0.91", "0.92", "0.93", "0.94"]);
    }

    #[test]
    fn counts_get_whole_ticks_even_when_all_are_equal() {
        assert_eq!(labels(&[0.0, 2.0]), ["0", "1", "2"]);
        assert_eq!(labels(&[0.0, 0.0]), ["0", "1"]);
        assert_eq!(labels(&[]), ["0", "1"]);
    }
}
