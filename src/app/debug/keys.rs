//! The keys that steer the player.

use egui::{Context, Event, Key};

use crate::sim::Input;

const LEFT: [Key; 2] = [Key::ArrowLeft, Key::A];
const RIGHT: [Key; 2] = [Key::ArrowRight, Key::D];
const UP: [Key; 2] = [Key::ArrowUp, Key::W];
const DOWN: [Key; 2] = [Key::ArrowDown, Key::S];
const JUMP: [Key; 1] = [Key::Space];

#[derive(Default)]
pub struct Keys {
    held: Vec<Key>,
    /// Pressed since the last step, which in slow motion may be many frames ago.
    tapped: Vec<Key>,
}

impl Keys {
    /// With `capture`, nothing else in the window sees them.
    pub fn read(&mut self, ctx: &Context, capture: bool) {
        let steers = |key: &Key| [&LEFT[..], &RIGHT, &UP, &DOWN, &JUMP].iter().any(|keys| keys.contains(key));
        if ctx.text_edit_focused() {
            return *self = Self::default();
        }
        ctx.input_mut(|input| {
            self.held = input.keys_down.iter().copied().filter(|key| steers(key) && !input.modifiers.command).collect();
            input.events.retain(|event| match event {
                Event::Key { key, pressed, modifiers, .. } if capture && steers(key) && !modifiers.command => {
                    self.tapped.extend(pressed.then_some(*key));
                    false
                }
                _ => true,
            });
        });
        // Arrows would otherwise walk the focus across the panels, and Space press whatever it reached.
        if let Some(id) = ctx.memory(|memory| memory.focused()).filter(|_| capture) {
            ctx.memory_mut(|memory| memory.surrender_focus(id));
        }
    }

    /// The input for one step.
    pub fn take(&mut self) -> Input {
        let tapped = std::mem::take(&mut self.tapped);
        let any = |keys: &[Key]| keys.iter().any(|key| self.held.contains(key) || tapped.contains(key));
        Input { left: any(&LEFT), right: any(&RIGHT), up: any(&UP), down: any(&DOWN), jump: any(&JUMP) }
    }
}
