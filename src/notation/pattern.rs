//! What a written move tells of the move that is meant.

use crate::board::{Color, Role, Square};
use crate::rules::Castling;

/// The square landed on, and whatever is known of the mover.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct MovePattern {
    pub role: Option<Role>,
    /// The column and the row of the origin.
    pub column: Option<u32>,
    pub row: Option<u32>,
    pub to: Square,
    pub promotion: Promotion,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Promotion {
    /// A pawn that is promoted becomes a queen.
    Unnamed,
    /// The move must be a promotion to this.
    Named(Role),
    /// A pawn that is promoted becomes this. Board widgets send it with every move.
    IfAny(Role),
}

impl Promotion {
    pub fn role(self) -> Option<Role> {
        match self {
            Self::Unnamed => None,
            Self::Named(role) | Self::IfAny(role) => Some(role),
        }
    }
}

impl MovePattern {
    pub(super) fn between(from: Option<Square>, to: Square, promotion: Promotion) -> Self {
        Self {
            role: None,
            column: from.map(|from| from.x),
            row: from.map(|from| from.y),
            to,
            promotion,
        }
    }

    pub(super) fn castling(color: Color, is_kingside: bool) -> Self {
        let [kingside, queenside] = Castling::both(color);
        let castling = if is_kingside { kingside } else { queenside };
        Self {
            role: Some(Role::King),
            ..Self::between(
                Some(castling.king_from()),
                castling.king_to,
                Promotion::Unnamed,
            )
        }
    }

    /// The origin, if it is known in full.
    pub fn from(self) -> Option<Square> {
        Some(Square::new(self.column?, self.row?))
    }

    /// Whether it could be a move of the `role` on `from`.
    pub fn fits(self, from: Square, role: Role) -> bool {
        self.role.is_none_or(|named| named == role)
            && self.column.is_none_or(|x| x == from.x)
            && self.row.is_none_or(|y| y == from.y)
    }
}
