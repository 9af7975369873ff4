//! The numbers that live in the player's script, where they are plainly named. The script is searched, and never run.

use std::sync::LazyLock;

use regex_lite::Regex;

use super::file::Value;
use super::player::Player;
use super::script;
use crate::format::paths;
use crate::level::rule::words;

/// Names, without their case and underscores, the likeliest first.
pub const RUN: &str =
    "runspeed maxrunspeed maxspeed movespeed movementspeed walkspeed speed playerspeed horizontalspeed";
pub const JUMP: &str = "jumpvelocity jumpspeed jumpforce jumpstrength jumppower jumpimpulse";
pub const JUMP_HEIGHT: &str = "maxjumpheight jumpheight";
pub const FALL: &str = "maxfallspeed terminalvelocity maxfallvelocity maxfall";
pub const GRAVITY: &str = "gravity";

#[derive(Clone)]
pub struct Named {
    pub name: String,
    pub value: f64,
    /// The file that has it.
    pub file: String,
}

#[derive(Default)]
pub struct Numbers {
    /// Those that the scene sets on the player, and then those that its script declares.
    named: Vec<Named>,
    pub has_gravity_only_in_air: bool,
    pub is_top_down: bool,
}

impl Numbers {
    pub fn of(player: &Player) -> Self {
        let mut found = Vec::new();
        for part in player.node.parts.iter().rev() {
            let file = paths::file_name(&part.file.path);
            let named =
                |value: Value| Some(Named { value: value.as_number()?, name: value.key.into(), file: file.clone() });
            found.extend(part.starting_with("").filter_map(named));
        }
        let mut has_gravity_only_in_air = false;
        let mut is_top_down = false;
        if let Some(script) = &player.script {
            let file = paths::file_name(script);
            let text = script::code_of(script);
            has_gravity_only_in_air = script::adds_gravity_only_in_air(&text);
            is_top_down = script::is_top_down(&text);
            found.extend(text.lines().filter_map(declared).map(|(name, value)| Named {
                name,
                value,
                file: file.clone(),
            }));
        }
        Self { named: found, has_gravity_only_in_air, is_top_down }
    }

    /// The size of the first of these that there is. One outside `believable` is in some other unit, and counts as none.
    pub fn find(&self, names: &str, believable: std::ops::RangeInclusive<f64>) -> Option<Named> {
        let called = |name: &str| self.named.iter().find(|it| words::split(&it.name).concat() == name);
        let found = names.split(' ').find_map(called).filter(|it| believable.contains(&it.value.abs()))?;
        Some(Named { value: found.value.abs(), ..found.clone() })
    }
}

/// A constant or variable of the script's own that is given a plain number, in GDScript or C#.
fn declared(line: &str) -> Option<(String, f64)> {
    static DECLARATION: LazyLock<Option<Regex>> = LazyLock::new(|| {
        let gdscript = r"(?:@export\w*(?:\([^)]*\))?\s+)?(?:const|var)";
        let c_sharp = r"\s*(?:\[Export\]\s*)?(?:public|private)\s+(?:const\s+)?(?:float|int)";
        let value = r"(-?\d[\d_]*\.?\d*)f?\s*(?:[#;].*)?$";
        Regex::new(&format!(r"^(?:{gdscript}|{c_sharp})\s+(\w+)\s*(?::\s*\w*\s*)?=\s*{value}")).ok()
    });
    let parts = DECLARATION.as_ref()?.captures(line)?;
    Some((parts[1].into(), parts[2].replace('_', "").parse().ok()?))
}
