//! Which tiles go in one table.
//!
//! A *partition* divides the tiles into groups. A table knows a tile only by its home, so two groups share
//! one table if a symmetry of the board takes the homes of one to those of the other.

use super::shape::{Shape, Symmetry};

const KORF_AND_FELNER: &str = ".aabb aaabb ccabb ccddd ccddd";

/// Which set of tables.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Size {
    Small,
    Large,
    /// The large tables of a 5x5 board, if there is memory for more of them.
    Largest,
}

/// All that a table depends on.
#[derive(Clone, Copy)]
pub(super) struct Pattern {
    pub(super) shape: Shape,
    pub(super) homes: u32,
    /// The blank's region in the goal.
    pub(super) region: u32,
}

/// The homes of each group of each partition, where `blank` is the blank's home.
pub(super) fn partitions(shape: Shape, blank: usize, size: Size) -> Vec<Vec<u32>> {
    // The pictures have the blank's home in the top left quarter.
    let flips = [2 * (blank / shape.cols) >= shape.rows, 2 * (blank % shape.cols) >= shape.cols];
    let flip = Symmetry { flips, transposes: false };
    let blank = shape.image(blank, flip);
    // Tiles that belong close together block each other most, so groups are compact. The first 7-8 and
    // 6-6-6-6 partitions are Korf and Felner's (2002), and the other two are Clausecker and Reinefeld's (2019).
    let pictures: &[_] = match (shape.rows, shape.cols, size) {
        (4, 4, Size::Small) => &[".aaa aaac bbbc bbbc", ".aaa baaa bccc bccc"],
        (4, 4, Size::Large) => &[".aaa aaaa bbbb bbbb"],
        (5, 5, Size::Small) => &[".aabb aaabb ccddb ccdee cddee"],
        (5, 5, Size::Large) => &[KORF_AND_FELNER],
        (5, 5, Size::Largest) => {
            &[KORF_AND_FELNER, ".abbb aabbb acccd acccd adddd", ".aabb aaccb aaccb dddcb dddcb"]
        }
        _ => &[],
    };
    let mut all: Vec<_> = pictures.iter().map(|picture| drawn(picture)).collect();
    if all.is_empty() {
        all.push(in_bands(shape, size));
    }
    if blank != 0 {
        // The corner's tile takes the blank's place in a group. Few groups then share a table.
        all.truncate(1);
        all[0]
            .iter_mut()
            .filter(|group| **group >> blank & 1 != 0)
            .for_each(|group| *group ^= 1 << blank | 1);
    }
    let images = |all: &[Vec<u32>], symmetry| -> Vec<Vec<_>> {
        let image = |&group: &u32| shape.image_of_set(group, symmetry);
        all.iter().map(|groups| groups.iter().map(image).collect()).collect()
    };
    // If the blank's home is on the diagonal, a transposed partition needs no more tables.
    if shape.rows == shape.cols && blank.is_multiple_of(shape.cols + 1) {
        all.extend(images(&all, Symmetry { transposes: true, ..Symmetry::default() }));
    }
    images(&all, flip)
}

/// Goes back and forth from the corner across the short side, and cuts the cells into groups
/// from the far end.
fn in_bands(shape: Shape, size: Size) -> Vec<u32> {
    let most = match (shape.cells() <= 16, size) {
        (false, Size::Small) => 5,
        (true, Size::Small) | (false, _) => 6,
        (true, _) => 8,
    };
    let short = shape.rows.min(shape.cols);
    let cell = |step: usize| {
        let (along, across) = (step / short, step % short);
        let across = if along % 2 == 0 { across } else { short - 1 - across };
        let (row, col) = if shape.rows <= shape.cols { (across, along) } else { (along, across) };
        row * shape.cols + col
    };
    let cells: Vec<_> = (1..shape.cells()).map(cell).collect();
    cells.rchunks(most).map(|group| group.iter().map(|cell| 1 << cell).sum()).collect()
}

/// The groups of a picture in which each has a letter.
fn drawn(picture: &str) -> Vec<u32> {
    let cells = || picture.bytes().filter(|&letter| letter != b' ').zip(0..);
    let group =
        |name| cells().filter(|&(letter, _)| letter == name).map(|(_, cell)| 1 << cell).sum();
    (b'a'..=b'z').map(group).take_while(|&group| group != 0).collect()
}

impl Pattern {
    /// The pattern of a group, which is the least of its images, and the symmetry that leads there.
    pub(super) fn of(shape: Shape, homes: u32, blank: usize) -> (Self, Symmetry) {
        let region = shape.regions(homes).find(|region| region >> blank & 1 != 0).unwrap_or(0);
        let images = |symmetry| [homes, region].map(|set| shape.image_of_set(set, symmetry));
        let symmetry = shape.symmetries().min_by_key(|&it| images(it)).unwrap_or_default();
        let [homes, region] = images(symmetry);
        (Self { shape, homes, region }, symmetry)
    }

    pub(super) fn tiles(self) -> usize {
        self.homes.count_ones() as usize
    }

    pub(super) fn name(self) -> String {
        let Self { shape: Shape { rows, cols, .. }, homes, region } = self;
        let (blank, tiles) = (region.trailing_zeros(), self.tiles());
        format!("fifteen-{rows}x{cols}-blank{blank}-{tiles}tiles-{homes:07x}")
    }
}
