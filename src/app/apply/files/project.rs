//! Keeping a level and its project's file in step. A shared setting is written as soon as it has been changed.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::app::state::{Document, DocumentId, ProjectSetting, State};
use crate::format::project::{FILE_NAME, GameFile, Project, Shared, StatedPhysics};
use crate::format::{self, Cache};
use crate::level::{InProject, Level, start};
use crate::sim::Physics;

/// Writes what has changed in any level whose undo step has ended.
pub fn write_changes(state: &mut State) {
    let is_due = |document: &&mut Document| document.level().project.is_some() && !document.editor.is_mid_step();
    let changes: Vec<_> = state.documents_mut().iter_mut().filter(is_due).filter_map(take_change).collect();
    for (id, before, now) in changes {
        let Some(seen) = state.find(id).map(|document| document.file.seen.clone()) else { continue };
        let write = move || {
            // What somebody else has written there has yet to be taken up, so it must still look new.
            let was_current = !seen.is_stale(&now.place.path);
            let written = before.write_changes(&now);
            if written.is_ok() && was_current {
                seen.note(&now.place.path);
            }
            written
        };
        state.jobs.start(format!("Writing {FILE_NAME}"), write, move |state, written| match written {
            Ok(()) => state.notify(format!("Saved in {FILE_NAME}, for the whole project")),
            Err(error) => {
                state
                    .find(id)
                    .into_iter()
                    .for_each(|document| document.editor.edit("Keep the settings here", keep_as_own));
                state.fail(
                    format!("Could not write {FILE_NAME}"),
                    format!("{error}\n\nThe level now keeps these settings itself."),
                );
            }
        });
    }
}

/// The shared settings as they were and as they are, if they differ. A level that has no other change stays saved.
fn take_change(document: &mut Document) -> Option<(DocumentId, Shared, Shared)> {
    let state = document.editor.state();
    if document.file.agreed.as_ref().is_some_and(|agreed| agreed.state == state) {
        return None;
    }
    let before = document.file.agreed.take();
    let own = Shared::own_part(document.editor.level());
    let saved_own = before.as_ref().and_then(|before| before.saved_own.clone()).filter(|_| document.is_unsaved());
    if saved_own.as_ref() == Some(&own) {
        document.file.saved = Some(state);
    }
    document.agree_with_project(saved_own);
    let [before, now] = [before?.shared, document.file.agreed.as_ref()?.shared.clone()];
    (before.place.path == now.place.path && before.differs(&now)).then_some((document.id, before, now))
}

fn keep_as_own(level: &mut Level) {
    level.accepted.iter_mut().for_each(|accepted| accepted.in_project = false);
    level.project = None;
}

/// Gives a level its place in a project and what that holds, as a change that came from the disk.
fn take_up(state: &mut State, id: DocumentId, project: &Project, place: InProject) {
    let Some(document) = state.find(id) else { return };
    let mut level = Level { project: Some(place), ..document.level().clone() };
    if level.takes_project_physics() {
        // What the project leaves out is then as it will be when the level is next opened.
        level.physics = Physics::for_tile(level.tile());
        if level.link.is_some() {
            start::guess_physics(&mut level, document.editor.terrain());
        }
    }
    let shares = level.shared.as_ref() == Some(&project.path);
    let inherited = if shares { format::game::inherit(&mut level, &project.path) } else { Ok(()) };
    if let Err(error) = inherited.and_then(|()| project.give_to(&mut level)) {
        return document.notices.push(format!("The project's settings were not taken: {error}"));
    }
    let saved_own = document.file.agreed.take().and_then(|agreed| agreed.saved_own);
    document.follow_disk(|editor| editor.edit("Take the project's settings", |old| *old = level));
    document.agree_with_project(saved_own);
    document.file.seen.note(&project.path);
    document.file.read.push(project.path.clone());
    document.file.watcher.structure = None;
    document.check.awaits_preset &= !project.file.names_solver();
}

/// Takes up a change that was made to the project's file elsewhere.
pub fn follow(state: &mut State, id: DocumentId, path: PathBuf) {
    let Some(seen) = state.find(id).map(|document| document.file.seen.clone()) else { return };
    let read = move || seen.is_stale(&path).then(|| Project::read(&path));
    state.jobs.start(format!("Reading {FILE_NAME}"), read, move |state, read| {
        let Some(document) = state.find(id) else { return };
        match (read, document.level().project.clone()) {
            (Some(Ok(project)), Some(place)) => take_up(state, id, &project, place),
            (Some(Err(error)), _) => document.notices.push(format!("The project's settings are as they were: {error}")),
            _ => {}
        }
    });
}

/// Finds the project of a level that has just been saved at `path`, which may be a new place.
pub fn look_above(state: &mut State, id: DocumentId, path: PathBuf) {
    let find = move || (Project::nearest(&path, &Cache::default()), path);
    state.jobs.start(format!("Looking for {FILE_NAME}"), find, move |state, (project, path)| {
        let Some(document) = state.find(id) else { return };
        let level = document.level();
        let Ok(Some(project)) = project else {
            if level.project.is_some() && project.is_ok() {
                document.follow_disk(|editor| editor.edit("Leave the project", keep_as_own));
            }
            return;
        };
        let old = level.project.clone().filter(|old| old.path == project.path).unwrap_or_default();
        let gives_physics = old.gives_physics || level.shared.as_ref() == Some(&project.path);
        let place =
            InProject { path: project.path.clone(), name: project.name_for(level, &path), gives_physics, ..old };
        if level.project.as_ref() != Some(&place) {
            take_up(state, id, &project, place);
        }
    });
}

/// Leaves some of a level's settings to the project at `path`. What that does not state yet, it takes from the level.
pub fn join(state: &mut State, id: DocumentId, path: PathBuf, settings: &'static [ProjectSetting]) {
    let Some(document) = state.find(id) else { return };
    let level = document.level().clone();
    let Some(file) = document.file.path.clone().or(level.link.as_ref().map(|link| link.path.clone())) else { return };
    let write = move || joined(&level, &file, &path, settings);
    state.jobs.start(format!("Writing {FILE_NAME}"), write, move |state, joined| match joined {
        Ok((project, place)) => {
            take_up(state, id, &project, place);
            // Its own file still stores what it has just given up.
            state.find(id).into_iter().filter(|it| it.file.path.is_some()).for_each(Document::mark_unsaved);
        }
        Err(error) => state.fail(format!("Could not use {FILE_NAME}"), error),
    });
}

fn joined(
    level: &Level,
    file: &Path,
    path: &Path,
    settings: &[ProjectSetting],
) -> anyhow::Result<(Arc<Project>, InProject)> {
    let folder = |path: &Path| path.parent().and_then(|folder| dunce::canonicalize(folder).ok());
    let is_above = folder(file).zip(folder(path)).is_some_and(|(inner, outer)| inner.starts_with(outer));
    anyhow::ensure!(
        is_above,
        "a project applies to the levels in and under its folder, and {} is not there",
        file.display()
    );
    let [physics, rule] = [ProjectSetting::Physics, ProjectSetting::Rule].map(|setting| settings.contains(&setting));
    GameFile::update(path, |game| {
        if rule && game.solid.is_empty() {
            game.solid = level.solid.clone();
        }
        if physics && game.preset.is_none() && game.physics == StatedPhysics::default() {
            game.preset.clone_from(&level.preset);
            game.state_physics(
                Physics::for_tile(level.tile()),
                level.player_physics().with_setup(level.physics.setup()),
            );
        }
    })?;
    let project = Project::nearest(file, &Cache::default())?.filter(|nearest| format::same_file(&nearest.path, path));
    let project =
        project.ok_or_else(|| anyhow::anyhow!("another {FILE_NAME} is nearer to the level, and applies instead"))?;
    let place = InProject {
        path: project.path.clone(),
        name: project.name_for(level, file),
        gives_physics: physics || level.takes_project_physics(),
        gives_rule: (rule || level.takes_project_rule()) && !project.file.solid.is_empty(),
        ..InProject::default()
    };
    Ok((project, place))
}
