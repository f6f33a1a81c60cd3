//! Which tiles go in one table.
//!
//! A table knows a tile only by its home, and the board is flipped to put the blank's home in the
//! top left quarter. So one set of tables serves every goal that has its blank in a corner.

/// Which of the two sets of tables.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Size {
    Small,
    Large,
}

/// The flipped board. A set of its cells is a bit mask, row by row from the lowest bit.
pub(super) struct Frame {
    pub(super) rows: usize,
    pub(super) cols: usize,
    /// The blank's home, after flipping.
    pub(super) blank: u8,
    flips: (bool, bool),
}

impl Frame {
    pub(super) fn new(rows: usize, cols: usize, blank: usize) -> Self {
        let flips = (2 * (blank / cols) >= rows, 2 * (blank % cols) >= cols);
        let frame = Self { rows, cols, blank: 0, flips };
        Self { blank: frame.cell(blank, false), ..frame }
    }

    /// Where a cell of the real board is in the frame, or in its mirror image.
    pub(super) fn cell(&self, cell: usize, mirror: bool) -> u8 {
        let flip = |at: usize, side: usize, flips: bool| if flips { side - 1 - at } else { at };
        let row = flip(cell / self.cols, self.rows, self.flips.0);
        let col = flip(cell % self.cols, self.cols, self.flips.1);
        let cell = if mirror { col * self.cols + row } else { row * self.cols + col };
        u8::try_from(cell).expect("a board with tables has few cells")
    }

    /// Whether mirroring in the diagonal leaves the blank's home where it is.
    pub(super) fn is_symmetric(&self) -> bool {
        self.rows == self.cols && usize::from(self.blank) % (self.cols + 1) == 0
    }

    /// The homes of each group's tiles.
    pub(super) fn partition(&self, size: Size) -> Vec<u32> {
        // Tiles that belong close together block each other most, so groups are compact. The 7-8
        // and 6-6-6-6 partitions are Korf and Felner's (2002).
        let groups = match (self.rows, self.cols, size) {
            (4, 4, Size::Small) => drawn(".aaa aaac bbbc bbbc"),
            (4, 4, Size::Large) => drawn(".aaa aaaa bbbb bbbb"),
            (5, 5, Size::Small) => drawn(".aabb aaabb ccddb ccdee cddee"),
            (5, 5, Size::Large) => drawn(".aabb aaabb ccabb ccddd ccddd"),
            _ => self.in_bands(size),
        };
        // If the blank's home is not the corner, the corner's tile takes its place in a group.
        let blank = 1 << self.blank;
        let with_corner = |group: u32| if group & blank == 0 { group } else { group ^ (blank | 1) };
        groups.into_iter().map(with_corner).collect()
    }

    /// Goes back and forth from the corner across the short side, and cuts the cells into groups
    /// from the far end.
    fn in_bands(&self, size: Size) -> Vec<u32> {
        let most = match (self.rows * self.cols <= 16, size) {
            (true, Size::Small) | (false, Size::Large) => 6,
            (true, Size::Large) => 8,
            (false, Size::Small) => 5,
        };
        let short = self.rows.min(self.cols);
        let cell = |step: usize| {
            let (along, across) = (step / short, step % short);
            let across = if along % 2 == 0 { across } else { short - 1 - across };
            let (row, col) = if self.rows <= self.cols { (across, along) } else { (along, across) };
            row * self.cols + col
        };
        let cells: Vec<_> = (1..self.rows * self.cols).map(cell).collect();
        cells.rchunks(most).map(|group| group.iter().map(|cell| 1 << cell).sum()).collect()
    }

    /// Names all that a table's bytes depend on: the board, the group, and the layout's version.
    pub(super) fn table_name(&self, pattern: u32) -> String {
        let (rows, cols, blank, tiles) = (self.rows, self.cols, self.blank, pattern.count_ones());
        format!("fifteen-{rows}x{cols}-blank{blank}-{tiles}tiles-{pattern:07x}-v1")
    }
}

/// The groups of a picture in which each has a letter.
fn drawn(picture: &str) -> Vec<u32> {
    let cells = || picture.bytes().filter(|&letter| letter != b' ').zip(0..);
    let group =
        |name| cells().filter(|&(letter, _)| letter == name).map(|(_, cell)| 1 << cell).sum();
    (b'a'..=b'z').map(group).take_while(|&group| group != 0).collect()
}
