//! Ways in which other editors have lost their users' work.

use std::process::{Command, Stdio};

use glam::{IVec2, UVec2};
use snagless::format;
use snagless::level::{Block, Content, Level, Value};

use super::{Folder, assert_says, layer, tiles};

#[test]
fn saving_with_a_tileset_missing_keeps_every_tile_id() {
    let folder = Folder::with_fixtures();
    let whole = folder.open("room.tmx").level;
    let tileset = folder.text("room.tsx");
    std::fs::remove_file(folder.path("room.tsx")).unwrap();
    let opened = folder.open("room.tmx");
    assert_says(&opened.warnings[0], "room.tsx is missing");
    for name in ["copy.ron", "copy.tmx", "copy.tmj"] {
        folder.save(&Level { link: None, ..opened.level.clone() }, name);
        assert_eq!(tiles(&folder.open(name).level, "Ground"), tiles(&whole, "Ground"), "{name}");
    }
    folder.write("room.tsx", tileset);
    assert_eq!(folder.open("copy.tmx").level.tilesets, whole.tilesets);
}

#[test]
fn resizing_a_tileset_image_moves_no_tile() {
    let folder = Folder::with_fixtures();
    image::RgbaImage::new(64, 32).save(folder.path("room.png")).unwrap();
    folder.ok("convert room.tmx -o copy.ron");
    let pictures = |name| {
        let level = folder.open(name).level;
        tiles(&level, "Ground")
            .iter()
            .map(|(_, tile)| level.tilesets[0].image_of(tile.id()).unwrap().1)
            .collect::<Vec<_>>()
    };
    let before = pictures("copy.ron");
    image::RgbaImage::new(160, 48).save(folder.path("room.png")).unwrap();
    assert_eq!((pictures("copy.ron"), pictures("room.tmx")), (before.clone(), before));
}

#[test]
fn a_backslash_in_a_text_field_survives_every_format() {
    let folder = Folder::with_fixtures();
    let mut level = folder.open("version-1.ron").level;
    let text = Value::Text("C:\\users\\\"x\"\\u12 \\".into());
    level.object_mut(7).unwrap().properties.insert("back\\slash".into(), text.clone());
    for name in ["copy.ron", "copy.tmx", "copy.tmj"] {
        folder.save(&level, name);
        assert_eq!(layer(&folder.open(name).level, "Objects").objects()[0].properties["back\\slash"], text);
    }
}

#[test]
#[cfg(unix)]
fn a_save_that_fails_keeps_the_old_file_and_leaves_nothing_beside_it() {
    let folder = Folder::with_fixtures();
    // A file with a hard link is written in place, and may be shorter or longer than what fits.
    std::fs::hard_link(folder.write("short.ron", "old"), folder.path("short-too.ron")).unwrap();
    std::fs::hard_link(folder.write("long.ron", "old ".repeat(9999)), folder.path("long-too.ron")).unwrap();
    let names = folder.names();
    for name in ["version-1.ron", "short.ron", "long.ron"] {
        let old = folder.text(name);
        // A limit on file size stands in for a full disk.
        let script = r#"trap "" XFSZ; ulimit -f 1; exec "$0" convert room.tmx -o "$1""#;
        let arguments = ["-c", script, env!("CARGO_BIN_EXE_snagless"), name];
        let ran = Command::new("sh").current_dir(folder.path("")).args(arguments).output().unwrap();
        assert_eq!(ran.status.code(), Some(2));
        assert_says(&String::from_utf8_lossy(&ran.stderr), &format!("{name}: could not write it"));
        assert_eq!((folder.text(name), &folder.names()), (old, &names));
    }
}

#[test]
#[cfg(unix)]
fn saving_through_symbolic_links_writes_their_target_with_the_usual_mode() {
    use std::os::unix::fs::symlink;
    let folder = Folder::new();
    folder.write("level.csv", "0,0\n1,1\n");
    let usual = folder.write("far/usual", "").metadata().unwrap().permissions();
    let links = [("link.ron", "far/next.ron"), ("far/next.ron", "../far/real.ron"), ("loop.ron", "loop.ron")];
    links.iter().for_each(|(link, target)| symlink(target, folder.path(link)).unwrap());
    symlink("no/folder.ron", folder.path("lost.ron")).unwrap();
    // The target is missing the first time, and there the second.
    for _ in 0..2 {
        folder.ok("convert level.csv -o link.ron");
        assert_says(&folder.text("far/real.ron"), "snagless-level");
        assert_eq!(folder.path("far/real.ron").metadata().unwrap().permissions(), usual);
        folder.write("far/real.ron", "old");
    }
    assert_says(&folder.refused("convert level.csv -o loop.ron"), "circle");
    assert_says(&folder.refused("convert level.csv -o lost.ron"), "could not write it");
    for (link, target) in links {
        assert_eq!(folder.path(link).read_link().unwrap().to_str(), Some(target));
    }
}

#[test]
#[cfg(unix)]
fn saving_keeps_a_files_mode_owner_and_hard_links() {
    use std::os::unix::fs::{MetadataExt, PermissionsExt, chown};
    let folder = Folder::new();
    folder.write("level.csv", "0,0\n1,1\n");
    for (name, old, is_linked) in [("alone.ron", 1, false), ("short.ron", 1, true), ("long.ron", 9999, true)] {
        let path = folder.write(name, "old ".repeat(old));
        std::fs::set_permissions(&path, PermissionsExt::from_mode(0o640)).unwrap();
        // Only root may give it away. For anyone else the owner to keep is their own.
        _ = chown(&path, Some(1234), Some(5678));
        let twin = format!("twin-{name}");
        if is_linked {
            std::fs::hard_link(&path, folder.path(&twin)).unwrap();
        }
        let about = || path.metadata().map(|it| (it.mode(), it.uid(), it.gid(), it.nlink())).unwrap();
        let before = about();
        folder.ok(&format!("convert level.csv -o {name}"));
        assert_eq!(about(), before);
        assert_eq!(folder.open(if is_linked { &twin } else { name }).level.bounds.size(), IVec2::splat(2));
    }
}

#[test]
fn a_level_that_could_not_be_opened_again_or_a_read_only_file_is_not_written() {
    let folder = Folder::with_fixtures();
    let old = folder.text("version-1.ron");
    let path = folder.path("version-1.ron");
    let mut level = folder.open("version-1.ron").level;
    level.physics.gravity = f64::NAN;
    assert_says(&format::save(&level, &path).unwrap_err().cause, "gravity is NaN");
    let mut permissions = path.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(&path, permissions).unwrap();
    assert_says(&folder.refused("convert room.tmx -o version-1.ron"), "read-only");
    assert_eq!(folder.text("version-1.ron"), old);
}

#[test]
fn saving_leaves_no_backup_beside_the_level() {
    let folder = Folder::new();
    for width in 1..4 {
        folder.save(&Level::new("level", UVec2::splat(8), IVec2::new(width, 2)), "level.ron");
    }
    assert_eq!(folder.names(), ["level.ron"]);
}

#[test]
fn a_kill_in_the_middle_of_a_save_leaves_the_old_level_or_the_new() {
    let folder = Folder::with_fixtures();
    let mut big = Level::new("big", UVec2::splat(8), IVec2::splat(2000));
    let Content::Collision(grid) = &mut big.layers[1].content else { unreachable!() };
    grid.set(IVec2::splat(1999), Block::Solid);
    folder.save(&big, "big.ron");
    let old = folder.text("version-1.ron");
    let new = folder.text("big.ron");
    let caught_midway = (0..20).any(|_| {
        folder.write("out/level.ron", &old);
        let files = || folder.path("out").read_dir().unwrap().count();
        let mut command = Command::new(env!("CARGO_BIN_EXE_snagless"));
        command.current_dir(folder.path("")).args(["convert", "big.ron", "-o", "out/level.ron"]).stdout(Stdio::null());
        let mut child = command.spawn().unwrap();
        while files() == 1 && child.try_wait().unwrap().is_none() {}
        child.kill().unwrap();
        child.wait().unwrap();
        let left = folder.text("out/level.ron");
        assert!(left == old || left == new);
        assert_eq!(format::list(&folder.path("out")).unwrap().len(), 1);
        left == old
    });
    assert!(caught_midway);
}
