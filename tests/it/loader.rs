//! The loader, as its users call it: where it finds games and their parents, what it may read, which back end it
//! chooses, and its diagnostics.

use std::fs;
use std::path::Path;

use qigen_loader::{Backend, Error, Loaded, Loader, Severity};

use crate::folder::folder;
use crate::support::{BUNDLED, loader};

/// A game in which each chariot has one first move in place of two. So its count of first moves tells it from xiangqi,
/// which has 44.
const SLOW: &str = "variant slow extends xiangqi\npiece chariot { walk: step orthogonal }\n";
const SLOW_MOVES: usize = 42;
const CHILD: &str = "variant child extends slow\n";

/// How many first moves a game has. It must have loaded.
#[track_caller]
fn count_moves(game: Result<Loaded, Error>) -> usize {
    game.unwrap().variant().start().count_moves()
}

/// The first message about a game that must have failed to load.
#[track_caller]
fn first_message(game: Result<Loaded, Error>) -> String {
    game.unwrap_err().diagnostics()[0].message().to_owned()
}

/// The text of a game that names its parent by this path.
fn child_text(path: &Path) -> String {
    format!("variant child extends \"{}\"", path.display()).replace('\\', "/")
}

#[test]
fn a_name_a_path_and_a_text_give_the_same_game() {
    let folder = folder(&[("deep/down.rules", SLOW)]);
    assert_eq!(count_moves(Loader::new().load_path(folder.path().join("deep/down.rules"))), SLOW_MOVES);
    assert_eq!(count_moves(Loader::new().load_text("any", SLOW)), SLOW_MOVES);
    assert_eq!(count_moves(Loader::new().with_folder(folder.path()).load_name("slow")), SLOW_MOVES);
    assert_eq!(count_moves(Loader::new().with_text("any", SLOW).load_name("slow")), SLOW_MOVES);
}

#[test]
fn every_bundled_file_is_in_the_catalogue_as_it_loads() {
    assert_eq!(qigen_generated::CATALOGUE.len(), qigen_variants::FILES.len());
    for (backends, &row) in BUNDLED.iter().zip(qigen_generated::CATALOGUE) {
        let game = backends.fastest().description();
        assert_eq!((game.name(), game.title(), game.grid().files(), game.grid().ranks()), row);
    }
}

#[test]
fn each_file_that_is_not_listed_as_planned_is_compiled() {
    for backends in BUNDLED.iter() {
        let is_planned = qigen_variants::is_planned(&backends.interpreter.model().sources.0[0].path);
        assert!(is_planned || qigen_generated::by_name(&backends.name).is_some(), "{}", backends.name);
    }
    assert!(qigen_variants::is_planned("variants/fairy/grand.rules"));
    assert!(!qigen_variants::is_planned("variants/fairy/a-new-one.rules"));
    assert!(!qigen_variants::is_planned("/home/me/variants/fairy/grand.rules"));
    let listed = fs::read_to_string("../variants/planned.txt").unwrap();
    for path in listed.lines().filter(|line| !line.starts_with('#')) {
        assert!(Path::new("../variants").join(path).is_file(), "planned.txt lists {path}, which is gone");
    }
}

#[test]
fn parents_come_from_memory_by_name_and_by_path() {
    let loader = Loader::new().without_disk().with_text("lib/base.rules", SLOW);
    assert_eq!(count_moves(loader.load_text("child.rules", CHILD)), SLOW_MOVES);
    assert_eq!(
        count_moves(loader.load_text("games/child.rules", &child_text("../lib/base.rules".as_ref()))),
        SLOW_MOVES
    );
    // A later text of the same path takes its place.
    assert_eq!(
        count_moves(loader.with_text("lib/base.rules", "variant slow extends xiangqi").load_text("a", CHILD)),
        44
    );

    let circle = Loader::new().with_text("a", "variant a extends b").with_text("b", "variant b extends a");
    assert_eq!(circle.load_name("a").unwrap_err().diagnostics()[0].code(), "inheritance-cycle");
}

#[test]
fn a_text_reads_only_the_folders_that_it_is_given() {
    let folder = folder(&[
        ("slow.rules", SLOW),
        ("open/base.rules", &SLOW.replace("slow", "base")),
        ("open/sub/inner.rules", "variant inner extends \"../base.rules\""),
        ("open/outer.rules", "variant outer extends \"../slow.rules\""),
    ]);
    let child = folder.path().join("child.rules");
    let by_path = child_text(&folder.path().join("slow.rules"));
    let refused = |game| assert!(first_message(game).contains("is not among the files that may be read"));

    let loader = Loader::new().with_folder(folder.path().join("open"));
    assert_eq!(first_message(loader.load_text(&child, CHILD)), "there is no variant `slow`");
    refused(loader.load_text(&child, &by_path));
    assert_eq!(count_moves(loader.load_text(&child, "variant child extends inner")), SLOW_MOVES);
    refused(loader.load_text(&child, "variant child extends outer"));
    refused(loader.with_text("a.rules", &by_path).load_name("child"));

    // A file is trusted with those beside it.
    fs::write(&child, CHILD).unwrap();
    assert_eq!(count_moves(Loader::new().load_path(&child)), SLOW_MOVES);
}

#[test]
fn without_the_disk_nothing_on_it_is_found() {
    let folder = folder(&[("slow.rules", SLOW)]);
    let before = Loader::new().without_disk().with_folder(folder.path());
    let after = Loader::new().with_folder(folder.path()).without_disk();
    for loader in [before, after] {
        assert_eq!(first_message(loader.load_name("slow")), "there is no variant `slow`");
        assert_eq!(first_message(loader.load_text("child.rules", CHILD)), "there is no variant `slow`");
        assert!(first_message(loader.load_path(folder.path().join("slow.rules"))).contains("may not read the disk"));
        assert_eq!(count_moves(loader.load_name("xiangqi")), 44);
    }
}

#[test]
fn a_plan_that_was_cut_short_is_thrown_away() {
    let game = Loader::new().load_name("xiangqi").unwrap();
    // The planner's own bound lies within this one.
    assert!(qigen_interpreter::within(1000, || game.variant()).is_none());
    assert_eq!(game.backend(), Backend::Interpreter);
    assert_eq!(game.variant().start().count_moves(), 44);
}

#[test]
fn generated_code_runs_only_the_bundled_file_and_only_if_allowed() {
    let backend = |loader: Loader| loader.load_name("xiangqi").unwrap().backend();
    assert_eq!(backend(loader()), Backend::Generated);
    assert_eq!(backend(loader().with_backend(Backend::Interpreter)), Backend::Interpreter);
    assert_eq!(backend(loader().with_backend(Backend::Plan)), Backend::Plan);
    assert_eq!(backend(Loader::new()), Backend::Plan);

    let namesake = SLOW.replace("variant slow", "variant janggi");
    assert_eq!(count_moves(loader().load_text("janggi.rules", &namesake)), SLOW_MOVES);
    assert_eq!(count_moves(loader().with_text("janggi.rules", namesake).load_name("janggi")), SLOW_MOVES);
}

/// The memory that a loaded game holds shows whether its file has been parsed.
#[test]
fn a_compiled_game_is_parsed_only_for_its_model() {
    let game = loader().load_name("xiangqi").unwrap();
    assert_eq!(game.variant().start().count_moves(), 44);
    assert_eq!(game.bytes(), 0);
    assert_eq!(game.model().name.text, "xiangqi");
    assert!(game.bytes() > 100_000);
}

#[test]
fn diagnostics_name_their_place_even_in_a_parent() {
    let broken = "variant slow extends xiangqi\npiece horse \"馬\" { walk: step diagonl }";
    let error = Loader::new().with_text("slow.rules", broken).load_text("child.rules", CHILD).unwrap_err();
    let [found] = error.diagnostics() else { panic!("{error}") };
    assert_eq!((found.severity(), found.code()), (Severity::Error, "unknown-name"));
    assert_eq!((found.file(), found.line(), found.column()), ("slow.rules", 2, 30));
    assert_eq!(found.help(), "did you mean `diagonal`?");
    assert!(error.to_string().contains("walk: step diagonl"), "{error}");

    let warned = Loader::new().load_text("a.rules", &format!("{SLOW}zone camp = a1")).unwrap().warnings();
    let warnings: Vec<_> = warned.iter().map(|found| (found.severity(), found.line())).collect();
    assert_eq!(warnings, [(Severity::Warning, 3)]);
}

#[test]
fn what_is_not_found_is_a_diagnostic_too() {
    let error = Loader::new().load_name("metamachi").unwrap_err();
    assert_eq!(error.diagnostics()[0].code(), "unknown-variant");
    assert!(error.to_string().contains("did you mean `metamachy`?"), "{error}");
    assert!(first_message(Loader::new().load_name("games/tiny.rules")).contains("there is no variant"));
    assert_eq!(Loader::new().load_path("absent.rules").unwrap_err().diagnostics()[0].code(), "unreadable");
}

#[test]
fn a_game_may_be_loaded_on_another_thread() {
    let loader = &loader();
    let game = std::thread::scope(|scope| scope.spawn(|| loader.load_text("a", SLOW)).join().unwrap());
    assert_eq!(count_moves(game), SLOW_MOVES);
}
