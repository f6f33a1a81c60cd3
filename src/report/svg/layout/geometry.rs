//! Points, rectangles and Bézier curves.

use crate::Cost;

pub(in crate::report) type Point = (f64, f64);
/// A width and a height.
pub(in crate::report) type Size = (f64, f64);
/// A left, a top, a width and a height.
pub(super) type Area = [f64; 4];

pub(in crate::report) fn centred((x, y): Point, (width, height): Size) -> Area {
    [x - width / 2.0, y - height / 2.0, width, height]
}

pub(super) fn centre([x, y, width, height]: Area) -> Point {
    (x + width / 2.0, y + height / 2.0)
}

pub(super) fn corners([x, y, width, height]: Area) -> [Point; 2] {
    [(x, y), (x + width, y + height)]
}

pub(super) fn grown([x, y, width, height]: Area, margin: f64) -> Area {
    [x - margin, y - margin, width + 2.0 * margin, height + 2.0 * margin]
}

/// The smallest area that holds `points`.
pub(super) fn around(points: impl IntoIterator<Item = Point>) -> Area {
    let widen = |[left, top, right, bottom]: Area, (x, y): Point| {
        [left.min(x), top.min(y), right.max(x), bottom.max(y)]
    };
    let none = [f64::MAX, f64::MAX, f64::MIN, f64::MIN];
    let [left, top, right, bottom] = points.into_iter().fold(none, widen);
    [left, top, right - left, bottom - top]
}

pub(super) fn overlap(one: Area, other: Area) -> bool {
    one[0] < other[0] + other[2]
        && other[0] < one[0] + one[2]
        && one[1] < other[1] + other[3]
        && other[1] < one[1] + one[3]
}

pub(super) fn distance(one: Point, other: Point) -> f64 {
    let (x, y) = (one.0 - other.0, one.1 - other.1);
    (x * x + y * y).sqrt()
}

/// The point that is `share` of the way from one point to another.
pub(super) fn between(from: Point, to: Point, share: f64) -> Point {
    (from.0 + share * (to.0 - from.0), from.1 + share * (to.1 - from.1))
}

/// Whether `point` is to the left of the line from one point to another.
pub(super) fn is_left(from: Point, to: Point, point: Point) -> bool {
    (to.0 - from.0) * (point.1 - from.1) < (to.1 - from.1) * (point.0 - from.0)
}

/// Whether the line through `points` enters `area`.
pub(super) fn enters(points: &[Point], area: Area) -> bool {
    let [(left, top), (right, bottom)] = corners(area);
    points.windows(2).any(|two| {
        let sides = |one, other| is_left(two[0], two[1], one) != is_left(two[0], two[1], other);
        overlap(around([two[0], two[1]]), area)
            && (sides((left, top), (right, bottom)) || sides((right, top), (left, bottom)))
    })
}

/// The point at `t` of the cubic segment that `curve` begins with.
pub(super) fn point_at(curve: &[Point], t: f64) -> Point {
    let [a, b, c] = [0, 1, 2].map(|at| between(curve[at], curve[at + 1], t));
    between(between(a, b, t), between(b, c, t), t)
}

/// Points on `curve`, which cut each of its segments into so many `steps`.
pub(super) fn along(curve: &[Point], steps: usize) -> impl DoubleEndedIterator<Item = Point> {
    let points =
        move |segment| (0..=steps).map(move |at| point_at(segment, at.to_f64() / steps.to_f64()));
    curve.windows(4).step_by(3).flat_map(points)
}

/// The tip of the arrow with which `curve` enters its last `node`, and its angle in degrees.
pub(in crate::report) fn arrow(curve: &[Point], node: Area) -> Option<(Point, f64)> {
    let mut back = along(curve, 400).rev();
    let tip = back.find(|&point| !overlap(centred(point, (0.0, 0.0)), node))?;
    let tail = back.find(|&point| distance(point, tip) > 10.0)?;
    Some((tip, (tip.1 - tail.1).atan2(tip.0 - tail.0).to_degrees()))
}
