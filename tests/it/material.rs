//! Which sides can still win, by the `hopeless` rules of the bundled games.

use qigen_loader::Loader;
use qigen_runtime::{Position, Side};

use self::CanWin::{Both, Neither, OnlyFirst, OnlySecond};

/// Which of a position's sides can win.
#[derive(Clone, Copy, Debug, PartialEq)]
enum CanWin {
    Neither,
    OnlyFirst,
    OnlySecond,
    Both,
}

/// A game, a position, and which of its sides can win.
const CASES: &[(&str, &str, CanWin)] = &[
    ("3check", "4k3/8/8/8/8/8/8/4KN2", OnlyFirst),
    ("3check960", "4k3/8/8/8/8/8/8/4KN2", OnlyFirst),
    ("andernach", "4k3/8/8/8/8/8/8/4KN2", Neither),
    ("andernach", "3qk3/8/8/8/8/8/8/4KN2", Both),
    ("asean", "4k3/8/8/8/8/8/8/4KN2", Neither),
    ("asean", "4k3/8/8/8/8/P7/8/4K3", OnlyFirst),
    ("cambodian", "3rk3/8/8/8/8/8/8/4KM2", OnlySecond),
    ("capablanca", "4k5/10/10/10/10/10/10/4KA4", OnlyFirst),
    ("capablanca", "3rk5/10/10/10/10/10/10/4KB4", OnlySecond),
    ("capablanca960", "3qk5/10/10/10/10/10/10/4KN4", OnlySecond),
    ("capahouse", "4k5/10/10/10/10/10/10/4K5[Qq]", Both),
    ("circe", "4k3/8/8/8/8/8/8/4KB2", Neither),
    ("cwda", "4k3/8/8/8/8/8/8/4KI2", OnlyFirst),
    ("cwda", "3rk3/8/8/8/8/8/8/4KB2", OnlySecond),
    ("cwda", "4k3/8/8/8/8/8/8/4KW2", Neither),
    ("cwda", "4k3/8/8/8/8/8/8/D1A1K3", Neither),
    ("cwda", "4k3/8/8/8/8/8/8/DA2K3", OnlyFirst),
    ("cylinder", "3rkr2/8/4K3/8/r7/1B6/8/8", Both),
    ("cylinder", "3rk3/8/8/8/8/8/8/4KB2 b", OnlySecond),
    ("cylinder", "3qk3/8/8/8/8/8/8/4KN2", OnlySecond),
    ("dragon", "4k3/8/8/8/8/8/8/4K3[D]", OnlyFirst),
    ("dragon", "4k3/8/8/8/8/8/8/4KB2[d]", Both),
    ("dragon", "4k3/8/8/8/8/8/8/4KB2[]", Neither),
    ("gardner", "4k/5/5/5/KR3", OnlyFirst),
    ("gardner", "3rk/5/5/5/KB3", OnlySecond),
    ("grand", "4k5/10/10/10/10/10/10/10/10/4KC4", OnlyFirst),
    ("grand", "3qk5/10/10/10/10/10/10/10/10/4KN4", OnlySecond),
    ("gwangsanghui", "15/15/7k7/15/15/15/15/15/15/15/15/6K8/15/R14", OnlyFirst),
    ("hoppelpoppel", "3rk3/8/8/8/8/8/8/4KN2", OnlySecond),
    ("hoppelpoppel", "3rk3/8/8/8/8/8/8/4KB2", Both),
    ("hoppelpoppel", "4k3/8/8/8/8/8/8/2B1KB2", OnlyFirst),
    ("horde", "4k3/8/8/8/8/8/8/3Q4", OnlySecond),
    ("horde", "4k3/8/8/8/8/8/8/R6R", Both),
    ("horde960", "4k3/8/8/8/8/8/8/1NB5", OnlySecond),
    ("janggi", "5k3/9/9/9/9/9/9/9/9/3K5", OnlySecond),
    ("janggi", "5k3/9/9/9/9/9/9/9/9/3KA4", OnlyFirst),
    ("janggi", "4ak3/9/9/9/9/9/9/9/9/R2K5", Both),
    ("janggi-tournament", "4ak3/9/9/9/9/9/9/9/9/3KA4", OnlySecond),
    ("janggimodern", "r4k3/9/9/9/9/9/9/9/9/3KA4", Both),
    ("janggicasual", "5k3/9/9/9/9/9/9/9/9/R2K5", Neither),
    ("janggicasual", "4ak3/9/9/9/9/9/9/9/9/R2K5", OnlyFirst),
    ("janggitraditional", "5k3/9/9/9/9/9/9/9/9/R2K5", Neither),
    ("janggitraditional", "4ak3/9/9/9/9/9/9/9/9/R2K5", OnlyFirst),
    ("losalamos", "5k/6/6/6/6/KR4", OnlyFirst),
    ("losalamos", "4qk/6/6/6/6/KN4", OnlySecond),
    ("madrasi", "4k3/8/8/8/8/8/8/4KN2", Neither),
    ("makpong", "4k3/8/8/8/8/8/8/4KM2", OnlyFirst),
    ("makruk", "4k3/8/8/8/8/8/8/4KS2", OnlyFirst),
    ("makruk", "4k3/8/8/8/8/8/8/4KN2", Neither),
    ("makruk", "3rk3/8/8/8/8/8/8/4KM2", OnlySecond),
    ("makruk", "3nk3/8/8/8/8/8/8/4KM2", Both),
    ("metamachy", "4k7/12/12/12/12/12/12/12/12/12/12/4KI6", OnlyFirst),
    ("metamachy", "3rk7/12/12/12/12/12/12/12/12/12/12/4KB6", OnlySecond),
    ("metamachy", "4k7/12/12/12/12/12/12/12/12/12/12/4KC6", Neither),
    ("metamachy", "4k7/12/12/12/12/12/12/12/12/12/12/E1M1K7", Neither),
    ("monster", "4k3/8/8/8/8/8/8/4K3", OnlyFirst),
    ("omega", "1**********1/*4k5*/*10*/*10*/*10*/*10*/*10*/*10*/*10*/*10*/*4KN4*/1**********1", OnlyFirst),
    ("placement", "4k3/8/8/8/8/8/8/4K3[R]", OnlyFirst),
    ("placement", "3rk3/8/8/8/8/8/8/4KB2[]", OnlySecond),
    ("rifle", "4k3/8/8/8/8/8/8/4KN2", Neither),
    ("seirawan", "4k3/8/8/8/8/8/8/4K3[H] w E", OnlyFirst),
    ("seirawan", "4k3/8/8/8/8/8/8/4K3[H] w -", Neither),
    ("seirawan960", "3rk3/8/8/8/8/8/8/4KB2[] w -", OnlySecond),
    ("shatranj", "4k3/8/8/8/8/8/8/4KB2 b", OnlyFirst),
    ("shoshogi", "4k4/9/9/9/9/9/9/9/4KG3", OnlyFirst),
    ("shoshogi", "4k4/9/9/9/9/9/P8/9/4K4", Both),
    ("sittuyin", "4k3/8/8/8/8/8/8/4K3[R]", OnlyFirst),
    ("sittuyin", "4k3/8/8/8/8/P7/8/4K3[]", Neither),
    ("sittuyin", "3rk3/8/8/8/8/8/8/4KF2[]", OnlySecond),
    ("spartan", "3kk3/8/8/8/8/8/8/4K3", OnlySecond),
    ("spartan", "3lk3/8/8/8/8/8/8/4K3", Neither),
    ("spartan", "4k3/8/8/8/8/8/8/4KB2", Neither),
];

#[test]
fn a_side_can_win_only_while_it_has_the_means() {
    for &(name, fen, expected) in CASES {
        let variant = Loader::new().load_name(name).unwrap().variant();
        let position = Position::from_fen(variant, fen).unwrap();
        let found = match (position.can_win(Side::First), position.can_win(Side::Second)) {
            (false, false) => Neither,
            (true, false) => OnlyFirst,
            (false, true) => OnlySecond,
            (true, true) => Both,
        };
        assert_eq!(found, expected, "{name}: {fen}");
    }
}
