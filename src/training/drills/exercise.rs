//! The named exercises. Each is one row of `Exercise::recipe`, in terms of the other fields of a plan.
//!
//! To add one, give it a variant, a word and a row, and if it needs one a test in `standard.rs`.

use std::ops::RangeInclusive;

use strum::{Display, EnumString, VariantNames};

use super::standard::{self, Standard};
use crate::board::Piece::{Bishop, King, Knight, Pawn, Queen, Rook};
use crate::board::{Color, Piece};
use crate::rules::{Captures, Goal, Safety};
use crate::words::unknown_word;

/// A kind of drill, for [`DrillPlan::exercise`](crate::DrillPlan::exercise).
///
/// No solution needs a promotion, or gives check before its last move. From [`Exercise::Mate`] on, the
/// position is one that chess can have, and unless [`Rules::piece`](crate::Rules::piece) is set the pieces
/// take turns.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Display, EnumString, VariantNames)]
#[strum(serialize_all = "snake_case", ascii_case_insensitive)]
#[strum(parse_err_ty = crate::Error, parse_err_fn = unknown_word::<Self>)]
#[non_exhaustive]
pub enum Exercise {
    /// Reach a square of an empty board.
    Routes,
    /// Collect stars in any order.
    Stars,
    /// Reach a square by a detour, and never stop on an attacked one.
    Safe,
    /// Give check in the one way that never allows a capture.
    Maze,
    /// Capture every pawn, one with each move.
    Mower,
    /// Find the one mate in one.
    Mate,
    /// Find the one fork, which wins 2 points or more. Above a par of 1, only the forker moves.
    Fork,
    /// Take the one free piece.
    Win,
    /// Move an attacked piece to a safe square. At most half of its moves do that.
    Save,
    /// Get out of check, where only one of the three ways works: move the king, block or capture.
    Escape,
    /// Castle, on the one side where that is legal.
    Castle,
}

/// The letters of `random_friends` and of `random_enemies`.
pub(super) type Armies = (&'static str, &'static str);

/// The defaults of an exercise. The first fields say what a request may choose.
#[expect(
    clippy::struct_excessive_bools,
    reason = "each is a column of the table"
)]
pub(super) struct Recipe {
    /// The pieces that suit it. Unless they take turns, the first is the default.
    pub pieces: &'static [Piece],
    /// The pars that suit the piece, and those that are set by default.
    pub pars: RangeInclusive<u32>,
    pub usual_pars: RangeInclusive<u32>,
    /// Whether the other fields depend on the par, so that each par needs a search of its own.
    pub varies_with_par: bool,
    /// Whether its positions are like those of a game. Its pieces then take turns.
    pub is_chess: bool,
    pub moves_whole_side: bool,
    pub fen: Option<&'static str>,
    pub goal: Option<Goal>,
    pub captures: Option<Captures>,
    pub safety: Option<Safety>,
    pub max_moves: Option<u32>,
    pub unique: bool,
    pub min_detour: Option<u32>,
    pub random_targets: Option<u32>,
    /// Each drill has one of these, drawn at random.
    pub armies: Vec<Armies>,
    /// What a drill must be, beyond what the fields can say. Several take turns.
    pub standards: &'static [Standard],
}

const ALL_BUT_KING: &[Piece] = &[Queen, Rook, Bishop, Knight, Pawn];
const PAWNS: &str = "pppppppp";
const EMPTY_BOARD: &str = "8/8/8/8/8/8/8/8";

impl Exercise {
    /// The defaults for this `piece` and `color`, and for this `par` where they vary with it.
    #[expect(clippy::too_many_lines, reason = "it is one table")]
    pub(super) fn recipe(self, piece: Option<Piece>, color: Color, par: Option<u32>) -> Recipe {
        let plain = Recipe {
            pieces: &[Knight, King, Queen, Rook, Bishop],
            pars: 1..=1,
            usual_pars: 1..=u32::MAX,
            varies_with_par: false,
            is_chess: false,
            moves_whole_side: false,
            fen: None,
            goal: None,
            captures: None,
            safety: None,
            max_moves: None,
            unique: false,
            min_detour: None,
            random_targets: None,
            armies: vec![("", "")],
            standards: &[standard::NONE],
        };
        let one_move = || Recipe {
            usual_pars: 1..=1,
            pars: 1..=1,
            is_chess: true,
            moves_whole_side: true,
            max_moves: Some(1),
            unique: true,
            goal: None,
            armies: Vec::new(),
            ..plain
        };
        match self {
            Self::Routes => Recipe {
                pars: match piece {
                    Some(Knight) => 1..=6,
                    Some(King) => 1..=7,
                    _ => 1..=2,
                },
                ..plain
            },
            Self::Stars => Recipe {
                pieces: &[Rook, King, Queen, Bishop, Knight, Pawn],
                pars: match piece {
                    Some(Pawn) => 3..=5,
                    Some(Knight) => 5..=16,
                    Some(King) => 5..=20,
                    _ => 5..=10,
                },
                fen: (piece == Some(Pawn)).then_some(EMPTY_BOARD),
                random_targets: Some(if piece == Some(Pawn) { 3 } else { 5 }),
                ..plain
            },
            Self::Safe => Recipe {
                pars: match piece {
                    Some(Queen) => 3..=5,
                    Some(Rook) => 3..=9,
                    Some(Bishop) => 3..=13,
                    _ => 4..=20,
                },
                usual_pars: match piece {
                    Some(Queen) => 3..=4,
                    Some(Rook) => 3..=7,
                    Some(Bishop) => 3..=10,
                    _ => 4..=10,
                },
                captures: Some(Captures::None),
                safety: Some(Safety::Always),
                min_detour: Some(2),
                armies: vec![("", "rbnpp")],
                ..plain
            },
            Self::Maze => Recipe {
                pieces: &[Bishop, Rook, Knight],
                pars: match piece {
                    Some(Rook) => 1..=9,
                    Some(Bishop) => 1..=15,
                    _ => 1..=20,
                },
                usual_pars: 4..=7,
                goal: Some(Goal::Check),
                safety: Some(Safety::Untouchable),
                unique: true,
                armies: vec![("", "krnnppp")],
                ..plain
            },
            Self::Mower => Recipe {
                pieces: &[Rook, King, Queen, Bishop, Knight, Pawn],
                pars: if piece == Some(Pawn) { 2..=5 } else { 2..=8 },
                usual_pars: if piece == Some(Pawn) { 4..=4 } else { 8..=8 },
                varies_with_par: true,
                goal: Some(Goal::CaptureAll),
                captures: Some(Captures::Always),
                unique: true,
                armies: vec![(
                    "",
                    par.and_then(|par| PAWNS.get(..par as usize))
                        .unwrap_or(PAWNS),
                )],
                ..plain
            },
            Self::Mate => Recipe {
                pieces: ALL_BUT_KING,
                goal: Some(Goal::Mate),
                armies: match piece {
                    Some(Queen) => vec![
                        ("kp", "kpp"),
                        ("kbp", "krpp"),
                        ("knp", "kbpp"),
                        ("kr", "knpp"),
                    ],
                    Some(Rook) => vec![
                        ("kp", "kppp"),
                        ("kbp", "knpp"),
                        ("knp", "kbpp"),
                        ("kr", "krpp"),
                    ],
                    _ => vec![
                        ("krp", "krpp"),
                        ("kqp", "knpp"),
                        ("krb", "kbpp"),
                        ("krn", "krbpp"),
                    ],
                },
                standards: &[standard::mate],
                ..one_move()
            },
            Self::Fork => Recipe {
                pieces: &[Knight, Queen, Rook, Bishop, Pawn],
                pars: if piece == Some(Queen) { 1..=3 } else { 1..=4 },
                varies_with_par: true,
                moves_whole_side: par == Some(1),
                goal: Some(Goal::Fork),
                safety: (par > Some(1)).then_some(Safety::Always),
                max_moves: (par == Some(1)).then_some(1),
                // A piece can safely fork only those that do not attack it back.
                armies: match piece {
                    Some(Knight) => vec![
                        ("kpp", "kqpp"),
                        ("krp", "krrp"),
                        ("kbp", "krbpp"),
                        ("krp", "kqrp"),
                    ],
                    Some(Queen) => vec![("kp", "krnp"), ("kpp", "krbpp"), ("kp", "kbnpp")],
                    Some(Rook) => vec![("kp", "kbnp"), ("kpp", "knnp"), ("kbp", "kbbpp")],
                    Some(Bishop) => vec![("kpp", "krnp"), ("knp", "krrp"), ("krp", "krnpp")],
                    // A knight would attack the pawn's last step but one.
                    _ if par > Some(1) => vec![("kbp", "krrp"), ("kpp", "krrpp")],
                    _ => vec![("kp", "krnp"), ("kbp", "krrp"), ("krp", "knnpp")],
                },
                standards: &[standard::fork],
                ..one_move()
            },
            Self::Win => Recipe {
                pieces: ALL_BUT_KING,
                goal: Some(Goal::WinMaterial),
                armies: vec![
                    ("krp", "krnpp"),
                    ("kbpp", "krbpp"),
                    ("knp", "kbnpp"),
                    ("krnp", "krbnpp"),
                ],
                standards: &[standard::free_piece],
                ..one_move()
            },
            Self::Save => Recipe {
                pieces: &[Rook, King, Queen, Bishop, Knight],
                moves_whole_side: false,
                goal: Some(Goal::AnyMove),
                safety: Some(Safety::Always),
                max_moves: None,
                unique: false,
                armies: vec![
                    ("kp", "krbnp"),
                    ("kpp", "kqnpp"),
                    ("kp", "krnppp"),
                    ("kpp", "krbbpp"),
                ],
                standards: &[standard::rescue],
                ..one_move()
            },
            Self::Escape => Recipe {
                pieces: &[],
                goal: Some(Goal::AnyMove),
                max_moves: None,
                unique: false,
                armies: vec![
                    ("krpp", "kqrp"),
                    ("kbnp", "kqbp"),
                    ("krnpp", "krrbp"),
                    ("krbp", "kqnp"),
                ],
                standards: &[
                    standard::king_flees,
                    standard::piece_blocks,
                    standard::piece_captures,
                ],
                ..one_move()
            },
            Self::Castle => Recipe {
                pieces: &[],
                fen: Some(match color {
                    Color::White => "8/8/8/8/8/8/8/R3K2R w KQ",
                    Color::Black => "r3k2r/8/8/8/8/8/8/8 b kq",
                }),
                goal: Some(Goal::Castle),
                armies: vec![
                    ("ppp", "krbpp"),
                    ("npp", "kqnpp"),
                    ("bpp", "krbnp"),
                    ("ppp", "krrbp"),
                ],
                standards: &[standard::castles_short, standard::castles_long],
                ..one_move()
            },
        }
    }
}
