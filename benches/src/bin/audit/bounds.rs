//! The targets of each part of the benchmark.

use std::ops::RangeInclusive;

/// With fewer, chance alone would often put a share past its bound.
pub const MIN_SEEDS: u64 = 200;

pub fn of(part: &str) -> Vec<(&'static str, RangeInclusive<f64>)> {
    match part {
        "size" => {
            vec![("size_slowest_wave_seconds", 0.0..=1.0), ("size_peak_megabytes", 0.0..=500.0)]
        }
        "suites" => vec![
            ("local_found_by_300", 0.85..=1.0),
            ("local_found_by_400", 0.95..=1.0),
            ("large_found_by_400", 0.9..=1.0),
            ("broad_found_by_400", 0.95..=1.0),
            ("cost_found_by_250", 0.9..=1.0),
            ("local_false_by_400", 0.0..=0.05),
            ("large_false_by_400", 0.0..=0.05),
            ("broad_false_by_400", 0.0..=0.05),
            ("cost_false_by_250", 0.0..=0.05),
            ("null_false_by_600", 0.0..=0.05),
        ],
        "compare" => vec![
            ("compare_30_worse_median_pairs", 0.0..=40.0),
            ("compare_30_better_median_pairs", 0.0..=40.0),
            ("compare_20_worse_median_pairs", 0.0..=65.0),
            ("compare_equal_different", 0.0..=0.05),
            ("compare_equal_with_margin_median_pairs", 0.0..=170.0),
            ("compare_10_worse_with_margin_no_worse", 0.0..=0.05),
        ],
        "prune" => vec![
            ("prune_broad_good_patch", 0.8..=1.0),
            ("prune_local_good_patch", 0.8..=1.0),
            ("prune_broad_patch_worse_than_margin", 0.0..=0.05),
            ("prune_local_patch_worse_than_margin", 0.0..=0.05),
        ],
        "forecast" => vec![
            ("within_forecast_audit", 0.7..=0.9),
            ("within_forecast_audit_of_nothing", 0.7..=0.9),
            ("within_forecast_comparison", 0.7..=0.9),
            ("within_forecast_comparison_of_equals", 0.7..=0.9),
            ("within_forecast_pruning", 0.7..=0.9),
        ],
        _ => Vec::new(),
    }
}
