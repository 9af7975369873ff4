//! What the names that people give to layers, classes and properties say about collision.

use crate::collision::Material;

/// Lower-case words, split at punctuation, digits and changes of case: `isOneWay_2` is `is`, `one`, `way`.
pub fn split(name: &str) -> Vec<String> {
    let mut words = Vec::<String>::new();
    let mut previous = ' ';
    for letter in name.chars() {
        if letter.is_alphabetic() {
            if !previous.is_alphabetic() || (previous.is_lowercase() && letter.is_uppercase()) {
                words.push(String::new());
            }
            words.last_mut().into_iter().for_each(|word| word.extend(letter.to_lowercase()));
        }
        previous = letter;
    }
    words
}

/// Whether a word of the name, or two in a row run together, is in the list, singular or plural.
pub fn mentions(name: &str, list: &str) -> bool {
    let words = split(name);
    let listed = |word: &str| list.split(' ').any(|entry| word == entry || word.strip_suffix('s') == Some(entry));
    words.iter().any(|word| listed(word)) || words.windows(2).any(|pair| listed(&pair.concat()))
}

const COLLIDES: &str = "collision collide collider collidable colliding coll collisionlayer collisionmap colision \
    colisiones kollision solid blocking blocked blocker obstacle impassable impassible unwalkable physic hitbox hitboxes";

/// It says outright that a thing collides.
pub fn collides(name: &str) -> bool {
    mentions(name, COLLIDES) && !does_not_collide(name)
}

/// It says outright that a thing does not: `nocollide`, `non_solid`, `walkable`.
pub fn does_not_collide(name: &str) -> bool {
    let negated = |word: &String| {
        ["no", "non", "not"].iter().any(|no| word.strip_prefix(no).is_some_and(|rest| mentions(rest, COLLIDES)))
    };
    let denies = mentions(name, "no non not ignore disable");
    split(name).iter().any(negated)
        || (denies && mentions(name, COLLIDES))
        || (!denies && mentions(name, "walkable passable"))
}

/// Walls are solid in every kind of game.
pub fn wall(name: &str) -> bool {
    mentions(name, "wall") && !scenery(name)
}

/// It is solid in a platformer, but may be the floor of a top-down map.
pub fn ground(name: &str) -> bool {
    mentions(name, "ground terrain platform floor block land main world level") && !scenery(name)
}

/// It is only for looking at.
pub fn scenery(name: &str) -> bool {
    let list = "background backdrop back bg deco decor decoration decal detail shadow shading sky cloud parallax \
        fringe overlay light prop scenery";
    mentions(name, list) || does_not_collide(name)
}

/// Drawn over the player in some games, and the solid layer in others.
pub fn foreground(name: &str) -> bool {
    mentions(name, "foreground fg front")
}

/// A body passes through it.
pub fn passable(name: &str) -> bool {
    let list = "water empty air void trigger sensor zone spawn start exit goal checkpoint coin pickup item camera";
    mentions(name, list) || scenery(name)
}

/// It says what touching a thing does, and nothing about whether the thing is also solid.
pub fn hurts(name: &str) -> bool {
    mentions(name, "lethal deadly death kill damage hurt harmful")
}

/// The special material that a name marks.
pub fn marker(name: &str) -> Option<Material> {
    if mentions(name, "oneway semisolid jumpthrough jumpthru passthrough dropthrough") {
        Some(Material::OneWay)
    } else if mentions(name, "ladder climbable") {
        Some(Material::Ladder)
    } else {
        (mentions(name, "hazard spike lava acid") || hurts(name)).then_some(Material::Hazard)
    }
}
