//! Timings, and the table that shows them.

use std::time::Instant;

use anyhow::Result;

/// Milliseconds, one value for each attempt.
#[derive(Debug, Default)]
pub struct Timings(pub Vec<f64>);

impl Timings {
    pub async fn measure<T>(&mut self, operation: impl Future<Output = Result<T>>) -> Result<T> {
        let started = Instant::now();
        let output = operation.await?;
        self.0.push(started.elapsed().as_secs_f64() * 1000.0);
        Ok(output)
    }

    /// By nearest rank, as the baselines do it.
    pub fn get_percentile(&self, percent: usize) -> f64 {
        let mut sorted = self.0.clone();
        sorted.sort_by(f64::total_cmp);
        sorted.get((sorted.len() * percent).div_ceil(100).saturating_sub(1)).copied().unwrap_or(f64::NAN)
    }

    pub fn get_median(&self) -> f64 {
        self.get_percentile(50)
    }
}

/// Three significant digits, or a whole number.
pub fn format_rounded(value: f64) -> String {
    let decimals = [100.0, 10.0].into_iter().filter(|limit| value < *limit).count();
    if value.is_nan() { "-".into() } else { format!("{value:.decimals$}") }
}

pub fn print_heading(title: &str) {
    println!("\n{title}");
}

pub fn print_result(label: &str, value: f64, unit: &str, remark: &str) {
    println!("  {label:<58} {:>8} {unit:<8} {remark}", format_rounded(value));
}

/// Prints `value` beside an alternative's, and their ratio.
pub fn print_comparison(label: &str, value: f64, unit: &str, alternative: &str, baseline_value: f64) {
    let remark = format!("{:.2} × {alternative} ({} {unit})", value / baseline_value, format_rounded(baseline_value));
    print_result(label, value, unit, if baseline_value.is_nan() { "" } else { &remark });
}
