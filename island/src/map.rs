//! A recording seen from above.

use std::collections::BTreeMap;
use std::fmt::Write;

use maud::{Markup, html};
use playlab_world_core::{Event, Frame, PartId, RecordedPart, Recording, Shape, Vector};

/// A trail keeps a point only where it bends by more than this, or by more still if it is long.
const TRAIL_TOLERANCE: f32 = 0.7;
const MAX_TRAIL_POINTS: usize = 250;
const STACK_WIDTH: f32 = 0.5;

/// An `<svg>` of where the players went and where things lay at the end. A number marks a stack.
pub fn map(recording: &Recording) -> String {
    let (mut frame, mut trails) = (Frame::default(), BTreeMap::<PartId, Vec<Vector>>::new());
    for (_, event) in recording.events() {
        match &event {
            Event::Embodied { body, .. } => drop(trails.insert(*body, Vec::new())),
            Event::Moved { id, pose } | Event::Described { id, pose, .. } => {
                trails.get_mut(id).into_iter().for_each(|it| it.push(level(pose.translation)));
            }
            _ => {}
        }
        frame.apply(event);
    }
    let visible =
        frame.parts().values().filter(|seen| seen.player.is_none() && seen.part.transparency < 1.0);
    let (mut fixed, loose): (Vec<_>, Vec<_>) = visible.partition(|seen| seen.part.anchored);
    fixed.sort_by(|a, b| top(a).total_cmp(&top(b)));
    let (corner, size) = bounds(&fixed);
    let svg = html! {
        svg viewBox=(format!("{:.0} {:.0} {:.0} {:.0}", corner.x, corner.z, size.x, size.z))
            role="img" aria-label="Map from above" {
            @for seen in fixed { (outline(seen)) }
            @for trail in trails.values() {
                polyline points=(points(trail)) fill="none" stroke="#c2255c" stroke-opacity=".55"
                    stroke-width=".5" stroke-linejoin="round" {}
            }
            @for (seen, count) in stacks(loose) {
                @if count < 3 { (outline(seen)) } @else { (badge(seen.pose.translation, count)) }
            }
        }
    };
    svg.into_string()
}

fn level(position: Vector) -> Vector {
    position.with_y(0.0)
}

fn top(seen: &RecordedPart) -> f32 {
    seen.pose.translation.y + seen.part.size[1] / 2.0
}

/// The corner and the size of a box around all solid ground.
fn bounds(fixed: &[&RecordedPart]) -> (Vector, Vector) {
    let solid = fixed.iter().filter(|seen| seen.part.can_collide);
    let (min, max) = solid.fold((Vector::splat(-10.0), Vector::splat(10.0)), |(min, max), seen| {
        let half = Vector::from(seen.part.size) / 2.0;
        (min.min(seen.pose.translation - half), max.max(seen.pose.translation + half))
    });
    (min - 3.0, max - min + 6.0)
}

/// The highest thing of each column, with the number of things in it.
fn stacks(mut loose: Vec<&RecordedPart>) -> Vec<(&RecordedPart, usize)> {
    loose.sort_by(|a, b| top(b).total_cmp(&top(a)));
    let mut stacks: Vec<(&RecordedPart, usize)> = Vec::new();
    for seen in loose {
        let apart =
            |other: &RecordedPart| level(other.pose.translation - seen.pose.translation).length();
        match stacks.iter_mut().find(|(highest, _)| apart(highest) < STACK_WIDTH) {
            Some((_, count)) => *count += 1,
            None => stacks.push((seen, 1)),
        }
    }
    stacks.sort_by_key(|(_, count)| *count);
    stacks
}

fn outline(seen: &RecordedPart) -> Markup {
    let (part, at) = (&seen.part, seen.pose.translation);
    // Higher ground is darker, and loose things are drawn large and dark enough to be seen.
    let shade = if part.anchored { 1.0 - (top(seen) / 40.0).clamp(0.0, 0.5) } else { 0.6 };
    let [red, green, blue] = part.color.map(|channel| (channel * shade * 255.0) as u8);
    let color = format!("#{red:02x}{green:02x}{blue:02x}");
    let [width, _, depth] = part.size.map(|side| side.max(1.3));
    let side = seen.pose.rotation * Vector::X;
    let turn = side.z.atan2(side.x).to_degrees().round();
    let turn = (turn != 0.0 && width.max(depth) > 2.0)
        .then(|| format!("rotate({turn} {} {})", tenths(at.x), tenths(at.z)));
    html! {
        @if part.shape == Shape::Block {
            rect x=(tenths(at.x - width / 2.0)) y=(tenths(at.z - depth / 2.0)) width=(tenths(width))
                height=(tenths(depth)) fill=(color) transform=[turn] {}
        } @else {
            circle cx=(tenths(at.x)) cy=(tenths(at.z)) r=(tenths(width.min(depth) / 2.0)) stroke=(color)
                stroke-width=".6" fill=(if part.shape == Shape::Ring { "none" } else { &color }) {}
        }
    }
}

fn badge(at: Vector, count: usize) -> Markup {
    html! {
        circle cx=(tenths(at.x)) cy=(tenths(at.z)) r="2.8" fill="#1c2128" {}
        text x=(tenths(at.x)) y=(tenths(at.z + 1.4)) font-size="4" text-anchor="middle" fill="#fff" { (count) }
    }
}

fn points(trail: &[Vector]) -> String {
    let tolerances = (0..20).map(|doublings| TRAIL_TOLERANCE * 2_f32.powi(doublings));
    let mut attempts = tolerances.map(|tolerance| simplify(trail, tolerance));
    let kept = attempts.find(|kept| kept.len() <= MAX_TRAIL_POINTS).unwrap_or_default();
    kept.iter().fold(String::new(), |mut text, point| {
        let _ = write!(text, "{:.0},{:.0} ", point.x, point.z);
        text
    })
}

fn simplify(trail: &[Vector], tolerance: f32) -> Vec<Vector> {
    let mut kept: Vec<Vector> = Vec::new();
    for &point in trail {
        match &mut kept[..] {
            [.., last] if last.distance(point) < tolerance => {}
            [.., from, last]
                if from.distance(*last) + last.distance(point) - from.distance(point)
                    < tolerance / 10.0 =>
            {
                *last = point;
            }
            _ => kept.push(point),
        }
    }
    kept
}

fn tenths(value: f32) -> f32 {
    (value * 10.0).round() / 10.0 + 0.0
}
