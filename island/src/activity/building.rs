//! What players built: towers, patterns and decorations.

use std::collections::{BTreeMap, BTreeSet};

use playlab_world_core::{PartId, Tick};

use super::story::{Release, Stay, Story, apart};
use super::{Episode, Kind, picture, seconds};

/// A thing stands once it has been at rest this long, as for the goals.
const STANDING: Tick = seconds(3);
const LOWEST_TOWER: usize = 3;
const SMALLEST_PATTERN: usize = 5;
const PATTERN_GAP: f32 = 6.0;
/// A pattern may have this many pieces moved while it grows, and still be the same one.
const MOST_CORRECTIONS: usize = 2;
const DECORATE_PAUSE: Tick = seconds(120);

/// The objects that stand at one moment.
type Standing<'a> = BTreeMap<PartId, &'a Stay>;

/// One putting down of an object. A nudge gives it a new stay, and leaves it the same piece.
type Piece = (PartId, Option<Release>);

fn piece(stay: &Stay) -> Piece {
    (stay.object, stay.release)
}

pub(super) fn episodes(story: &Story) -> Vec<Episode> {
    let mut stood: Vec<&Stay> =
        story.stays.iter().filter(|stay| stay.until - stay.since >= STANDING).collect();
    stood.sort_by_key(|stay| stay.since);
    let (mut standing, mut site) = (Standing::new(), Site::default());
    for &stay in &stood {
        standing.insert(stay.object, stay);
        if stay.release.is_some() {
            standing.retain(|_, other| other.until >= stay.since + STANDING);
            site.raise_tower(story, &standing, stay);
            site.lay_pattern(story, &standing, stay);
        }
    }
    let Site { towers, mut patterns, .. } = site;
    // A row of towers begins as a row of cubes.
    patterns.retain(|pieces| {
        2 * pieces.iter().filter(|it| towers.contains_key(&piece(it))).count() < pieces.len()
    });
    let towers = towers.values().filter_map(|cubes| {
        built(Kind::Tower, cubes, "cubes", picture::from_the_side(story, cubes))
    });
    let patterns = patterns.iter().filter_map(|pieces| {
        built(Kind::Pattern, pieces, "objects", picture::from_above(story, pieces))
    });
    towers.chain(patterns).chain(decorations(story, &stood)).collect()
}

fn built(kind: Kind, pieces: &[&Stay], unit: &str, picture: String) -> Option<Episode> {
    // The first piece may have lain there long before it became part of anything.
    let mut begun: Vec<Tick> = pieces.iter().map(|stay| stay.begun()).collect();
    begun.sort();
    let from = *begun.get(1)?;
    let to = pieces.iter().map(|stay| stay.since).max()?;
    let episode = Episode::new(kind, from, to, format!("{} {unit}", pieces.len()));
    Some(Episode { picture: Some(picture), ..episode })
}

/// Everything built so far, each at its largest.
#[derive(Default)]
struct Site<'a> {
    /// By their lowest cube.
    towers: BTreeMap<Piece, Vec<&'a Stay>>,
    patterns: Vec<Vec<&'a Stay>>,
    /// The pattern that each piece has gone into.
    laid: BTreeMap<Piece, usize>,
}

impl<'a> Site<'a> {
    fn raise_tower(&mut self, story: &Story, standing: &Standing<'a>, newest: &'a Stay) {
        let carries = |lower: &Stay, upper: &Stay| {
            upper.on.contains(&lower.object)
                && upper.release.is_some()
                && upper.at().y > lower.at().y
                && apart(upper.at(), lower.at()) < story.size(lower.object).x / 2.0
                && [lower, upper].iter().all(|stay| story.is(stay.object, "Cube"))
        };
        let below = |upper: &&'a Stay| {
            let supports = upper.on.iter().filter_map(|id| standing.get(id).copied());
            supports.into_iter().find(|lower| carries(lower, upper))
        };
        let above = |lower: &&'a Stay| standing.values().copied().find(|it| carries(lower, it));
        let base = std::iter::successors(Some(newest), below).last().unwrap_or(newest);
        if !is_on_ground(story, base) {
            return;
        }
        let column: Vec<&Stay> = std::iter::successors(Some(base), above).collect();
        let before = self.towers.get(&piece(base)).map_or(LOWEST_TOWER - 1, Vec::len);
        if column.len() > before {
            self.towers.insert(piece(base), column);
        }
    }

    fn lay_pattern(&mut self, story: &Story, standing: &Standing<'a>, newest: &'a Stay) {
        let lies_flat = |stay: &Stay| stay.is_placed() && is_on_ground(story, stay);
        if !lies_flat(newest) || self.laid.contains_key(&piece(newest)) {
            return;
        }
        let others = standing.values().filter(|it| it.object != newest.object && lies_flat(it));
        let group = group_around(newest, others.copied().collect());
        let owner = |stay: &Stay| self.laid.get(&piece(stay)).copied();
        let grown = group.iter().filter_map(|stay| owner(stay)).max().and_then(|index| {
            let own = group.iter().filter(|stay| owner(stay).is_none_or(|it| it == index));
            let pieces: Vec<&Stay> = own.copied().collect();
            let kept = pieces.iter().filter(|stay| owner(stay).is_some()).count();
            let before = self.patterns[index].len();
            (pieces.len() > before && kept + MOST_CORRECTIONS >= before).then_some((index, pieces))
        });
        let (index, pieces) = grown.unwrap_or_else(|| {
            (self.patterns.len(), group.into_iter().filter(|it| owner(it).is_none()).collect())
        });
        if pieces.len() < SMALLEST_PATTERN {
            return;
        }
        self.laid.extend(pieces.iter().map(|stay| (piece(stay), index)));
        match self.patterns.get_mut(index) {
            Some(pattern) => *pattern = pieces,
            None => self.patterns.push(pieces),
        }
    }
}

fn is_on_ground(story: &Story, stay: &Stay) -> bool {
    stay.on.iter().any(|id| story.is(*id, "Ground"))
}

/// `first`, and those of `others` that it reaches from neighbour to neighbour.
fn group_around<'a>(first: &'a Stay, mut others: Vec<&'a Stay>) -> Vec<&'a Stay> {
    let (mut group, mut next) = (vec![first], 0);
    while let Some(at) = group.get(next).map(|stay| stay.at()) {
        group.extend(others.extract_if(.., |other| apart(other.at(), at) <= PATTERN_GAP));
        next += 1;
    }
    group
}

fn decorations(story: &Story, stood: &[&Stay]) -> Vec<Episode> {
    let (mut by_mesa, mut counted) = (BTreeMap::<PartId, Vec<&Stay>>::new(), BTreeSet::new());
    for &stay in stood.iter().filter(|stay| stay.is_placed()) {
        let mesa = stay.on.iter().find(|id| story.is(**id, "Mesa"));
        if let Some(mesa) = mesa.filter(|_| counted.insert(piece(stay))) {
            by_mesa.entry(*mesa).or_default().push(stay);
        }
    }
    let mut episodes = Vec::new();
    for (mesa, stays) in by_mesa {
        for run in stays.chunk_by(|a, b| b.since - a.since <= DECORATE_PAUSE) {
            let detail = format!("{} on {}", run.len(), story.name(mesa));
            let (from, to) = (run[0].begun(), run[run.len() - 1].since);
            episodes.push(Episode::new(Kind::Decorate, from, to, detail));
        }
    }
    episodes
}
