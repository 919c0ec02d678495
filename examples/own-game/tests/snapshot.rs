//! Fails when the game's meaning changes, whether through its own file or through its parent.

#[test]
fn the_rules_mean_what_they_meant() {
    insta::assert_snapshot!(qigen_authoring::snapshot("rules/free-horses.rules").unwrap());
}
