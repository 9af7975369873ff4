//! What `project.godot` says of the physics.

use std::path::Path;
use std::sync::Arc;

use glam::DVec2;

use super::file::{File, Properties, Value};
use super::uids::PROJECT_FILE;
use crate::format::{Cache, Result, read_text};
use crate::limits::{GRAVITY, HZ, within};

/// Godot reads this after the project's own file.
const OVERRIDES: &str = "override.cfg";
pub const FILES: [&str; 2] = [PROJECT_FILE, OVERRIDES];

#[derive(Clone)]
pub struct Settings {
    pub hz: f64,
    pub gravity: f64,
    pub gravity_way: DVec2,
    /// If it is not Godot's own.
    pub engine: Option<String>,
    /// The minor version of the Godot 4 that saved it.
    pub release: Option<u32>,
}

impl Default for Settings {
    fn default() -> Self {
        Self { hz: 60.0, gravity: 980.0, gravity_way: DVec2::Y, engine: None, release: None }
    }
}

impl Settings {
    pub fn of(root: &Path, cache: &Cache) -> Result<Arc<Self>> {
        cache.get_or(root, || {
            let mut settings = Self::default();
            // An empty file is enough to mark a project.
            for path in FILES.map(|name| root.join(name)).iter().filter(|it| it.metadata().is_ok_and(|it| it.len() > 0))
            {
                settings.take(&Arc::new(File::settings(read_text(path)?, path)?))?;
            }
            Ok(settings)
        })
    }

    fn take(&mut self, file: &Arc<File>) -> Result<()> {
        let ranged = |value: Value, range| {
            let number = value.number()?;
            within(value.key, number, range).map(|()| number).map_err(|cause| value.error(cause))
        };
        for physics in file.parts("physics") {
            self.hz = physics.get("common/physics_ticks_per_second").map_or(Ok(self.hz), |it| ranged(it, HZ))?;
            self.gravity = physics.get("2d/default_gravity").map_or(Ok(self.gravity), |it| ranged(it, GRAVITY))?;
            self.gravity_way = physics.vector("2d/default_gravity_vector", self.gravity_way)?;
            if let Some(engine) = physics.get("2d/physics_engine") {
                self.engine = Some(engine.text()?).filter(|it| !matches!(it.as_str(), "DEFAULT" | "GodotPhysics2D"));
            }
        }
        for application in file.parts("application") {
            let features = application.get("config/features").map_or("", Value::written);
            self.release = features.split('"').find_map(|it| it.strip_prefix("4.")?.parse().ok()).or(self.release);
        }
        Ok(())
    }
}
