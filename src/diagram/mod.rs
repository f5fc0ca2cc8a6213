//! Answers as SVG. No text of a request reaches a diagram: only numbers and fixed words do.

mod canvas;
mod heat;
mod path;
mod pieces;

use crate::board::{Color, Goal, Piece, Role, Safety, Setup, Size, Square};
use crate::budget::Budget;
use crate::error::Result;
use crate::search::{Answer, Distances, PathCount, Reason};
use crate::tour::Tour;
use canvas::Canvas;

/// How squares are spelled.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Labels {
    Names,
    /// Pairs that count from this origin.
    From(u8),
}

impl Labels {
    fn column(self, x: u32) -> String {
        match (self, Square::column_letter(x)) {
            (Self::Names, Some(letter)) => letter.into(),
            _ => self.row(x),
        }
    }

    fn row(self, y: u32) -> String {
        match self {
            Self::Names => (y + 1).to_string(),
            Self::From(origin) => (y + u32::from(origin)).to_string(),
        }
    }

    fn square(self, square: Square) -> String {
        match self {
            Self::Names => square.to_string(),
            Self::From(_) => format!("[{}, {}]", self.column(square.x), self.row(square.y)),
        }
    }
}

pub(crate) fn route(
    setup: &Setup<'_>,
    goal: &Goal,
    answer: &Answer,
    labels: Labels,
    budget: &Budget,
) -> Result<String> {
    let path = answer
        .route()
        .and_then(|route| route.path.as_deref())
        .unwrap_or_default();
    budget.spend(64 * path.len() as u64)?;
    let mut targets = goal.squares().to_vec();
    if matches!(goal, Goal::AnyOrder(_)) {
        targets.sort_unstable();
        targets.dedup();
    }

    let mut canvas = Canvas::new(setup.size(), labels, budget)?;
    ground(&mut canvas, setup);
    for &target in &targets {
        canvas.target(target);
    }
    path::lines(&mut canvas, path);
    pieces(&mut canvas, setup);
    path::numbers(&mut canvas, path, |square| has_piece(setup, square));

    let (piece, from) = (setup.piece, labels.square(setup.from));
    let journey = match targets[..] {
        [to] => format!("from {from} to {}", labels.square(to)),
        _ => format!("from {from} through {} targets", targets.len()),
    };
    Ok(canvas.finish(&match answer {
        Answer::Reachable(route) => {
            let ways = route.path_count.as_ref().map(ways).unwrap_or_default();
            format!(
                "The {piece} needs {} {journey}{ways}.",
                counted(route.distance.into(), "move")
            )
        }
        Answer::Unreachable(reason) => {
            let why = match *reason {
                Reason::TargetBlocked(target) => format!(": {} is blocked", labels.square(target)),
                Reason::NoLegalMove => ": it has no legal move".into(),
                Reason::TargetAttacked => ": the target is attacked".into(),
                Reason::NoRoute => String::new(),
            };
            format!("The {piece} has no route {journey}{why}.")
        }
    }))
}

pub(crate) fn heat_map(
    setup: &Setup<'_>,
    map: &Distances,
    labels: Labels,
    budget: &Budget,
) -> Result<String> {
    let mut canvas = Canvas::new(setup.size(), labels, budget)?;
    heat::colours(&mut canvas, map);
    ground(&mut canvas, setup);
    pieces(&mut canvas, setup);
    heat::numbers(&mut canvas, map, |square| has_piece(setup, square));
    let (piece, from) = (setup.piece, labels.square(setup.from));
    let most = counted(map.max().into(), "move");
    Ok(canvas.finish(&format!(
        "From {from}, the {piece}'s farthest square is {most} away."
    )))
}

pub(crate) fn tour(
    size: Size,
    from: Option<Square>,
    closed: bool,
    tour: &Tour,
    labels: Labels,
    budget: &Budget,
) -> Result<String> {
    budget.spend(64 * size.area())?;
    let mut canvas = Canvas::new(size, labels, budget)?;
    let kind = if closed { "closed tour" } else { "tour" };
    let knight = |canvas: &mut Canvas, square| {
        pieces::draw(
            canvas,
            "mover",
            square,
            Color::White,
            Role::Piece(Piece::Knight),
        );
    };
    let caption = match tour {
        Tour::Found(path) => {
            let mut line = path.clone();
            line.extend(closed.then_some(path[0]));
            path::lines(&mut canvas, &line);
            knight(&mut canvas, path[0]);
            path::numbers(&mut canvas, path, |_| false);
            format!(
                "A knight's {kind} of {size} from {}.",
                labels.square(path[0])
            )
        }
        Tour::Impossible(reason) => {
            if let Some(from) = from {
                knight(&mut canvas, from);
            }
            let start = from.map(|from| format!(" from {}", labels.square(from)));
            format!(
                "There is no {kind} of {size}{}. {reason}",
                start.unwrap_or_default()
            )
        }
    };
    Ok(canvas.finish(&caption))
}

fn ground(canvas: &mut Canvas, setup: &Setup<'_>) {
    if setup.safety != Safety::None {
        canvas.shade(setup.attacked().into_iter());
    }
    canvas.walls(setup.board.walls());
}

fn pieces(canvas: &mut Canvas, setup: &Setup<'_>) {
    for square in setup
        .size()
        .squares()
        .filter(|&square| square != setup.from)
    {
        if let Some((color, role)) = setup.board.piece_at(square) {
            pieces::draw(canvas, "piece", square, color, role);
        }
    }
    pieces::draw(
        canvas,
        "mover",
        setup.from,
        setup.color,
        Role::Piece(setup.piece),
    );
}

fn has_piece(setup: &Setup<'_>, square: Square) -> bool {
    square == setup.from || setup.board.piece_at(square).is_some()
}

/// A count can have thousands of digits, and a caption has room for few.
fn ways(count: &PathCount) -> String {
    match count.to_u64() {
        Some(count) => format!(", in {}", counted(count, "way")),
        None => format!(", in at least 10^{} ways", count.magnitude()),
    }
}

fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
