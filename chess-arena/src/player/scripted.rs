//! The mind of a player without a model.
//!
//! It looks one reply ahead, and now and then overlooks a kind of danger. A note that it recalls
//! makes it look for that danger every time, or shun a move that lost.

use playlab_elo::Outcome;
use rand::RngExt;
use shakmaty::{Chess, Color, Move, Position, Role};

use super::notes::position_start;
use super::{Hit, Note, Player, Station, Tier};
use crate::Game;
use crate::game::{after, material, role_name, san, worth};

const MATE: i32 = 100_000;
/// In centipawns: the pull of a tool's advice, and the push of a note against a move.
const ADVICE: i32 = 2_000;
const SHUNNED: i32 = 150;
/// A playbook gains at most this many lines, each of which steadies its player a little.
const MOST_RULES: usize = 10;
const RULE: &str = "- Take more time over each move, after the loss to";

/// How well a scripted mind sees.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sight {
    /// By the role that is at risk, the king's being mate: the chance to overlook that in one turn.
    lapses: [f64; 6],
    /// The most centipawns that chance adds to a move.
    noise: i32,
}

impl Sight {
    pub const YARDSTICK: Self = Self { lapses: [0.3; 6], noise: 50 };

    fn of(tier: Tier) -> Self {
        let (lapse, noise) = [(0.45, 60), (0.3, 50), (0.15, 40)][tier as usize];
        Self { lapses: [lapse; 6], noise }
    }

    /// Every legal move with its worth in centipawns, best first.
    pub fn rank(self, game: &Game, random: &mut impl RngExt) -> Vec<(Move, i32)> {
        let (position, sees) =
            (game.position(), self.lapses.map(|lapse| !random.random_bool(lapse)));
        let mut moves = position.legal_moves();
        moves.sort_by_key(|it| (it.from(), it.to(), it.promotion()));
        let rate = |it: Move| (it, value(position, it, sees) + random.random_range(0..=self.noise));
        let mut ranked: Vec<_> = moves.into_iter().map(rate).collect();
        ranked.sort_by_key(|(_, value)| -value);
        ranked
    }
}

fn gain(played: Move) -> i32 {
    100 * (played.capture().map_or(0, worth) + played.promotion().map_or(0, |it| worth(it) - 1))
}

fn value(position: &Chess, played: Move, sees: [bool; 6]) -> i32 {
    let (next, us) = (after(position, played), position.turn());
    let (replies, lead) =
        (next.legal_moves().len() as i32, material(position, us) - material(position, !us));
    if replies == 0 {
        return if next.is_check() { MATE } else { -100 * lead };
    }
    let danger = worst_reply(&next, sees).map_or(0, |(loss, _)| loss);
    let is_late = material(position, !us) < 15;
    let aim = match next.board().king_of(!us) {
        Some(king) if is_late || played.is_castle() => king,
        _ => us.fold_wb(shakmaty::Square::E5, shakmaty::Square::E4),
    };
    let approach = played
        .from()
        .map_or(0, |from| from.distance(aim) as i32 - played.to().distance(aim) as i32);
    let style = match played.role() {
        Role::King if played.is_castle() => 40,
        Role::King if !is_late => -30,
        Role::Pawn if is_late => 40,
        _ => 10 * approach,
    };
    gain(played) - danger + style - replies * if is_late { 8 } else { 1 }
}

/// The most that the side to move wins at once, and from which role, among the dangers seen.
fn worst_reply(position: &Chess, sees: [bool; 6]) -> Option<(i32, Role)> {
    let threat = |reply: Move| {
        let next = after(position, reply);
        if sees[5] && next.is_checkmate() {
            return Some((MATE, Role::King));
        }
        let victim = reply.capture().filter(|&victim| sees[victim as usize - 1])?;
        let is_guarded =
            next.board().attacks_to(reply.to(), next.turn(), next.board().occupied()).any();
        Some((gain(reply) - if is_guarded { 100 * worth(reply.role()) } else { 0 }, victim))
    };
    position.legal_moves().into_iter().filter_map(threat).filter(|(loss, _)| *loss > 0).max()
}

fn warning(role: Role) -> String {
    match role {
        Role::King => "Before each move, look whether it allows mate.".into(),
        _ => {
            format!("Before each move, look whether it leaves my {} to be taken.", role_name(role))
        }
    }
}

fn shun(position: &Chess, played: Move) -> String {
    format!("Avoid {} here.", san(position, played))
}

fn shun_opening(position: &Chess, played: Move) -> String {
    format!("I lost after opening with {}.", san(position, played))
}

/// One turn's thinking, which is told station by station.
pub(super) struct Thought {
    lead: i32,
    best: Vec<(String, i32)>,
}

impl Thought {
    pub fn new(
        player: &Player,
        game: &Game,
        hits: &[Hit],
        advised: &[Move],
        random: &mut impl RngExt,
    ) -> Self {
        let (position, mut sight) = (game.position(), Sight::of(player.settings.tier));
        let recalls = |words: &str| hits.iter().any(|hit| hit.text.contains(words));
        for role in Role::ALL.into_iter().filter(|&role| recalls(&warning(role))) {
            sight.lapses[role as usize - 1] = 0.0;
        }
        sight.noise -=
            2 * player.playbook().map_or(0, |text| text.matches(RULE).count().min(MOST_RULES))
                as i32;

        let (mut ranked, here) = (sight.rank(game, random), position_start(position));
        let has_been_here = recalls(&here);
        for (played, value) in &mut ranked {
            let is_shunned = (has_been_here
                && recalls(&format!("{here}{}", shun(position, *played))))
                || (game.plies() < 2 && recalls(&shun_opening(position, *played)));
            *value +=
                ADVICE * i32::from(advised.contains(played)) - SHUNNED * i32::from(is_shunned);
        }
        ranked.sort_by_key(|(_, value)| -value);
        let best =
            ranked.iter().take(3).map(|&(played, value)| (san(position, played), value)).collect();
        Self {
            lead: material(position, position.turn()) - material(position, !position.turn()),
            best,
        }
    }

    pub fn at(&self, station: Station) -> String {
        let outlook = |value: i32| match value {
            _ if value > MATE / 2 => "mates".into(),
            _ if value < -MATE / 2 => "allows mate".into(),
            _ => format!("scores {value:+} after one reply"),
        };
        match station {
            Station::Plan => format!(
                "I stand at {:+} in pawns, and take the move that wins most after one reply.",
                self.lead
            ),
            Station::Candidates => self
                .best
                .iter()
                .map(|(san, value)| format!("{san} ({})", outlook(*value)))
                .collect::<Vec<_>>()
                .join("\n"),
            _ => {
                let (san, value) = &self.best[0];
                format!(r#"{{"move": "{san}", "reason": "It {}."}}"#, outlook(*value))
            }
        }
    }
}

/// What `side` learns from its worst slip of a kind that it does not yet watch for, and from a loss.
pub(super) fn lessons(
    game: &Game,
    side: Color,
    outcome: Outcome,
    opponent: &str,
    known: &[Hit],
) -> Vec<Note> {
    let own = || game.history().filter(move |(before, _)| before.turn() == side);
    let unwatched = Role::ALL.map(|role| known.iter().all(|hit| hit.text != warning(role)));
    let worst_slip = |sees: [bool; 6]| {
        let slip = |(before, played): (Chess, Move)| {
            let (loss, victim) = worst_reply(&after(&before, played), sees)?;
            (loss > gain(played)).then_some((loss - gain(played), victim, before, played))
        };
        own().filter_map(slip).max_by_key(|(loss, ..)| *loss)
    };
    let mut notes = Vec::from_iter(
        worst_slip(unwatched).map(|(_, victim, ..)| Note::general(&warning(victim))),
    );
    if outcome == Outcome::Loss {
        notes.extend(
            worst_slip([true; 6])
                .map(|(.., before, played)| Note::on_position(&before, &shun(&before, played))),
        );
        notes.extend(
            own().next().map(|(before, played)| {
                Note::on_opponent(opponent, &shun_opening(&before, played))
            }),
        );
    }
    notes
}

/// The playbook after a game, if that changes it.
pub(super) fn playbook(
    before: Option<&str>,
    outcome: Outcome,
    opponent: &str,
    plies: usize,
) -> Option<String> {
    let before = before.unwrap_or_default();
    let has_room = before.matches(RULE).count() < MOST_RULES;
    (outcome == Outcome::Loss && has_room)
        .then(|| format!("{before}{RULE} {opponent} in {} moves.\n", plies.div_ceil(2)))
}

#[test]
fn a_scripted_playbook_stops_at_ten_rules() {
    let after_a_loss = |before: &String| playbook(Some(before), Outcome::Loss, "bo", 40);
    let last = std::iter::successors(Some(String::new()), after_a_loss).take(20).last();
    assert_eq!(last.unwrap().lines().count(), 10);
}
