//! `scripts/plot.py` as one file, for users who have no checkout.

/// The modules of `scripts/figures`, each after those that it imports.
const MODULES: [&str; 11] = [
    include_str!("../../scripts/figures/tables.py"),
    include_str!("../../scripts/figures/looks.py"),
    include_str!("../../scripts/figures/captions.py"),
    include_str!("../../scripts/figures/parameters.py"),
    include_str!("../../scripts/figures/series.py"),
    include_str!("../../scripts/figures/runs.py"),
    include_str!("../../scripts/figures/sweeps.py"),
    include_str!("../../scripts/figures/boards.py"),
    include_str!("../../scripts/figures/contests.py"),
    include_str!("../../scripts/figures/losses.py"),
    include_str!("../../scripts/figures/catalogue.py"),
];
const SCRIPT: &str = include_str!("../../scripts/plot.py");
/// Starts every import of one of those modules, which must take one line.
const IMPORT: &str = "from figures.";

/// The script, with the text of the modules in place of its imports of them.
pub fn plot_script() -> String {
    let (before, after) = SCRIPT.split_at(SCRIPT.find(IMPORT).expect("it imports the modules"));
    let lines = [before].into_iter().chain(MODULES).chain([after]).flat_map(str::lines);
    lines.filter(|line| !line.starts_with(IMPORT)).flat_map(|line| [line, "\n"]).collect()
}
