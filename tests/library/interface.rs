//! What a caller can ask of the values that it holds.

use knight_steps::{
    Board, Budget, Captures, Color, Details, DrillPlan, Goal, Input, Move, Movement, Piece, Result,
    Rules, Safety, Setup, Size, Square, drills, legal_moves, min_steps,
};

#[test]
fn a_setup_and_its_rules_tell_what_they_hold() -> Result<()> {
    let board = Board::from_fen("1n2r3/8/8/8/8/8/8/K7")?;
    let rules = Rules::default().color(Color::Black).safety(Safety::Always);
    let [rook, knight] = ["e8".parse()?, "b8".parse()?];
    let setup = Setup::with_movers(&board, &[rook, knight], rules)?;
    assert_eq!((setup.board(), setup.rules()), (&board, rules));
    assert_eq!((setup.start(), setup.movers()), (rook, vec![knight, rook]));
    assert_eq!(
        (setup.piece(), setup.color()),
        (Some(Piece::Rook), Color::Black)
    );
    assert_eq!(setup.movement().rides().len(), 4);
    assert_eq!(
        (rules.get_piece(), rules.get_color()),
        (None, Some(Color::Black))
    );
    assert_eq!(
        (rules.get_captures(), rules.get_safety()),
        (None, Safety::Always)
    );
    assert_eq!(
        rules.captures(Captures::Any).get_captures(),
        Some(Captures::Any)
    );
    Ok(())
}

#[test]
fn the_setup_of_a_drill_has_its_par() -> Result<()> {
    let (plan, budget) = (DrillPlan::new(1).how_many(5), Budget::unlimited());
    let rules = Rules::default().safety(Safety::Always);
    for plan in [
        plan.clone().random_enemies("qr")?,
        plan.movement(Movement::new(&[(1, 3), (-2, -1)], &[])?),
    ] {
        for drill in drills(&Board::open(Size::CHESS), rules, &plan, &budget)? {
            let answer = min_steps(&drill.setup()?, &drill.goal, Details::default(), &budget)?;
            assert_eq!(answer.distance(), Some(drill.distance));
        }
    }
    Ok(())
}

#[test]
fn legal_moves_follow_the_moves_played_and_name_an_illegal_one() -> Result<()> {
    let board = Board::open(Size::CHESS);
    let setup = Setup::new(&board, "c2".parse()?, Rules::default())?;
    let after = |moves: &str| {
        let played: Vec<Move> = Move::list(moves).collect::<Result<_>>()?;
        legal_moves(
            &setup,
            &Goal::To("b3".parse()?),
            &played,
            &Budget::unlimited(),
        )
    };
    assert_eq!(
        [after("")?.len(), after("a1")?.len(), after("a1 b3")?.len()],
        [6, 2, 0]
    );
    assert_eq!(
        after("c2 a1 a2").unwrap_err().input(),
        Some(Input::PlayedMove(2))
    );
    Ok(())
}

#[test]
fn an_error_names_its_input_as_a_type_and_as_a_pointer() {
    let walls = [0, 1, 8].map(|x| Square::new(x, 0));
    let error = Board::open(Size::CHESS).with_walls(walls).unwrap_err();
    assert_eq!(
        (
            error.input(),
            error.input().map(knight_steps::Input::pointer).as_deref()
        ),
        (Some(Input::Wall(2)), Some("/blocked/2"))
    );
}
