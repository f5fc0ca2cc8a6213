//! Drills with nothing placed at random, picked from all that exist.

use std::ops::ControlFlow;

use fastrand::Rng;

use super::pool::Pool;
use super::sketch::{Brief, Sketch};
use crate::board::Square;
use crate::error::Result;
use crate::rules::{Goal, Puzzle, Setup, State};
use crate::search::{Details, Route, metered_min_steps};

pub(super) fn pick(brief: &Brief<'_>, rng: &mut Rng) -> Result<Vec<Sketch>> {
    let plan = brief.plan;
    let mut pool = Pool::new(plan);
    for from in plan
        .from
        .map_or_else(|| brief.free.clone(), |from| vec![from])
    {
        let setup = brief.setup(&brief.board, from)?;
        // With a goal, the start stands for the drill's end.
        let mut ends = match &plan.goal {
            Some(goal) => {
                Vec::from_iter(solved(brief, &setup, goal)?.map(|route| (from, route.distance)))
            }
            None => brief.reachable(&setup)?,
        };
        ends.retain(|&(_, distance)| distance > 0);
        if plan.unique {
            ends = with_one_route(brief, &setup, ends)?;
        }
        for (to, distance) in ends {
            if pool.see(distance) {
                pool.add(distance, (from, to));
            }
        }
    }
    let verdict = if plan.unique {
        "with one solution exists"
    } else {
        "exists"
    };
    let pairs = pool.deal(plan.how_many as usize, rng, verdict)?;
    Ok(pairs
        .into_iter()
        .map(|(from, to)| Sketch::bare(from, goal_of(brief, to)))
        .collect())
}

fn goal_of(brief: &Brief<'_>, to: Square) -> Goal {
    brief.plan.goal.clone().unwrap_or(Goal::To(to))
}

fn solved(brief: &Brief<'_>, setup: &Setup<'_>, goal: &Goal) -> Result<Option<Route>> {
    let details = Details::default().count(brief.plan.unique);
    Ok(metered_min_steps(setup, goal, details, brief.meter)?
        .route()
        .cloned())
}

/// Those of `ends`, each with its distance, to which there is one shortest route.
fn with_one_route(
    brief: &Brief<'_>,
    setup: &Setup<'_>,
    mut ends: Vec<(Square, u32)>,
) -> Result<Vec<(Square, u32)>> {
    if setup.board.has_position() {
        let mut kept = Vec::new();
        for (to, distance) in ends {
            let count =
                solved(brief, setup, &goal_of(brief, to))?.and_then(|route| route.path_count);
            kept.extend(
                (count.and_then(|count| count.to_u64()) == Some(1)).then_some((to, distance)),
            );
        }
        return Ok(kept);
    }

    // Without pieces there can be half a million pairs, but a square is a whole state. So the ways
    // to every square are added up in one pass, the nearest squares first.
    let (puzzle, size) = (Puzzle::without_goal(setup, brief.meter)?, setup.size());
    let mut ways = vec![(0, 0_u8); size.area() as usize];
    ways[size.index(setup.from)].1 = 1;
    for &(square, distance) in &ends {
        ways[size.index(square)].0 = distance;
    }
    ends.sort_by_key(|&(_, distance)| distance);
    let (progress, role) = (puzzle.start().progress(), setup.role);
    for &(at, distance) in [(setup.from, 0)].iter().chain(&ends) {
        if distance >= *brief.plan.distance.end() || Some(distance) == ends.last().map(|end| end.1)
        {
            break;
        }
        puzzle.each_move(State::One { progress, at, role }, |legal, _| {
            let (so_far, next) = (ways[size.index(at)].1, &mut ways[size.index(legal.to)]);
            if next.0 == distance + 1 {
                next.1 = next.1.saturating_add(so_far);
            }
            Ok(ControlFlow::Continue(()))
        })?;
    }
    ends.retain(|&(square, _)| ways[size.index(square)].1 == 1);
    Ok(ends)
}
