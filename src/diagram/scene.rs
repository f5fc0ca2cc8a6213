//! What stands on the board: walls, attacked squares, targets, pieces and movers.

use super::arrows::{self, Pen};
use super::canvas::{CELL, Canvas, INK};
use super::pieces;
use crate::board::{Bitboard, Role, Square};
use crate::rules::{Chessboard, LegalMove, Safety, Setup};

/// A setup as it stands after some moves.
#[derive(Clone)]
pub(super) struct Scene<'a> {
    setup: &'a Setup<'a>,
    /// Each keeps its place in the list as it moves.
    movers: Vec<(Square, Role)>,
    bystanders: Option<Chessboard<'a>>,
}

impl<'a> Scene<'a> {
    pub fn new(setup: &'a Setup<'a>) -> Self {
        let movers = setup.team.map_or(vec![(setup.from, setup.role)], |team| {
            team.pieces().collect()
        });
        Self {
            setup,
            movers,
            bystanders: setup.bystanders(),
        }
    }

    /// Makes a move, and returns the number of its mover.
    pub fn play(&mut self, legal: LegalMove) -> usize {
        let number = self
            .movers
            .iter()
            .position(|&(at, _)| at == legal.from)
            .unwrap_or(0);
        self.movers[number] = (
            legal.to,
            legal.promotion.map_or(self.movers[number].1, Role::of),
        );
        if let Some(board) = &mut self.bystanders {
            board.position.clear(Bitboard::of(legal.to));
        }
        number
    }

    /// The square of the mover, if there is only one.
    pub fn lone_mover(&self) -> Option<Square> {
        (self.movers.len() == 1).then_some(self.movers[0].0)
    }

    pub fn has_piece(&self, square: Square) -> bool {
        self.movers.iter().any(|&(at, _)| at == square)
            || self
                .bystanders
                .is_some_and(|board| board.position.occupied().has(square))
    }

    /// All that lies under the arrows.
    pub fn draw_ground(&self, canvas: &mut Canvas<'_>) {
        let setup = self.setup;
        if let Some(board) = self
            .bystanders
            .filter(|_| setup.rules.safety != Safety::None)
        {
            canvas.shade(&board.attacked_by(!setup.color).sorted());
        }
        canvas.walls(&setup.board.walls().collect::<Vec<_>>());
        for (number, &(square, _)) in self.movers.iter().enumerate() {
            let ((x, y), colour, side) = (
                canvas.corner(square),
                Pen::of_mover(number).colour,
                CELL - 3,
            );
            canvas.add(format_args!(
                r#"<rect class="mark" transform="translate({x} {y})" x="1.5" y="1.5" width="{side}" height="{side}" rx="5" fill="{colour}" fill-opacity=".22" stroke="{colour}" stroke-width="2.5"/>"#
            ));
        }
    }

    /// Rings the enemy king, as the goal.
    pub fn ring_king(&self, canvas: &mut Canvas<'_>) {
        for square in self
            .bystanders
            .iter()
            .flat_map(|board| board.kings(!self.setup.color).squares())
        {
            let (x, y) = canvas.centre(square);
            canvas.add(format_args!(r##"<circle class="goal" cx="{x}" cy="{y}" r="18" fill="#ffd84d" stroke="#3d2c00" stroke-width="1.8"/>"##));
        }
    }

    pub fn draw_pieces(&self, canvas: &mut Canvas<'_>) {
        for square in self
            .bystanders
            .iter()
            .flat_map(|board| board.position.occupied().squares())
        {
            if let Some((color, role)) = self.bystanders.and_then(|board| board.position.at(square))
            {
                pieces::draw(canvas, "piece", square, color, role);
            }
        }
        for &(square, role) in &self.movers {
            pieces::draw(canvas, "mover", square, self.setup.color, role);
        }
    }

    /// Tells the order of targets where no route does.
    pub fn number_targets(&self, canvas: &mut Canvas<'_>, targets: &[Square]) {
        for (index, &target) in targets
            .iter()
            .enumerate()
            .filter(|&(index, target)| !targets[..index].contains(target))
        {
            let turns = (index + 1..)
                .zip(&targets[index..])
                .filter(|&(_, &other)| other == target);
            let turns: Vec<String> = turns.map(|(turn, _)| turn.to_string()).collect();
            let badge = arrows::list_badge(canvas, target, &turns, INK, self.has_piece(target));
            canvas.add(format_args!(r#"<g class="order">{badge}</g>"#));
        }
    }
}
