//! The laws of chess on one position: attacks, checks, legal captures and mate.

use super::movement::{Movement, chess_reach, reach_table};
use super::pawn::Pawn;
use super::special::{Castling, passed_pawn};
use super::state::LegalMove;
use crate::board::{Bitboard, Color, Position, Role, Square};

static KNIGHT_REACH: [Bitboard; 64] = reach_table(Role::Knight);
static KING_REACH: [Bitboard; 64] = reach_table(Role::King);
static ROOK_REACH: [Bitboard; 64] = reach_table(Role::Rook);
static BISHOP_REACH: [Bitboard; 64] = reach_table(Role::Bishop);

#[derive(Debug, Clone, Copy)]
pub(crate) struct Chessboard<'a> {
    pub position: Position,
    /// On a board below 8 x 8, the squares beyond its edges too.
    pub walls: Bitboard,
    /// How `Role::Fairy` moves.
    pub fairy: &'a Movement,
    /// The square that a pawn has just crossed with a double step.
    pub en_passant: Option<Square>,
}

impl Chessboard<'_> {
    #[inline]
    pub fn side(&self, color: Color) -> Bitboard {
        self.position.army(color).squares()
    }

    #[inline]
    pub fn kings(&self, color: Color) -> Bitboard {
        self.position.army(color).all(Role::King)
    }

    #[inline]
    pub fn solid(&self) -> Bitboard {
        self.walls | self.position.occupied()
    }

    /// The squares that a piece other than a pawn reaches from any of `from`, over `open` ones.
    #[inline]
    pub fn reach(&self, role: Role, from: Bitboard, open: Bitboard) -> Bitboard {
        match role {
            Role::Fairy => self.fairy.reach(from, open),
            _ => chess_reach(role, from, open),
        }
    }

    /// The pieces of the side `by` that attack `square`, pinned or not.
    #[inline]
    pub fn attackers(&self, square: Square, by: Color) -> Bitboard {
        let (army, open) = (self.position.army(by), !self.solid());
        let (victim, index) = (Bitboard::of(square), Bitboard::index(square));
        let mut attackers = Pawn(!by).attacks(victim) & army.all(Role::Pawn)
            | KNIGHT_REACH[index] & army.all(Role::Knight)
            | KING_REACH[index] & army.all(Role::King);
        let straight = ROOK_REACH[index] & (army.all(Role::Rook) | army.all(Role::Queen));
        if straight.any() {
            attackers |= chess_reach(Role::Rook, victim, open) & straight;
        }
        let diagonal = BISHOP_REACH[index] & (army.all(Role::Bishop) | army.all(Role::Queen));
        if diagonal.any() {
            attackers |= chess_reach(Role::Bishop, victim, open) & diagonal;
        }
        // Only a lone mover can be a fairy piece, so this set has at most one square.
        let fairy = army.all(Role::Fairy);
        if fairy.any() && self.fairy.reach(fairy, open).has(square) {
            attackers |= fairy;
        }
        attackers
    }

    /// The squares that the side `by` attacks or defends. A wall is never attacked.
    pub fn attacked_by(&self, by: Color) -> Bitboard {
        self.attacks_of_side(by) & !self.walls
    }

    /// The same with the walls that stop its attacks.
    pub fn attacks_of_side(&self, by: Color) -> Bitboard {
        let (army, open) = (self.position.army(by), !self.solid());
        let queens = army.all(Role::Queen);
        let mut attacked = Pawn(by).attacks(army.all(Role::Pawn))
            | chess_reach(Role::Knight, army.all(Role::Knight), open)
            | chess_reach(Role::King, army.all(Role::King), open)
            | chess_reach(Role::Rook, army.all(Role::Rook) | queens, open)
            | chess_reach(Role::Bishop, army.all(Role::Bishop) | queens, open);
        if army.all(Role::Fairy).any() {
            attacked |= self.fairy.reach(army.all(Role::Fairy), open);
        }
        attacked
    }

    /// The pieces that attack a king of `color`.
    #[inline]
    pub fn checkers(&self, color: Color) -> Bitboard {
        let kings = self.kings(color).squares();
        kings.fold(Bitboard::EMPTY, |all, king| {
            all | self.attackers(king, !color)
        })
    }

    /// Makes a move, if a piece is on its first square. The other side passes, as it always does.
    pub fn play(&mut self, legal: LegalMove) {
        let LegalMove { from, to, .. } = legal;
        if let Some((color, role)) = self.position.at(from) {
            self.position.clear(Bitboard::of(from));
            let is_en_passant = legal.captures && self.position.at(to).is_none();
            self.en_passant = is_en_passant.then_some(to);
            self.land(
                color,
                role,
                from,
                to,
                legal.promotion.map_or(role, Role::of),
            );
        }
    }

    /// Ends the move of a `role` that has been lifted from `from`, and `becomes` that or another.
    /// Every move on a chessboard is made here.
    #[expect(
        clippy::inline_always,
        reason = "it is the body of the hottest loop in a position"
    )]
    #[inline(always)]
    pub fn land(&mut self, color: Color, role: Role, from: Square, to: Square, becomes: Role) {
        if let Some(victim) = self.taken_en_passant(color, role, from, to) {
            self.position.clear(Bitboard::of(victim));
        } else if let Some(castling) = Castling::of_move(color, role, from, to) {
            self.position.clear(Bitboard::of(castling.rook_from()));
            self.position.put(castling.rook_to(), color, Role::Rook);
        }
        self.position.put(to, color, becomes);
        self.en_passant = Pawn::crossed(from, to).filter(|_| role == Role::Pawn);
    }

    /// The square of the pawn that a move takes en passant, if it does.
    #[inline]
    pub fn taken_en_passant(
        &self,
        color: Color,
        role: Role,
        from: Square,
        to: Square,
    ) -> Option<Square> {
        (role == Role::Pawn && self.en_passant == Some(to) && from.x != to.x)
            .then(|| passed_pawn(color, to))
    }

    /// The board after the piece on `from` has gone to `to`, unless that leaves its king attacked.
    /// A pawn that is promoted becomes a queen.
    #[inline]
    pub fn after(&self, from: Square, to: Square) -> Option<Self> {
        let (color, role) = self.position.at(from)?;
        let mut after = *self;
        after.position.clear(Bitboard::of(from));
        let becomes = match role {
            Role::Pawn => Pawn(color).roles_on(to)[0],
            _ => role,
        };
        after.land(color, role, from, to, becomes);
        after.checkers(color).is_empty().then_some(after)
    }

    /// Each legal capture on `square` by the side `by`: the capturer, and the board after it.
    #[inline]
    pub fn captures_on(&self, square: Square, by: Color) -> impl Iterator<Item = (Square, Self)> {
        let mut capturers = self.attackers(square, by);
        if self.en_passant == Some(square) {
            capturers &= self.position.army(by).all(Role::Pawn);
        }
        (capturers.squares()).filter_map(move |from| Some((from, self.after(from, square)?)))
    }

    /// The squares that the piece on `from` attacks or defends, walls among them.
    #[inline]
    pub fn attacks(&self, from: Square) -> Bitboard {
        match self.position.at(from) {
            Some((color, Role::Pawn)) => Pawn(color).attacks(Bitboard::of(from)),
            Some((_, role)) => self.reach(role, Bitboard::of(from), !self.solid()),
            None => Bitboard::EMPTY,
        }
    }

    /// Where the piece on `from` could go if its king did not matter. It never castles.
    pub fn destinations(&self, from: Square) -> Bitboard {
        let Some((color, role)) = self.position.at(from) else {
            return Bitboard::EMPTY;
        };
        let mut reached = self.attacks(from);
        if role == Role::Pawn {
            reached &= self.side(!color) | self.en_passant.into_iter().collect();
            reached |= Pawn(color).pushes(from, self.solid());
        }
        reached & !(self.walls | self.side(color) | self.kings(!color))
    }

    /// Some legal move of the side `color`. A side that can castle can move its king too.
    pub fn any_move(&self, color: Color) -> Option<(Square, Square)> {
        let first_move = |from: Square| {
            let mut destinations = self.destinations(from).squares();
            Some((
                from,
                destinations.find(|&to| self.after(from, to).is_some())?,
            ))
        };
        // The king is the likeliest to have a way out of check.
        let (kings, all) = (self.kings(color), self.side(color));
        (kings.squares().chain((all & !kings).squares())).find_map(first_move)
    }
}
