//! Reference figures, and what must hold for any games.

use playlab_elo::Outcome::{Draw, Loss, Win};
use playlab_elo::*;
use proptest::prelude::*;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

fn at(points: f64) -> Rating {
    Rating::new(points).unwrap()
}

fn after(ratings: [f64; 2], games: [u32; 2], outcome: Outcome) -> [f64; 2] {
    let before = [0, 1].map(|side| Standing { rating: at(ratings[side]), games: games[side] });
    Rules::default().update(before, outcome).map(|it| it.rating.points())
}

fn play(random: &mut ChaCha8Rng, lead: f64) -> Outcome {
    if random.random_bool(expected_score(lead)) { Win } else { Loss }
}

fn outcomes() -> impl Strategy<Value = Outcome> {
    prop::sample::select(vec![Win, Draw, Loss])
}

fn is_sound(estimate: Estimate) -> bool {
    estimate.low.is_finite()
        && estimate.high.is_finite()
        && estimate.low <= estimate.elo
        && estimate.elo <= estimate.high
}

#[test]
fn a_match_has_the_figures_of_fastchess() {
    let tally = Tally { wins: 136, losses: 96, draws: 111 };
    let (lead, chance) = (tally.difference().unwrap(), tally.likelihood_of_superiority());
    let shown = format!("{:.2} {:.2} {:.2}", lead.elo, lead.margin(), chance * 100.0);
    assert_eq!(shown, "40.70 30.43 99.60");
}

#[test]
fn the_twenty_first_game_is_the_first_at_the_lower_k() {
    assert_eq!(after([1000.0; 2], [19, 20], Win), [1020.0, 990.0]);
}

#[test]
fn one_win_proves_nothing() {
    assert!(Tally { wins: 1, losses: 0, draws: 0 }.difference().unwrap().low < 0.0);
    assert_eq!(Tally::default().difference(), None);
}

#[test]
fn the_sequential_test_keeps_its_error_rates() {
    let (test, mut random) =
        (Sprt::new(0.0, 100.0, 0.05, 0.05).unwrap(), ChaCha8Rng::seed_from_u64(1));
    for (lead, wrong) in [(0.0, Decision::Stronger), (100.0, Decision::NotStronger)] {
        let errs = |_: &u32| {
            let mut pairs = Pairs::default();
            while test.decide(pairs) == Decision::Undecided {
                pairs.add([play(&mut random, lead + 50.0), play(&mut random, lead - 50.0)]);
            }
            test.decide(pairs) == wrong
        };
        let errors = (0..400).filter(errs).count();
        assert!((4..=32).contains(&errors), "{errors} of 400 at {lead}");
    }
}

#[test]
fn the_fit_recovers_known_strengths_and_the_advantage() {
    let (truth, mut random) =
        ([900.0, 700.0, 1000.0, 1150.0, 1300.0], ChaCha8Rng::seed_from_u64(2));
    let mut covered = 0;
    for _ in 0..100 {
        let games = (0..1000).map(|_| {
            let (a, b) = (random.random_range(0..5), random.random_range(0..5));
            (a, b, play(&mut random, truth[a] - truth[b] + 40.0))
        });
        let fit = Fit::new(games, [(0, at(900.0))], at(1000.0));
        let found = (1..5).map(|it| (fit.rating(&it).unwrap(), truth[it]));
        for (estimate, truth) in found.chain([(fit.advantage(), 40.0)]) {
            assert!(estimate.margin() < 100.0);
            covered += usize::from((estimate.low..estimate.high).contains(&truth));
        }
    }
    assert!((460..=490).contains(&covered), "{covered} of 500 intervals hold the truth");
}

#[test]
fn groups_that_never_met_are_not_compared() {
    let fit = Fit::new([("a", "b", Win), ("c", "d", Win)], [], at(1000.0));
    assert_eq!(fit.difference(&"a", &"c"), None);
    assert_ne!(fit.group(&"a"), fit.group(&"d"));
    assert!((fit.rating(&"c").unwrap().elo + fit.rating(&"d").unwrap().elo - 2000.0).abs() < 1e-6);
}

proptest! {
    #[test]
    fn points_are_conserved_at_equal_k(a in 140.0..3e3, b in 140.0..3e3, games in 0..40_u32, outcome in outcomes()) {
        let [x, y] = after([a, b], [games; 2], outcome);
        prop_assert!((x + y - a - b).abs() < 1e-9);
    }

    #[test]
    fn a_win_never_lowers_and_the_floor_holds(a in 100.0..1e6, b in 100.0..150.0, games in any::<[u32; 2]>()) {
        for [winner, loser] in [[a, b], [b, a], [b, b]] {
            let [x, y] = after([winner, loser], games, Win);
            prop_assert!(x >= winner && (100.0..=loser).contains(&y));
        }
    }

    #[test]
    fn an_upset_pays_more(own in 100.0..3e3, weak in 100.0..3e3, more in 1.0..500.0) {
        prop_assert!(after([own, weak + more], [0; 2], Win)[0] > after([own, weak], [0; 2], Win)[0]);
    }

    #[test]
    fn no_match_gives_nan(counts in prop::array::uniform5(prop_oneof![Just(0), 0..5_u32, any::<u32>()])) {
        let (pairs, tally) = (Pairs(counts), Tally { wins: counts[0], losses: counts[1], draws: counts[2] });
        prop_assert!(pairs.difference().into_iter().chain(tally.difference()).all(is_sound));
        prop_assert!((0.0..=1.0).contains(&pairs.likelihood_of_superiority()));
        prop_assert!(Sprt::new(-5.0, 900.0, 0.05, 0.1).unwrap().log_likelihood_ratio(pairs).is_finite());
    }

    #[test]
    fn the_fit_is_finite_and_ignores_order(games in prop::collection::vec((0..6_u8, 0..6_u8, outcomes()), 0..40)) {
        let fit = |games: Vec<_>| Fit::new(games, [(0, at(900.0))], at(1000.0));
        let (forward, backward) = (fit(games.clone()), fit(games.into_iter().rev().collect()));
        for player in 0..6 {
            prop_assert_eq!(forward.rating(&player), backward.rating(&player));
            prop_assert!(forward.rating(&player).is_none_or(is_sound));
        }
    }
}

#[test]
fn ratings_stay_within_a_million_and_a_tests_leads_within_1000() {
    assert!([1e6 + 1.0, -1e6 - 1.0, f64::NAN].iter().all(|&it| Rating::new(it).is_err()));
    assert_eq!(after([1e6; 2], [0; 2], Win)[0], 1e6);
    assert!(Sprt::new(-1000.0, 1000.0, 0.05, 0.05).is_ok());
    for [elo0, elo1, risk] in [[0.0, 1001.0, 0.05], [5.0, 5.0, 0.05], [0.0, 5.0, 0.5]] {
        assert!(Sprt::new(elo0, elo1, risk, 0.05).is_err());
    }
}
