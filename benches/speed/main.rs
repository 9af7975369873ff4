//! `cargo bench` runs every group beside its peers; `cargo bench -- NAME` runs one.

mod arena;
mod check;
mod editor;
mod formats;
mod godot;
mod play;
mod player;
mod project;
mod reach;
mod shapes;
mod simulation;
mod support;
mod window;

fn main() {
    let groups: [(&str, fn()); 10] = [
        ("simulation", simulation::run),
        ("godot", godot::run),
        ("play", play::run),
        ("player", player::run),
        ("formats", formats::run),
        ("check", check::run),
        ("project", project::run),
        ("reach", reach::run),
        ("shapes", shapes::run),
        ("editor", editor::run),
    ];
    let wanted: Vec<String> = std::env::args().skip(1).filter(|arg| !arg.starts_with('-')).collect();
    if wanted == ["an-hour"] {
        return play::an_hour();
    }
    for (name, run) in groups {
        if wanted.is_empty() || wanted.iter().any(|wanted| wanted == name) {
            println!("== {name}");
            run();
        }
    }
}
