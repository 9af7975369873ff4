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

pub const GOALS: &str = "goal exit finish";
pub const PICKUPS: &str = "coin gem pickup collectible collectable";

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
    (mentions(name, "ground terrain floor block land ceiling") || platform(name)) && !scenery(name)
}

/// It is ground that may be made to jump through.
pub fn platform(name: &str) -> bool {
    mentions(name, "platform ledge bridge")
}

/// It is something to ride on, and not something that only follows a path.
pub fn carries(name: &str) -> bool {
    let moves = mentions(name, "lift elevator raft") || (mentions(name, "moving") && ground(name));
    (moves || platform(name)) && marker(name) != Some(Material::Hazard) && !mentions(name, "enemy enemies camera")
}

pub fn is_platform_alone(name: &str) -> bool {
    platform(name) && is_one_noun(name)
}

/// It says that a layer is the one that matters, and not what is in it.
pub fn principal(name: &str) -> bool {
    mentions(name, "main world level stage") && !scenery(name)
}

/// It is only for looking at.
pub fn scenery(name: &str) -> bool {
    let list = "background backdrop back bg deco decor decoration decorative decal detail shadow sky cloud parallax \
        overlay light lighting prop scenery";
    mentions(name, list) || does_not_collide(name)
}

/// Drawn over the player in some games, and the solid layer in others.
pub fn foreground(name: &str) -> bool {
    mentions(name, "foreground fg front")
}

/// A body passes through it.
pub fn passable(name: &str) -> bool {
    let list = "water waterfall liquid swim empty air void trigger sensor zone spawn start exit goal checkpoint coin gem \
        pickup collectible collectable item camera";
    mentions(name, list) || scenery(name)
}

pub fn slope(name: &str) -> bool {
    mentions(name, "slope ramp")
}

/// It says what touching a thing does, and nothing about whether the thing is also solid.
pub fn hurts(name: &str) -> bool {
    mentions(name, "lethal deadly death kill damage hurt harmful")
}

/// The special material that a name marks.
pub fn marker(name: &str) -> Option<Material> {
    let one_way =
        "oneway semisolid jumpthrough jumpthru passthrough passthru dropthrough dropthru fallthrough onesided";
    if mentions(name, one_way) || name.to_lowercase().replace(['-', '_', ' '], "").contains("1way") {
        Some(Material::OneWay)
    } else if mentions(name, "ladder climbable") {
        Some(Material::Ladder)
    } else {
        let harms = mentions(name, "hazard spike lava acid trap thorn saw danger dangerous poison");
        ((harms && !mentions(name, "door")) || hurts(name)).then_some(Material::Hazard)
    }
}

/// A property of this name holds the word for what its owner is: `type`, `bodyType`, `material`.
pub fn names_a_kind(name: &str) -> bool {
    mentions(name, "body type physic kind material collision")
}

/// A property of this name tunes a collision, and does not switch one on.
pub fn tunes(name: &str) -> bool {
    mentions(name, "group mask category sound damage")
}

/// One word, after an `is` at most: `ground`, `isWater`.
pub fn is_one_noun(name: &str) -> bool {
    split(name).iter().filter(|word| *word != "is").count() == 1
}

/// It names the upper side alone.
pub fn is_top(name: &str) -> bool {
    mentions(name, "top up") && split(name).iter().all(|word| mentions(word, "top up only"))
}

/// It says that a thing collides on its upper side: `collideUp`, `solid_top`.
pub fn from_above(name: &str) -> bool {
    collides(name) && mentions(name, "top up") && !mentions(name, "down bottom")
}

pub fn from_below(name: &str) -> bool {
    collides(name) && mentions(name, "down bottom")
}

pub fn side(name: &str) -> bool {
    mentions(name, "top up down bottom left right")
}

/// It names collision or ground that is not the player's: a fake wall, an enemy's bounds, an old draft.
pub fn set_aside(name: &str) -> bool {
    let is_terrain = collides(name) || wall(name) || ground(name);
    is_terrain
        && mentions(name, "fake illusory enemy enemies npc camera old unused backup")
        && !mentions(name, "player")
}

/// It stands on the ground, and is solid in most games.
pub fn obstacle(name: &str) -> bool {
    mentions(name, "crate box boxes pipe brick barrel breakable destructible") && !scenery(name)
}
