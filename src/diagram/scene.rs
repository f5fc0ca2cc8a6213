//! What stands on the board: walls, attacked squares, targets, pieces and movers.

use super::arrows::{self, Pen};
use super::canvas::{CELL, Canvas, INK};
use super::pieces;
use crate::board::{Role, Square};
use crate::rules::{Pieces, Safety, Setup};

/// All that lies under the arrows.
pub(super) fn draw_ground(canvas: &mut Canvas<'_>, setup: &Setup<'_>, standing: &Pieces<'_>) {
    if setup.rules().get_safety() != Safety::None && canvas.style.shows_attacks {
        canvas.shade(&standing.attacked());
    }
    canvas.walls(&setup.board().walls().collect::<Vec<_>>());
    for &square in &standing.movers {
        let (x, y) = canvas.corner(square);
        let (colour, side) = (Pen::ROUTE.colour, CELL - 3);
        canvas.add(format_args!(
            r#"<rect class="mark" transform="translate({x} {y})" x="1.5" y="1.5" width="{side}" height="{side}" rx="5" fill="{colour}" fill-opacity=".22" stroke="{colour}" stroke-width="2.5"/>"#
        ));
    }
}

/// Rings the enemy king, as the goal.
pub(super) fn ring_king(canvas: &mut Canvas<'_>, setup: &Setup<'_>, standing: &Pieces<'_>) {
    let enemies = standing.all().filter(|piece| piece.color != setup.color());
    for king in enemies.filter(|piece| piece.role() == Role::King) {
        ring(canvas, "goal", king.square);
    }
}

/// Rings the pieces that the last move before `end` has forked.
pub(super) fn ring_forked(canvas: &mut Canvas<'_>, end: &Pieces<'_>) {
    for square in end.fork_victims() {
        ring(canvas, "forked", square);
    }
}

fn ring(canvas: &mut Canvas<'_>, class: &str, square: Square) {
    let (x, y) = canvas.centre(square);
    canvas.add(format_args!(r##"<circle class="{class}" cx="{x}" cy="{y}" r="18" fill="#ffd84d" stroke="#3d2c00" stroke-width="1.8"/>"##));
}

pub(super) fn draw_pieces(canvas: &mut Canvas<'_>, standing: &Pieces<'_>) {
    for piece in standing.all() {
        let class = if piece.is_mover { "mover" } else { "piece" };
        pieces::draw(canvas, class, piece.square, piece.color, piece.role());
    }
}

/// Tells the order of targets where no route does.
pub(super) fn number_targets(canvas: &mut Canvas<'_>, standing: &Pieces<'_>, targets: &[Square]) {
    for (index, &target) in targets.iter().enumerate() {
        if targets[..index].contains(&target) {
            continue;
        }
        let turns = (1..).zip(targets).filter(|&(_, &other)| other == target);
        let turns: Vec<String> = turns.map(|(turn, _)| format!("{turn}")).collect();
        let badge = arrows::list_badge(canvas, target, &turns, INK, standing.on(target).is_some());
        canvas.add(format_args!(r#"<g class="order">{badge}</g>"#));
    }
}
