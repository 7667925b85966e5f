//! Rates the players of any game: one by one as results come in, and from all results at once.

use std::collections::BTreeMap;

use playlab_elo::Outcome::{Draw, Loss, Win};
use playlab_elo::{Fit, Rules};

fn main() {
    // Each outcome is that of the player who is named first.
    let round = [("ada", "bo", Win), ("bo", "cy", Win), ("cy", "ada", Loss), ("bo", "ada", Draw)];
    let (games, rules, mut standings) = (round.repeat(10), Rules::default(), BTreeMap::new());
    for &(first, second, outcome) in &games {
        let names = [first, second];
        let before = names.map(|name| standings.get(name).copied().unwrap_or(rules.newcomer()));
        standings.extend(names.into_iter().zip(rules.update(before, outcome)));
    }

    let fit = Fit::new(games, [], rules.start);
    for (name, standing) in standings {
        let (running, fitted) = (standing.rating.points(), fit.rating(&name).expect("it played"));
        println!("{name}: running {running:.0}, fitted {:.0} ± {:.0}", fitted.elo, fitted.margin());
    }
}
