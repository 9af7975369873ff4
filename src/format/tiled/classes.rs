//! What things inherit. Tiled saves only the properties that differ from a thing's tile and its class.

use std::collections::HashMap;
use std::path::PathBuf;
use std::rc::Rc;

use serde::Deserialize;

use super::error::TiledError;
use super::extras;
use super::properties::take_type;
use crate::format::limits::MOST_INHERITED_BYTES;
use crate::level::{EntityKind, MOST_NESTING, Object, Properties, TileInfo, Value};

/// What a class may be given to. Two classes may share a name if they are for different things.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Owner {
    Map,
    Layer,
    Object,
    Tile,
    Tileset,
    Property,
    /// Things that a level does not have, such as terrain sets.
    #[serde(other)]
    Other,
}

/// The classes of a project, and how much has been copied from them and from tiles.
#[derive(Default)]
pub struct Classes {
    pub project: PathBuf,
    members: HashMap<Owner, HashMap<String, Rc<Properties>>>,
    /// Those that are for objects. Their sizes are left to the map.
    pub kinds: Vec<EntityKind>,
    /// The values of each enum.
    pub enums: HashMap<String, Vec<String>>,
    copied_bytes: u64,
    /// The first property whose class is not named, as none is in Lua.
    unnamed: Option<String>,
}

impl Classes {
    /// Replaces any class of that name for these owners.
    pub fn define(&mut self, name: &str, owners: &[Owner], members: Properties) {
        let members = Rc::new(members);
        for &owner in owners.iter().filter(|_| !name.is_empty()) {
            self.members.entry(owner).or_default().insert(name.into(), members.clone());
        }
    }

    pub fn inherit_from_tile(&mut self, object: &mut Object, tile: &TileInfo) -> Result<(), TiledError> {
        if object.kind.is_empty() {
            self.spend(tile.kind.len())?;
            object.kind.clone_from(&tile.kind);
        }
        self.copy_absent(&tile.properties, &mut object.properties)
    }

    /// Adds the members of a thing's class that it does not state, and likewise within its class-typed properties.
    pub fn complete(&mut self, owner: Owner, class: &str, properties: &mut Properties) -> Result<(), TiledError> {
        self.complete_at(0, owner, class, properties)
    }

    pub fn warning(&self) -> Option<String> {
        let name = self.unnamed.as_ref().filter(|_| self.members.contains_key(&Owner::Property))?;
        let project = self.project.display();
        Some(format!("the map does not name the class of property {name:?}, so it lacks any defaults in {project}"))
    }

    fn complete_at(
        &mut self,
        depth: usize,
        owner: Owner,
        class: &str,
        properties: &mut Properties,
    ) -> Result<(), TiledError> {
        if let Some(members) = self.members.get(&owner).and_then(|classes| classes.get(class)).cloned() {
            if depth > MOST_NESTING {
                return Err(TiledError::ClassNesting { class: class.into(), project: self.project.clone() });
            }
            for (name, value) in properties.iter_mut() {
                if let Some(member) = members.get(name) {
                    self.spend(if let Value::Record { class, .. } = member { class.len() } else { 0 })?;
                    take_type(value, member);
                }
            }
            self.copy_absent(&members, properties)?;
        }
        properties.iter_mut().try_for_each(|(name, value)| self.complete_value(depth + 1, name, value))
    }

    fn complete_value(&mut self, depth: usize, name: &str, value: &mut Value) -> Result<(), TiledError> {
        match value {
            Value::Record { class, fields } => {
                if class.is_empty() {
                    self.unnamed.get_or_insert_with(|| name.into());
                }
                self.complete_at(depth, Owner::Property, class, fields)
            }
            Value::List(items) => items.iter_mut().try_for_each(|item| self.complete_value(depth + 1, name, item)),
            _ => Ok(()),
        }
    }

    fn copy_absent(&mut self, from: &Properties, to: &mut Properties) -> Result<(), TiledError> {
        for (name, value) in from {
            // Our own settings speak only for what holds them.
            if !to.contains_key(name) && name != extras::PROPERTY {
                self.spend(name.len() + bytes_in(value))?;
                to.insert(name.clone(), value.clone());
            }
        }
        Ok(())
    }

    /// A few classes that each hold several of the next can stand for more values than there is memory.
    fn spend(&mut self, bytes: usize) -> Result<(), TiledError> {
        self.copied_bytes += bytes as u64;
        if self.copied_bytes > MOST_INHERITED_BYTES { Err(TiledError::InheritedCopies) } else { Ok(()) }
    }
}

/// About the memory that a copy takes.
fn bytes_in(value: &Value) -> usize {
    const ENTRY: usize = size_of::<(String, Value)>();
    /// A map allots room for this many entries at a time.
    const LEAST_ENTRIES: usize = 11;
    ENTRY
        + match value {
            Value::Text(text) | Value::File(text) => text.len(),
            Value::List(items) => items.iter().map(bytes_in).sum(),
            Value::Record { class, fields } => {
                let members: usize = fields.iter().map(|(name, value)| name.len() + bytes_in(value)).sum();
                LEAST_ENTRIES * ENTRY + class.len() + members
            }
            _ => 0,
        }
}
