//! Elo arithmetic for any game of two sides. It does no I/O.
//!
//! [`Rules`] keep a running rating:
//!
//! ```
//! use playlab_elo::{Outcome, Rules};
//!
//! let rules = Rules::default();
//! let [winner, loser] = rules.update([rules.newcomer(); 2], Outcome::Win);
//! assert_eq!((winner.rating.points(), loser.rating.points()), (1020.0, 980.0));
//! ```
//!
//! A [`Tally`] sums up a match, and an [`Sprt`] says when it may stop:
//!
//! ```
//! use playlab_elo::{Decision, Pairs, Sprt, Tally};
//!
//! let difference = Tally { wins: 136, losses: 96, draws: 111 }.difference().unwrap();
//! assert_eq!(format!("{:.2} ± {:.2}", difference.elo, difference.margin()), "40.70 ± 30.43");
//! assert_eq!(Sprt::new(0.0, 50.0, 0.05, 0.05)?.decide(Pairs([2, 10, 30, 30, 12])), Decision::Stronger);
//! # Ok::<(), playlab_elo::Error>(())
//! ```
//!
//! A [`Fit`] rates everyone from all games at once:
//!
//! ```
//! use playlab_elo::{Fit, Outcome, Rating};
//!
//! let games = [("ada", "bo", Outcome::Win), ("cy", "di", Outcome::Draw)];
//! let fit = Fit::new(games, [("bo", Rating::new(900.0)?)], Rating::new(1000.0)?);
//! assert!(fit.rating(&"ada").unwrap().elo > 900.0);
//! assert_eq!(fit.difference(&"ada", &"cy"), None, "no games connect them");
//! # Ok::<(), playlab_elo::Error>(())
//! ```

mod fit;
mod rating;
mod running;
mod sprt;
mod tally;

pub use fit::Fit;
pub use rating::{Error, Estimate, Outcome, Rating, expected_score};
pub use running::{Rules, Standing};
pub use sprt::{Decision, Sprt};
pub use tally::{Pairs, Tally};
