//! `cargo bench` runs every group beside its peers; `cargo bench -- NAME` runs one.

mod check;
mod editor;
mod formats;
mod simulation;
mod support;

fn main() {
    let groups: [(&str, fn()); 4] =
        [("simulation", simulation::run), ("formats", formats::run), ("check", check::run), ("editor", editor::run)];
    let wanted: Vec<String> = std::env::args().skip(1).filter(|arg| !arg.starts_with('-')).collect();
    for (name, run) in groups {
        if wanted.is_empty() || wanted.iter().any(|wanted| wanted == name) {
            println!("== {name}");
            run();
        }
    }
}
