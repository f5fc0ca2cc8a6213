//! What the released library promises, beyond what its own tests use. It only has to compile.

#![expect(dead_code, reason = "nothing here runs")]

use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::panic::UnwindSafe;
use std::str::FromStr;

use knight_steps::*;

macro_rules! implement {
    ($($($type:ty),+ : [$($bounds:tt)+];)*) => {$(
        const _: () = {
            const fn holds<T: Debug + Clone + Send + Unpin + UnwindSafe + $($bounds)+>() {}
            $(holds::<$type>();)+
        };
    )*};
}

implement! {
    Budget: [Sized];
    Setup<'static>: [Sync];
    Answer, Board, Distances, Drill, DrillPlan, Graded, Review, Route, Tour: [Sync + Eq];
    Hint, Leg, Move, Reason, Status, Verdict: [Sync + Eq + Copy];
    Details, Rules, TourPlan: [Sync + Eq + Copy + Default];
    ErrorKind, Fault: [Sync + Eq + Copy + Hash];
    Captures, Safety: [Sync + Eq + Copy + Hash + Default];
    Color, Piece, Size: [Sync + Eq + Copy + Hash + Display];
    Square: [Sync + Ord + Copy + Hash + Display + FromStr<Err = Error>];
    Goal: [Sync + Eq + Hash];
    PathCount: [Sync + Ord + Hash + Display];
    Obstacle: [Sync + Eq + Display];
    Error: [Sync + Eq + std::error::Error];
}

const CORNER: Square = Square::new(0, 0);
const _: () = assert!(Fault::Attacked as u8 == 5 && ErrorKind::Cancelled as u8 == 6);

fn the_rest(color: Color, answer: Answer, tour: Tour, budget: Budget) -> Budget {
    let (Color::White | Color::Black) = color;
    let (Answer::Reachable(_) | Answer::Unreachable(_)) = answer;
    let (Tour::Found(_) | Tour::Impossible(_)) = tour;
    let Square { x: _, y: _ } = Square { x: 0_u32, y: 0_u32 };
    let _ = [ErrorKind::LimitExceeded, ErrorKind::DeadlineExceeded];
    budget.with_deadline(std::time::Instant::now())
}
