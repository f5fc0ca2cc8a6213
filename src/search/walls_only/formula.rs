//! Distances on an open board of any size, in constant time, and the paths that follow from them.

use crate::board::{Bitboard, Role, Size, Square};
use crate::rules::{Movement, Setup};

pub(in crate::search) fn applies(setup: &Setup<'_>) -> bool {
    setup.board.is_open() && setup.role != Role::Fairy
}

pub(super) fn distance(piece: Role, size: Size, from: Square, to: Square) -> Option<u32> {
    let (dx, dy) = gap(from, to);
    match piece {
        _ if from == to => Some(0),
        Role::Knight => knight(size, from, to),
        Role::King => Some(unbounded_king(from, to)),
        Role::Queen if dx == dy => Some(1),
        Role::Queen | Role::Rook => Some(if dx == 0 || dy == 0 { 1 } else { 2 }),
        Role::Bishop => bishop(size, from, to),
        Role::Pawn | Role::Fairy => unreachable!("the formula does not apply"),
    }
}

/// A path of `moves` moves, which is the distance.
pub(super) fn path(setup: &Setup<'_>, to: Square, moves: u32) -> Vec<Square> {
    let (piece, size) = (setup.role, setup.size());
    let mut path = Vec::with_capacity(moves as usize + 1);
    let mut at = setup.from;
    path.push(at);
    for left in (0..moves).rev() {
        let nearer = |&next: &Square| distance(piece, size, next, to) == Some(left);
        let next = match piece {
            _ if left == 0 => Some(to),
            Role::Queen | Role::Rook => Some(Square::new(to.x, at.y)),
            Role::Bishop => bishop_turns(size, at, to).find(nearer),
            // Of the squares that are as good, the closest makes the straightest path.
            _ => (setup.movement.leaps().iter())
                .filter_map(|&step| size.step(at, step))
                .filter(nearer)
                .min_by_key(|&next| squared_gap(next, to)),
        };
        at = next.expect("a square at distance n has a neighbour at distance n - 1");
        path.push(at);
    }
    path
}

#[inline]
fn gap(a: Square, b: Square) -> (u32, u32) {
    (a.x.abs_diff(b.x), a.y.abs_diff(b.y))
}

#[inline]
fn squared_gap(a: Square, b: Square) -> u64 {
    let (dx, dy) = gap(a, b);
    u64::from(dx).pow(2) + u64::from(dy).pow(2)
}

#[inline]
pub(super) fn unbounded_king(from: Square, to: Square) -> u32 {
    let (dx, dy) = gap(from, to);
    dx.max(dy)
}

/// A knight's distance on a board without edges. The comment on `knight` shows that it is met.
#[inline]
pub(super) fn unbounded_knight(from: Square, to: Square) -> u32 {
    let (dx, dy) = gap(from, to);
    match (dx.max(dy), dx.min(dy)) {
        (1, 0) => 3,
        (2, 2) => 4,
        // A move gains at most 2 along one axis and 3 along both, and always changes colour.
        (long, short) => {
            let least = long.div_ceil(2).max((long + short).div_ceil(3));
            least + ((least ^ long ^ short) & 1)
        }
    }
}

/// No board betters `unbounded_knight`, and with both sides at least 3 it is met but for the cases
/// listed, by induction on the longer gap. From a gap of 6 or more, a move of two along it and one
/// across, towards `to` where there is a gap, stays on the board and lowers the formula by one; and
/// it leaves a gap of at least 4, which no exception has. For gaps up to 5, `region.rs` shows that
/// only 6 squares around the ends matter, and a test tries every such pair on every board to 18 x 18.
fn knight(size: Size, from: Square, to: Square) -> Option<u32> {
    if size.width().max(size.height()) <= 4 {
        return tiny_board_knight(size, from, to);
    }
    // Stand the board upright: x is the short axis, and the long one has at least 5 squares.
    let (width, height, a, b) = if size.width() <= size.height() {
        (size.width(), size.height(), from, to)
    } else {
        (
            size.height(),
            size.width(),
            from.transposed(),
            to.transposed(),
        )
    };
    let on_end = |s: Square| s.y == 0 || s.y == height - 1;
    let in_corner = |s: Square| on_end(s) && (s.x == 0 || s.x == width - 1);
    match (width, gap(a, b)) {
        (1, _) => None,
        (2, (dx, dy)) => (dy % 4 == 2 * dx).then_some(dy / 2),
        (_, (1, 1)) if in_corner(a) || in_corner(b) => Some(4),
        (3, (0, 2)) if a.x == 1 => Some(4),
        (4, (3, 0)) if on_end(a) => Some(5),
        _ => Some(unbounded_knight(a, b)),
    }
}

/// Up to 4 x 4 the exceptions outnumber the rule, and a flood of one bitboard is as quick.
fn tiny_board_knight(size: Size, from: Square, to: Square) -> Option<u32> {
    let board = Bitboard::rectangle(size.width(), size.height());
    let mut reached = Bitboard::of(from);
    (1..size.area() as u32).find(|_| {
        reached = Movement::of_role(Role::Knight).reach(reached, board) & board;
        reached.has(to)
    })
}

fn bishop(size: Size, from: Square, to: Square) -> Option<u32> {
    let (dx, dy) = gap(from, to);
    if dx == dy {
        return Some(1);
    }
    if dx % 2 != dy % 2 {
        return None;
    }
    // Turn the board so that the bishop zigzags upwards, between sides that are `span` apart.
    let (span, rise, x1, x2) = if dy > dx {
        (size.width() - 1, dy, from.x, to.x)
    } else {
        (size.height() - 1, dx, from.y, to.y)
    };
    if span == 0 {
        return None;
    }
    // A move rises no more than it goes across. So k moves rise the most if each turn is at a side:
    // (k - 1) * span + extra, where extra depends on whether k is odd. Turning one square sooner
    // takes 2 off, so they also make every lesser rise that keeps to the bishop's colour.
    let least = |extra: u32| rise.saturating_sub(extra).div_ceil(span) + 1;
    let odd = least(x1.abs_diff(x2)).max(3) | 1;
    let even = least((x1 + x2).abs_diff(span)).next_multiple_of(2);
    Some(odd.min(even))
}

/// The squares worth turning on: where a diagonal meets one through `to`, or meets the edge.
fn bishop_turns(size: Size, at: Square, to: Square) -> impl Iterator<Item = Square> {
    let (dx, dy) = (to.x as i32 - at.x as i32, to.y as i32 - at.y as i32);
    let (rising, falling) = (dx.midpoint(dy), dx.midpoint(-dy));
    let (left, right) = (at.x as i32, (size.width() - 1 - at.x) as i32);
    let (down, up) = (at.y as i32, (size.height() - 1 - at.y) as i32);
    let slides = [
        (rising, 1),
        (falling, -1),
        (right.min(up), 1),
        (right.min(down), -1),
        (-left.min(down), 1),
        (-left.min(up), -1),
    ];
    (slides.into_iter()).filter_map(move |(run, slope)| size.step(at, (run, run * slope)))
}
