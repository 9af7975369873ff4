//! The levels that a path or a project stands for.

mod copies;

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

pub use self::copies::NotALevel;
use super::error::InFile;
use super::kind::Kind;
use super::project::Project;
use super::walk::{Patterns, files_in};
use super::world::World;
use super::{Cache, FormatError, OpenOptions, Result, extension, godot, ldtk, native, paths, read_text};

/// One level that can be opened.
#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    pub path: PathBuf,
    /// Which level of an LDtk project.
    pub level: Option<String>,
    /// The Tiled world that says where it lies.
    pub world: Option<PathBuf>,
    /// Unique in its list, and fit to be a relative path once it has an extension.
    pub name: String,
    cache: Cache,
}

impl Entry {
    /// `options`, for opening this level.
    pub fn options(&self, options: OpenOptions) -> OpenOptions {
        OpenOptions { level: self.level.clone(), world: self.world.clone(), cache: self.cache.clone(), ..options }
    }

    pub(super) fn cache(&self) -> &Cache {
        &self.cache
    }

    /// What stands for all the world that it is in. An LDtk project with several has each by its name.
    pub fn whole_world(&self) -> Option<Self> {
        let link = (self.world.is_none() && self.level.is_none()).then(|| native::link_of(&self.path)).flatten();
        let room = self.level.as_ref().or(link.as_ref().and_then(|link| link.level.as_ref()));
        let source = link.as_ref().map_or(&self.path, |link| &link.path);
        let path =
            self.world.as_ref().or(link.as_ref().and_then(|link| link.world.as_ref())).or(room.map(|_| source))?;
        let level = room.and_then(|name| name.rsplit_once('/')).map(|(world, _)| world.to_owned());
        let name = [paths::stem(path)].into_iter().chain(level.clone()).collect::<Vec<_>>().join("-");
        Some(Self { path: path.clone(), level, world: None, name, cache: self.cache.clone() })
    }

    /// The linked level at `path`, if that is this one or reads from it.
    pub fn link_at(&self, path: &Path) -> Option<Self> {
        let link = native::link_of(path)?;
        let is_own = paths::same_file(path, &self.path)
            || (paths::same_file(&link.path, &self.path) && link.level == self.level);
        is_own.then(|| Self { path: path.into(), level: None, world: None, ..self.clone() })
    }
}

/// A folder's levels, and the files in it that look like levels and are not.
#[derive(Debug, Default)]
pub struct Listing {
    pub entries: Vec<Entry>,
    pub left_out: Vec<(PathBuf, NotALevel)>,
    cache: Cache,
}

/// The levels of an LDtk project, a Tiled world, or a folder and those within it; or the one in any other file.
pub fn list(path: &Path) -> Result<Vec<Entry>> {
    if paths::file_name(path) == godot::PROJECT_FILE && path.is_file() {
        return list(path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new(".")));
    }
    let mut listing = Listing::default();
    if path.is_dir() {
        let project = Project::nearest(path, &listing.cache)?;
        let excluded = project.as_ref().map(|it| Patterns::new(it.folder(), &it.file.exclude));
        // A folder that is asked for by name is looked in, whatever the project says of it.
        let excluded = excluded.filter(|excluded| !excluded.cover(path)).unwrap_or_default();
        listing.add_folder(path, &|file| !excluded.cover(file))?;
        listing.leave_out_levels(&excluded);
    } else {
        path.metadata().in_file(path)?;
        listing.entries = listing.in_file(path)?;
    }
    listing.name_uniquely();
    listing.into_entries(path)
}

impl Listing {
    /// The levels that a project includes and does not exclude. `folder` is its own, as the user would spell it.
    pub fn of_project(project: &Project, folder: &Path) -> Result<Self> {
        let [included, excluded] =
            [&project.file.include, &project.file.exclude].map(|it| Patterns::new(project.folder(), it));
        let mut listing = Self::default();
        listing.add_folder(folder, &|file| {
            !excluded.cover(file) && (file.is_dir() || included.is_empty() || included.cover(file))
        })?;
        for written in &project.file.include {
            let own = Patterns::new(project.folder(), std::slice::from_ref(written));
            let files = listing.entries.iter().flat_map(|entry| entry.world.iter().chain([&entry.path]));
            let is_found = files.chain(listing.left_out.iter().map(|(file, _)| file)).any(|file| own.cover(file));
            // The walk stays in the project's folder, and passes over hidden ones.
            let named = folder.join(written.replace('\\', "/"));
            match () {
                () if is_found => {}
                () if named.is_file() => listing.entries.extend(listing.in_file(&named)?),
                () if named.is_dir() && listing.add_folder(&named, &|file| !excluded.cover(file))? > 0 => {}
                () => {
                    return Err(FormatError::new(
                        &project.path,
                        format!("it includes {written:?}, where there is no level"),
                    ));
                }
            }
        }
        listing.leave_out_levels(&excluded);
        listing.name_uniquely();
        Ok(listing)
    }

    /// Its levels, of which there must be some. `path` is what was listed.
    pub fn into_entries(self, path: &Path) -> Result<Vec<Entry>> {
        if self.entries.is_empty() { Err(FormatError::new(path, "it holds no levels")) } else { Ok(self.entries) }
    }

    /// Those that are named as `game.ldtk#Level`.
    fn leave_out_levels(&mut self, excluded: &Patterns) {
        let is_excluded = |entry: &Entry, name| excluded.cover(format!("{}#{name}", entry.path.display()).as_ref());
        self.entries.retain(|entry| !entry.level.clone().is_some_and(|name| is_excluded(entry, name)));
    }

    fn name_uniquely(&mut self) {
        let mut taken = HashSet::new();
        let mut next = HashMap::<String, usize>::new();
        for entry in &mut self.entries {
            let plain = entry.name.clone();
            while !taken.insert(entry.name.to_lowercase()) {
                let number = next.entry(plain.to_lowercase()).or_insert(1);
                *number += 1;
                entry.name = format!("{plain}-{number}");
            }
        }
    }

    fn whole_file(&self, path: &Path) -> Entry {
        Entry { path: path.into(), level: None, world: None, name: paths::stem(path), cache: self.cache.clone() }
    }

    fn in_file(&self, path: &Path) -> Result<Vec<Entry>> {
        if !matches!(extension(path).as_str(), "ldtk" | "json" | "world") {
            return Ok(vec![self.whole_file(path)]);
        }
        let text = read_text(path)?;
        Ok(match Kind::of(path, &text) {
            Kind::Ldtk => {
                let safe = |name: &str| name.replace(|letter: char| !letter.is_alphanumeric() && letter != '-', "_");
                let entry = |name: &str| Entry { name: safe(name), level: Some(name.into()), ..self.whole_file(path) };
                self.cache.get_or(path, || ldtk::Project::parse(&text, path))?.names().map(entry).collect()
            }
            Kind::World => {
                let entry =
                    |map: &PathBuf| Entry { world: Some(path.into()), ..self.whole_file(&paths::beside(map, path)) };
                self.cache.get_or(path, || World::parse(&text, path))?.maps.iter().map(entry).collect()
            }
            _ => vec![self.whole_file(path)],
        })
    }

    /// Returns how many levels it added. `is_wanted` is asked about folders and files alike.
    fn add_folder(&mut self, folder: &Path, is_wanted: &dyn Fn(&Path) -> bool) -> Result<usize> {
        let files = files_in(folder, is_wanted)?;
        let sorted = copies::sort_out(&files, folder, &self.cache);
        self.left_out.extend(sorted.left_out);
        let mut found = Vec::new();
        let mut in_worlds = Vec::new();
        for path in sorted.levels {
            let within = path.strip_prefix(folder).unwrap_or(path).parent().into_iter().flatten();
            let prefix: String = within.map(|part| format!("{}/", part.to_string_lossy())).collect();
            // One that cannot be read is listed, so that opening it says why.
            for entry in self.in_file(path).unwrap_or_else(|_| vec![self.whole_file(path)]) {
                let project = entry.level.as_ref().map_or(String::new(), |_| format!("{}/", paths::stem(path)));
                let list = if entry.world.is_some() { &mut in_worlds } else { &mut found };
                list.push(Entry { name: format!("{prefix}{project}{}", entry.name), ..entry });
            }
        }
        let key =
            |path: &Path, level: &Option<String>| (paths::absolute(path), level.as_ref().map(|it| it.to_lowercase()));
        let mut places: HashMap<_, _> =
            found.iter().enumerate().map(|(place, it)| (key(&it.path, &it.level), place)).collect();
        for map in in_worlds {
            match places.get(&key(&map.path, &None)) {
                Some(&place) => found[place].world = found[place].world.take().or(map.world),
                None if is_wanted(&map.path) || !map.path.exists() => {
                    places.insert(key(&map.path, &None), found.len());
                    found.push(map);
                }
                None => {}
            }
        }
        let links = found.iter().filter_map(|entry| Some((native::link_of(&entry.path)?, entry.path.clone())));
        let linked: HashMap<_, _> = links.map(|(link, from)| (key(&link.path, &link.level), from)).collect();
        let before = self.entries.len();
        for entry in found {
            // A level that links to itself, or to another link, is broken and must be seen to be.
            match linked.get(&key(&entry.path, &entry.level)).filter(|_| native::link_of(&entry.path).is_none()) {
                Some(link) => self.left_out.push((entry.path, NotALevel::Linked(link.clone()))),
                None => self.entries.push(entry),
            }
        }
        Ok(self.entries.len() - before)
    }
}
