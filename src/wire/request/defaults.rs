//! How a query of a batch inherits the batch's fields.

use super::Request;

impl Request<'_> {
    /// Fills in what this query leaves out from the batch's `defaults`.
    pub fn inherit(&mut self, defaults: &Self) {
        // A query's own goal, of whatever kind, replaces the batch's.
        if self.to.is_none() && !self.has_goal_other_than_to() {
            self.to = defaults.to;
            self.to_any.clone_from(&defaults.to_any);
            self.targets.clone_from(&defaults.targets);
            self.goal = defaults.goal;
        }
        if self.targets.is_some() {
            inherit(&mut self.ordered, defaults.ordered.as_ref());
        }
        // A query with `movers` does not inherit `piece`, since the FEN says what they are.
        if self.movers.is_none() {
            inherit(&mut self.piece, defaults.piece.as_ref());
        }
        if self.from.is_none() && self.movers.is_none() {
            self.from = defaults.from;
            self.movers.clone_from(&defaults.movers);
        }
        inherit(&mut self.board, defaults.board.as_ref());
        inherit(&mut self.origin, defaults.origin.as_ref());
        inherit(&mut self.axes, defaults.axes.as_ref());
        inherit(&mut self.blocked, defaults.blocked.as_ref());
        inherit(&mut self.grid, defaults.grid.as_ref());
        inherit(&mut self.fen, defaults.fen.as_ref());
        inherit(&mut self.color, defaults.color.as_ref());
        inherit(&mut self.captures, defaults.captures.as_ref());
        inherit(&mut self.safety, defaults.safety.as_ref());
        inherit(&mut self.special_moves, defaults.special_moves.as_ref());
        inherit(&mut self.max_moves, defaults.max_moves.as_ref());
        inherit(&mut self.path, defaults.path.as_ref());
        inherit(&mut self.count, defaults.count.as_ref());
        inherit(&mut self.max_paths, defaults.max_paths.as_ref());
        inherit(&mut self.notation, defaults.notation.as_ref());
        inherit(&mut self.describe, defaults.describe.as_ref());
    }
}

fn inherit<T: Clone>(field: &mut Option<T>, default: Option<&T>) {
    if field.is_none() {
        *field = default.cloned();
    }
}
