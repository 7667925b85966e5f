//! Small pictures of what was built.

use maud::html;
use playlab_world_core::Vector;

use super::story::{Stay, Story};

/// Pictures are drawn in whole numbers, this many to a unit.
const SCALE: f32 = 20.0;
/// So that a low tower looks low beside a high one.
const LEAST_SIDE: f32 = 8.0;

/// An object in a picture, whose y points down.
struct Mark {
    centre: [f32; 2],
    size: [f32; 2],
    turn: f32,
    is_ring: bool,
}

pub(super) fn from_above(story: &Story, pieces: &[&Stay]) -> String {
    let mark = |stay: &&Stay| {
        let (size, rotation) = (story.size(stay.object), stay.pose.rotation);
        let sides = [rotation * Vector::X, rotation * Vector::Z];
        let side = if sides[0].y.abs() < 0.7 { sides[0] } else { sides[1] };
        Mark {
            centre: [stay.at().x, stay.at().z],
            size: [size.x, size.z],
            turn: side.z.atan2(side.x).to_degrees(),
            is_ring: story.is_ring(stay.object),
        }
    };
    draw(&pieces.iter().map(mark).collect::<Vec<_>>(), "A pattern from above", false)
}

pub(super) fn from_the_side(story: &Story, cubes: &[&Stay]) -> String {
    let mark = |stay: &&Stay| {
        let size = story.size(stay.object);
        let centre = [stay.at().x, -stay.at().y];
        Mark { centre, size: [size.x, size.y], turn: 0.0, is_ring: false }
    };
    draw(&cubes.iter().map(mark).collect::<Vec<_>>(), "A tower from the side", true)
}

fn draw(marks: &[Mark], label: &str, is_upright: bool) -> String {
    let extent = |axis: usize| {
        let ends = marks.iter().map(|it| (it.centre[axis], it.size[axis] / 2.0));
        ends.fold((f32::MAX, f32::MIN), |(low, high), (at, half)| {
            (low.min(at - half), high.max(at + half))
        })
    };
    let ((left, right), (top, bottom)) = (extent(0), extent(1));
    let side = (right - left).max(bottom - top).max(LEAST_SIDE) + 1.0;
    let corner_y = if is_upright { bottom + 0.5 - side } else { (top + bottom - side) / 2.0 };
    let corner = [(left + right - side) / 2.0, corner_y];
    let whole = |length: f32| (length * SCALE).round() as i32;
    let svg = html! {
        svg xmlns="http://www.w3.org/2000/svg" viewBox={ "0 0 " (whole(side)) " " (whole(side)) }
            role="img" aria-label=(label) fill="#574f46" stroke="#e6f7f0" {
            rect width="100%" height="100%" fill="#e6f7f0" {}
            @for mark in marks {
                @let [x, y] = [0, 1].map(|axis| whole(mark.centre[axis] - corner[axis]));
                @let [width, height] = mark.size.map(whole);
                @let turn = (mark.turn.round() != 0.0).then(|| format!("rotate({:.0} {x} {y})", mark.turn));
                @if mark.is_ring {
                    circle cx=(x) cy=(y) r=(width * 5 / 12) fill="none" stroke="#c79a1e" stroke-width=(width / 6) {}
                } @else {
                    rect x=(x - width / 2) y=(y - height / 2) width=(width) height=(height) transform=[turn] {}
                }
            }
        }
    };
    svg.into_string()
}
