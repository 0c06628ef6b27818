//! Shapes, heads and land in each kind of file.

use super::options::TableOptions;
use super::reader::TextFile;
use super::table::{Format, Table};
use super::{cell_counts, layouts, shots};
use crate::base::rng::Rng;
use crate::base::simd::Simd;
use crate::base::text::joined;
use crate::game::history::History;
use crate::game::picture;
use crate::game::referee::Referee;
use crate::layouts::layout::canonical;
use crate::layouts::{Dealer, Habit, Placer};
use crate::rules::{Berth, Rules};
use crate::strategies::lookahead::weights::Weights;
use crate::testing::random_variant;

fn first_layout(rules: &Rules, text: &str) -> Result<Vec<Berth>, String> {
    let list = TextFile::of_text("f", text).and_then(|file| layouts::read(file, rules, None));
    list.map(|list| canonical(list.iter().next().unwrap())).map_err(|error| error.to_string())
}

/// Each case has rules, a file, and its layout or a part of its refusal.
fn check(cases: &[(&str, &str, Result<&str, &str>)]) {
    for &(rules, text, expected) in cases {
        let found = first_layout(&rules.parse().unwrap(), text).map(|layout| joined(layout, " "));
        match (&found, expected) {
            (Err(error), Err(cause)) => assert!(error.contains(cause), "{text}: {error}"),
            _ => assert_eq!(found.as_deref().map_err(String::as_str), expected, "{text}"),
        }
    }
}

#[test]
fn what_we_write_under_any_rules_reads_back() {
    let mut rng = Rng::new(1);
    for seed in 0..80 {
        let rules = random_variant(&mut rng, 6, 3);
        let layout = Dealer::new(&rules, &Placer::Uniform, Simd::widest()).unwrap().layout(seed, 1);
        let table = Table::new(&layouts::columns(&rules), layouts::rows(&rules, 1, &layout));
        let drawing = picture::fleet(&rules, &layout).join("\n");
        for text in [table.render(Format::Csv), drawing] {
            assert_eq!(first_layout(&rules, &text), Ok(canonical(&layout)), "{rules}\n{text}");
        }

        let mut referee = Referee::new(&rules, &layout);
        while !referee.is_won() {
            referee.call(rng.pick(referee.view().unshot()).unwrap()).unwrap();
        }
        let history = History::from(referee.view());
        for text in [shots::table(&referee, None).render(Format::Csv), history.to_csv()] {
            let mut again = History::new(&rules);
            again.add_csv("f", &text).unwrap();
            assert_eq!(again.shots(), history.shots(), "{rules}\n{text}");
        }
    }
}

#[test]
fn listed_cells_are_one_ship_of_the_fleet() {
    let (jet, alike) = ("board 4, fleet .H./XXX", "board 4, fleet HXX,3");
    check(&[
        (jet, "layout,cells\n1,B1 C2 B2 A2", Ok("B1*+A2+B2+C2")),
        (jet, "game,cells\n1,\"['a2', 'b2', 'c2', 'b1*']\"", Ok("B1*+A2+B2+C2")),
        (jet, "layout,cells\n1,A2 B2 C2 B1", Err("no ship of the fleet .H./XXX; heads come first")),
        (jet, "layout,cells\n1,B1 A2 B2", Err("no ship of the fleet")),
        (jet, "layout,cells\n1,B1 A2 B2 B2", Err("has B2 twice")),
        (jet, "layout,cells\n1,D1 C2 D2 E2", Err("E2 is off the 4x4 board")),
        (jet, "layout,cells,length\n1,B1 A2 B2 C2,5", Err("has length 4, not 5")),
        (jet, "layout,cells\n1,", Err("'cells' has no value")),
        (jet, "layout,ship,cells\n1,XXX/.X.,B1 A2 B2 C2", Err("is named as XXX/.X.")),
        (alike, "layout,cells\n1,A1 B1 C1\n1,A2 B2 C2", Err("may be the ship 3 or HXX")),
        (alike, "layout,ship,cells\n1,3,A1 B1 C1\n1,HXX,C2 B2 A2", Ok("A1-C1 C2*+A2+B2")),
        (alike, "layout,from,to,cells\n1,A1,C1,\n1,,,A2* B2 C2", Ok("A1-C1 A2*+B2+C2")),
        (alike, "layout,from,to,cells\n1,A1,C1,A3 B3 C3", Err("but its ends are A1-C1")),
        ("board 4, fleet 2", "layout,length,from,to,cells,land\n1,2,A1,A2,2,Peru", Ok("A1-A2")),
        ("board 4, fleet 2", "layout,cells,land\n1,A1 A2,D4", Err("for other land")),
        ("board 4, fleet 2, land A2", "layout,cells\n1,A1 A2", Err("on the land at A2")),
    ]);
}

#[test]
fn a_grid_may_draw_shapes_heads_and_land() {
    let (darts, island) = ("board 3x2, fleet HXX,HXX", "board 3x2, fleet XX/X., land C1");
    let opposed = Ok("A1*+B1+C1 C2*+A2+B2");
    check(&[
        (darts, "HXX\nXXH", opposed),
        (darts, "2,1,1\n1,1,2", opposed),
        (darts, "Aaa\nbbB", opposed),
        (darts, "*1 1 1\n2 2 2*", opposed),
        (darts, "111\n222", Err("ambiguous, because the ships may be")),
        (darts, "XHX\nXXH", Err("do not make the shapes [HXX,HXX]; H and * mark only heads")),
        ("board 3x2, fleet .H./XXX", ".X.\nXXX", Ok("B1*+A2+B2+C2")),
        ("board 4x1, fleet HX,2", "1122", Err("with a * on each head")),
        ("board 3x2, fleet XX/X.,XX/X.", "XXX\nXXX", Err("ambiguous")),
        ("board 3x2, fleet XX/X.,XX/X.", "112\n122", Ok("A1+B1+A2 C1+B2+C2")),
        (island, "XX#\nX..", Ok("A1+B1+A2")),
        (island, "XX.\nX..", Ok("A1+B1+A2")),
        (island, "XXL\nXww", Ok("A1+B1+A2")),
        (island, ".XX\n.X.", Err("no ship can lie on the land at C1")),
        (island, "XX^\nX.^", Err("the rules have no land at C2")),
    ]);
}

#[test]
fn land_needs_no_count_and_cannot_have_one() {
    let rules = "board 3x1, fleet 1, land C1".parse().unwrap();
    let read = |last: &str| {
        let file = TextFile::of_text("f", format!("cell,count\nA1,3\nB1,4\n{last}"))?;
        cell_counts::read(file, &rules, &TableOptions::new()).map(|counts| counts.len())
    };
    assert_eq!((read(""), read("C1,0")), (Ok(2), Ok(3)));
    assert!(read("C1,1").unwrap_err().to_string().contains("line 4: C1 is land"));
}

#[test]
fn habits_and_weights_keep_their_shapes_and_land() {
    let text =
        r#"{"battlesim_habit": 1, "board": "4x4", "kinds": [{"berths": {"B1*+A2+B2+C2": 3}}]}"#;
    let habit = Habit::from_json(text).unwrap();
    assert_eq!(Habit::from_json(&habit.to_json("4".parse().unwrap()).unwrap()), Ok(habit));

    let rules = "board 6x6, fleet 3x2,.H./XXX, touch any, reveal names, land B2 E5:F6";
    let stored = include_str!("../../../tests/data/format-1/weights.json");
    let text = stored.replacen("\"rules\": [", &format!("\"rules\": [\"{rules}\","), 1);
    assert!(Weights::from_json(&text).unwrap().to_json().contains(rules));
}
