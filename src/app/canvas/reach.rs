//! Where the player can get to, over the level.

use crate::app::state::{BottomTab, Document, LEDGE_REACH, Searched};
use crate::draw::reach::{self, Verdict};
use crate::draw::{Overlays, Scene, palette};
use crate::level::tools::Tool;

/// The latest search, if it is to be drawn.
pub fn shown(document: &Document, overlays: Overlays) -> Option<&Searched> {
    document.reach.searched().filter(|_| document.wants_reach(overlays))
}

pub fn is_looked_at(document: &Document) -> bool {
    document.bottom_tab == BottomTab::Reach
}

pub fn draw(scene: &mut Scene, document: &Document, Searched { reach, marks, tuning, .. }: &Searched) {
    let tile = document.level().tile();
    marks.draw_ground(scene);
    for (gain, colour) in tuning.iter().flat_map(|it| [(&it.opened, palette::RIGHT), (&it.closed, palette::WRONG)]) {
        gain.ground.iter().for_each(|stretch| reach::highlight(scene, stretch, marks.height, colour));
        gain.targets.iter().for_each(|target| scene.outline(target.trigger.bounds.corners(), 2.5, colour));
    }
    let pointer = document.pointer.filter(|_| document.tools.tool() == Tool::Route);
    if let Some(ledge) = pointer.and_then(|pointer| reach.ledge_at(pointer.world, LEDGE_REACH * tile.y)) {
        reach::highlight(scene, &ledge.stretch, marks.height, palette::WHITE);
        let verdict = if ledge.is_reached { Verdict::Reached } else { Verdict::Missed };
        reach::verdict(scene, verdict, ledge.stretch.bounds().centre(), reach::RADIUS);
    }
    marks.draw_targets(scene);
    match document.reach.answer().filter(|_| is_looked_at(document)) {
        Some(answer) => match &answer.miss {
            Some(miss) => {
                reach::line(scene, &answer.way.path, palette::WRONG);
                scene.outline(answer.area.grown(scene.points(2.0)).corners(), 1.5, palette::WHITE);
                reach::closest(
                    scene,
                    miss.telling(),
                    reach.physics().body,
                    &miss.words_in_tiles(document.level().tile(), |at| document.atlas().place(at)),
                );
            }
            None => answer.way.draw(scene, tile),
        },
        None => marks.way.iter().filter(|_| is_looked_at(document)).for_each(|way| way.draw(scene, tile)),
    }
}
