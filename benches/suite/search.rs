//! The search alone against its peers, with the board already built.

use std::hint::black_box;

use knight_steps::{Board, Budget, Details, Goal, Piece, Rules, Setup, Size, Square, min_steps};
use rustc_hash::FxHashSet;

use crate::boards::{Mover, Walls, cross};
use crate::measure::{median, seconds, shown, table};
use crate::peers::{Flat, knight_distance, steps};

const SIDE: u32 = 1024;
const SAMPLES: usize = 5;

type Peer = (&'static str, fn(&Flat) -> Option<u32>);
const PATHFINDING: [Peer; 3] = [
    ("bfs", Flat::bfs),
    ("bfs_bidirectional", Flat::bfs_bidirectional),
    ("astar", Flat::astar),
];

struct Times {
    ours: f64,
    with_path: f64,
    textbook: f64,
    pathfinding: (f64, &'static str),
}

fn time(walls: Walls, grid: &[String], piece: Piece) -> Times {
    let (board, flat) = (walls.board(grid), Flat::new(grid, piece));
    let expected = flat.textbook();
    let agreeing = |search: &dyn Fn() -> Option<u32>| seconds(|| assert_eq!(search(), expected));
    let peers = PATHFINDING
        .iter()
        .filter(|(name, _)| piece == Piece::Knight || *name != "astar");
    let peers = peers.map(|&(name, search)| (agreeing(&|| search(black_box(&flat))), name));
    Times {
        ours: agreeing(&|| cross(black_box(&board), piece, false)),
        with_path: agreeing(&|| cross(black_box(&board), piece, true)),
        textbook: agreeing(&|| black_box(&flat).textbook()),
        pathfinding: peers.min_by(|a, b| a.0.total_cmp(&b.0)).unwrap(),
    }
}

/// The median ratio, and the least where there are several boards.
fn ratio(times: &[Times], peer: fn(&Times) -> f64) -> String {
    let ratios = || times.iter().map(|times| peer(times) / times.ours);
    let round = |ratio: f64| format!("{ratio:.*}", usize::from(ratio < 20.0));
    let least =
        (times.len() > 1).then(|| format!(" (least {})", round(ratios().fold(f64::MAX, f64::min))));
    format!("{} x{}", round(median(ratios())), least.unwrap_or_default())
}

pub fn run() {
    against_both_peers();
    other_pieces();
}

pub fn other_pieces() {
    against_the_textbook();
    short_routes();
}

fn against_the_textbook() {
    table(
        "Other pieces, corner to corner",
        &[
            "Piece and board",
            "Ours",
            "With its path",
            "Textbook",
            "Against the textbook",
        ],
    );
    let leapers = [
        Some(Piece::Leaper(1, 3)),
        Some(Piece::Leaper(2, 3)),
        Some(Piece::Leaper(37, 100)),
        None,
    ];
    let leapers = leapers
        .into_iter()
        .flat_map(|mover| [(mover, Walls::Random(1)), (mover, Walls::Random(20))]);
    let sliders = [Piece::Rook, Piece::Bishop, Piece::Queen]
        .map(Some)
        .into_iter();
    let sliders =
        sliders.flat_map(|mover: Mover| [(mover, Walls::Random(5)), (mover, Walls::Random(20))]);
    for (mover, walls) in leapers
        .chain(sliders)
        .chain([(Some(Piece::Rook), Walls::Maze)])
    {
        let time = |grid: &Vec<String>| {
            let (board, flat) = (walls.board(grid), Flat::new(grid, mover));
            let expected = flat.textbook();
            let agreeing =
                |search: &dyn Fn() -> Option<u32>| seconds(|| assert_eq!(search(), expected));
            let [ours, with_path] =
                [false, true].map(|path| agreeing(&|| cross(black_box(&board), mover, path)));
            Times {
                ours,
                with_path,
                textbook: agreeing(&|| black_box(&flat).textbook()),
                pathfinding: (0.0, ""),
            }
        };
        let times: Vec<Times> = walls.grids(SIDE, mover, SAMPLES).iter().map(time).collect();
        let typical = |of: fn(&Times) -> f64| shown(median(times.iter().map(of)));
        println!(
            "| {}, {} | {} | {} | {} | {} |",
            mover.map_or("one-way knight".into(), |piece| piece.to_string()),
            walls.name(),
            typical(|times| times.ours),
            typical(|times| times.with_path),
            typical(|times| times.textbook),
            ratio(&times, |times| times.textbook),
        );
    }
}

/// Both sides build their board each time: ours a `Board`, the peer a set of walls.
fn short_routes() {
    table(
        "A route of ten squares among five walls, building the board included",
        &["Piece and board width", "Ours", "pathfinding's A*", "Ratio"],
    );
    for (piece, (right, up)) in [(Piece::Knight, (16, 9)), (Piece::King, (9, 4))] {
        for side in [256, 4096, 1_000_000_000] {
            let at = |(x, y): (u32, u32)| Square::new(side / 2 + x, side / 2 + y);
            let (from, to, walls) = (
                at((0, 0)),
                at((right, up)),
                [(2, 1), (1, 1), (4, 3), (6, 3), (8, 4)].map(at),
            );
            let ours = || {
                let board = Board::open(Size::new(side, side).unwrap())
                    .with_walls(black_box(walls))
                    .unwrap();
                let setup = Setup::new(&board, from, Rules::default().piece(piece)).unwrap();
                min_steps(
                    &setup,
                    &Goal::To(to),
                    Details::default().path(true),
                    &Budget::unlimited(),
                )
                .unwrap()
                .distance()
            };
            let steps = steps(Some(piece));
            let peer = || {
                let walls: FxHashSet<Square> = black_box(walls).into_iter().collect();
                let successors = |&at: &Square| {
                    let squares = steps.iter().map(move |&(dx, dy)| {
                        Square::new(at.x.wrapping_add_signed(dx), at.y.wrapping_add_signed(dy))
                    });
                    squares
                        .filter(|next| next.x < side && next.y < side && !walls.contains(next))
                        .map(|next| (next, 1))
                };
                let guide = |at: &Square| {
                    let (dx, dy) = (at.x.abs_diff(to.x), at.y.abs_diff(to.y));
                    if piece == Piece::King {
                        dx.max(dy)
                    } else {
                        knight_distance(dx, dy)
                    }
                };
                pathfinding::prelude::astar(&from, successors, guide, |&at| at == to)
                    .map(|(_, distance)| distance)
            };
            assert_eq!((ours(), peer()), (Some(9), Some(9)));
            let (ours, peer) = (seconds(ours), seconds(peer));
            println!(
                "| {piece}, {side} | {} | {} | {:.1} x |",
                shown(ours),
                shown(peer),
                peer / ours
            );
        }
    }
}

fn against_both_peers() {
    let knight = [
        Walls::None,
        Walls::Random(1),
        Walls::Random(20),
        Walls::Random(55),
        Walls::Maze,
        Walls::Split,
        Walls::TargetWalledIn,
    ];
    let king = [
        Walls::Random(1),
        Walls::Random(20),
        Walls::Random(40),
        Walls::Maze,
    ];
    table(
        &format!("Corner to corner on {SIDE} x {SIDE}"),
        &[
            "Piece and board",
            "Ours",
            "With its path",
            "Textbook",
            "Against the textbook",
            "Against pathfinding's best",
        ],
    );
    for (piece, boards) in [
        (Piece::Knight, &knight[..]),
        (Piece::King, &king[..]),
        (Piece::Leaper(37, 100), &[Walls::Random(1)]),
    ] {
        for &walls in boards {
            let grids = walls.grids(SIDE, piece, SAMPLES);
            let times: Vec<Times> = grids.iter().map(|grid| time(walls, grid, piece)).collect();
            let typical = |of: fn(&Times) -> f64| shown(median(times.iter().map(of)));
            println!(
                "| {piece}, {} | {} | {} | {} | {} | {}, `{}` |",
                walls.name(),
                typical(|times| times.ours),
                typical(|times| times.with_path),
                typical(|times| times.textbook),
                ratio(&times, |times| times.textbook),
                ratio(&times, |times| times.pathfinding.0),
                times[0].pathfinding.1,
            );
        }
    }
}
