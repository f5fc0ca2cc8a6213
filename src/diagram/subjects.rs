//! The four kinds of picture, each with its caption.

use super::arrows::{self, Arrow, Pen};
use super::canvas::{Canvas, Style};
use super::picture::Picture;
use super::{heat, pieces, scene};
use crate::board::{Board, Color, Role, Square};
use crate::budget::Budget;
use crate::coordinates::Coordinates;
use crate::error::Result;
use crate::rules::{Goal, LegalMove, Pieces, Setup};
use crate::search::{Answer, Distances, PathCount, Reason, Route};
use crate::tour::{Tour, TourPlan};
use crate::training::{Review, Status, Verdict};
use crate::words::{capitalised, counted};

const WORK_PER_ARROW: u64 = 200;

/// A puzzle, with its `answer` or alone.
pub(crate) fn draw_route(
    setup: &Setup<'_>,
    goal: &Goal,
    answer: Option<&Answer>,
    coordinates: Coordinates,
    style: &Style,
    budget: &Budget,
) -> Result<Picture> {
    let mut canvas = Canvas::new(coordinates, style, budget)?;
    let standing = Pieces::after(setup, &[]);
    let description = coordinates.describe(setup, goal)?;
    let moves = answer
        .and_then(Answer::route)
        .and_then(Route::moves)
        .unwrap_or_default();
    let arrows = solution(&moves, budget)?;
    draw(
        &mut canvas,
        setup,
        &standing,
        goal,
        description.targets(),
        &arrows,
        Line {
            moves: &moves,
            solves: true,
        },
    );

    let (who, journey) = (
        who(setup),
        journey(setup, goal, description.targets(), coordinates),
    );
    let caption = match answer {
        None => return Ok(canvas.finish(&description.task())),
        Some(Answer::Reachable(route)) => {
            let ways = route.path_count.as_ref().map(ways).unwrap_or_default();
            format!(
                "{who} needs {} {journey}{ways}.",
                counted(route.distance, "move")
            )
        }
        Some(&Answer::Unreachable(reason)) => {
            let why = match reason {
                Reason::TargetBlocked(target) => {
                    format!(": {} is blocked", coordinates.label(target))
                }
                Reason::NoLegalMove => ": it has no legal move".into(),
                Reason::TargetAttacked => ": the target is attacked".into(),
                Reason::BeyondMaxMoves | Reason::NoRoute => String::new(),
            };
            match setup.rules().get_max_moves() {
                Some(most) => format!(
                    "{who} has no route {journey} within {}{why}.",
                    counted(most, "move")
                ),
                None => format!("{who} has no route {journey}{why}."),
            }
        }
    };
    Ok(canvas.finish(&capitalised(caption)))
}

/// The board after a pupil's moves. Without the solution, no legal move shows its grade.
pub(crate) fn draw_review(
    setup: &Setup<'_>,
    goal: &Goal,
    review: &Review,
    coordinates: Coordinates,
    style: &Style,
    budget: &Budget,
) -> Result<Picture> {
    let mut canvas = Canvas::new(coordinates, style, budget)?;
    budget.spend(WORK_PER_ARROW * review.played.len() as u64)?;
    let (mut standing, mut arrows) = (Pieces::after(setup, &[]), Vec::new());
    for graded in &review.played {
        let from = graded
            .from
            .or(standing.movers.as_array().map(|&[lone]| lone));
        if let Some(legal) = graded.legal_move {
            standing.play(legal);
        }
        let pen = match graded.verdict {
            Verdict::Illegal(_) => Pen::ILLEGAL,
            _ if !style.shows_solution => Pen::ROUTE,
            Verdict::Best => Pen::BEST,
            Verdict::Slow => Pen::SLOW,
            Verdict::DeadEnd => Pen::DEAD_END,
        };
        arrows.push(Arrow {
            from: from.unwrap_or(graded.to),
            to: graded.to,
            pen,
        });
    }
    let way_on = review
        .way_on
        .as_ref()
        .filter(|_| style.shows_solution && review.status != Status::Illegal);
    let way_on = way_on.and_then(Route::moves).unwrap_or_default();
    arrows.extend(solution(&way_on, budget)?);
    let solves = review.remaining == Some(way_on.len() as u32);
    let moves = [review.moves(), way_on].concat();
    draw(
        &mut canvas,
        setup,
        &standing,
        goal,
        &review.targets_left,
        &arrows,
        Line {
            moves: &moves,
            solves,
        },
    );
    if let Some(reply) = review.played.last().and_then(|graded| graded.reply) {
        let (from, to, pen) = (reply.from, reply.to, Pen::REPLY);
        arrows::lines(&mut canvas, &[Arrow { from, to, pen }]);
    }

    let made = counted(review.moves().len() as u64, "move");
    let description = coordinates.describe(setup, goal)?;
    let caption = match (review.status, review.distance.zip(review.remaining)) {
        (Status::Illegal, _) => {
            let message = description.messages(review).pop().flatten();
            format!(
                "Move {}: {}",
                review.played.len(),
                message.unwrap_or_default()
            )
        }
        _ if !style.shows_solution => description.task(),
        (_, Some((par, 0))) => format!("Solved in {made}; par is {par}."),
        (_, Some((par, left))) => format!("{made} made and {left} to go; par is {par}."),
        (_, None) => format!("After {made} there is no route."),
    };
    Ok(canvas.finish(&caption))
}

pub(crate) fn draw_heat_map(
    setup: &Setup<'_>,
    map: &Distances,
    coordinates: Coordinates,
    style: &Style,
    budget: &Budget,
) -> Result<Picture> {
    let (mut canvas, standing) = (
        Canvas::new(coordinates, style, budget)?,
        Pieces::after(setup, &[]),
    );
    budget.spend(32 * canvas.size.area())?;
    heat::colours(&mut canvas, map);
    scene::draw_ground(&mut canvas, setup, &standing);
    scene::draw_pieces(&mut canvas, &standing);
    heat::numbers(&mut canvas, map, |square| standing.on(square).is_some());

    let (who, from) = (who(setup), coordinates.label(setup.start()));
    let is_missed = |&square: &Square| {
        map.get(square).is_none() && !setup.board().is_wall(square) && standing.on(square).is_none()
    };
    let most = counted(map.max(), "move");
    let caption = match (map.max(), canvas.size.squares().filter(is_missed).count()) {
        (0, _) => format!("From {from}, {who} cannot move: every other square is out of reach."),
        (_, 0) => format!("From {from}, {who}'s farthest square is {most} away."),
        (_, missed) => format!(
            "From {from}, {who}'s farthest square is {most} away, with {} out of reach.",
            counted(missed as u64, "free square")
        ),
    };
    Ok(canvas.finish(&caption))
}

pub(crate) fn draw_tour(
    board: &Board,
    plan: TourPlan,
    begun: &[Square],
    tour: &Tour,
    coordinates: Coordinates,
    style: &Style,
    budget: &Budget,
) -> Result<Picture> {
    let mut canvas = Canvas::new(coordinates, style, budget)?;
    let (size, kind) = (
        canvas.size,
        if plan.closed { "closed tour" } else { "tour" },
    );
    let path: &[Square] = match tour {
        Tour::Found(path) if style.shows_solution => path,
        _ => begun,
    };
    canvas.walls(&board.walls().collect::<Vec<_>>());
    budget.spend(WORK_PER_ARROW * path.len() as u64)?;
    let arrow = |from: Square, to: Square| Arrow {
        from,
        to,
        pen: Pen::ROUTE,
    };
    let arrows: Vec<Arrow> = path
        .array_windows()
        .map(|&[from, to]| arrow(from, to))
        .collect();
    let closing = path
        .last()
        .filter(|_| plan.closed && style.shows_solution && matches!(tour, Tour::Found(_)))
        .map(|&last| arrow(last, path[0]));
    arrows::lines(&mut canvas, &[&arrows, closing.as_slice()].concat());
    let from = plan.from.or(path.first().copied());
    if let Some(from) = from {
        pieces::draw(&mut canvas, "mover", from, Color::White, Role::Knight);
    }
    arrows::numbers(&mut canvas, &arrows, |_| false);

    let start = match (from, begun) {
        (_, [_, _, ..]) => " that begins like this".into(),
        (Some(from), _) => format!(" from {}", coordinates.label(from)),
        (None, _) => String::new(),
    };
    Ok(canvas.finish(&match tour {
        _ if !style.shows_solution => format!("Find a knight's {kind} of {size}{start}."),
        Tour::Found(_) => format!("A knight's {kind} of {size}{start}."),
        Tour::Impossible(reason) => format!("There is no {kind} of {size}{start}. {reason}"),
    }))
}

fn solution(moves: &[LegalMove], budget: &Budget) -> Result<Vec<Arrow>> {
    budget.spend(WORK_PER_ARROW * moves.len() as u64)?;
    Ok(moves
        .iter()
        .map(|&legal| Arrow {
            from: legal.from,
            to: legal.to,
            pen: Pen::ROUTE,
        })
        .collect())
}

/// The legal moves that a picture shows, from the start on.
#[derive(Clone, Copy)]
struct Line<'a> {
    moves: &'a [LegalMove],
    /// Whether the last of them, if there is one, solves the puzzle.
    solves: bool,
}

/// The pieces as they are `standing`, with the `arrows` of a line.
fn draw(
    canvas: &mut Canvas<'_>,
    setup: &Setup<'_>,
    standing: &Pieces<'_>,
    goal: &Goal,
    targets: &[Square],
    arrows: &[Arrow],
    Line { moves, solves }: Line<'_>,
) {
    scene::draw_ground(canvas, setup, standing);
    match goal {
        Goal::To(_) | Goal::InOrder(_) | Goal::AnyOrder(_) | Goal::ToAny(_) => {
            for &target in targets {
                canvas.target(target);
            }
        }
        Goal::Check | Goal::Mate | Goal::Stalemate => scene::ring_king(canvas, setup, standing),
        Goal::Fork if solves => scene::ring_forked(canvas, &Pieces::after(setup, moves)),
        Goal::Fork | Goal::CaptureAll | Goal::Castle | Goal::AnyMove | Goal::WinMaterial => {}
    }
    arrows::lines(canvas, arrows);
    scene::draw_pieces(canvas, standing);
    arrows::numbers(canvas, arrows, |square| standing.on(square).is_some());
    if matches!(goal, Goal::InOrder(_)) && (arrows.is_empty() || !canvas.style.shows_solution) {
        scene::number_targets(canvas, standing, targets);
    }
    for legal in moves {
        if let Some(piece) = legal.promotion {
            pieces::draw_promotion(canvas, legal.to, setup.color(), piece);
        }
    }
}

fn who(setup: &Setup<'_>) -> String {
    match setup.piece() {
        _ if setup.has_several_movers() => capitalised(setup.color().to_string()),
        Some(piece) => format!("the {piece}"),
        None => "the piece".into(),
    }
}

fn journey(setup: &Setup<'_>, goal: &Goal, targets: &[Square], coordinates: Coordinates) -> String {
    let end = match (goal, targets) {
        (Goal::Check, _) => "to give check".into(),
        (Goal::Mate, _) => "to give mate".into(),
        (Goal::CaptureAll, _) => "to capture them all".into(),
        (Goal::Fork, _) => "to make a fork".into(),
        (Goal::WinMaterial, _) => "to win material".into(),
        (Goal::Stalemate, _) => "to give stalemate".into(),
        (Goal::Castle, _) => "to castle".into(),
        (Goal::AnyMove, _) => "to make an allowed move".into(),
        (_, &[to]) => format!("to {}", coordinates.label(to)),
        (Goal::ToAny(_), targets) => format!("to the nearest of {} targets", targets.len()),
        (Goal::InOrder(_), targets) => format!("through {} targets in order", targets.len()),
        (Goal::To(_) | Goal::AnyOrder(_), targets) => format!("through {} targets", targets.len()),
    };
    if setup.has_several_movers() {
        end
    } else {
        format!("from {} {end}", coordinates.label(setup.start()))
    }
}

/// A count can have thousands of digits, and a caption has room for few.
fn ways(count: &PathCount) -> String {
    match count.to_u64() {
        Some(count) => format!(", in {}", counted(count, "way")),
        None => format!(", in at least 10^{} ways", count.to_string().len() - 1),
    }
}
