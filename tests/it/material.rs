//! Which sides can still win, by the `hopeless` rules of the bundled games.

use qigen_loader::Loader;
use qigen_runtime::{Position, Side};

/// A game, a position, and whether its first and second sides can win.
const CASES: &[(&str, &str, [bool; 2])] = &[
    ("3check", "4k3/8/8/8/8/8/8/4KN2", [true, false]),
    ("3check960", "4k3/8/8/8/8/8/8/4KN2", [true, false]),
    ("andernach", "4k3/8/8/8/8/8/8/4KN2", [false, false]),
    ("andernach", "3qk3/8/8/8/8/8/8/4KN2", [true, true]),
    ("asean", "4k3/8/8/8/8/8/8/4KN2", [false, false]),
    ("asean", "4k3/8/8/8/8/P7/8/4K3", [true, false]),
    ("cambodian", "3rk3/8/8/8/8/8/8/4KM2", [false, true]),
    ("capablanca", "4k5/10/10/10/10/10/10/4KA4", [true, false]),
    ("capablanca", "3rk5/10/10/10/10/10/10/4KB4", [false, true]),
    ("capablanca960", "3qk5/10/10/10/10/10/10/4KN4", [false, true]),
    ("capahouse", "4k5/10/10/10/10/10/10/4K5[Qq]", [true, true]),
    ("circe", "4k3/8/8/8/8/8/8/4KB2", [false, false]),
    ("cwda", "4k3/8/8/8/8/8/8/4KI2", [true, false]),
    ("cwda", "3rk3/8/8/8/8/8/8/4KB2", [false, true]),
    ("cwda", "4k3/8/8/8/8/8/8/4KW2", [false, false]),
    ("cwda", "4k3/8/8/8/8/8/8/D1A1K3", [false, false]),
    ("cwda", "4k3/8/8/8/8/8/8/DA2K3", [true, false]),
    ("cylinder", "3rkr2/8/4K3/8/r7/1B6/8/8", [true, true]),
    ("cylinder", "3rk3/8/8/8/8/8/8/4KB2 b", [false, true]),
    ("cylinder", "3qk3/8/8/8/8/8/8/4KN2", [false, true]),
    ("dragon", "4k3/8/8/8/8/8/8/4K3[D]", [true, false]),
    ("dragon", "4k3/8/8/8/8/8/8/4KB2[d]", [true, true]),
    ("dragon", "4k3/8/8/8/8/8/8/4KB2[]", [false, false]),
    ("gardner", "4k/5/5/5/KR3", [true, false]),
    ("gardner", "3rk/5/5/5/KB3", [false, true]),
    ("grand", "4k5/10/10/10/10/10/10/10/10/4KC4", [true, false]),
    ("grand", "3qk5/10/10/10/10/10/10/10/10/4KN4", [false, true]),
    ("gwangsanghui", "15/15/7k7/15/15/15/15/15/15/15/15/6K8/15/R14", [true, false]),
    ("hoppelpoppel", "3rk3/8/8/8/8/8/8/4KN2", [false, true]),
    ("hoppelpoppel", "3rk3/8/8/8/8/8/8/4KB2", [true, true]),
    ("hoppelpoppel", "4k3/8/8/8/8/8/8/2B1KB2", [true, false]),
    ("horde", "4k3/8/8/8/8/8/8/3Q4", [false, true]),
    ("horde", "4k3/8/8/8/8/8/8/R6R", [true, true]),
    ("horde960", "4k3/8/8/8/8/8/8/1NB5", [false, true]),
    ("janggi", "5k3/9/9/9/9/9/9/9/9/3K5", [false, true]),
    ("janggi", "5k3/9/9/9/9/9/9/9/9/3KA4", [true, false]),
    ("janggi", "4ak3/9/9/9/9/9/9/9/9/R2K5", [true, true]),
    ("janggi-tournament", "4ak3/9/9/9/9/9/9/9/9/3KA4", [false, true]),
    ("janggimodern", "r4k3/9/9/9/9/9/9/9/9/3KA4", [true, true]),
    ("janggicasual", "5k3/9/9/9/9/9/9/9/9/R2K5", [false, false]),
    ("janggicasual", "4ak3/9/9/9/9/9/9/9/9/R2K5", [true, false]),
    ("janggitraditional", "5k3/9/9/9/9/9/9/9/9/R2K5", [false, false]),
    ("janggitraditional", "4ak3/9/9/9/9/9/9/9/9/R2K5", [true, false]),
    ("losalamos", "5k/6/6/6/6/KR4", [true, false]),
    ("losalamos", "4qk/6/6/6/6/KN4", [false, true]),
    ("madrasi", "4k3/8/8/8/8/8/8/4KN2", [false, false]),
    ("makpong", "4k3/8/8/8/8/8/8/4KM2", [true, false]),
    ("makruk", "4k3/8/8/8/8/8/8/4KS2", [true, false]),
    ("makruk", "4k3/8/8/8/8/8/8/4KN2", [false, false]),
    ("makruk", "3rk3/8/8/8/8/8/8/4KM2", [false, true]),
    ("makruk", "3nk3/8/8/8/8/8/8/4KM2", [true, true]),
    ("metamachy", "4k7/12/12/12/12/12/12/12/12/12/12/4KI6", [true, false]),
    ("metamachy", "3rk7/12/12/12/12/12/12/12/12/12/12/4KB6", [false, true]),
    ("metamachy", "4k7/12/12/12/12/12/12/12/12/12/12/4KC6", [false, false]),
    ("metamachy", "4k7/12/12/12/12/12/12/12/12/12/12/E1M1K7", [false, false]),
    ("monster", "4k3/8/8/8/8/8/8/4K3", [true, false]),
    ("omega", "1**********1/*4k5*/*10*/*10*/*10*/*10*/*10*/*10*/*10*/*10*/*4KN4*/1**********1", [true, false]),
    ("placement", "4k3/8/8/8/8/8/8/4K3[R]", [true, false]),
    ("placement", "3rk3/8/8/8/8/8/8/4KB2[]", [false, true]),
    ("rifle", "4k3/8/8/8/8/8/8/4KN2", [false, false]),
    ("seirawan", "4k3/8/8/8/8/8/8/4K3[H] w E", [true, false]),
    ("seirawan", "4k3/8/8/8/8/8/8/4K3[H] w -", [false, false]),
    ("seirawan960", "3rk3/8/8/8/8/8/8/4KB2[] w -", [false, true]),
    ("shatranj", "4k3/8/8/8/8/8/8/4KB2 b", [true, false]),
    ("shoshogi", "4k4/9/9/9/9/9/9/9/4KG3", [true, false]),
    ("shoshogi", "4k4/9/9/9/9/9/P8/9/4K4", [true, true]),
    ("sittuyin", "4k3/8/8/8/8/8/8/4K3[R]", [true, false]),
    ("sittuyin", "4k3/8/8/8/8/P7/8/4K3[]", [false, false]),
    ("sittuyin", "3rk3/8/8/8/8/8/8/4KF2[]", [false, true]),
    ("spartan", "3kk3/8/8/8/8/8/8/4K3", [false, true]),
    ("spartan", "3lk3/8/8/8/8/8/8/4K3", [false, false]),
    ("spartan", "4k3/8/8/8/8/8/8/4KB2", [false, false]),
];

#[test]
fn a_side_can_win_only_while_it_has_the_means() {
    for &(name, fen, expected) in CASES {
        let variant = Loader::new().load_name(name).unwrap().variant();
        let position = Position::from_fen(variant, fen).unwrap();
        assert_eq!(Side::BOTH.map(|side| position.can_win(side)), expected, "{name}: {fen}");
    }
}
