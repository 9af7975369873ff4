//! What each overlay's marks look like, and what they mean.

use glam::DVec2;

use super::{Overlay, Scene, marks, palette, reach, surface};
use crate::collision::{Collider, Seam};
use crate::geometry::{Face, Rect};
use crate::reach::Stretch;
use crate::referee::Kind;

/// Draws a sample in the given room, and says what it means.
pub type Entry = (fn(&mut Scene, Rect), &'static str);

fn ends(room: Rect) -> [DVec2; 2] {
    [DVec2::new(room.x, room.centre().y), DVec2::new(room.max().x, room.centre().y)]
}

fn body(room: Rect) -> [DVec2; 4] {
    Rect::new(room.centre(), DVec2::ZERO).grown(room.h / 2.0).corners()
}

fn floor(room: Rect) -> Stretch {
    Stretch { x: room.x, y: room.max().y, w: room.w, y2: None, h: None }
}

pub fn entries(overlay: Overlay) -> &'static [Entry] {
    match overlay {
        Overlay::Colliders => &[(|scene, room| surface::collider(scene, &Collider::solid(room)), "A collider")],
        Overlay::Faces => &[
            (|scene, room| surface::exposed(scene, &Face::new(ends(room)[0], ends(room)[1]), 1.0), "Exposed face"),
            (|scene, room| scene.dashes(ends(room)[0], ends(room)[1], 1.0, palette::BURIED), "Buried face"),
        ],
        Overlay::Seams => &[
            (|scene, room| surface::seam(scene, &Seam { at: room.centre(), normal: DVec2::Y }, 1.0), "Seam"),
            (surface::block, "A quadrant, if the engine merges tiles"),
        ],
        Overlay::Penetration => &[
            (|scene, room| scene.fill(body(room), palette::OVERLAP), "Overlap"),
            (|scene, room| scene.arrow(ends(room)[0], ends(room)[1], 2.0, palette::OVERLAP), "The axis taken"),
        ],
        Overlay::Tunneling => &[
            (|scene, room| scene.outline(body(room), 1.5, palette::of_kind(Kind::Tunnel)), "Body at each step"),
            (|scene, room| scene.rect(room, palette::of_kind(Kind::Tunnel).faded(0.3)), "Swept path"),
            (|scene, room| scene.outline(body(room), 1.5, palette::RIGHT), "Where it should be"),
        ],
        Overlay::Trails => &[
            (|scene, room| scene.line(ends(room), 1.5, palette::rgb(0xbfe3f5)), "Trail"),
            (|scene, room| scene.line(ends(room), 4.0, palette::OLD_TRAIL.faded(0.45)), "Trail before the change"),
        ],
        Overlay::Velocity => {
            &[(|scene, room| scene.arrow(ends(room)[0], ends(room)[1], 1.5, palette::WHITE), "Velocity")]
        }
        Overlay::Findings => &[
            (
                |scene, room| {
                    scene.line(ends(room), 2.0, palette::of_kind(Kind::Snag));
                    marks::marker(scene, Kind::Snag, room.centre(), 4.0, 1.0);
                },
                "Found by the check",
            ),
            (|scene, room| scene.rect(room, palette::OLD_TRAIL.faded(0.3)), "Left out: outside or walled off"),
        ],
        Overlay::Reach => &[
            (|scene, room| reach::unreached(scene, &floor(room), room.h), "Ground that is not reached"),
            (|scene, room| reach::highlight(scene, &floor(room), room.h, palette::TRAP), "Trap"),
            (|scene, room| reach::line(scene, &ends(room), palette::TIGHT), "Route: the redder, the tighter"),
        ],
    }
}
