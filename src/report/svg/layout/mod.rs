//! Where a graph's nodes, edges and labels go. No node or label covers another.
//!
//! A graph is drawn in columns by `layered`, or else at points. `stress` chooses the points that the
//! file does not give, `spacing` makes room for the nodes, and `routes` joins them.

mod geometry;
mod layered;
mod routes;
mod spacing;
mod stress;
#[cfg(test)]
mod tests;

use self::geometry::{Area, around, corners};
pub(in crate::report) use self::geometry::{Point, Size, arrow, centred};

const MARGIN: f64 = 12.0;
/// The width and the height of the room on a slide, in the units of a layout.
const SLIDE: Size = (800.0, 500.0);
/// Columns are easier to follow, so they are preferred unless they need smaller type than this share.
const COLUMNS_SHARE: f64 = 0.85;

/// An edge's two nodes, and the size of its label.
pub(in crate::report) type Link = ([usize; 2], Size);

/// A graph whose nodes and labels have been measured.
#[derive(Clone)]
pub(in crate::report) struct Measured {
    pub(in crate::report) sizes: Vec<Size>,
    pub(in crate::report) links: Vec<Link>,
    pub(in crate::report) is_directed: bool,
    pub(in crate::report) start: usize,
    pub(in crate::report) goals: Vec<usize>,
}

pub(in crate::report) struct Layout {
    pub(in crate::report) nodes: Vec<Area>,
    /// Each as a curve from the centre of one node to that of the other, and the centre of its label.
    /// A curve is its first point, and then three points for each cubic Bézier segment.
    pub(in crate::report) edges: Vec<(Vec<Point>, Point)>,
    pub(in crate::report) bounds: Area,
}

/// The centre of each node, at any scale, with y downwards.
pub(in crate::report) struct Points {
    pub(in crate::report) centres: Vec<Point>,
    /// Whether they follow the positions of the file.
    pub(in crate::report) are_given: bool,
}

impl Measured {
    /// The layout of a picture that stands alone. `positions` are as a puzzle has them.
    pub(in crate::report) fn for_slide(&self, positions: &[Option<Point>]) -> Layout {
        let Points { centres, are_given } = self.points(positions);
        if are_given {
            return self.at(&centres, 0.0);
        }
        let (columns, free) = (self.in_columns(false), self.at(&centres, 0.02));
        let fit = |it: &Layout| (SLIDE.0 / it.bounds[2]).min(SLIDE.1 / it.bounds[3]).min(1.0);
        if fit(&columns) >= COLUMNS_SHARE * fit(&free) { columns } else { free }
    }

    /// The nodes near `centres`, as close together as they can be. To make room, a node may move by
    /// `tolerance` times the diagonal of the picture. It moves further only where nodes are crowded.
    pub(in crate::report) fn at(&self, centres: &[Point], tolerance: f64) -> Layout {
        let centres = spacing::spaced(self, centres, tolerance);
        let nodes: Vec<_> =
            centres.iter().zip(&self.sizes).map(|(&at, &size)| centred(at, size)).collect();
        let edges = routes::routes(self, &nodes);
        self.layout(nodes, edges)
    }

    fn layout(&self, nodes: Vec<Area>, edges: Vec<(Vec<Point>, Point)>) -> Layout {
        let labels = edges.iter().zip(&self.links).map(|((_, at), (_, size))| centred(*at, *size));
        let curves = edges.iter().flat_map(|(curve, _)| geometry::along(curve, 8));
        let all = nodes.iter().copied().chain(labels).flat_map(corners).chain(curves);
        Layout { bounds: geometry::grown(around(all), MARGIN), nodes, edges }
    }
}
