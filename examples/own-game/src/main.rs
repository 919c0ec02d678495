//! Plays a few moves of the game in `rules/`, which `build.rs` has compiled.

mod games {
    include!(concat!(env!("OUT_DIR"), "/qigen/mod.rs"));
}

use games::free_horses::{Game, Position};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut game = Game::new(Position::start());
    for text in ["b1d2", "h10f9"] {
        game.play_text(text)?;
    }
    let position = game.position();
    let captures: Vec<String> = position.captures().into_iter().map(|mv| position.spell(mv)).collect();
    println!("{position}\n{} legal moves, of which these capture: {}", position.count_moves(), captures.join(" "));
    Ok(())
}
