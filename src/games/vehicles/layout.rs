//! The layout: everything about a board that no move changes.
//!
//! A vehicle keeps to its lane, so one number says where it is: its *position*, the row or column
//! of its top or left end.

use std::ops::{Range, RangeInclusive};

use crate::games::options::Metric;
use crate::puzzle::Direction::{self, Down, Left, Right, Up};

/// The two games differ in their exit, their `blocking` and their looks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Variant {
    RushHour,
    TrafficJam,
}

#[derive(Clone, Debug)]
pub(super) struct Vehicle {
    pub(super) label: String,
    pub(super) is_vertical: bool,
    /// Its column if it is vertical, or else its row.
    pub(super) lane: usize,
    pub(super) length: usize,
    pub(super) start: usize,
}

#[derive(Clone, Debug)]
pub(super) struct Layout {
    pub(super) variant: Variant,
    pub(super) metric: Metric,
    pub(super) title: Option<String>,
    pub(super) rows: usize,
    pub(super) cols: usize,
    /// Cells are numbered row by row.
    pub(super) walls: Vec<usize>,
    /// In the order in which their moves are tried.
    pub(super) vehicles: Vec<Vehicle>,
    pub(super) target: usize,
    /// The positions that walls, and the others in its lane, leave to each vehicle.
    pub(super) ranges: Vec<RangeInclusive<usize>>,
}

/// Where a vehicle's position lies in a packed state, counted from the start of its range.
#[derive(Clone, Copy, Debug)]
pub(super) struct Field {
    pub(super) word: usize,
    pub(super) shift: u32,
    pub(super) mask: u64,
}

impl Vehicle {
    /// A vehicle with no label yet.
    pub(super) fn new(is_vertical: bool, lane: usize, start: usize, length: usize) -> Self {
        Self { label: String::new(), is_vertical, lane, length, start }
    }

    /// The row and column that are `along` its lane.
    pub(super) fn place(&self, along: usize) -> (usize, usize) {
        if self.is_vertical { (along, self.lane) } else { (self.lane, along) }
    }

    /// The way in which its position grows if `forward`, or else shrinks.
    pub(super) fn direction(&self, forward: bool) -> Direction {
        let [back, forth] = if self.is_vertical { [Up, Down] } else { [Left, Right] };
        if forward { forth } else { back }
    }
}

impl Layout {
    /// A board with nothing on it.
    pub(super) fn empty(variant: Variant, metric: Metric, (rows, cols): (usize, usize)) -> Self {
        let (walls, vehicles, ranges) = (Vec::new(), Vec::new(), Vec::new());
        Self { variant, metric, title: None, rows, cols, walls, vehicles, target: 0, ranges }
    }

    /// Works out `ranges`, for vehicles that lie within the board and do not overlap.
    pub(super) fn with_ranges(mut self) -> Self {
        let mut is_wall = vec![false; self.rows * self.cols];
        self.walls.iter().for_each(|&cell| is_wall[cell] = true);
        let range = |vehicle: &Vehicle| {
            let is_wall = |along: &usize| is_wall[self.cell(vehicle, *along)];
            let side = if vehicle.is_vertical { self.rows } else { self.cols };
            let first = (0..vehicle.start).rfind(is_wall).map_or(0, |wall| wall + 1);
            let end = (vehicle.start..side).find(is_wall).unwrap_or(side);
            let lane = |car: &Vehicle| (car.is_vertical, car.lane);
            let taken = |starts: Range<usize>| -> usize {
                let others = self.vehicles.iter().filter(|other| lane(other) == lane(vehicle));
                others.filter(|other| starts.contains(&other.start)).map(|other| other.length).sum()
            };
            first + taken(first..vehicle.start)..=end - taken(vehicle.start..end)
        };
        self.ranges = self.vehicles.iter().map(range).collect();
        self
    }

    /// This board with only the vehicles `kept`, the target among them. Each keeps its range.
    pub(super) fn keeping(&self, kept: &[usize]) -> Self {
        Self {
            walls: self.walls.clone(),
            vehicles: kept.iter().map(|&vehicle| self.vehicles[vehicle].clone()).collect(),
            ranges: kept.iter().map(|&vehicle| self.ranges[vehicle].clone()).collect(),
            target: kept.iter().take_while(|&&vehicle| vehicle != self.target).count(),
            title: None,
            ..*self
        }
    }

    pub(super) fn cell(&self, vehicle: &Vehicle, along: usize) -> usize {
        let (row, col) = vehicle.place(along);
        row * self.cols + col
    }

    /// The cells that `vehicle` covers at `position`.
    pub(super) fn cells(&self, vehicle: usize, position: usize) -> impl Iterator<Item = usize> {
        let vehicle = &self.vehicles[vehicle];
        (position..position + vehicle.length).map(|along| self.cell(vehicle, along))
    }

    /// For each cell, the vehicle that covers it at the start.
    pub(super) fn owners(&self) -> Vec<Option<usize>> {
        let mut owners = vec![None; self.rows * self.cols];
        for (index, vehicle) in self.vehicles.iter().enumerate() {
            self.cells(index, vehicle.start).for_each(|cell| owners[cell] = Some(index));
        }
        owners
    }

    /// For each cell, the vehicles that can ever cover it, and its position in the lane of each.
    pub(super) fn visitors(&self) -> Vec<Vec<(u16, usize)>> {
        let mut visitors = vec![Vec::new(); self.rows * self.cols];
        for ((vehicle, range), index) in self.vehicles.iter().zip(&self.ranges).zip(0..) {
            for along in *range.start()..range.end() + vehicle.length {
                visitors[self.cell(vehicle, along)].push((index, along));
            }
        }
        visitors
    }

    /// The target's position at the goal.
    pub(super) fn exit(&self) -> usize {
        match self.variant {
            Variant::RushHour => self.cols - self.vehicles[self.target].length,
            Variant::TrafficJam => 0,
        }
    }

    /// Packs the positions into as few words as it can without splitting one.
    pub(super) fn fields(&self) -> Vec<Field> {
        let (mut word, mut used) = (0, 0);
        let field = |range: &RangeInclusive<usize>| {
            let bits = usize::BITS - (range.end() - range.start()).leading_zeros();
            if used + bits > 64 {
                (word, used) = (word + 1, 0);
            }
            used += bits;
            Field { word, shift: (used - bits) % 64, mask: (1 << bits) - 1 }
        };
        self.ranges.iter().map(field).collect()
    }

    /// A set of cells has one bit more than there are cells, for "off the board".
    pub(super) fn cell_words(&self) -> usize {
        (self.rows * self.cols + 1).div_ceil(64)
    }

    pub(super) fn words_needed(&self) -> usize {
        self.fields().last().map_or(1, |field| field.word + 1).max(self.cell_words())
    }
}
