//! The rule that says what is solid. The map shows each change at once.

use egui::{Sides, TextEdit, Ui};

use super::identify;
use crate::app::state::{Document, Requests};
use crate::app::theme::{ROW, colours};
use crate::app::widgets::{choice, hint, section, section_with, warning};
use crate::collision::Material;
use crate::format::project::FILE_NAME;
use crate::level::guess::{Choice, choices, guess};
use crate::level::rule::{RuleError, SolidRule};
use crate::level::{InvalidLevel, Level};

#[derive(Default)]
pub(super) struct Scratch {
    /// Finding them scans the level, so they are kept until its structure changes other than by the rule.
    choices: Option<(u64, Vec<Choice>)>,
    /// The rule as it is being typed.
    typed: Option<String>,
}

/// What is wrong with the typed rule.
#[derive(Debug, thiserror::Error)]
enum BadRule {
    #[error(transparent)]
    Spelling(#[from] RuleError),
    #[error(transparent)]
    Level(#[from] InvalidLevel),
}

fn parse(text: &str, level: &Level) -> Result<SolidRule, BadRule> {
    let rule = text.parse::<SolidRule>()?.fitted_to(level);
    // A project's rule may name layers that only its other levels have.
    if !level.takes_project_rule() {
        level.check_rule(&rule)?;
    }
    Ok(rule)
}

/// Those that were raised about the rule as it is, each with the way out that it offers.
fn doubts(ui: &mut Ui, document: &Document, rule: &mut SolidRule) {
    let (about, doubts) = &document.doubts;
    for (index, doubt) in doubts.iter().enumerate().filter(|_| *about == document.level().solid) {
        warning(ui, &format!("In doubt: {}.", doubt.text));
        if let Some(instead) = &doubt.instead
            && ui
                .push_id(index, |ui| ui.button("Yes, change the rule"))
                .inner
                .on_hover_text(instead.to_string())
                .clicked()
        {
            *rule = instead.clone();
        }
    }
}

pub(super) fn show(ui: &mut Ui, document: &Document, scratch: &mut Scratch, requests: &mut Requests) {
    let editor = &document.editor;
    let mut rule = editor.level().solid.clone();
    if section_with(ui, "What is solid", |ui| ui.button("Guess")).on_hover_text("Go back to our guess").clicked() {
        rule = guess(editor.level()).rule;
    }
    identify::show(ui, document, requests);
    ui.add_space(4.0);
    if !rule.is_empty() {
        ui.label(rule.describe());
    }
    doubts(ui, document, &mut rule);
    if editor.level().takes_project_rule() {
        hint(ui, format!("The whole project shares this rule. A change is saved in {FILE_NAME} at once."));
    }
    hint(ui, "Painted collision always collides. The rule adds to it from the other layers.");
    ui.add_space(4.0);

    let kept = scratch.choices.take().filter(|(structure, _)| *structure == editor.structure());
    let choices = kept.map_or_else(|| choices(editor.level()), |(_, choices)| choices);
    for (index, Choice { label, tests }) in choices.iter().enumerate() {
        let mut material = rule.material_of(tests);
        let options = [(None, "no")].into_iter().chain(Material::ALL.iter().map(|&one| (Some(one), one.name())));
        let list = |ui: &mut Ui| {
            let size = egui::vec2(84.0, ROW - 2.0);
            ui.allocate_ui(size, |ui| ui.push_id(index, |ui| choice(ui, label, &mut material, options)).inner).inner
        };
        if Sides::new().shrink_left().wrap().show(ui, |ui| ui.label(label), list).1 {
            rule.set(tests, material);
        }
    }

    section(ui, "The rule as text");
    let mut text = scratch.typed.take().unwrap_or_else(|| rule.to_string());
    let field = TextEdit::multiline(&mut text).hint_text("Such as: layer=Ground; hazard: tile.isSpike").code_editor();
    let field = ui.add(field.lock_focus(false).desired_rows(2).desired_width(f32::INFINITY));
    if field.has_focus() {
        match parse(&text, editor.level()) {
            Ok(typed) if field.changed() => rule = typed,
            Ok(_) => {}
            Err(problem) => _ = ui.colored_label(colours(ui.ctx()).error, problem.to_string()),
        }
        scratch.typed = Some(text);
    }
    let mut structure = editor.structure();
    if rule != editor.level().solid {
        requests.edit("Change what is solid", |level| level.solid = rule);
        // That edit counts as one change of structure, and leaves the choices as they are.
        structure += 1;
    }
    scratch.choices = Some((structure, choices));
}
