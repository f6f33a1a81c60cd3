//! Random layouts, and random changes to them. The target is vehicle 0 until they are labelled.

use super::Random;
use crate::games::vehicles::layout::{Layout, Variant, Vehicle};

/// `core` at the exit of a larger board. The other lanes are full, so nothing in them can move, and
/// the cluster stays the same.
pub(super) fn padded(core: Layout, rows: usize, cols: usize, random: &mut Random<'_>) -> Layout {
    let (top, left) = match core.variant {
        Variant::RushHour => ((rows - 1) / 2 - (core.rows - 1) / 2, cols - core.cols),
        Variant::TrafficJam => (0, random(cols - core.cols + 1)),
    };
    let (down, across) = (top..top + core.rows, left..left + core.cols);
    let mut layout = Layout { rows, cols, ..core };
    for vehicle in &mut layout.vehicles {
        let (lane, start) = if vehicle.is_vertical { (left, top) } else { (top, left) };
        (vehicle.lane, vehicle.start) = (vehicle.lane + lane, vehicle.start + start);
    }
    let columns = (0..cols).filter(|col| !across.contains(col)).map(|col| (true, col, 0..rows));
    let others =
        (0..rows).filter(|row| !down.contains(row)).map(|row| (false, row, across.clone()));
    for (is_vertical, lane, mut free) in columns.chain(others) {
        while !free.is_empty() {
            let length = match free.len() {
                2 | 4 => 2,
                3 => 3,
                _ => 2 + random(2),
            };
            layout.vehicles.push(Vehicle::new(is_vertical, lane, free.start, length));
            free.start += length;
        }
    }
    layout
}

/// `layout` with the target at the exit, as vehicle 0, and others wherever they happened to fit.
pub(super) fn crowded(mut layout: Layout, random: &mut Random<'_>) -> Layout {
    let (is_vertical, lane, start) = match layout.variant {
        Variant::RushHour => (false, (layout.rows - 1) / 2, layout.cols - 2),
        Variant::TrafficJam => (true, random(layout.cols), 0),
    };
    layout.vehicles.push(Vehicle::new(is_vertical, lane, start, 2));
    for _ in 0..layout.rows * layout.cols / 3 {
        park(&mut layout, random);
    }
    layout
}

/// `layout` with up to two vehicles taken out, and up to two put in.
pub(super) fn changed(mut layout: Layout, random: &mut Random<'_>) -> Layout {
    let (removals, additions) = [(1, 1), (1, 1), (0, 1), (1, 0), (2, 2)][random(5)];
    for _ in 0..removals.min(layout.vehicles.len() - 1) {
        layout.vehicles.swap_remove(1 + random(layout.vehicles.len() - 1));
    }
    for _ in 0..additions {
        park(&mut layout, random);
    }
    layout
}

/// Adds a car or a truck, if a few tries find it room. None may share the target's lane.
fn park(layout: &mut Layout, random: &mut Random<'_>) {
    let owners = layout.owners();
    for _ in 0..layout.rows * layout.cols {
        let is_vertical = random(2) == 0;
        let (lanes, side) =
            if is_vertical { (layout.cols, layout.rows) } else { (layout.rows, layout.cols) };
        let length = if side > 3 && random(3) == 0 { 3 } else { 2 };
        let (lane, start) = (random(lanes), random(side - length + 1));
        let vehicle = Vehicle::new(is_vertical, lane, start, length);
        let target = &layout.vehicles[0];
        if (is_vertical, lane) != (target.is_vertical, target.lane)
            && (start..start + length).all(|along| owners[layout.cell(&vehicle, along)].is_none())
        {
            return layout.vehicles.push(vehicle);
        }
    }
}

/// Names the vehicles in reading order, and lists them as the reader of the drawing would.
pub(super) fn labelled(mut layout: Layout) -> Layout {
    // `o` and `x` mean other things in some files.
    let letters: Vec<_> = ('A'..='Z').chain('a'..='z').filter(|c| !"Xox".contains(*c)).collect();
    layout.vehicles[1..].sort_by_key(|vehicle| vehicle.place(vehicle.start));
    for (index, vehicle) in layout.vehicles.iter_mut().enumerate() {
        vehicle.label = match (layout.variant, index) {
            (Variant::RushHour, 0) => "X".to_owned(),
            (Variant::RushHour, _) if index <= letters.len() => letters[index - 1].to_string(),
            _ => index.to_string(),
        };
    }
    let target = layout.vehicles[0].label.clone();
    layout.vehicles.sort_by_cached_key(|Vehicle { label, .. }| {
        label.parse::<usize>().map_err(|_| label.clone())
    });
    layout.target = layout.vehicles.iter().take_while(|vehicle| vehicle.label != target).count();
    layout.with_ranges()
}
