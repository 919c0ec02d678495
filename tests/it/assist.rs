//! What an editor asks of a rule file. In a sample, `‸` is the cursor.

use std::fs;

use qigen_assist::{Analysis, Colour, Edit, Place, Sort, Symbol, Verdict, fixes, run_tests};
use qigen_rules_dsl::{Diagnostic, Report, Source};

use crate::support::{bundled_texts, check, files, loader, text};

const CHILD: &str = "variant sample extends xiangqi\n";

/// The analysis of a whole file, and the offset of its cursor.
fn analyse(sample: &str) -> (Analysis, usize) {
    let offset = sample.find('‸').unwrap();
    (Analysis::new(&loader(), &text(&sample.replace('‸', ""))), offset)
}

/// Analyses a sample as the statements of a child of xiangqi.
fn analyse_in_child(sample: &str) -> (Analysis, usize) {
    analyse(&format!("{CHILD}{sample}"))
}

fn completion_labels((analysis, offset): (Analysis, usize)) -> Vec<String> {
    analysis.completions(offset).items.into_iter().map(|item| item.label).collect()
}

fn hover(sample: &str) -> String {
    let (analysis, offset) = analyse_in_child(sample);
    analysis.hover(offset).unwrap_or_else(|| panic!("{sample}")).page.into_plain_markdown()
}

/// The line in which a place begins.
fn line(place: &Place) -> &str {
    let start = place.text[..place.range.start].rfind('\n').map_or(0, |newline| newline + 1);
    place.text[start..].lines().next().unwrap().trim()
}

#[test]
fn completion_knows_the_place() {
    // Each sample, with some of what it must offer, and some of what it must not.
    for (sample, offered, withheld) in [
        ("‸", "piece,zone,end,test", "variant,step,palace"),
        ("piece horse {\n  ‸\n}", "walk", "zone,step,palace"),
        ("piece horse {\n  walk: stay\n‸", "walk,zone", "step"),
        ("piece horse { leap ‸ }", "on,limits", "zone,step"),
        ("piece horse { leap: ‸ }", "step,slide,from hand", "zone,quiet,forward"),
        ("piece horse { leap: from ‸ }", "hand,supply", "palace"),
        ("piece horse { leap: step ‸", "forward,orthogonal", "palace,horse,in check,count"),
        ("piece horse { leap: slide 1..2 ‸ }", "forward", "palace"),
        ("piece horse { leap: step forward ‸ }", "then", "attacks,forward"),
        ("piece horse { leap: step forward then ‸ }", "slide,outward", "palace"),
        ("piece horse { leap: step forward, ‸ }", "to,quiet,victim goes to hand", "step,palace"),
        ("piece horse { leap: step forward,\n    to ‸ }", "palace,empty,rank,enemy", "in check,walk"),
        ("piece horse { leap: stpe forward, to ‸ }", "palace", "in check"),
        ("piece horse { leap: stay, takes not ‸ }", "cannon,general", "palace,forward"),
        ("piece horse { leap: stay, becomes chariot | ‸ }", "cannon,reverse", "palace"),
        ("piece horse { leap: stay, if ‸ }", "in check,count,cannon,palace", "quiet"),
        ("piece horse { leap: stay, victim goes ‸ }", "to hand", "palace"),
        ("piece horse { leap: stay, sends target by ‸ }", "forward", "palace"),
        ("mark seen until moved\nrest: stay, marks target as ‸", "seen", "palace"),
        ("counter lives = 1 per side\nrest after move: sets ‸", "lives", "palace"),
        ("tally after ‸", "capture,walk,cannon", "palace"),
        ("piece camel M like ‸", "horse,cannon", "palace,walk"),
        ("piece camel M ‸", "royal,like,worth", "horse"),
        ("remove ‸", "flying-general,cannon,palace,fire", "red,xiangqi,step"),
        ("remove flying-‸", "flying-general", ""),
        ("remove cannon's ‸", "walk,fire", "palace,move"),
        ("forbid odd: cannon's ‸", "fire,move,capture", "palace"),
        ("remove cannon\nforbid odd: ‸", "horse", "cannon,fire"),
        ("zone camp = \nforbid odd: horse on ‸", "camp,palace", "in check"),
        ("zone camp = rank 1 for ‸", "red,black", "palace,white"),
        ("zone camp = forward seen ‸", "from", ""),
        ("zone ‸", "palace", "horse"),
        ("end odd: no ‸", "moves,horse", ""),
        ("end odd: horse sees general ‸", "forward", "palace"),
        ("end odd: count(horse) > ‸", "count,moves made", "palace"),
        ("end odd: no horse -> ‸", "win,loss,draw,red", "horse"),
        ("end odd: no horse -> red ‸", "wins", "horse"),
        ("end odd before ‸", "checkmate", "horse"),
        ("for format 1: ‸", "remove", "step"),
        ("for format 1: remove ‸", "cannon", "step"),
        ("notation mine like ‸", "san,wxf", "horse"),
        ("test opening {\n  ‸\n}", "allows,play,in check", "zone,step"),
        ("test opening {\n  result \"1-0\" by ‸\n}", "checkmate", "horse"),
        ("zone 九宫 = d1..f3\npiece horse { 跳: stay, to 九‸ }", "九宫", ""),
    ] {
        let found = completion_labels(analyse_in_child(sample));
        let has = |label: &str| found.iter().any(|found| found == label);
        assert!(offered.split(',').all(has) && !withheld.split(',').any(has), "{sample}\n{found:?}");
    }
}

#[test]
fn completion_replaces_the_word_and_begins_with_its_matches() {
    let (analysis, offset) = analyse_in_child("forbid odd: horse on pa‸ce");
    let completions = analysis.completions(offset);
    assert_eq!(completions.range, offset - 2..offset + 2);
    let best = &completions.items[0];
    assert_eq!((&*best.label, best.sort, &*best.detail), ("palace", Sort::Zone, "a zone of xiangqi"));

    assert_eq!(completion_labels(analyse("variant sample extends jang‸"))[0], "janggi");
    assert_eq!(completion_labels(analyse("‸"))[0], "variant");
    for sample in ["# pie‸", "start \"‸\"", "start \"k ‸"] {
        assert_eq!(completion_labels(analyse_in_child(sample)), [""; 0], "{sample}");
    }
}

/// The grammar and the table of sorts must not keep an author from anything that the bundled games say.
#[test]
fn completion_offers_each_name_that_a_bundled_file_uses() {
    let mut missed = Vec::new();
    for (path, content) in bundled_texts() {
        let analysis = Analysis::new(&loader(), &text(content));
        for highlight in analysis.highlights() {
            if matches!(highlight.colour, Colour::Word(_) | Colour::Builtin(_)) {
                let word = &content[highlight.range.clone()];
                let items = analysis.completions(highlight.range.start).items;
                if word != "variant" && !items.iter().any(|item| item.label.split(' ').next() == Some(word)) {
                    let line = content[..highlight.range.start].lines().last().unwrap_or_default();
                    missed.push(format!("{path}: {line}‸{word}"));
                }
            }
        }
    }
    assert!(missed.is_empty(), "{}", missed.join("\n"));
}

#[test]
fn hover_tells_the_rule_in_english_with_its_diagram() {
    let samples = [
        "piece horse { le‸ap: step 2 * forward, quiet }",
        "forbid odd: ‸elephant on palace",
        "forbid odd: elephant on pal‸ace",
        "forbid odd: cannon's ‸fire",
        "forbid ‸odd: no elephant",
        "end ‸bare: count(piece) = 1 -> loss",
        "compel ‸greed: capture",
        "direction ‸ring = orthogonal | diagonal",
        "‸zone camp = a1",
        "zone camp = ‸empty",
    ];
    insta::assert_snapshot!(samples.map(|sample| format!("=== {sample}\n{}", hover(sample))).join("\n"));
}

#[test]
fn hover_outlasts_errors_elsewhere() {
    let sound = "piece horse {\n  le‸ap: step 2 * forward, quiet\n";
    for broken in ["", "  skip: step\n}", "}\nzone camp = nowhere\nforbid odd: camp", "}\npiece camel", "}\nboard 9x"] {
        assert_eq!(hover(&format!("{sound}{broken}")), hover(&format!("{sound}}}")), "{broken}");
    }
    assert!(hover("zone ‸palace = a1 |").contains("zone palace = a1 |"));
    assert!(hover("zone palace = nowhere\nforbid odd: ‸palace").contains("zone palace = nowhere"));
}

#[test]
fn an_author_s_text_is_no_markup() {
    let (analysis, offset) = analyse("## <b>*so*</b> `x`\nvariant ‸sample \"[a](b)\" extends xiangqi");
    let shown = analysis.hover(offset).unwrap().page.into_plain_markdown();
    assert_eq!(shown, "\\[a\\](b) (sample.rules)\n\n&lt;b&gt;\\*so\\*&lt;/b&gt; \\`x\\`\n");
    assert!(hover("direction ‸ring = forward | # ```\n  left").contains("````text\n"));
}

#[test]
fn a_definition_is_the_one_in_force() {
    for (sample, start, is_inherited) in [
        ("forbid odd: horse on ‸palace", "zone palace", true),
        ("zone palace = a1\nforbid odd: horse on ‸palace", "zone palace = a1", false),
        ("zone ‸palace = a1", "zone palace = d1", true),
        ("piece ‸horse { leap: stay }", "piece horse", true),
        ("remove cannon's ‸walk", "walk: slide orthogonal, quiet", true),
        ("remove ‸flying-general", "forbid flying-general", true),
        ("zone camp = \nforbid odd: ‸camp and", "zone camp =", false),
    ] {
        let (analysis, offset) = analyse_in_child(sample);
        let [place] = &analysis.definitions(offset)[..] else { panic!("{sample}") };
        assert!(line(place).starts_with(start), "{sample}: {}", line(place));
        assert_eq!(matches!(place.source, Source::Bundled(_)), is_inherited, "{sample}");
    }
    let (analysis, offset) = analyse("variant sample extends ‸janggi");
    assert!(line(&analysis.definitions(offset)[0]).starts_with("variant janggi"));
}

#[test]
fn the_outline_has_unfinished_statements_too() {
    fn outline_entry(symbol: &Symbol) -> String {
        let children: String = symbol.children.iter().map(|child| format!(" ({})", outline_entry(child))).collect();
        format!("{} {}{children}", symbol.sort.name(), symbol.name)
    }
    let (analysis, _) = analyse_in_child("zone camp =\npiece 马 {\n  跳: step\n  rest: stay\nend odd: ‸\ntest 1-a { }");
    let outline: Vec<String> = analysis.outline().iter().map(outline_entry).collect();
    assert_eq!(outline, ["variant sample", "zone camp", "piece 马 (rule 跳) (rule rest)", "ending odd", "test 1-a"]);
}

/// A sample once the name at its cursor is changed to `new`, or else why that is refused.
fn text_after_rename(sample: &str, new: &str) -> Result<String, String> {
    let (analysis, offset) = analyse_in_child(sample);
    let places = analysis.rename(offset, new, &[]).map_err(|refusal| refusal.to_string())?;
    let edits: Vec<Edit> =
        places.iter().map(|place| Edit { range: place.range.clone(), text: new.to_owned() }).collect();
    Ok(Edit::apply(&edits, &places[0].text)[CHILD.len()..].to_owned())
}

#[test]
fn a_rename_tells_a_name_from_all_that_is_spelt_like_it() {
    let sample = "zone ‸quiet = a1 # quiet\nrest: stay, quiet, to (quiet)\ntest quiet { allows \"quiet\" }";
    let expected = "zone 角 = a1 # quiet\nrest: stay, quiet, to (角)\ntest quiet { allows \"quiet\" }";
    assert_eq!(text_after_rename(sample, "角").unwrap(), expected);
    let sample = "‸drop: from hand\nnotation san: drop \"*\"\nforbid odd: horse's drop";
    assert_eq!(
        text_after_rename(sample, "put").unwrap(),
        "put: from hand\nnotation san: drop \"*\"\nforbid odd: horse's put"
    );
    let sample = "piece ‸camel M\nnotation san: camel \"M\"\nforbid odd: camel's move and";
    assert_eq!(text_after_rename(sample, "yak").unwrap(), sample.replace('‸', "").replace("camel", "yak"));
}

#[test]
fn a_rename_is_refused_with_its_reason() {
    let camp = "zone ‸camp = a1\nrest: stay, if camp & between";
    for (sample, new, reason) in [
        (camp, "forward", "`forward` is a direction of the language"),
        (camp, "hop", "`hop` is a keyword of the language"),
        (camp, "palace", "`palace` is already the name of a zone, at xiangqi.rules:"),
        (camp, "between", "`between` is already in use, at sample.rules:3"),
        (camp, "e4-camp", "begins like the name of a square"),
        (camp, "my camp", "`my camp` is no name"),
        (camp, "", "is no name"),
        ("direction ‸ahead = forward\nrest: step left then ahead", &"a".repeat(200), "is no name"),
        ("zone ‸camp = a1\nforbid odd: camp (", "a-", "is no name"),
        ("zone ‸palace = a1", "camp", "`palace` belongs to the bundled `xiangqi`"),
        ("zone camp = ‸empty", "void", "`empty` is a word of the language"),
        ("zone camp = ‸nowhere", "void", "`nowhere` is declared nowhere"),
        ("‸zone camp = a1", "void", "`zone` is a word of the language here"),
        ("zone ‸quiet = a1\nrest: stay, quiet, to", "calm", "may be a keyword at sample.rules:3"),
        ("mark ‸cold until moved\ntest icy { start \"k/K w - - 0 1 cold:a1\" }", "icy", "FEN at sample.rules:3 names"),
        ("zone ‸camp = a1\nnotation old like san\nfor format 1: remove old", "old", "`old` is removed at"),
        ("zone ‸old = a1\nnotation old like san\nfor format 1: remove old", "new", "takes away both"),
        ("end ‸bare: no horse -> draw", "insufficient-material", "has a meaning of its own"),
        ("‸rest limits move: quiet", "zone", "could be taken for a keyword"),
    ] {
        let refusal = text_after_rename(sample, new).unwrap_err();
        assert!(refusal.contains(reason), "{sample}: {refusal}");
    }
}

#[test]
fn a_rename_reaches_parents_and_their_other_children_but_no_stranger() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, rest: &str| {
        let path = folder.path().join(format!("{name}.rules"));
        fs::write(&path, format!("variant {name} extends {rest}")).unwrap();
        Source::File(path)
    };
    let all = [
        write("child", "base\nforbid odd: camp"),
        write("base", "xiangqi\nzone camp = a1"),
        write("sister", "\"./base.rules\"\nzone camp = a2"),
        write("niece", "sister\nzone fort = a3"),
        write("stranger", "xiangqi\nzone camp = a4"),
    ];
    let child = Analysis::new(&loader(), &all[0]);
    let offset = "variant child extends base\nforbid odd: c".len();
    let places = child.rename(offset, "field", &all).unwrap();
    assert_eq!(Vec::from_iter(places.iter().map(line)), ["forbid odd: camp", "zone camp = a1", "zone camp = a2"]);
    assert_eq!(Vec::from_iter(child.references(offset, &all).into_iter().map(|found| found.place)), places);
    assert!(child.rename(offset, "fort", &all).unwrap_err().to_string().ends_with("at niece.rules:2"));
}

#[test]
fn a_rename_is_refused_beside_a_child_whose_parent_is_not_found() {
    let folder = tempfile::tempdir().unwrap();
    let base = folder.path().join("base.rules");
    fs::write(&base, "variant base extends xiangqi\nzone camp = a1").unwrap();
    let rename = |header: &str| {
        let child = Source::Text(folder.path().join("far/child.rules"), format!("{header}\nforbid odd: camp"));
        let offset = "variant base extends xiangqi\nzone c".len();
        Analysis::new(&loader(), &Source::File(base.clone())).rename(offset, "field", &[child])
    };
    for header in ["variant child “儿” extends base", "Variant child Extends base", "variant child extends base"] {
        assert!(rename(header).unwrap_err().to_string().contains("child.rules may inherit `camp`"), "{header}");
    }
    assert_eq!(rename("variant child extends another").unwrap().len(), 1);
}

#[test]
fn one_fix_makes_every_mark_plain_but_those_in_texts_and_comments() {
    let typed = "piece 炮 Q “炮，” \"「砲」\" ｛ 打： hop （1，2）， capture ｝ ＃ 好，“炮”\npiece 兵 W ‘兵’ # ，";
    let plain = "piece 炮 Q \"炮，\" \"「砲」\" { 打: hop (1,2), capture } # 好，“炮”\npiece 兵 W \"兵\" # ，";
    let typed = format!("{CHILD}{typed}");
    let report = check(&typed);
    assert_eq!(Edit::apply(&fixes(&report, &report.diagnostics[0])[0].edits, &typed), format!("{CHILD}{plain}"));

    let report = check(&format!("{CHILD}piece horse {{ rest: stay ｝"));
    let titles = report.diagnostics.iter().flat_map(|found| fixes(&report, found)).map(|fix| fix.title);
    assert_eq!(Vec::from_iter(titles), ["Write `}`"]);
}

#[test]
fn each_fix_mends_its_mistake() {
    for (sample, mended) in [
        ("forbid odd: (plaace)", &["forbid odd: (palace)"][..]),
        ("forbid odd: horse on E4", &["forbid odd: horse on e4"]),
        ("Remove fire", &["remove fire"]),
        ("remvoe fire", &["remove fire"]),
        ("remove cannon's fier", &["remove cannon's fire"]),
        ("rest： stay", &["rest: stay"]),
        ("remove cannon‘s fire", &["remove cannon's fire"]),
        (
            "end odd: horse and cannon on rank 7 -> win",
            &["end odd: horse and (cannon on rank 7) -> win", "end odd: horse on rank 7 and cannon on rank 7 -> win"],
        ),
        ("rest: st\u{200b}ay", &["rest: stay"]),
        ("rest: step forward quiet", &["rest: step forward, quiet"]),
        ("rest: stay // why", &["rest: stay # why"]),
        ("forbid odd: count(horse) == 0", &["forbid odd: count(horse) = 0"]),
        ("number n = 3\nforbid odd: count(horse) > n-1", &["number n = 3\nforbid odd: count(horse) > n - 1"]),
        ("piece horse { rest: stay\n", &["piece horse { rest: stay }\n"]),
        ("piece horse {\n  rest: stay\nremove fire", &["piece horse {\n  rest: stay\n}\nremove fire"]),
        ("piece horse {\n  rest: stay # why", &["piece horse {\n  rest: stay # why\n}"]),
        ("piece horse\n  rest: stay\n}", &["piece horse {\n  rest: stay\n}"]),
        ("remove fire\n}\n", &["remove fire\n"]),
        ("piece horse \"馬", &["piece horse \"馬\""]),
        ("zone camp = a1 # idle\nremove fire", &["remove fire"]),
        ("end odd: no horse -> loss, automatic", &["end odd: no horse -> loss"]),
        ("for format 1: remove fire", &["format 2\nfor format 1: remove fire"]),
        ("remove stalemate", &["remove stalemate\nend stalemate: no moves and not in check -> draw\n"]),
        (
            "remove checkmate, stalemate",
            &[
                "remove checkmate, stalemate\nend checkmate: no moves and in check -> loss\nend stalemate: no moves -> draw\n",
            ],
        ),
        ("end stalemate: no moves and count(piece) < 3 -> draw", &[]),
        (
            "rest: stay, if no horse or cannon",
            &["rest: stay, if (no horse) or cannon", "rest: stay, if no (horse or cannon)"],
        ),
    ] {
        for newline in ["\n", "\r\n"] {
            let whole = |body: &str| format!("{CHILD}{body}").replace('\n', newline);
            let report = check(&whole(sample));
            let found = report.diagnostics.first().unwrap_or_else(|| panic!("{sample}"));
            let texts: Vec<String> =
                fixes(&report, found).iter().map(|fix| Edit::apply(&fix.edits, &whole(sample))).collect();
            assert_eq!(texts, Vec::from_iter(mended.iter().map(|body| whole(body))), "{report}");
            for text in texts {
                assert!(check(&text).diagnostics.iter().all(|other| other.code != found.code), "{}", check(&text));
            }
        }
    }
}

#[test]
fn what_format_1_does_not_inherit_is_mended_by_format_2() {
    for header in ["chess # why", "chess # why\nformat 1", "chess in format 1 # why\nformat 2"] {
        let sample = format!("variant sample extends {header}\nremove fivefold-repetition");
        let report = check(&sample);
        let mended = Edit::apply(&fixes(&report, &report.diagnostics[0])[0].edits, &sample);
        assert_eq!(mended, "variant sample extends chess # why\nformat 2\nremove fivefold-repetition");
        assert!(!check(&mended).has_errors());
    }
}

#[test]
fn every_fix_in_the_fixtures_ends_its_finding() {
    let alike = |report: &Report, found: &Diagnostic| {
        report.diagnostics.iter().filter(|other| other.message == found.message).count()
    };
    let mut applied = 0;
    for file in files("diagnostics") {
        let Ok(content) = fs::read_to_string(&file) else { continue };
        let report = check(&content);
        for found in &report.diagnostics {
            for fix in fixes(&report, found) {
                let after = check(&Edit::apply(&fix.edits, &content));
                assert!(alike(&after, found) < alike(&report, found), "{}: {}\n{after}", file.display(), fix.title);
                applied += 1;
            }
        }
    }
    assert!(applied > 20, "{applied}");
}

#[test]
fn a_test_passes_fails_or_is_cut_short() {
    let tests = "test good { allows \"h3h10\" }\ntest deep { perft 12 = 1 }\ntest bad { allows \"a1a9\" }";
    let results = run_tests(&loader().load_text("sample.rules", &format!("{CHILD}{tests}")).unwrap());
    let [good, deep, bad] = &results[..] else { panic!("{results:?}") };
    assert_eq!((&*good.name.text, &good.verdict, &deep.verdict), ("good", &Verdict::Passed, &Verdict::TooLong));
    assert!(matches!(&bad.verdict, Verdict::Failed(failures) if failures[0].message.contains("`bad` fails")));
}

#[test]
fn the_bound_leaves_room_for_real_tests() {
    for file in files("cases") {
        let results = run_tests(&loader().load_path(&file).unwrap());
        assert!(results.iter().all(|result| result.verdict == Verdict::Passed), "{}: {results:?}", file.display());
    }
}

#[test]
fn the_tests_of_a_compiled_game_do_not_run_on_code_that_has_no_bound() {
    let game = loader().load_name("xiangqi").unwrap();
    let start = game.bounded_variant().start();
    assert_eq!(qigen_runtime::internal::within(10_000, || start.perft(4, qigen_runtime::Leaves::Count)), None);
}

#[test]
fn a_file_that_is_cut_anywhere_gets_every_answer() {
    let mut rng = fastrand::Rng::with_seed(1);
    for (path, content) in bundled_texts() {
        let boundaries: Vec<usize> = content.char_indices().map(|(offset, _)| offset).collect();
        for round in 0..8 {
            let cut = rng.choice(&boundaries).copied().unwrap();
            // It ends there, or lacks the rest of that line.
            let rest = if round % 2 == 0 { "" } else { content[cut..].trim_start_matches(|c| c != '\n') };
            let sample = [&content[..cut], rest].concat();
            let analysis = Analysis::new(&loader(), &text(&sample));
            let is_sound = |range: &std::ops::Range<usize>| sample.get(range.clone()).is_some();
            for offset in [cut, rng.usize(..=cut), rng.usize(..=sample.len())] {
                let completions = analysis.completions(offset);
                assert!(completions.items.is_empty() || is_sound(&completions.range), "{path} at {cut}");
                assert!(analysis.hover(offset).is_none_or(|hover| is_sound(&hover.range)), "{path} at {cut}");
                let mut places = analysis.definitions(offset);
                places.extend(analysis.references(offset, &[]).into_iter().map(|found| found.place));
                places.extend(analysis.rename(offset, "novel", &[]).unwrap_or_default());
                assert!(places.iter().all(|place| place.text.get(place.range.clone()).is_some()), "{path} at {cut}");
            }
            assert!(analysis.outline().iter().all(|symbol| is_sound(&symbol.range)), "{path} at {cut}");
            assert!(analysis.highlights().iter().all(|highlight| is_sound(&highlight.range)), "{path} at {cut}");
            for found in &analysis.report().diagnostics {
                let edits = fixes(analysis.report(), found).into_iter().flat_map(|fix| fix.edits);
                assert!(edits.into_iter().all(|edit| is_sound(&edit.range)), "{path} at {cut}");
            }
        }
    }
}
