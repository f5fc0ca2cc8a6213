//! Drills with nothing placed at random, picked from all that exist.

use std::ops::ControlFlow;

use fastrand::Rng;

use super::candidate::{Candidate, DrillSpec};
use super::lesson::Lesson;
use super::pool::Pool;
use crate::board::Square;
use crate::error::Result;
use crate::rules::{Goal, Puzzle, Setup, State};
use crate::search::{Details, Route, metered_min_steps};

pub(super) fn pick(spec: &DrillSpec<'_>, rng: &mut Rng) -> Result<Vec<Candidate>> {
    let plan = spec.plan;
    let (mut pool, mut all) = (Pool::new(spec), Vec::new());
    for from in plan
        .from
        .map_or_else(|| spec.free.clone(), |from| vec![from])
    {
        let setup = spec.setup(&spec.board, from)?;
        // A drill with a goal has no end square. Its start fills that place, and `goal_of` ignores it.
        let mut ends = match &plan.goal {
            Some(goal) => {
                Vec::from_iter(solved(spec, &setup, goal)?.map(|route| (from, route.distance)))
            }
            None => spec.reachable(&setup)?,
        };
        ends.retain(|&(_, distance)| distance > 0);
        if plan.is_unique() {
            ends = with_one_route(spec, &setup, ends)?;
        }
        ends.retain(|&(_, distance)| pool.see(distance));
        all.extend(ends.into_iter().map(|(to, distance)| (from, to, distance)));
    }
    // The pool keeps only the first few of each distance.
    spec.meter.spend(2 * all.len() as u64)?;
    rng.shuffle(&mut all);
    for (from, to, distance) in all {
        if pool.first_choices_at(distance) < plan.how_many as usize {
            let candidate = Candidate::bare(from, goal_of(spec, to));
            if spec.solve_for_standard(&candidate)? {
                pool.add(distance, candidate, Lesson::Good)?;
            }
        }
    }
    let how_sure = if plan.is_unique() {
        "with one solution exists"
    } else {
        "exists"
    };
    pool.deal(rng, how_sure)
}

fn goal_of(spec: &DrillSpec<'_>, to: Square) -> Goal {
    spec.plan.goal.clone().unwrap_or(Goal::To(to))
}

fn solved(spec: &DrillSpec<'_>, setup: &Setup<'_>, goal: &Goal) -> Result<Option<Route>> {
    let details = Details::default().count(spec.plan.is_unique());
    Ok(metered_min_steps(setup, goal, details, spec.meter)?
        .route()
        .cloned())
}

/// Those of `ends`, each with its distance, to which there is one shortest route.
fn with_one_route(
    spec: &DrillSpec<'_>,
    setup: &Setup<'_>,
    mut ends: Vec<(Square, u32)>,
) -> Result<Vec<(Square, u32)>> {
    if setup.board.has_position() {
        let mut kept = Vec::new();
        for (to, distance) in ends {
            let count = solved(spec, setup, &goal_of(spec, to))?.and_then(|route| route.path_count);
            if count.and_then(|count| count.to_u64()) == Some(1) {
                kept.push((to, distance));
            }
        }
        return Ok(kept);
    }

    // Without pieces there can be half a million pairs, but a square is a whole state. So the ways
    // to every square are added up in one pass, the nearest squares first.
    let (puzzle, size) = (Puzzle::without_goal(setup, spec.meter)?, setup.size());
    let mut ways = vec![(0, 0_u8); size.area() as usize];
    ways[size.index(setup.from)].1 = 1;
    for &(square, distance) in &ends {
        ways[size.index(square)].0 = distance;
    }
    ends.sort_by_key(|&(_, distance)| distance);
    let (progress, role) = (puzzle.start().progress(), setup.role);
    for &(at, distance) in [(setup.from, 0)].iter().chain(&ends) {
        if distance >= *spec.plan.pars().end() || Some(distance) == ends.last().map(|end| end.1) {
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
