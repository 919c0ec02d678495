//! The library, as an engine's author uses it: moves, hashes, FENs and setups, and that play needs no heap.
//!
//! For that last, this file installs an allocator that counts, for the whole test program.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use qigen_generated::{FenField, Leaves, Move, Piece, Position, Side, Square, SquareSet, janggi, manchu, xiangqi};

use crate::support::{bundled, fastest, load, move_texts, text};

// Each thread counts its own, since other tests run at the same time.
thread_local!(static ALLOCATIONS: Cell<usize> = const { Cell::new(0) });

/// The system's allocator, with each allocation counted.
struct Counting;

// SAFETY: it only counts, and hands on to the system's allocator.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

/// How many times some work allocates on this thread.
pub fn allocations_in(work: impl FnOnce()) -> usize {
    let before = ALLOCATIONS.get();
    work();
    ALLOCATIONS.get() - before
}

/// The squares of xiangqi's board with these names, which spaces separate.
fn squares(names: &str) -> SquareSet {
    names.split(' ').map(|name| qigen_generated::Grid::new(9, 10).unwrap().parse(name).unwrap()).collect()
}

#[test]
fn listing_and_playing_never_touch_the_heap() {
    let start = janggi::Position::start();
    assert_eq!(start.count_moves(), 32);
    let used = allocations_in(|| {
        for mv in start.legal_moves() {
            let mut next = start;
            next.play(mv).unwrap();
            assert!(next.captures().len() <= next.count_moves() && !start.gives_check(mv));
        }
        assert_eq!(start.perft(3, Leaves::List), 33_000);
    });
    assert_eq!(used, 0);
    // The counter does count.
    assert!(allocations_in(|| drop(start.to_string())) > 0);
}

#[test]
fn a_position_and_a_move_are_small() {
    assert_eq!(size_of::<xiangqi::Position>(), 168);
    assert_eq!(size_of::<janggi::Position>(), 168);
    assert_eq!(size_of::<Move>(), 4);
}

#[test]
fn pieces_and_attackers() {
    let position = xiangqi::Position::start();
    let cannon = Piece::new(Side::First, xiangqi::kinds::CANNON);
    assert_eq!(position.pieces(cannon), squares("b3 h3"));
    assert_eq!(position.piece_at(squares("b3").first().unwrap()), Some(cannon));
    assert_eq!(position.attackers(Side::First, squares("b10").first().unwrap()), squares("b3"));
    assert_eq!(position.attackers(Side::Second, squares("e9").first().unwrap()), squares("d10 e10 f10"));
    assert_eq!(move_texts(&position, &position.captures()), ["b3b10", "h3h10"]);
    assert_eq!(position.attackers(Side::First, Square::new(200)), SquareSet::EMPTY);
}

/// Users keep hashes in opening books.
#[test]
fn the_hash_is_fixed_and_ignores_the_order_of_moves() {
    let after = |moves: [&str; 3]| {
        let mut position = xiangqi::Position::start();
        for mv in moves {
            position.play(position.parse_move(mv).unwrap()).unwrap();
        }
        position.hash()
    };
    assert_eq!(format!("{:x}", xiangqi::Position::start().hash()), "d907416b8f2fc022");
    assert_eq!(after(["h3e3", "h10g8", "b1c3"]), after(["b1c3", "h10g8", "h3e3"]));
    assert_ne!(after(["h3e3", "h10g8", "b1c3"]), after(["h3e3", "h10g8", "b1a3"]));
}

/// A second pass would end the game, so the position after one pass is not the one that its FEN describes.
#[test]
fn a_pass_is_in_the_hash_but_not_in_the_fen() {
    let mut passed = janggi::Position::start();
    passed.play(passed.parse_move("e2e2").unwrap()).unwrap();
    let fresh: janggi::Position = passed.to_string().parse().unwrap();
    assert_ne!(passed.hash(), fresh.hash());
}

#[test]
fn a_bad_fen_names_its_field() {
    let board = "4k4/9/9/9/9/9/9/9/9/3K5";
    for (fen, field, cause) in [
        ("", FenField::Board, "missing"),
        ("4k4/9 w", FenField::Board, "has 10 ranks, not 2"),
        ("4k5/9/9/9/9/9/9/9/9/3K5", FenField::Board, "rank 10 (`4k5`) has 10 files, not 9"),
        ("4k4/9/9/9/9/9/9/9/9/3Q5", FenField::Board, "`Q` on d1 is no piece"),
        ("4k4/9/9/9/9/9/9/9/9/3帥5", FenField::Board, "`帥` on d1"),
        ("4k4/9/9/9/9/9/9/9/99999999999999999999/3K5", FenField::Board, "is no gap"),
        (&format!("{board}[P] w"), FenField::Board, "no pieces in hand"),
        (&format!("{board} x"), FenField::Turn, "`x` is neither"),
        (&format!("{board} w KZ - 0 1"), FenField::Rights, "`Z`"),
        (&format!("{board} w - j3 0 1"), FenField::EnPassant, "`j3`"),
        (&format!("{board} w - - -1 1"), FenField::Clock, "`-1`"),
        (&format!("{board} w - - 0 one"), FenField::MoveNumber, "`one`"),
        (&format!("{board} w - - 0 1 2"), FenField::MoveNumber, "`2` follows"),
        ("4k4/9/9/9/9/9/9/9/9/3K1K3", FenField::Position, "red has 2 of the general"),
        ("4k4/9/9/9/4R4/9/9/9/9/3K5 w", FenField::Position, "black is in check"),
    ] {
        let error = fen.parse::<xiangqi::Position>().unwrap_err();
        assert!(error.field() == field && error.cause().contains(cause), "{fen}: {error}");
    }
}

#[test]
fn fens_are_read_as_other_programs_write_them() {
    let board = "rheakaehr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RHEAKAEHR";
    for fen in [board.to_owned(), format!(" {board}  r "), format!("{board}[] w 0 1"), format!("{board} w - - 0 0")] {
        assert_eq!(fen.parse(), Ok(xiangqi::Position::start()), "{fen}");
    }
}

#[test]
fn a_refused_move_says_why() {
    for (game, fen, mv, cause) in [
        ("xiangqi", "4k4/9/9/9/9/9/9/9/9/3K5 w", "d1", "origin and its target"),
        ("xiangqi", "4k4/9/9/9/9/9/9/9/9/3K5 w", "d1j1", "j1 is not on the board"),
        ("xiangqi", "4k4/9/9/9/9/9/9/9/9/3K5 w", "a1a2", "no piece stands on a1"),
        ("xiangqi", "4k4/9/9/9/9/9/9/9/9/3K5 w", "e10e9", "is black's, and red is to move"),
        ("xiangqi", "4k4/9/9/9/9/9/9/9/9/3K5 w", "d1e1", "`flying-general` forbids"),
        ("xiangqi", "5k3/9/9/9/9/9/9/9/r8/3K5 w", "d1d2", "in check from the chariot on a2"),
        ("xiangqi", "4k4/9/9/9/9/9/9/9/r8/3K5 w", "d1d2", "the game has ended (stalemate)"),
        ("xiangqi-promotion", "4k4/9/9/9/9/9/9/9/9/2BK5 w", "c1c1", "is written `c1c1p`"),
        ("crazyhouse", "4k3/8/8/8/8/8/8/4K3[P] w", "P*e5", "a drop as in `P@a2`"),
        ("chess", "4k3/P7/8/8/8/8/8/r3K3 w", "a7a8", "the rook on a1"),
        ("ataxx", "P5p/7/7/7/7/7/p5P w", "P*b7", "a drop as in `P@a2`"),
    ] {
        for rules in bundled(game).both() {
            let error = Position::from_fen(rules, fen).unwrap().parse_move(mv).unwrap_err().to_string();
            assert!(error.contains(mv) && error.contains(cause), "{error}");
        }
    }
}

#[test]
fn no_number_at_all_is_played_unless_it_is_legal() {
    let start = xiangqi::Position::start();
    let mut rng = fastrand::Rng::with_seed(5);
    for _ in 0..20_000 {
        // The shift makes small numbers frequent, and the legal moves are among those.
        let mv = Move::from_bits(rng.u32(..) >> rng.u32(..16));
        let mut position = start;
        assert_eq!(position.play(mv).is_ok(), start.legal_moves().contains(&mv));
        assert!(position == start || start.is_legal(mv));
    }
}

#[test]
fn a_crowded_board_does_not_overflow_the_list() {
    let ranks = ["M1M1M1M1M", "1M1M1M1M1"].repeat(5).join("/");
    let position: manchu::Position = ranks.parse().unwrap();
    let interpreted = Position::from_fen(bundled("manchu").interpreter.clone(), &ranks).unwrap();
    assert_eq!(move_texts(&position, &position.legal_moves()), move_texts(&interpreted, &interpreted.legal_moves()));
    assert!(position.count_moves() > 400);
}

#[test]
fn setups_are_listed_and_chosen() {
    let rules = fastest("janggi");
    let choices = vec!["nbbn", "bnbn", "nbnb", "bnnb"];
    assert_eq!(rules.description().setups(), [(Side::Second, choices.clone()), (Side::First, choices)]);
    let position = Position::with_setup(rules.clone(), &[(Side::Second, "nbnb"), (Side::First, "bnnb")]).unwrap();
    assert_eq!(position.to_string(), "rnba1anbr/4k4/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/4K4/RBNA1ANBR w - - 0 1");
    let error = Position::with_setup(rules, &[(Side::First, "nnbb")]).unwrap_err();
    assert!(error.to_string().contains("`nnbb` is none of cho's choices"), "{error}");
    assert!(Position::with_setup(xiangqi::Rules, &[(Side::First, "nbbn")]).is_err());
}

#[test]
fn hands_marks_and_counters_are_read_as_other_programs_write_them() {
    let army = "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR";
    for (game, fen, written) in [
        ("chess", format!("{army} b KQkq e3 0 1"), format!("{army} b KQkq - 0 1")),
        ("chess", format!("{army} b HAh"), format!("{army} b KQk - 0 1")),
        ("chess", "4k3/8/8/8/3pP3/8/8/4K3 b KQkq e3".to_owned(), "4k3/8/8/8/3pP3/8/8/4K3 b - e3 0 1".to_owned()),
        ("chess960", format!("{army} b KQkq"), format!("{army} b HAha - 0 1")),
        ("3check", format!("{army} b - - 0 1 +2+0"), format!("{army} b - - 1+3 0 1")),
        ("crazyhouse", "4k3/8/8/8/8/8/8/Q~3K3/pNP w".to_owned(), "4k3/8/8/8/8/8/8/Q~3K3[NPp] w - - 0 1".to_owned()),
        ("minishogi", "4k/5/5/5/K3+r[-] w 0 1".to_owned(), "4k/5/5/5/K3+r[] w - - 0 1".to_owned()),
    ] {
        assert_eq!(Position::from_fen(fastest(game), &fen).unwrap().to_string(), written);
    }
    for (game, fen, field) in [
        ("chess", format!("{army} b KX"), FenField::Rights),
        ("chess", format!("{army} b - e9"), FenField::EnPassant),
        ("3check", format!("{army} b - - 3+x 0 1"), FenField::Counter),
        ("crazyhouse", format!("{army}[X] b"), FenField::Board),
        ("crazyhouse", format!("{army}[{}] b", "P".repeat(256)), FenField::Board),
    ] {
        assert_eq!(Position::from_fen(fastest(game), &fen).unwrap_err().field(), field, "{fen}");
    }
}

#[test]
fn en_passant_is_among_the_captures() {
    let position = Position::from_fen(fastest("chess"), "4k3/8/8/8/3pP3/8/8/4K3 b - e3").unwrap();
    assert_eq!(move_texts(&position, &position.captures()), ["d4e3"]);
}

/// The start, in which white may still castle, does not count towards the repetition.
#[test]
fn lost_castling_rights_make_another_position() {
    let mut game =
        qigen_generated::Game::new(Position::from_fen(fastest("chess"), "4k3/8/8/8/8/8/8/R3K3 w Q").unwrap());
    for cycle in 1..=3 {
        for mv in ["e1e2", "e8e7", "e2e1", "e7e8"] {
            assert!(game.play_text(mv).is_ok());
        }
        assert_eq!(game.outcome().is_some(), cycle == 3);
    }
}

#[test]
fn shuffles_are_counted_and_chosen() {
    for (game, count) in [("chess960", 960), ("horde960", 960), ("racingkings960", 1440), ("chess", 0)] {
        assert_eq!(Position::shuffles(fastest(game)).count(), count, "{game}");
    }
    let position = Position::with_shuffle(fastest("chess960"), "bbqnnrkr").unwrap();
    assert_eq!(position.to_string(), "bbqnnrkr/pppppppp/8/8/8/8/PPPPPPPP/BBQNNRKR w HFhf - 0 1");
    for (order, cause) in [("kbbqnnrr", "do not allow"), ("bbqnnrk", "no order of the letters")] {
        assert!(Position::with_shuffle(fastest("chess960"), order).unwrap_err().to_string().contains(cause));
    }
}

#[test]
fn moves_to_two_partners_with_one_landing_are_written_apart() {
    let rules = "variant sample extends gardner\npiece king { swap: jump rook, meets rook, lands on c3 }";
    let rules = load(&text(rules));
    let position = qigen_runtime::Position::from_fen(rules, "2k2/5/5/5/R1K1R w").unwrap();
    let moves = position.legal_moves();
    assert!(position.parse_move("c1a1").is_ok() && position.parse_move("c1e1").is_ok());
    assert!(moves.iter().all(|&mv| position.parse_move(&position.spell(mv)) == Ok(mv)));
}
