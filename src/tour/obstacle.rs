//! Why there is no tour. The functions know every such case of an open board that is no higher than it
//! is wide.

use crate::board::{Size, Square};

pub(super) const NO_SQUARE: &str = "Every square is a wall.";
pub(super) const COLOURS: &str =
    "Every move changes colour, and the numbers of dark and light squares do not allow that.";
pub(super) const SEARCHED: &str = "Every way of going on fails, as a complete search shows.";

pub(super) fn to_any_tour(size: Size) -> Option<&'static str> {
    Some(match (size.height(), size.width()) {
        (1, 1) => return None,
        (1, _) => "A knight cannot move on a board that is one square wide.",
        (2, _) => {
            "On a board that is two squares wide every move goes two squares along it, \
             so the knight never reaches the squares beside its start."
        }
        (3, 3) => "No knight's move joins the centre of a 3 x 3 board to another square.",
        (3, 5 | 6) | (4, 4) => {
            "The 3 x 5, 3 x 6 and 4 x 4 boards have no tour, as trying every route shows."
        }
        _ => return None,
    })
}

/// Schwenk's theorem, for the boards that have some tour.
pub(super) fn to_closed_tour(size: Size) -> Option<&'static str> {
    Some(match (size.height(), size.width()) {
        (1, 1) => {
            "A closed tour ends with a move back to the start, and on one square there is no move."
        }
        _ if size.area() % 2 == 1 => {
            "Every move changes colour, so a closed tour needs an even number of squares."
        }
        (4, _) => {
            "On a board that is four squares wide a closed tour would have to alternate between \
             the outer and inner lines as well as between the colours, and so would miss half \
             the squares."
        }
        (3, 4 | 8) => "The 3 x 4 and 3 x 8 boards have no closed tour, by Schwenk's theorem.",
        _ => return None,
    })
}

pub(super) fn to_start(size: Size, from: Square) -> Option<&'static str> {
    Some(match (size.height(), size.width(), from.x, from.y) {
        _ if size.area() % 2 == 1 && (from.x + from.y) % 2 == 1 => {
            "Every move changes colour, so on a board with an odd number of squares a tour must \
             start on the commoner colour, which is that of the corners."
        }
        (4, _, _, 1 | 2) | (3, 4, 1 | 2, _) => {
            "On a board that is four squares wide no move joins two squares of the outer lines, \
             and a tour that starts on an inner line cannot visit both colours of them."
        }
        (3, 7, 3, 1) => "No tour of 3 x 7 starts on the centre, as trying every route shows.",
        (3, 8, 2 | 5, 1) => {
            "No tour of 3 x 8 starts on the third or sixth square of the middle line, as trying \
             every route shows."
        }
        _ => return None,
    })
}
