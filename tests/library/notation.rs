use fastrand::Rng;
use knight_steps::{Board, ErrorKind, Piece, Rules, Setup, Square};

use crate::oracle::one_piece;
use crate::support::random_puzzles;

#[test]
fn a_name_is_read_back_in_any_letter_case_and_with_spaces_around() {
    let mut rng = Rng::with_seed(12);
    for _ in 0..1000 {
        let square = Square::new(rng.u32(..26), rng.u32(..1_000_000_000) >> rng.u32(..30));
        assert_eq!(square.to_string().parse(), Ok(square));
        assert_eq!(format!(" {square}\t").to_uppercase().parse(), Ok(square));
    }
}

#[test]
fn what_is_not_a_name_is_refused() {
    for text in [
        "",
        "a",
        "1",
        "1a",
        "aa1",
        "a0",
        "a01",
        "a-1",
        "a+1",
        "a 1",
        "a1.0",
        "é1",
        "a١",
        "a1b2",
        "a99999999999",
    ] {
        assert_eq!(
            text.parse::<Square>().map_err(|error| error.kind()),
            Err(ErrorKind::Invalid),
            "{text:?}"
        );
    }
}

#[test]
fn a_grid_is_read_top_row_first_and_any_strange_letter_is_named() {
    let mut rng = Rng::with_seed(13);
    for _ in 0..400 {
        let size = (rng.u32(1..30), rng.u32(1..20));
        let puzzle = random_puzzles::walled(&mut rng, size, Piece::Knight, 0.4);
        let letter = |x, y| {
            if puzzle.walls.contains(&Square::new(x, y)) {
                '#'
            } else {
                '.'
            }
        };
        let mut rows: Vec<String> = (0..size.1)
            .rev()
            .map(|y| (0..size.0).map(|x| letter(x, y)).collect())
            .collect();
        let board = from_grid(&rows).unwrap();
        assert_eq!((board.size().width(), board.size().height()), size);
        assert!(
            puzzle
                .squares()
                .iter()
                .all(|square| board.is_wall(*square) == puzzle.walls.contains(square))
        );

        let (row, column) = (rng.usize(..rows.len()), rng.usize(..rows[0].len()));
        let strange = rng.char('!'..'ÿ');
        if !".#X*@SKETG".contains(strange) && !strange.is_whitespace() {
            rows[row].replace_range(column..=column, &strange.to_string());
            let error = from_grid(&rows).unwrap_err();
            assert_eq!(
                error.input().map(knight_steps::Input::pointer).as_deref(),
                Some(format!("/grid/{row}").as_str())
            );
            assert!(
                error
                    .to_string()
                    .contains(&format!("character {} ", column + 1)),
                "{error}"
            );
        }
    }
}

#[test]
fn what_follows_the_placement_of_a_fen_matters_only_for_a_b_to_move() {
    let mut rng = Rng::with_seed(14);
    for round in 0..100 {
        let placement = one_piece::fen(&random_puzzles::position(&mut rng, round).pieces.unwrap());
        let read = |rest: &str| Board::from_fen(&format!(" {placement}{rest}")).unwrap();
        for rest in [" w KQkq e3 0 1", "_w_-_-", " w - - bm Nf3; id \"b\";", "\n"] {
            assert_eq!(read(rest), read(""));
        }
        assert_eq!(read("_b_-_-_0_1"), read("  b"));
        assert_ne!(read(" b"), read(""));
    }
}

#[test]
fn a_bad_fen_names_the_rank_and_the_fault() {
    let cases = [
        ("", "has 0"),
        ("8/8/8/8/8/8/8", "has 7"),
        ("8/8/8/8/8/8/8/8/8", "has 9"),
        ("8/8/8/8/8/8/8/8/pppppppp", "has 9"),
        ("8/8/8/8/8/8/8/~8", "rank 1 of the FEN has '~'"),
        ("https://example.org/game/abc", "never fetched"),
        ("startpos moves e2e4", "stands alone"),
        ("8/8/8/7/8/8/8/8", "rank 5 of the FEN has 7 squares"),
        ("8/8/8/8/8/8/ppppppppp/8", "rank 2 of the FEN has 9 squares"),
        ("8//8/8/8/8/8/8", "rank 7 of the FEN has 0 squares"),
        ("8/8/3x4/8/8/8/8/8", "rank 6 of the FEN has 'x'"),
        ("9/8/8/8/8/8/8/8", "rank 8 of the FEN has '9'"),
        ("8/8/8/8/8/8/8/♘7", "rank 1 of the FEN has '♘'"),
        ("8/8/8/8/8/44/8/8", "rank 3 of the FEN has two digits"),
    ];
    for (fen, expected) in cases {
        let error = Board::from_fen(fen).unwrap_err();
        assert_eq!(
            (
                error.kind(),
                error.input().map(knight_steps::Input::pointer).as_deref()
            ),
            (ErrorKind::InvalidFen, Some("/fen"))
        );
        assert!(error.to_string().contains(expected), "{fen}: {error}");
    }
}

#[test]
fn the_library_refuses_squares_off_the_board() {
    let board = from_grid(&["..", ".."]).unwrap();
    let outside = Square::new(u32::MAX, 2);
    assert!(!board.is_wall(outside));
    assert_eq!(
        Setup::new(&board, outside, Rules::default())
            .unwrap_err()
            .kind(),
        ErrorKind::OffBoard
    );
    let error = board.with_walls([Square::new(0, 0), outside]).unwrap_err();
    assert_eq!(
        (
            error.kind(),
            error.input().map(knight_steps::Input::pointer).as_deref()
        ),
        (ErrorKind::OffBoard, Some("/blocked/1"))
    );
}

#[test]
fn a_fen_is_found_wherever_people_copy_it_from() {
    let ranks = "4k3/8/3p4/4p3/8/8/8/4K1N1";
    let encoded = ranks.replace('/', "%2F");
    let forms = [
        format!("{ranks}/ b"),
        format!("{ranks}[Pn] b - - 0 1"),
        format!("{ranks}[] b"),
        format!("{ranks}/PPn b"),
        format!("{} b", ranks.replace('N', "N~")),
        format!("{ranks}+b+-+-+0+1"),
        format!("{ranks}%20b%20-%20-"),
        format!("{ranks} b%20-%20-"),
        format!("fen: {ranks} b"),
        format!("[Event \"?\"]\r\n[FEN \"{ranks} b - - 0 1\"]\r\n\r\n*"),
        format!("https://lichess.org/editor/{ranks}_b_-_-_0_1?color=white"),
        format!("lichess.org/analysis/standard/{ranks}_b#0"),
        format!("https://lichess.org/analysis/chess960/{ranks}%20b"),
        format!("https://example.org/board?flip=1&fen={encoded}+b+-+-&tab=2"),
        format!("{ranks} b - - c0 \"fen=8/8/8/8/8/8/8/8\";"),
    ];
    for form in forms {
        assert_eq!(
            Board::from_fen(&form).map(|board| board.fen()),
            Ok(Some(format!("{ranks} b"))),
            "{form}"
        );
    }
    let start = Board::from_fen(" StartPos ").unwrap().fen().unwrap();
    assert_eq!(start, "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w");
}

#[test]
fn a_grid_may_be_one_text_and_have_spaces_between_all_its_cells() {
    let expected = from_grid(&["#..", "..#"]).unwrap();
    for rows in [
        &["#..\n..#\n"][..],
        &["\r\n#..\r\n..#"],
        &["#..\r..#"],
        &["# . .", ".\t.\t#"],
        &["# . .\n. . #"],
    ] {
        assert_eq!(from_grid(rows).as_ref(), Ok(&expected), "{rows:?}");
    }
    // A space here may be meant as a free square.
    for rows in [&["###", "# #"][..], &["## #", "####"], &["#..\n\n..#"]] {
        assert_eq!(
            from_grid(rows).unwrap_err().kind(),
            ErrorKind::Invalid,
            "{rows:?}"
        );
    }
}

#[test]
fn boards_are_equal_and_list_their_walls_however_those_were_given() {
    let walls = [Square::new(0, 99), Square::new(3, 0), Square::new(3, 9)];
    let row = |y| {
        (0..100)
            .map(|x| {
                if walls.contains(&Square::new(x, y)) {
                    '#'
                } else {
                    '.'
                }
            })
            .collect()
    };
    let drawn = from_grid(&(0..100).rev().map(row).collect::<Vec<String>>()).unwrap();
    let listed = Board::open(drawn.size())
        .with_walls(walls.into_iter().rev())
        .unwrap();
    assert_eq!(
        (&listed, listed.walls().collect()),
        (&drawn, walls.to_vec())
    );
}

fn from_grid(rows: &[impl AsRef<str>]) -> knight_steps::Result<Board> {
    knight_steps::MarkedGrid::new(rows).map(|grid| grid.board)
}
