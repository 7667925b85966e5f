//! An amount of money that adds up exactly.

use std::fmt;
use std::iter::Sum;
use std::ops::Add;

use serde::{Deserialize, Serialize};

const NANOS_PER_DOLLAR: f64 = 1e9;
const MAX_DOLLARS: f64 = 1e9;
const MAX_NANOS: u64 = (MAX_DOLLARS * NANOS_PER_DOLLAR) as u64;

/// US dollars, kept in whole billionths. Files hold it as a plain number of dollars.
/// A sum stops at a billion dollars, so that it can be read back.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "f64", into = "f64")]
pub struct Usd(u64);

impl Usd {
    /// No money.
    pub const ZERO: Self = Self(0);

    /// `None` unless `dollars` is between zero and a billion.
    pub fn new(dollars: f64) -> Option<Self> {
        (0.0..=MAX_DOLLARS).contains(&dollars).then(|| Self::saturating(dollars))
    }

    /// The amount in dollars.
    pub fn dollars(self) -> f64 {
        self.0 as f64 / NANOS_PER_DOLLAR
    }

    pub(crate) fn saturating(dollars: f64) -> Self {
        Self((dollars.min(MAX_DOLLARS) * NANOS_PER_DOLLAR).round() as u64)
    }

    pub(crate) fn from_nanos(nanos: i64) -> Self {
        Self(u64::try_from(nanos).unwrap_or(0).min(MAX_NANOS))
    }

    pub(crate) fn nanos(self) -> i64 {
        self.0.try_into().unwrap_or(i64::MAX)
    }
}

impl TryFrom<f64> for Usd {
    type Error = String;

    fn try_from(dollars: f64) -> Result<Self, String> {
        Self::new(dollars).ok_or_else(|| {
            format!("{dollars} is no amount of dollars; give one from 0 to a billion")
        })
    }
}

impl From<Usd> for f64 {
    fn from(amount: Usd) -> f64 {
        amount.dollars()
    }
}

impl Add for Usd {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::from_nanos(self.nanos() + other.nanos())
    }
}

impl Sum for Usd {
    fn sum<I: Iterator<Item = Self>>(amounts: I) -> Self {
        amounts.fold(Self::ZERO, Add::add)
    }
}

impl fmt::Display for Usd {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let dollars = self.dollars();
        let decimals = if dollars > 0.0 && dollars < 0.1 { 4 } else { 2 };
        f.pad(&format!("${dollars:.decimals$}"))
    }
}
