//! How a query of a batch inherits the batch's fields.

use super::Request;

impl Request<'_> {
    /// Fills in what this query leaves out from the batch's `defaults`.
    pub fn inherit(&mut self, defaults: &Self) {
        // Every field is named, so that a new one does not compile until it has its rule here.
        let Self {
            to,
            to_any,
            targets,
            goal,
            ordered,
            piece,
            from,
            movers,
            board,
            origin,
            axes,
            blocked,
            grid,
            fen,
            color,
            captures,
            safety,
            special_moves,
            max_moves,
            path,
            count,
            max_paths,
            notation,
            describe,
            queries: _,
            played: _,
            closed: _,
            moves: _,
            exercise: _,
            distance: _,
            how_many: _,
            seed: _,
            unique: _,
            random_blocked: _,
            random_targets: _,
            random_enemies: _,
            random_friends: _,
            min_detour: _,
        } = defaults;

        // A query's own goal, of whatever kind, replaces the batch's.
        if self.to.is_none() && !self.has_goal_other_than_to() {
            self.to = *to;
            self.to_any.clone_from(to_any);
            self.targets.clone_from(targets);
            self.goal = *goal;
        }
        if self.targets.is_some() {
            inherit(&mut self.ordered, ordered.as_ref());
        }
        // A query with `movers` does not inherit `piece`, since the FEN says what they are.
        if self.movers.is_none() {
            inherit(&mut self.piece, piece.as_ref());
        }
        if self.from.is_none() && self.movers.is_none() {
            self.from = *from;
            self.movers.clone_from(movers);
        }
        inherit(&mut self.board, board.as_ref());
        inherit(&mut self.origin, origin.as_ref());
        inherit(&mut self.axes, axes.as_ref());
        inherit(&mut self.blocked, blocked.as_ref());
        inherit(&mut self.grid, grid.as_ref());
        inherit(&mut self.fen, fen.as_ref());
        inherit(&mut self.color, color.as_ref());
        inherit(&mut self.captures, captures.as_ref());
        inherit(&mut self.safety, safety.as_ref());
        inherit(&mut self.special_moves, special_moves.as_ref());
        inherit(&mut self.max_moves, max_moves.as_ref());
        inherit(&mut self.path, path.as_ref());
        inherit(&mut self.count, count.as_ref());
        inherit(&mut self.max_paths, max_paths.as_ref());
        inherit(&mut self.notation, notation.as_ref());
        inherit(&mut self.describe, describe.as_ref());
    }
}

fn inherit<T: Clone>(field: &mut Option<T>, default: Option<&T>) {
    if field.is_none() {
        *field = default.cloned();
    }
}
