//! The `.tiled-project` file, which defines the classes that a map only names.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};

use serde::Deserialize;

use super::classes::Owner;
use super::model::{self, Property};
use super::parse::parse;
use super::properties;
use super::reader::Reader;
use crate::format::{Cache, Result, json, paths, read_text};
use crate::level::{Colour, EntityKind, Level};

/// What Tiled gives a class until somebody chooses.
const NO_COLOUR: Colour = Colour([0xa0, 0xa0, 0xa4, 0xff]);

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Project {
    property_types: Vec<PropertyType>,
    /// Where the classes of objects and tiles were kept before Tiled 1.9.
    object_types_file: String,
}

/// A class or an enum.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct PropertyType {
    name: String,
    #[serde(rename = "type")]
    kind: String,
    /// Before Tiled 1.9 a class was only for properties.
    use_as: Option<Vec<Owner>>,
    members: Vec<Property>,
    color: String,
    values: Vec<String>,
    /// Whether an enum's value is any number of its values.
    values_as_flags: bool,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct ObjectTypes {
    objecttypes: Vec<ObjectType>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct ObjectType {
    name: String,
    properties: Vec<Property>,
}

/// The project files in a folder, by name.
struct ProjectFiles(Vec<PathBuf>);

fn projects_in(folder: &Path) -> ProjectFiles {
    let names = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.file_name());
    // macOS leaves a `._NAME` beside each file on other systems' disks.
    let is_project = |name: &[u8]| name.ends_with(b".tiled-project") && !name.starts_with(b"._");
    let files = names.filter(|name| is_project(name.as_encoded_bytes())).map(|name| folder.join(name));
    let mut files: Vec<_> = files.filter(|file| !file.is_dir()).collect();
    files.sort();
    ProjectFiles(files)
}

impl Reader {
    /// Takes the classes of the nearest project at or above the map.
    pub fn read_project(&mut self, cache: &Cache) -> Result<()> {
        // Listing a folder again for each map in it would grow with the square of their number.
        let listed =
            self.absolute.ancestors().skip(1).flat_map(|folder| cache.get_or(folder, || Ok(projects_in(folder))));
        let nearest = listed.into_iter().find(|files| !files.0.is_empty());
        let Some((file, others)) = nearest.as_ref().and_then(|files| files.0.split_first()) else { return Ok(()) };
        if let Some(other) = others.first() {
            let [file, other] = [file, other].map(|it| it.display());
            self.warnings.push(format!("classes are taken from {file}, and not from {other} beside it"));
        }
        self.files.push(file.clone());
        let project = cache.get_or(file, || json::parse::<Project>(&read_text(file)?, file))?;
        self.classes.project.clone_from(file);
        // Tiled finds the first of two with one name.
        let enums = project.property_types.iter().rev().filter(|it| it.kind == "enum" && !it.values_as_flags);
        self.classes.enums = enums.map(|it| (it.name.clone(), it.values.clone())).collect();
        for class in project.property_types.iter().rev().filter(|it| it.kind == "class") {
            let members = self.in_map_terms(properties::read(&class.members), file);
            if class.use_as.as_ref().is_some_and(|owners| owners.contains(&Owner::Object)) {
                self.classes.kinds.push(EntityKind {
                    name: class.name.clone(),
                    colour: properties::read_colour(&class.color).filter(|&it| it != NO_COLOUR).unwrap_or_default(),
                    properties: members.clone(),
                    choices: self.choices_in(&class.members),
                    ..EntityKind::default()
                });
            }
            self.classes.define(&class.name, class.use_as.as_deref().unwrap_or(&[Owner::Property]), members);
        }
        if project.object_types_file.is_empty() {
            return Ok(());
        }
        self.read_object_types(&paths::resolve(&project.object_types_file, file))
    }

    /// Those of the properties that are enums, or lists of one.
    fn choices_in(&self, properties: &[Property]) -> BTreeMap<String, Vec<String>> {
        let choices = |property: &Property| {
            let in_xml = property.properties.first().filter(|_| property.kind == "list");
            let in_json = || property.value.get(0).and_then(|item| item.get("propertytype")?.as_str());
            let name = in_xml.map(|item| item.propertytype.as_str()).or_else(in_json).unwrap_or(&property.propertytype);
            Some((property.name.clone(), self.classes.enums.get(name)?.clone()))
        };
        properties.iter().filter_map(choices).collect()
    }

    /// Gives the level a kind for each of the project's classes of object, and each kind the choices of the enums that
    /// its class or its objects in `layers` use. A kind that the level already has keeps all else.
    pub fn declare_kinds(&self, layers: &[model::Layer], level: &mut Level) {
        let mut found = Vec::from_iter(self.classes.kinds.iter().rev().cloned());
        let mut waiting = Vec::from_iter(layers);
        while let Some(layer) = waiting.pop() {
            waiting.extend(layer.layers.iter().flatten());
            found.extend(layer.objects.iter().flatten().filter_map(|object| {
                let choices = Some(self.choices_in(&object.properties)).filter(|choices| !choices.is_empty())?;
                let name = [&object.class, &object.kind].into_iter().flatten().find(|name| !name.is_empty())?.clone();
                Some(EntityKind { name, choices, ..EntityKind::default() })
            }));
        }
        let size = level.tile();
        let kinds = &mut level.entity_kinds;
        let mut places: HashMap<_, _> = kinds.iter().map(|kind| kind.name.clone()).zip(0..).collect();
        for kind in found.into_iter().filter(|kind| !kind.name.is_empty()) {
            let place = *places.entry(kind.name.clone()).or_insert(kinds.len());
            match kinds.get_mut(place) {
                Some(known) => known.choices.extend(kind.choices),
                None => kinds.push(EntityKind { size, ..kind }),
            }
        }
    }

    fn read_object_types(&mut self, file: &Path) -> Result<()> {
        self.files.push(file.into());
        if !file.exists() {
            self.palette.missing.insert(file.into());
            let file = file.display();
            self.warnings.push(format!("the object types {file} are missing; objects and tiles lack their defaults"));
            return Ok(());
        }
        let text = read_text(file)?;
        let types: Vec<ObjectType> = if text.trim_start().starts_with('[') {
            json::parse(&text, file)?
        } else {
            parse::<ObjectTypes>(&text, file, "objecttypes")?.objecttypes
        };
        for class in types {
            let members = self.in_map_terms(properties::read(&class.properties), file);
            self.classes.define(&class.name, &[Owner::Object, Owner::Tile], members);
        }
        Ok(())
    }
}
