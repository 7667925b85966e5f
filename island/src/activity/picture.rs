//! Small pictures of what was built.

use maud::html;
use playlab_world_core::Vector;

use super::timeline::{RestSpan, Timeline};

/// Pictures are drawn in whole numbers, this many to a unit.
const SCALE: f32 = 20.0;
/// So that a low tower looks low beside a high one.
const MIN_SIDE: f32 = 8.0;

/// An object in a picture, whose y points down.
struct Outline {
    centre: [f32; 2],
    size: [f32; 2],
    turn: f32,
    is_ring: bool,
}

pub(super) fn from_above(timeline: &Timeline, pieces: &[&RestSpan]) -> String {
    let outline = |span: &&RestSpan| {
        let (size, rotation) = (timeline.size(span.object), span.pose.rotation);
        let sides = [rotation * Vector::X, rotation * Vector::Z];
        let side = if sides[0].y.abs() < 0.7 { sides[0] } else { sides[1] };
        Outline {
            centre: [span.at().x, span.at().z],
            size: [size.x, size.z],
            turn: side.z.atan2(side.x).to_degrees(),
            is_ring: timeline.is_ring(span.object),
        }
    };
    draw(&pieces.iter().map(outline).collect::<Vec<_>>(), "A pattern from above", false)
}

pub(super) fn from_the_side(timeline: &Timeline, cubes: &[&RestSpan]) -> String {
    let outline = |span: &&RestSpan| {
        let size = timeline.size(span.object);
        let centre = [span.at().x, -span.at().y];
        Outline { centre, size: [size.x, size.y], turn: 0.0, is_ring: false }
    };
    draw(&cubes.iter().map(outline).collect::<Vec<_>>(), "A tower from the side", true)
}

fn draw(outlines: &[Outline], label: &str, is_upright: bool) -> String {
    let extent = |axis: usize| {
        let ends = outlines.iter().map(|it| (it.centre[axis], it.size[axis] / 2.0));
        ends.fold((f32::MAX, f32::MIN), |(low, high), (at, half)| {
            (low.min(at - half), high.max(at + half))
        })
    };
    let ((left, right), (top, bottom)) = (extent(0), extent(1));
    let side = (right - left).max(bottom - top).max(MIN_SIDE) + 1.0;
    let corner_y = if is_upright { bottom + 0.5 - side } else { (top + bottom - side) / 2.0 };
    let corner = [(left + right - side) / 2.0, corner_y];
    let whole = |length: f32| (length * SCALE).round() as i32;
    let svg = html! {
        svg xmlns="http://www.w3.org/2000/svg" viewBox={ "0 0 " (whole(side)) " " (whole(side)) }
            role="img" aria-label=(label) fill="#574f46" stroke="#e6f7f0" {
            rect width="100%" height="100%" fill="#e6f7f0" {}
            @for outline in outlines {
                @let [x, y] = [0, 1].map(|axis| whole(outline.centre[axis] - corner[axis]));
                @let [width, height] = outline.size.map(whole);
                @let turn = (outline.turn.round() != 0.0).then(|| format!("rotate({:.0} {x} {y})", outline.turn));
                @if outline.is_ring {
                    circle cx=(x) cy=(y) r=(width * 5 / 12) fill="none" stroke="#c79a1e" stroke-width=(width / 6) {}
                } @else {
                    rect x=(x - width / 2) y=(y - height / 2) width=(width) height=(height) transform=[turn] {}
                }
            }
        }
    };
    svg.into_string()
}
