//! What this release added to the library's promises, beyond what its own tests use. It only has to
//! compile.

#![expect(dead_code, reason = "nothing here runs")]

use std::fmt::Debug;
use std::hash::Hash;

use knight_steps::*;

const fn is_shared<T: Debug + Send + Sync + Unpin>() {}
const fn is_value<T: Debug + Send + Sync + Unpin + Clone + Eq>() {}
const fn is_copy<T: Debug + Send + Sync + Unpin + Copy + Eq>() {}
const fn is_key<T: Copy + Hash>() {}

const _: () = {
    is_shared::<Description<'static>>();
    is_value::<MarkedGrid>();
    is_value::<Walks>();
    is_value::<Drill>();
    is_copy::<PlacedPiece>();
    is_copy::<Reply>();
    is_copy::<Input>();
    is_key::<Input>();
    assert!(Safety::NoLossAnywhere as u8 == 6);
};

fn rules(rules: Rules) -> Rules {
    let _: (Option<Piece>, Option<Color>) = (rules.get_piece(), rules.get_color());
    let _: (Option<Captures>, Safety) = (rules.get_captures(), rules.get_safety());
    let _: Option<bool> = rules.get_special_moves();
    rules.special_moves(true).safety(Safety::NoLossAnywhere)
}

fn setups<'a>(setup: &Setup<'a>) -> &'a Board {
    let _: (Square, Vec<Square>, Option<Piece>) = (setup.start(), setup.movers(), setup.piece());
    let _: (&Movement, Color, Rules) = (setup.movement(), setup.color(), setup.rules());
    let _: Option<String> = setup.board().full_fen();
    setup.board()
}

fn grids(rows: &[String]) -> Result<(Board, Option<Square>, Option<Square>)> {
    let grid = MarkedGrid::new(rows)?;
    Ok((grid.board, grid.from, grid.to))
}

fn descriptions(setup: &Setup<'_>, review: &Review) -> Result<String> {
    let [goal, _, _] = [Goal::Stalemate, Goal::Castle, Goal::AnyMove];
    let description = Description::new(setup, &goal)?.with_labels(|square| square.to_string());
    let moves: Vec<LegalMove> = review.moves();
    let _: (&[Square], Captures) = (description.targets(), description.captures());
    let _: (bool, Option<String>) = (
        description.has_special_moves(),
        description.full_fen(&moves),
    );
    let _: Vec<Option<String>> = description.messages(review);
    let placed: PlacedPiece = description.pieces(&moves)[0];
    let _: (Square, Option<Piece>, Color, bool) =
        (placed.square, placed.piece, placed.color, placed.is_mover);
    Ok(description.task())
}

fn grades(setup: &Setup<'_>, graded: &Graded, budget: &Budget) -> Result<[Vec<LegalMove>; 2]> {
    let _: [Option<Square>; 2] = [graded.from, graded.blocker];
    let _: Option<[Square; 2]> = graded.reply.map(|reply: Reply| [reply.from, reply.to]);
    let played: Vec<Move> = Move::spaced_list("").collect::<Result<_>>()?;
    Ok([
        legal_moves(setup, &Goal::Fork, &played, budget)?,
        playable_moves(setup, &Goal::Fork, &played, budget)?,
    ])
}

fn other_questions(drill: &Drill, error: &Error, budget: &Budget) -> Result<Tour> {
    let _: (f64, &Vec<LegalMove>, Option<Input>) =
        (drill.difficulty(), &drill.moves, error.input());
    let _: DrillPlan = DrillPlan::new(0).movers(&[drill.from]);
    let found: Walks = walks(&drill.setup()?, 1, Some(drill.from), Some(1), budget)?;
    let _: (PathCount, Vec<Vec<LegalMove>>) = (found.count, found.paths);
    finish_tour(
        &drill.board,
        TourPlan::default(),
        &[Move::To(drill.from)],
        budget,
    )
}

fn inputs() -> Vec<Input> {
    use Input::*;
    let entries: [fn(usize) -> Input; 8] = [
        Wall, GridRow, Mover, Leap, Ride, Target, ToAnyEntry, PlayedMove,
    ];
    let mut inputs = vec![
        Board, Grid, Fen, From, Movers, Piece, Leaps, Rides, Color, Captures,
    ];
    inputs.extend([
        Safety,
        SpecialMoves,
        Goal,
        To,
        Targets,
        ToAny,
        Path,
        Count,
        MaxPaths,
        Moves,
    ]);
    inputs.extend([
        Notation,
        Played,
        Seed,
        Distance,
        HowMany,
        RandomBlocked,
        RandomTargets,
    ]);
    inputs.extend([RandomEnemies, Unique, MinDetour]);
    inputs.extend(entries.map(|entry| entry(0)));
    inputs
}
