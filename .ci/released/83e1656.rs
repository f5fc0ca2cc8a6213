//! What this release added to the library's promises, beyond what its own tests use. It only has to
//! compile.

#![expect(dead_code, reason = "nothing here runs")]

use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::str::FromStr;

use knight_steps::*;

macro_rules! implement {
    ($($($type:ty),+ : [$($bounds:tt)+];)*) => {$(
        const _: () = {
            const fn holds<T: Debug + Clone + Send + Sync + Unpin + UnwindSafe + $($bounds)+>() {}
            $(holds::<$type>();)+
        };
    )*};
}

implement! {
    Budget, Scoresheet<'static>: [RefUnwindSafe];
    Movement: [Eq];
    WrittenMove: [Eq + Copy];
    LegalMove: [Eq + Copy + Hash + Display + Into<Move>];
    Reason, Verdict: [Display];
    Captures, Color, Fault, Move, Piece, Safety, Status: [Display + FromStr<Err = Error>];
}

const CENTRE: (i32, i32) = Square::from_centre(0, 0).to_centre();
const INFINITE: Size = Size::INFINITE;
const _: () = assert!(Fault::EarlyCheck as u8 == 7 && Safety::NoLoss as u8 == 5);
const _: () = assert!(Captures::Always as u8 == 3 && ErrorKind::AllowanceExceeded as u8 == 7);

fn boards(board: &Board, at: Square, rules: Rules) -> Result<Vec<Setup<'_>>, Error> {
    let _: (Size, bool, Option<String>) = (board.size(), board.is_wall(at), board.fen());
    let _: (Vec<Square>, Option<(Color, Piece)>) = (board.walls().collect(), board.piece_at(at));
    let movement = Movement::new(&[(1, 2)], &[])?;
    let _: ([&[(i32, i32)]; 2], bool) = (
        [movement.leaps(), movement.rides()],
        movement.is_reversible(),
    );
    Ok(vec![
        Setup::with_movement(board, at, movement, rules)?,
        Setup::with_movers(board, &[at], rules)?,
        Setup::with_all_movers(board, rules)?,
    ])
}

fn moves(setup: &Setup<'_>, route: &Route, review: &Review) -> Result<[String; 2], Error> {
    let _: [Option<Vec<LegalMove>>; 2] = [
        route.moves(),
        route.paths.clone().and_then(|mut all| all.pop()),
    ];
    let _: (Option<LegalMove>, &Option<Route>) = (review.played[0].legal_move, &review.way_on);
    let legal @ LegalMove { from, to, .. } = review.legal[0];
    let _: (Option<Piece>, bool, LegalMove) =
        (legal.promotion, legal.captures, review.next[0].legal_move);
    let _: Vec<Result<Move, Error>> = Move::list("")
        .chain([Ok(Move::promoting(from, to, Piece::Pawn))])
        .collect();
    let _: Vec<Square> = setup.attacked();
    let mut sheet = Scoresheet::new(setup)?;
    Ok([sheet.play(legal), sheet.placement()])
}

fn plans(movement: Movement, map: &Distances, error: &Error) -> Result<DrillPlan, Error> {
    let _: (Vec<(Square, u32)>, Vec<&[i32]>) = (map.iter().collect(), map.rows().collect());
    let _: (Option<&str>, Details) = (error.pointer(), Details::default().max_paths(1));
    let _: (&[Square], u64) = (
        Goal::Mate.squares(),
        Budget::unlimited().with_allowance(1).spent(),
    );
    let plan = DrillPlan::new(0).movement(movement).goal(Goal::CaptureAll);
    plan.unique(true).min_detour(1).random_enemies("k")
}
