//! What a legal move is. Every search, review and drill asks this module, and nothing else.
//!
//! A `Setup` puts movers on a board, and with a `Goal` it makes a `Puzzle`. From any `State` of a
//! puzzle, each mover has a `Turn`, which gives its legal moves and the faults of the others.

mod aftermath;
mod chessboard;
mod choices;
mod exchange;
mod feat;
mod fork;
mod goal;
mod movement;
mod pawn;
mod pieces;
mod puzzle;
mod safety;
mod setup;
mod special;
mod state;
mod turn;

pub(crate) use aftermath::Aftermath;
pub(crate) use chessboard::Chessboard;
pub use choices::{Captures, Rules, Safety};
pub(crate) use exchange::{can_win, gain, value};
pub(crate) use feat::Feat;
pub(crate) use fork::{Defence, is_double_attack};
pub(crate) use goal::CheckedGoal;
pub use goal::Goal;
pub use movement::Movement;
pub(crate) use movement::{KNIGHT_LEAPS, beyond};
pub(crate) use pawn::Pawn;
pub(crate) use pieces::Pieces;
pub use pieces::PlacedPiece;
pub(crate) use puzzle::Puzzle;
pub use setup::Setup;
pub(crate) use special::{Castling, Rights, en_passant_square, passed_pawn};
pub use state::{Fault, LegalMove, Reply};
pub(crate) use state::{Progress, State};
pub(crate) use turn::{ANYWHERE, Blame, Landings, Turn};
