//! What players built: towers, patterns and decorations.

use std::collections::{BTreeMap, BTreeSet};

use playlab_world_core::{PartId, Tick};

use super::timeline::{Release, RestSpan, Timeline, level_distance, seconds};
use super::{Episode, Kind, picture};

/// A thing stands once it has been at rest this long, as for the goals.
const STANDING: Tick = seconds(3);
const MIN_TOWER: usize = 3;
const MIN_PATTERN: usize = 5;
const PATTERN_GAP: f32 = 6.0;
/// A pattern may have this many pieces moved while it grows, and still be the same one.
const MAX_CORRECTIONS: usize = 2;
const DECORATE_PAUSE: Tick = seconds(120);

/// The objects that stand at one moment.
type Standing<'a> = BTreeMap<PartId, &'a RestSpan>;

/// One putting down of an object. A nudge gives it a new rest span, and leaves it the same piece.
type Piece = (PartId, Option<Release>);

fn piece(span: &RestSpan) -> Piece {
    (span.object, span.release)
}

pub(super) fn episodes(timeline: &Timeline) -> Vec<Episode> {
    let mut stood: Vec<&RestSpan> =
        timeline.rest_spans.iter().filter(|span| span.until - span.since >= STANDING).collect();
    stood.sort_by_key(|span| span.since);
    let (mut standing, mut structures) = (Standing::new(), Structures::default());
    for &span in &stood {
        standing.insert(span.object, span);
        if span.release.is_some() {
            standing.retain(|_, other| other.until >= span.since + STANDING);
            structures.update_tower(timeline, &standing, span);
            structures.update_pattern(timeline, &standing, span);
        }
    }
    let Structures { towers, mut patterns, .. } = structures;
    // A row of towers begins as a row of cubes.
    patterns.retain(|pieces| {
        2 * pieces.iter().filter(|it| towers.contains_key(&piece(it))).count() < pieces.len()
    });
    let towers = towers.values().filter_map(|cubes| {
        built(Kind::Tower, cubes, "cubes", picture::from_the_side(timeline, cubes))
    });
    let patterns = patterns.iter().filter_map(|pieces| {
        built(Kind::Pattern, pieces, "objects", picture::from_above(timeline, pieces))
    });
    towers.chain(patterns).chain(decorations(timeline, &stood)).collect()
}

fn built(kind: Kind, pieces: &[&RestSpan], unit: &str, picture: String) -> Option<Episode> {
    // The first piece may have lain there long before it became part of anything.
    let mut begun: Vec<Tick> = pieces.iter().map(|span| span.begun()).collect();
    begun.sort();
    let from = *begun.get(1)?;
    let to = pieces.iter().map(|span| span.since).max()?;
    let episode = Episode::new(kind, from, to, format!("{} {unit}", pieces.len()));
    Some(Episode { picture: Some(picture), ..episode })
}

/// Everything built so far, each at its largest.
#[derive(Default)]
struct Structures<'a> {
    /// By their lowest cube.
    towers: BTreeMap<Piece, Vec<&'a RestSpan>>,
    patterns: Vec<Vec<&'a RestSpan>>,
    /// The pattern that each piece has gone into.
    laid: BTreeMap<Piece, usize>,
}

impl<'a> Structures<'a> {
    fn update_tower(&mut self, timeline: &Timeline, standing: &Standing<'a>, newest: &'a RestSpan) {
        let carries = |lower: &RestSpan, upper: &RestSpan| {
            upper.on.contains(&lower.object)
                && upper.release.is_some()
                && upper.at().y > lower.at().y
                && level_distance(upper.at(), lower.at()) < timeline.size(lower.object).x / 2.0
                && [lower, upper].iter().all(|span| timeline.is(span.object, "Cube"))
        };
        let below = |upper: &&'a RestSpan| {
            let supports = upper.on.iter().filter_map(|id| standing.get(id).copied());
            supports.into_iter().find(|lower| carries(lower, upper))
        };
        let above = |lower: &&'a RestSpan| standing.values().copied().find(|it| carries(lower, it));
        let base = std::iter::successors(Some(newest), below).last().unwrap_or(newest);
        if !is_on_ground(timeline, base) {
            return;
        }
        let column: Vec<&RestSpan> = std::iter::successors(Some(base), above).collect();
        let before = self.towers.get(&piece(base)).map_or(MIN_TOWER - 1, Vec::len);
        if column.len() > before {
            self.towers.insert(piece(base), column);
        }
    }

    fn update_pattern(
        &mut self,
        timeline: &Timeline,
        standing: &Standing<'a>,
        newest: &'a RestSpan,
    ) {
        let lies_flat = |span: &RestSpan| span.is_placed() && is_on_ground(timeline, span);
        if !lies_flat(newest) || self.laid.contains_key(&piece(newest)) {
            return;
        }
        let others =
            standing.values().filter(|span| span.object != newest.object && lies_flat(span));
        let group = group_around(newest, others.copied().collect());
        let owner = |span: &RestSpan| self.laid.get(&piece(span)).copied();
        let grown = group.iter().filter_map(|span| owner(span)).max().and_then(|index| {
            let own = group.iter().filter(|span| owner(span).is_none_or(|it| it == index));
            let pieces: Vec<&RestSpan> = own.copied().collect();
            let kept = pieces.iter().filter(|span| owner(span).is_some()).count();
            let before = self.patterns[index].len();
            (pieces.len() > before && kept + MAX_CORRECTIONS >= before).then_some((index, pieces))
        });
        let (index, pieces) = grown.unwrap_or_else(|| {
            (self.patterns.len(), group.into_iter().filter(|it| owner(it).is_none()).collect())
        });
        if pieces.len() < MIN_PATTERN {
            return;
        }
        self.laid.extend(pieces.iter().map(|span| (piece(span), index)));
        match self.patterns.get_mut(index) {
            Some(pattern) => *pattern = pieces,
            None => self.patterns.push(pieces),
        }
    }
}

fn is_on_ground(timeline: &Timeline, span: &RestSpan) -> bool {
    span.on.iter().any(|id| timeline.is(*id, "Ground"))
}

/// `first`, and those of `others` that it reaches from neighbour to neighbour.
fn group_around<'a>(first: &'a RestSpan, mut others: Vec<&'a RestSpan>) -> Vec<&'a RestSpan> {
    let (mut group, mut next) = (vec![first], 0);
    while let Some(at) = group.get(next).map(|span| span.at()) {
        group.extend(others.extract_if(.., |other| level_distance(other.at(), at) <= PATTERN_GAP));
        next += 1;
    }
    group
}

fn decorations(timeline: &Timeline, stood: &[&RestSpan]) -> Vec<Episode> {
    let (mut by_mesa, mut counted) = (BTreeMap::<PartId, Vec<&RestSpan>>::new(), BTreeSet::new());
    for &span in stood.iter().filter(|span| span.is_placed()) {
        let mesa = span.on.iter().find(|id| timeline.is(**id, "Mesa"));
        if let Some(mesa) = mesa.filter(|_| counted.insert(piece(span))) {
            by_mesa.entry(*mesa).or_default().push(span);
        }
    }
    let mut episodes = Vec::new();
    for (mesa, rest_spans) in by_mesa {
        for run in rest_spans.chunk_by(|a, b| b.since - a.since <= DECORATE_PAUSE) {
            let detail = format!("{} on {}", run.len(), timeline.name(mesa));
            let (from, to) = (run[0].begun(), run[run.len() - 1].since);
            episodes.push(Episode::new(Kind::Decorate, from, to, detail));
        }
    }
    episodes
}
