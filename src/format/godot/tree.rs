//! A scene's nodes, with its instances and the scenes that it inherits spelt out.

use std::collections::{BTreeSet, HashMap};
use std::path::PathBuf;
use std::sync::Arc;

use glam::DAffine2;

use super::file::{File, Origin, Part, Properties, Value};
use super::library::{Cost, Library};
use super::remarks::{Remark, Remarks};
use crate::format::{FormatError, Result, extension, paths};

/// Scenes within scenes.
const MOST_NESTING: usize = 64;
/// These become scenes too, with nothing in them for a 2D body to meet.
const MODELS: [&str; 6] = ["glb", "gltf", "blend", "fbx", "dae", "obj"];

/// A node's place in [`Tree::nodes`], which is after its parent's.
pub type NodeId = usize;

#[derive(Clone, Default)]
pub struct Node {
    pub name: String,
    /// Empty if its scene could not be read.
    pub class: String,
    pub parent: Option<NodeId>,
    pub children: Vec<NodeId>,
    /// The sections that speak of it. The last has the last word.
    pub parts: Vec<Part>,
    /// The scene whose root it is.
    pub scene: Option<Arc<File>>,
    /// Where a scene tile's cell puts it in its layer.
    pub cell: Option<DAffine2>,
    /// How many scenes it is within.
    nesting: usize,
    /// Whether it is in a part of the tree that is drawn over the level, where games keep their menus.
    is_overlay: bool,
}

impl Properties for Node {
    fn find(&self, key: &str) -> Option<(&Part, Value<'_>)> {
        self.parts.iter().rev().find_map(|part| part.find(key))
    }
}

impl Node {
    /// That of its scene's file, without the extension.
    pub fn scene_name(&self) -> Option<String> {
        self.scene.as_ref().map(|scene| paths::stem(&scene.path))
    }
}

#[derive(Default)]
pub struct Tree {
    pub nodes: Vec<Node>,
    /// The scenes that are instanced in it, as opposed to inherited by it.
    pub instanced: BTreeSet<PathBuf>,
    by_name: HashMap<(NodeId, String), NodeId>,
}

impl Tree {
    /// Its name after its parent's, since many a body and most shapes are named only after their classes.
    pub fn label(&self, id: NodeId) -> String {
        let node = &self.nodes[id];
        match node.parent.filter(|&parent| parent != 0) {
            Some(parent) => format!("{}/{}", self.nodes[parent].name, node.name),
            None => node.name.clone(),
        }
    }

    /// Whether a section is in the scene itself or in one that it inherits, and not in an instance.
    pub fn is_written_in_root(&self, part: &Part) -> bool {
        self.nodes
            .iter()
            .take(1)
            .flat_map(|root| &root.parts)
            .take(MOST_NESTING)
            .any(|own| Arc::ptr_eq(&own.file, &part.file))
    }

    fn add(&mut self, parent: Option<NodeId>, class: String, nesting: usize) -> NodeId {
        let id = self.nodes.len();
        let is_overlay = class == "CanvasLayer" || parent.is_some_and(|parent| self.nodes[parent].is_overlay);
        parent.into_iter().for_each(|parent| self.nodes[parent].children.push(id));
        self.nodes.push(Node { class, parent, nesting, is_overlay, ..Node::default() });
        id
    }

    /// The node that a `NodePath` leads to.
    pub fn at(&self, from: NodeId, path: &str) -> Option<NodeId> {
        path.split('/')
            .try_fold(from, |at, name| if name == ".." { self.nodes[at].parent } else { self.descend(at, name).ok() })
    }

    /// The node at a path, or else the last that is there on the way.
    fn descend(&self, from: NodeId, path: &str) -> std::result::Result<NodeId, NodeId> {
        let mut names = path.split('/').filter(|name| !matches!(*name, "." | ""));
        names.try_fold(from, |at, name| self.by_name.get(&(at, name.into())).copied().ok_or(at))
    }
}

/// Adds scenes to a tree.
pub struct Builder<'a, 'b> {
    pub tree: &'a mut Tree,
    pub library: &'a mut Library<'b>,
    pub remarks: &'a mut Remarks,
}

/// The scenes that are being added, outermost first, and how many more are around those.
#[derive(Default)]
struct Within {
    scenes: Vec<PathBuf>,
    around: usize,
}

impl Within {
    fn depth(&self) -> usize {
        self.around + self.scenes.len()
    }
}

impl Builder<'_, '_> {
    pub fn add_root(&mut self, scene: &Arc<File>) -> Result<NodeId> {
        self.add_scene(scene, None, &mut Within::default())
    }

    /// Adds the scene that a value of `source` names, in a cell of `layer`.
    pub fn add_tile(&mut self, source: &Part, scene: Value, layer: NodeId, cell: DAffine2) -> Result<()> {
        self.library.spend(Cost::Nodes, 1, source)?;
        let mut within = Within { scenes: Vec::new(), around: self.tree.nodes[layer].nesting };
        let root = self.add_instance(source, scene, Some(layer), &mut within)?;
        self.tree.nodes[root].cell = Some(cell);
        Ok(())
    }

    fn add_scene(&mut self, scene: &Arc<File>, parent: Option<NodeId>, within: &mut Within) -> Result<NodeId> {
        let mut parts = scene.parts("node");
        let first = parts.next().ok_or_else(|| FormatError::new(&scene.path, "it has no nodes, so is not a scene"))?;
        if first.field("parent").is_some() {
            return Err(first.error("the first node must be the root, which has no parent"));
        }
        self.library.spend(Cost::Text, scene.section_count(), &first)?;
        within.scenes.push(paths::absolute(&scene.path));
        let name = self.name_of(&first)?;
        let root = self.add_node(&first, parent, within)?;
        let root = root.ok_or_else(|| first.error("the root has neither a type nor an instance"))?;
        self.tree.nodes[root].name = name;
        self.tree.nodes[root].scene = Some(scene.clone());
        self.tree.nodes[root].parts.push(first);
        parts.try_for_each(|part| self.add_under(root, part, within))?;
        within.scenes.pop();
        Ok(root)
    }

    fn name_of(&mut self, part: &Part) -> Result<String> {
        // It is copied into every shape and message.
        const MOST_LETTERS: usize = 256;
        self.library.spend(Cost::Nodes, 1, part)?;
        self.library.spend(Cost::Text, part.size(), part)?;
        match part.text_field("name")? {
            Some(name) if name.chars().count() <= MOST_LETTERS => Ok(name),
            Some(_) => Err(part.error(format!("this node's name is past the limit of {MOST_LETTERS} characters"))),
            None => Err(part.error("this node has no name")),
        }
    }

    /// Adds or changes a node of the scene with this root.
    fn add_under(&mut self, root: NodeId, part: Part, within: &mut Within) -> Result<()> {
        let name = self.name_of(&part)?;
        let path = part.text_field("parent")?.ok_or_else(|| part.error("this is a second node with no parent"))?;
        let is_unread = |tree: &Tree, id: NodeId| tree.nodes[id].class.is_empty();
        let parent = match self.tree.descend(root, &path) {
            Ok(parent) => parent,
            Err(last) if is_unread(self.tree, last) => return Ok(()),
            Err(_) => {
                self.remarks.add(Remark::Vanished, &format!("{path}/{name}"));
                // Godot's editor hangs such a node on the root.
                if part.field("type").or(part.field("instance")).is_none() {
                    return Ok(());
                }
                root
            }
        };
        let id = match self.add_node(&part, Some(parent), within)? {
            Some(new) => {
                self.tree.by_name.entry((parent, name.clone())).or_insert(new);
                self.tree.nodes[new].name = name;
                new
            }
            None => match self.tree.descend(parent, &name) {
                Ok(changed) => changed,
                Err(_) if is_unread(self.tree, parent) => return Ok(()),
                Err(_) => {
                    self.remarks.add(Remark::Vanished, format!("{path}/{name}").trim_start_matches("./"));
                    return Ok(());
                }
            },
        };
        self.tree.nodes[id].parts.push(part);
        Ok(())
    }

    /// `None` if the section only changes a node that is there.
    fn add_node(&mut self, part: &Part, parent: Option<NodeId>, within: &mut Within) -> Result<Option<NodeId>> {
        if let Some(scene) = part.field("instance") {
            return self.add_instance(part, scene, parent, within).map(Some);
        }
        if let Some(path) = part.text_field("instance_placeholder")? {
            self.remarks.add(Remark::Placeholder, &path);
            return Ok(Some(self.tree.add(parent, String::new(), within.depth())));
        }
        Ok(part.text_field("type")?.map(|class| self.tree.add(parent, class, within.depth())))
    }

    fn add_instance(
        &mut self,
        part: &Part,
        scene: Value,
        parent: Option<NodeId>,
        within: &mut Within,
    ) -> Result<NodeId> {
        let Some((Origin::OtherFile, reference)) = part.follow(scene)? else {
            return Err(scene.expected("a scene in a file of its own"));
        };
        let path = self.library.place_of(&reference)?;
        if within.scenes.contains(&path) {
            return Err(scene.error(format!("{} contains itself", paths::file_name(&path))));
        }
        if within.depth() >= MOST_NESTING {
            return Err(
                scene.error(format!("scenes nest past the limit of {MOST_NESTING} deep, or one contains itself"))
            );
        }
        let is_overlay = parent.is_some_and(|parent| self.tree.nodes[parent].is_overlay);
        let file = match extension(&path).as_str() {
            ending if MODELS.contains(&ending) => None,
            ending if is_overlay && (ending != "tscn" || !path.exists()) => {
                self.remarks.add(Remark::UnreadOverlay, &paths::file_name(&path));
                self.library.files.insert(path);
                None
            }
            _ => self.library.require(&reference)?,
        };
        let Some(file) = file else { return Ok(self.tree.add(parent, String::new(), within.depth())) };
        if parent.is_some() {
            self.tree.instanced.insert(paths::absolute(&file.path));
        }
        self.add_scene(&file, parent, within)
    }
}
