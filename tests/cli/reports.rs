//! Tables for a paper, and the page of HTML.

use crate::support::*;

const SMALL: &str = "--board 5 --fleet 3,2 --games 60";

/// The cells of each line of a Markdown table, without the rule.
fn cells(table: &str) -> Vec<Vec<&str>> {
    let lines = table.lines().filter(|line| !line.starts_with("|-"));
    lines.map(|line| line[2..line.len() - 2].split(" | ").collect()).collect()
}

/// The text of each `<pre>` of a page.
pub fn blocks(page: &str) -> Vec<String> {
    let texts = page.split("<pre>").skip(1).map(|rest| rest.split("</pre>").next().unwrap());
    let entities = [("&lt;", "<"), ("&gt;", ">"), ("&quot;", "\""), ("&amp;", "&")];
    texts
        .map(|text| {
            entities.iter().fold(text.into(), |text: String, (from, to)| text.replace(from, to))
        })
        .collect()
}

fn half_width(row: &Row, name: &str) -> f64 {
    (number(row, &format!("{name}_high")) - number(row, &format!("{name}_low"))) / 2.0
}

#[test]
fn a_sweeps_table_is_short_and_rounded_to_its_intervals() {
    let sandbox = Sandbox::new();
    let line = format!("sweep {SMALL} --vary touch=any,none --strategy random,hunt");
    let (long, text) = (sandbox.rows(&line), sandbox.ok(&format!("{line} --format markdown")));
    let short = cells(&text);
    assert_eq!(short[0], ["touch", "strategy", "mean (95% CI)", "gap to the best (95% CI)"]);
    assert_eq!(short.len(), 5);
    for (row, whole) in short[1..].iter().zip(&long) {
        let half = half_width(whole, "ci");
        let decimals = if half < 1.0 { 2 } else { 1 };
        assert_eq!(row[2], format!("{:.decimals$} ± {half:.decimals$}", number(whole, "mean")));
    }
}

#[test]
fn every_table_for_a_paper_has_an_estimate_and_its_interval_in_one_column() {
    let sandbox = Sandbox::new();
    let names = "'a_b & 50%=hunt' random";
    sandbox.ok(&format!("{SMALL} --strategy 'a_b & 50%=hunt,random' --output r.csv"));
    for line in [
        format!("{SMALL} --strategy 'a_b & 50%=hunt,random' --within 15"),
        format!("duel {names} {SMALL}"),
        format!("tournament {names} parity {SMALL}"),
        format!("tournament {names} parity {SMALL} --ratings"),
        format!("tournament {names} parity {SMALL} --gauntlet"),
        "compare r.csv".into(),
        "compare r.csv --by-setting".into(),
        "merge r.csv".into(),
    ] {
        let latex = sandbox.ok(&format!("{line} --format latex"));
        assert!(
            latex.starts_with(r"\begin{tabular}") && latex.ends_with("\\end{tabular}\n"),
            "{latex}"
        );
        assert!(latex.contains(r"a\_b \& 50\%") && latex.contains(r"(95\% CI)"), "{latex}");
        assert!(latex.is_ascii() && !latex.contains("low"), "{latex}");
    }
}

#[test]
fn a_baseline_takes_the_place_of_the_best() {
    let sandbox = Sandbox::new();
    let flags = format!("{SMALL} --strategy random,hunt,density");
    sandbox.ok(&format!("{flags} --per-game g.csv"));
    let pairs = sandbox.rows("compare g.csv");
    for command in ["run", "sweep --vary touch=any"] {
        let table = sandbox.rows(&format!("{command} {flags} --baseline random"));
        assert_eq!(number(&table[0], "gap"), 0.0);
        for (row, pair) in table[1..].iter().zip(&pairs) {
            assert_eq!(number(row, "gap"), -number(pair, "difference"));
            assert!((half_width(row, "gap") - half_width(pair, "ci")).abs() < 1e-9);
        }
        sandbox.refuses(&format!("{command} --games 1e12 --baseline hnut"), "did you mean 'hunt'");
    }
    assert!(
        sandbox.ok(&format!("{flags} --baseline random")).contains("than random, the baseline")
    );
    let table = sandbox.rows(&format!("sweep {SMALL} --vary density:hit=2,8 --baseline density"));
    assert_eq!(number(&table[1], "gap"), 0.0);
}

#[test]
fn a_change_is_from_the_first_setting_that_differs_only_in_its_key() {
    let sandbox = Sandbox::new();
    let sweep = "sweep --fleet 3,2 --games 60 --strategy random,hunt --vary board=5,6 --vary touch=any,none";
    let flags = "--baseline hunt --change touch";
    let table = sandbox.rows(&format!("{sweep} {flags} --output s.csv"));
    for board in table.chunks(4) {
        let (any, none) = (&board[0], &board[2]);
        assert_eq!([&any["change"], &board[3]["change"]], ["", ""]);
        assert!((number(none, "change") - (number(none, "gap") - number(any, "gap"))).abs() < 1e-9);
        // Welch's interval has more degrees of freedom than either gap's.
        let ratio =
            half_width(none, "change") / half_width(any, "gap").hypot(half_width(none, "gap"));
        assert!((0.98..1.0).contains(&ratio), "{ratio}");
    }
    assert_eq!(sandbox.rows(&format!("merge s.csv {flags}")), table);
    sandbox.refuses(&format!("{sweep} --baseline hunt --change reveal"), "differ only in reveal");
    sandbox.refuses(&format!("{sweep} --change touch"), "--baseline");
    sandbox.refuses(flags, "is for a sweep");
}

#[test]
fn the_command_on_a_page_gives_its_file_again() {
    let sandbox = Sandbox::new();
    for line in [
        "--board 5 --fleet 3,2 --land A1 --touch none --placer edge --seed 7 --strategy mine=hunt,density:hit=3 --games 20",
        "--board 3 --fleet 2 --games all --shard 2/2 --strategy hunt",
        "sweep --board 5 --vary fleet=3+2,3x2 --vary salvo=1,2 --vary density:hit=4,8 --games 9",
        "duel hunt parity --board 5 --fleet 3,2 --fleet-b 2 --placer-a edge --turns streak --games 9",
        "tournament hunt parity random --gauntlet --board 5 --fleet 3,2 --games 9 --seed 3",
    ] {
        sandbox.ok(&format!("{line} --output f.csv --overwrite"));
        let page = sandbox.ok("report f.csv --output -");
        assert!(
            page.contains(concat!("battlesim ", env!("CARGO_PKG_VERSION")))
                && page.contains("<svg")
        );
        assert!(
            ["NaN", "<script", "src=", "href=", "url("].iter().all(|word| !page.contains(word))
        );
        let command = blocks(&page)[0].replace("battlesim ", "");
        assert_eq!(
            sandbox.ok(&format!("{command} --output -")),
            sandbox.read("f.csv"),
            "{command}"
        );
    }
}

#[test]
fn the_command_on_a_page_plays_strategies_that_are_no_grid_of_values() {
    let sandbox = Sandbox::new();
    let line = "sweep --strategy density,density:long=0.5 --vary density:hit=2,8";
    let table = sandbox.rows(&format!("{line} {SMALL} --output f.csv"));
    let command = blocks(&sandbox.ok("report f.csv --output -"))[0].replace("battlesim ", "");
    let means = |table: &[Row]| Vec::from_iter(table.iter().map(|row| number(row, "mean")));
    assert_eq!(means(&sandbox.rows(&command)), means(&table), "{command}");
}

#[test]
fn a_caption_promises_no_interval_that_its_table_lacks() {
    let sandbox = Sandbox::new();
    let line = "--board 5 --fleet 3,2 --strategy hunt,random --until-decided";
    sandbox.ok(&format!("{line} --output r.csv --report played.html"));
    let (played, saved) = (sandbox.read("played.html"), sandbox.ok("report r.csv --output -"));
    assert!(played.contains("with sequential intervals") && !played.contains("no interval"));
    assert!(!saved.contains("with sequential intervals") && saved.contains("(no interval)"));
}

#[test]
fn what_a_file_cannot_tell_is_a_placeholder_and_a_report_after_playing_has_it() {
    let sandbox = Sandbox::new();
    sandbox.ok("place --board 5 --fleet 3,2 --games 7 --output l.csv");
    let line =
        format!("{SMALL} --strategy '<i>eager=density:hit=20' --placer file:l.csv --output r.csv");
    sandbox.ok(&format!("{line} --seed random --report played.html"));
    sandbox.ok("report r.csv --output saved.html");
    let (played, saved) = (sandbox.read("played.html"), sandbox.read("saved.html"));
    let seed = &rows(&sandbox.read("r.csv"))[0]["seed"];
    assert_eq!(blocks(&played)[0], format!("battlesim {line} --seed {seed} --report played.html"));
    assert!(blocks(&saved)[0].contains("'file:<FILE>' --strategy '<i>eager=<STRATEGY"), "{saved}");
    assert!(!played.contains("<i>") && !saved.contains("<i>"));
}

#[test]
fn a_figure_has_the_parameter_on_its_axis_and_says_what_it_rests_on() {
    let sandbox = Sandbox::new();
    sandbox.ok(&format!(
        "sweep {SMALL} --strategy hunt --vary density:hit=2,8,32 --seed 4 --report r.html"
    ));
    let page = sandbox.read("r.html");
    let figures = Vec::from_iter(page.split("<svg").skip(1));
    for text in ["hit (log scale)", "2", "8", "32", "density", "hunt"] {
        assert!(figures[0].contains(&format!(">{text}</text>")), "{text}");
    }
    for figure in figures {
        let texts = figure.split("</text>").map(|element| element.rsplit('>').next().unwrap());
        assert!(Vec::from_iter(texts).join(" ").contains("60 games each, seed 4, not adjusted"));
        assert!(figure.contains("#E69F00"), "hunt keeps its colour");
    }
}

#[test]
fn a_page_is_made_of_every_stored_format_and_of_nothing_else() {
    let sandbox = Sandbox::new();
    for name in [
        "1/results",
        "1/adjusted-results",
        "1/sweep",
        "1/contest",
        "2/disqualified-contest",
        "3/results",
    ] {
        let path = project_file(&format!("tests/data/format-{name}.csv"));
        assert!(sandbox.ok(&format!("report '{path}' --output -")).contains("<table>"), "{name}");
    }
    sandbox.ok(&format!("{SMALL} --strategy hunt --output r.csv --per-game g.csv"));
    sandbox.refuses("report g.csv --output -", "g.csv is not the output file of a run");
    sandbox.refuses("report r.csv --output r.csv --overwrite", "both an input and an output");
    sandbox.refuses("--output x --report x", "two outputs");
}
