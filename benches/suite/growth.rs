//! How time and memory grow with the area.

use std::process::Command;

use knight_steps::{Budget, Piece, Size, Tour, TourPlan, tour};

use crate::boards::{Walls, cross};
use crate::measure::{mebibytes, seconds, shown, table};

const SEARCHES: [(Piece, Walls); 8] = [
    (Piece::Knight, Walls::Random(20)),
    (Piece::Knight, Walls::Random(55)),
    (Piece::Knight, Walls::Maze),
    (Piece::King, Walls::Random(20)),
    (Piece::Rook, Walls::Random(20)),
    (Piece::Queen, Walls::Random(1)),
    (Piece::Queen, Walls::Maze),
    (Piece::Leaper(37, 100), Walls::Random(1)),
];

fn name((piece, walls): (Piece, Walls)) -> String {
    format!("{piece}, {}", walls.name())
}

/// The named case, ready to run.
fn prepared(case: &str, side: u32) -> Box<dyn Fn() + Sync> {
    if let Some((piece, walls)) = SEARCHES.into_iter().find(|&search| name(search) == case) {
        // The grid stays alive, or the search would reuse its memory and seem to take none.
        let grid = walls.grids(side, piece, 1).remove(0).leak();
        let board = walls.board(grid);
        // The limit on a path's moves is below the length of the largest maze's.
        let path = cross(&board, piece, false).unwrap() <= 100_000;
        return Box::new(move || assert!(cross(&board, piece, path).is_some()));
    }
    let board = Size::new(side, side).unwrap();
    Box::new(move || {
        assert!(matches!(
            tour(board, TourPlan::default(), &Budget::unlimited()),
            Ok(Tour::Found(_))
        ));
    })
}

/// Runs in a process of its own, and prints how far one run lifts its resident memory.
pub fn print_memory(case: &str, side: u32) {
    let (run, process) = (prepared(case, side), std::process::id());
    std::fs::write("/proc/self/clear_refs", "5").unwrap();
    let before = mebibytes(process, "VmRSS");
    // A new thread has a heap of its own, so the blocks that the preparation has freed are not reused.
    std::thread::scope(|scope| drop(scope.spawn(&run)));
    println!("{}", mebibytes(process, "VmHWM") - before);
}

fn memory(case: &str, side: u32) -> f64 {
    let mut child = Command::new(std::env::current_exe().unwrap());
    child.args(["memory-of", case, &side.to_string()]);
    String::from_utf8(child.output().unwrap().stdout)
        .unwrap()
        .trim()
        .parse()
        .unwrap()
}

pub fn run() {
    table(
        "16 times the area",
        &["Case", "Sides", "Time", "Growth", "Memory, MiB"],
    );
    let searches = SEARCHES.map(|search| (name(search), [1024, 4096]));
    for (case, sides) in searches.into_iter().chain([("tour".into(), [256, 1024])]) {
        let [small, large] = sides.map(|side| seconds(prepared(&case, side)));
        let [less, more] = sides.map(|side| memory(&case, side));
        println!(
            "| {case} | {}, {} | {}, {} | {:.1} x | {less:.1}, {more:.1} |",
            sides[0],
            sides[1],
            shown(small),
            shown(large),
            large / small
        );
    }
}
