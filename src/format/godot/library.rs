//! The files that a scene refers to: finding them, reading each once, and noting those that are not there.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::file::{BINARY, File, Origin, Part, PartId, Properties, Value};
use super::uids::{Index, PROJECT_FILE, uid_of};
use crate::format::{Cache, FormatError, Result, extension, paths, read_text};

/// Nodes, and cells that become shapes of their own.
const MOST_NODES: usize = 250_000;
/// The text of nodes and shapes, counted once for each instance.
const MOST_TEXT_BYTES: usize = 1 << 27;
/// Of shapes, counted in the same way.
const MOST_VERTICES: usize = 2_000_000;

/// What instancing multiplies.
#[derive(Clone, Copy)]
pub enum Cost {
    Nodes,
    Text,
    Vertices,
}

/// A resource, and its class.
#[derive(Clone)]
pub struct Resource {
    pub class: Arc<str>,
    pub part: Part,
}

pub struct Library<'a> {
    cache: &'a Cache,
    /// The folder that `res://` stands for.
    pub root: Option<PathBuf>,
    /// All that were asked for, found or not.
    pub files: BTreeSet<PathBuf>,
    /// Those that could change what collides.
    pub missing: BTreeSet<PathBuf>,
    places: HashMap<PartId, PathBuf>,
    /// Keeps them, so that the ids of their parts stay apart.
    loaded: HashMap<PathBuf, Arc<File>>,
    resources: HashMap<PartId, Option<Resource>>,
    spent: [usize; 3],
}

/// The folder of the Godot project that a file is in.
pub fn root_above(file: &Path) -> Option<PathBuf> {
    paths::absolute(file).ancestors().skip(1).find(|folder| folder.join(PROJECT_FILE).is_file()).map(PathBuf::from)
}

pub fn is_binary(path: &Path) -> bool {
    matches!(extension(path).as_str(), "scn" | "res")
}

impl<'a> Library<'a> {
    pub fn new(scene: &Path, cache: &'a Cache) -> Self {
        Self {
            cache,
            root: root_above(scene),
            files: BTreeSet::new(),
            missing: BTreeSet::new(),
            places: HashMap::new(),
            loaded: HashMap::new(),
            resources: HashMap::new(),
            spent: [0; 3],
        }
    }

    /// Refuses, at `part`, a scene that asks for too much.
    pub fn spend(&mut self, cost: Cost, amount: usize, part: &Part) -> Result<()> {
        let (most, unit) = match cost {
            Cost::Nodes => (MOST_NODES, "nodes"),
            Cost::Text => (MOST_TEXT_BYTES, "bytes of text"),
            Cost::Vertices => (MOST_VERTICES, "vertices"),
        };
        self.spent[cost as usize] += amount;
        if self.spent[cost as usize] > most {
            return Err(part.error(format!("the scene, with all its instances, is past the limit of {most} {unit}")));
        }
        Ok(())
    }

    pub fn index(&self) -> Result<Option<Arc<Index>>> {
        self.root.as_ref().map(|root| self.cache.get_or(root, || Index::of(root))).transpose()
    }

    /// The file that an `ext_resource` stands for. Its uid wins over its path.
    pub fn place_of(&mut self, reference: &Part) -> Result<PathBuf> {
        if let Some(known) = self.places.get(&reference.id()) {
            return Ok(known.clone());
        }
        let written = reference.text_field("path")?.ok_or_else(|| reference.error("this resource has no path"))?;
        let by_path = self.resolve(&written, &reference.file.path);
        let uid = reference.text_field("uid")?.or(written.starts_with("uid://").then_some(written));
        // A file that was copied outside Godot shares its uid, so a path that agrees settles it.
        let place = match uid.filter(|uid| uid_of(&by_path).as_ref() != Some(uid)) {
            Some(uid) => self.index()?.and_then(|index| index.find(&uid).cloned()).unwrap_or(by_path),
            None => by_path,
        };
        self.places.insert(reference.id(), place.clone());
        Ok(place)
    }

    fn resolve(&self, written: &str, from: &Path) -> PathBuf {
        let Some(within) = written.strip_prefix("res://") else { return paths::resolve(written, from) };
        let under = |root: &Path| paths::resolve(within.trim_start_matches('/'), &root.join(PROJECT_FILE));
        match &self.root {
            Some(root) => under(root),
            None => {
                let mut tried = paths::absolute(from).ancestors().skip(1).map(under).collect::<Vec<_>>().into_iter();
                tried.clone().find(|file| file.is_file()).or(tried.next()).unwrap_or_default()
            }
        }
    }

    /// The file that a property refers to, if it is kept in one.
    pub fn path_in(&mut self, owner: &impl Properties, key: &str) -> Result<Option<PathBuf>> {
        let Some((part, value)) = owner.find(key) else { return Ok(None) };
        let external = part.follow(value)?.filter(|(origin, _)| *origin == Origin::OtherFile);
        external.map(|(_, reference)| self.place_of(&reference)).transpose()
    }

    /// A text scene or resource, or `None` if it is not there.
    pub fn load(&mut self, path: &Path) -> Result<Option<Arc<File>>> {
        if let Some(known) = self.loaded.get(path) {
            return Ok(Some(known.clone()));
        }
        self.files.insert(path.into());
        if !path.exists() {
            return Ok(None);
        }
        let file = self.cache.get_or(path, || File::parse(read_text(path)?, path))?;
        self.loaded.insert(path.into(), file.clone());
        Ok(Some(file))
    }

    /// The same for a file that could change what collides, and that `reference` names.
    pub fn require(&mut self, reference: &Part) -> Result<Option<Arc<File>>> {
        let path = self.place_of(reference)?;
        if path.exists() && !matches!(extension(&path).as_str(), "tscn" | "tres" | "escn") {
            let why = if is_binary(&path) { BINARY } else { "only an importer in Godot can make a scene of it" };
            return Err(reference.error(format!("what collides depends on {}: {why}", paths::file_name(&path))));
        }
        let file = self.load(&path)?;
        if file.is_none() {
            self.missing.insert(path);
        }
        Ok(file)
    }

    /// The resource that a property holds, wherever it is kept.
    pub fn resource(&mut self, owner: &impl Properties, key: &str) -> Result<Option<Resource>> {
        owner.find(key).map_or(Ok(None), |(part, value)| self.resource_in(part, value))
    }

    pub fn resource_in(&mut self, part: &Part, value: Value) -> Result<Option<Resource>> {
        let Some((origin, target)) = part.follow(value)? else { return Ok(None) };
        if let Some(known) = self.resources.get(&target.id()) {
            return Ok(known.clone());
        }
        let found = match origin {
            Origin::SameFile => Some(Resource { class: class_of(&target)?, part: target.clone() }),
            Origin::OtherFile => self.require(&target)?.as_ref().map(main_resource).transpose()?,
        };
        self.resources.insert(target.id(), found.clone());
        Ok(found)
    }
}

fn class_of(header: &Part) -> Result<Arc<str>> {
    Ok(header.text_field("type")?.ok_or_else(|| header.error("this resource has no type"))?.into())
}

pub fn main_resource(file: &Arc<File>) -> Result<Resource> {
    match file.parts("gd_resource").next().zip(file.parts("resource").next()) {
        Some((header, part)) => Ok(Resource { class: class_of(&header)?, part }),
        None => Err(FormatError::new(&file.path, "it has no [resource] section; it may have been cut short")),
    }
}
