//! Random statements of every sort. Many break some rule of the language, and are then left out.

use fastrand::Rng;

pub struct Phrases<'a> {
    pub rng: &'a mut Rng,
    pub files: usize,
    pub ranks: usize,
    pub pieces: Vec<&'static str>,
    /// The names that rules may have been given.
    pub rules: Vec<String>,
}

/// Each `<name>` in a pattern is replaced by a phrase of that sort.
const DIRECTIONS: &str = "orthogonal; diagonal; orthogonal | diagonal; forward; sideways; vertical; backward | left; (1,2); (0,2); \
    diagonal & advancing; forward | sideways; 2 * forward + sideways; (1,3) & rightward; orthogonal | track; diagonal & retreating";
const TURNS: &str =
    "outward; straight; across; slide outward; slide 0.. outward; slide 1..2 across; hop straight; step <direction>";
const PATHS: &str = "step <direction>; step <direction>; slide <direction>; slide <direction>; slide 1..2 <direction>; \
    slide 2.. <direction>; hop <direction>; hop 1 <direction>; hop 1..2 <direction>; step <direction> then <turn>; \
    step <direction> then <turn>; slide 1..2 <direction> then <turn>; step <direction> then <turn> then straight";
const KINDS: &str = "<piece>; <piece>; not <piece>; <piece> | <piece>";
const PLACES: &str = "rank <rank>; ranks <rank>..<rank>; files <file>..<file>; <square>..<square>; dark; enemy rank 1; \
    (<square>..<square> or <square>..<square>); (rank <rank> for white)";
const ZONE_ATOMS: &str = "<place>; <place>; <place>; <piece>; enemy <piece>; piece; enemy piece; empty; any <piece>; black's <piece>; \
    attacked; fresh; enemy fresh; enemy trail; wall; origin; target; mirrored";
const ZONES: &str = "<zone>; <zone>; <zone>; not <zone>; (<zone> & <zone>); (<zone> | <zone>); ((<direction>) of <zone>); \
    (file of <zone>); (rank of <zone>); (<zone> attacks enemy <zone>); (piece pinned by enemy <zone>); this <place>";
const NUMBERS: &str = "<digit>; <digit>; count(<zone>); count(<zone>); lives; enemy lives; tally; count(<piece> in hand); \
    (<number> + <number>); (<number> - <number>); (<number> * 1.5); points";
const CONDITION_ATOMS: &str = "<zone>; (no <zone>); (<number> <comparison> <number>); (<number> <comparison> <number>); in check; \
    enemy in check; capture; <rule>; <piece>'s move; to move; (<piece> sees enemy <piece> orthogonal); (<piece> in hand); \
    (<zone> sees <zone> (<direction>)); (<piece> on <place>)";
const CONDITIONS: &str = "<condition>; <condition>; not <condition>; (<condition> and <condition>); (<condition> or <condition>); \
    was <condition>; enemy <condition>; any <condition>";
const LIMITS: &str = "from <zone>; to <zone>; from <place>; to <place>; within <place>; within <zone>; from or to <place>; if <condition>";
const CLAUSES: &str = "<limit>; <limit>; <limit>; quiet; quiet; capture; capture; takes <kinds>; over <kinds>; <effect>; safely; \
    meets <kinds>; meets <kinds>, lands on <square>, partner lands on <square>; meets <kinds>, lands on <square>, safely";
const EFFECTS: &str = "becomes <kinds>; becomes <kinds>, optional; becomes reverse, optional; removes <near>; converts <near>; \
    places <piece> at origin; places wall at <near>; marks origin as trail; marks <near> as trail; unmarks <zone> as fresh; \
    marks target as fresh; sets lives to <number>; sets tally to <number>; victim goes to hand; then may place wall at <near>; \
    then move wall at <near>; then may drop <kinds> at origin; then place <piece> at <near>";
const NEAR: &str =
    "target; origin; orthogonal of target; diagonal of target & <zone>; backward of target; <place> & <zone>";
const MOVES: &str = "move; capture; capture; <rule>; not <rule>; <rule> | capture";
const STATEMENTS: &str = "piece <piece> { <new>: <path> }; piece <piece> { <new>: <path>, <clause> }; \
    piece <piece> { <new>: <path>, <clause> }; piece <piece> { <new>: <path>, <clause>, <clause> }; \
    piece <piece> { <new>: <path>, <clause>, <clause> }; piece <piece> { <new>: jump <zone>, <limit>, <clause> }; \
    piece <piece> { <new>: stay }; piece <piece> { <new>: stay, <effect> }; piece <piece> { <new>: from supply, to <zone>, <limit> }; \
    piece <piece> { drop: from hand, to <zone>, <clause> }; piece <piece> { <new> on <moves>: <effect> }; \
    piece <piece> { <new> on <moves>: <limit>, <effect> }; <new> on <moves>: <limit>, <effect>; piece <piece> like <piece>; \
    piece <piece> royal if <condition>; piece <piece> royal up to 3; \
    <name> after <moves>: if <condition>, sets lives to <number>; forbid <name>: <condition> and <condition>; \
    forbid <name>: <condition>; forbid <name>: <rule> and enemy in check; forbid <name>: <rule> and enemy no moves; \
    forbid <name>: <piece> sees enemy <piece> <direction>; compel <name>: <moves>; end <name>: <condition> and <condition> -> <result>; \
    end <name>: no moves and <condition> -> <result>; end <name>: <condition> and not legal(<condition>) -> <result>; \
    claim <name>: repeated 2 and <habit> -> <result>; claim <name>: harmless and <condition> -> <result>; \
    claim <name>: 12 plies without <moves> -> draw; claim <name>: 2 shuttles by <zone> -> <result>";
const HABITS: &str = "always checking; always chasing enemy <zone>; always actively chasing enemy piece; <condition>";
const DECLARATIONS: &str = "mark fresh until moved; mark trail for one ply; counter lives = <digit> per side; counter tally in field 4; \
    neutral wall; lines track = <square>-<square>-<square>, <square>-<square>; tiebreak points: <piece> 2.5, black 1; \
    threat hunt: <zone> attacks enemy piece, if not protected; end mate: no moves and in check -> loss";

impl Phrases<'_> {
    /// Some of the things that other statements name.
    pub fn declarations(&mut self) -> Vec<String> {
        let chosen: Vec<&str> = DECLARATIONS.split("; ").filter(|_| self.rng.u8(..3) > 0).collect();
        chosen.into_iter().map(|pattern| self.fill(pattern, 0)).collect()
    }

    pub fn statement(&mut self, number: usize) -> String {
        let (statement, name) = (self.pick(STATEMENTS, 0), format!("rule-{number}"));
        self.rules.extend(statement.contains("\0new").then(|| name.clone()));
        statement.replace("\0new", &name).replace("\0name", &name)
    }

    pub fn path(&mut self) -> String {
        self.pick(PATHS, 0)
    }

    fn pick(&mut self, patterns: &str, depth: usize) -> String {
        let pattern = self.rng.choice(patterns.split("; ").collect::<Vec<_>>()).unwrap();
        self.fill(pattern, depth)
    }

    fn fill(&mut self, pattern: &str, depth: usize) -> String {
        let mut parts = pattern.split('<');
        let first = parts.next().unwrap().to_owned();
        parts
            .map(|part| part.split_once('>').unwrap())
            .fold(first, |text, (sort, rest)| text + &self.phrase(sort, depth + 1) + rest)
    }

    fn phrase(&mut self, sort: &str, depth: usize) -> String {
        let is_leaf = self.rng.usize(..6) <= depth;
        let patterns = match sort {
            "new" | "name" => return format!("\0{sort}"),
            "piece" => return self.pieces[self.rng.usize(..self.pieces.len())].to_owned(),
            "rule" => return self.rng.choice(&self.rules).unwrap().clone(),
            "rank" => return self.rng.usize(1..=self.ranks).to_string(),
            "file" => return char::from(b'a' + self.rng.u8(..self.files as u8)).to_string(),
            "digit" => return self.rng.u8(..6).to_string(),
            "comparison" => return self.rng.choice(["<", "<=", "=", "!=", ">=", ">"]).unwrap().to_owned(),
            "square" => "<file><rank>",
            "result" => "win; loss; draw; white wins; arbiter",
            "direction" => DIRECTIONS,
            "turn" => TURNS,
            "path" => PATHS,
            "kinds" => KINDS,
            "place" => PLACES,
            "zone" if is_leaf => ZONE_ATOMS,
            "zone" => ZONES,
            "number" => NUMBERS,
            "condition" if is_leaf => CONDITION_ATOMS,
            "condition" => CONDITIONS,
            "limit" => LIMITS,
            "clause" => CLAUSES,
            "effect" => EFFECTS,
            "near" => NEAR,
            "moves" => MOVES,
            "habit" => HABITS,
            _ => panic!("no phrase is a {sort}"),
        };
        self.pick(patterns, depth)
    }
}
