//! Students' work in a course: checking a search, and grading a whole assignment.

#[cfg(feature = "host")]
pub mod assignment;
pub mod check;
