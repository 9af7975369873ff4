//! `snagless render`: a level with its overlays and findings, as a PNG.

use std::io::Cursor;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, bail};

use super::flags::LevelFlags;
use super::opener::Opener;
use super::output::{self, Outcome};
use super::places::{Listed, Place, WorldFlag};
use super::probing::{ProbeFlags, played_by};
use super::reach::TargetFlags;
use crate::collision::{ObjectRole, Terrain};
use crate::draw::reach::ReachMarks;
use crate::draw::{
    self, Art, Emphasis, Findings, Layers, Overlay, Overlays, RoomArt, Scene, SurfaceOverlay, palette, rasterise,
};
use crate::format;
use crate::format::limits::{MOST_IMAGE_PIXELS, MOST_IMAGE_SIDE};
use crate::geometry::Rect;
use crate::level::bake::bake;
use crate::reach::Miss;

/// Pixels along the longer side that a picture is kept between, unless its scale is given.
const SIDES: (f64, f64) = (1024.0, 4096.0);

#[derive(clap::Args)]
pub struct Args {
    /// A level, or a project or folder of them
    #[arg(value_name = "LEVEL")]
    path: PathBuf,
    /// The .png to write, or a folder for one per level
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Picture pixels for each level pixel [default: what makes it 1024 to 4096 px long]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    scale: Option<f64>,
    /// What to draw over the art
    #[arg(long, value_name = "LIST", value_delimiter = ',', default_value = "faces,seams,findings")]
    overlays: Vec<Drawn>,
    #[command(flatten)]
    probing: ProbeFlags,
    #[command(flatten)]
    targets: TargetFlags,
    #[command(flatten)]
    world: WorldFlag,
    #[command(flatten)]
    flags: LevelFlags,
}

/// The overlays that need no play.
#[derive(Clone, Copy, clap::ValueEnum)]
enum Drawn {
    None,
    Colliders,
    Faces,
    Seams,
    Findings,
    Reach,
}

impl Drawn {
    fn overlay(self) -> Option<Overlay> {
        match self {
            Self::None => None,
            Self::Colliders => Some(Overlay::Colliders),
            Self::Faces => Some(Overlay::Faces),
            Self::Seams => Some(Overlay::Seams),
            Self::Findings => Some(Overlay::Findings),
            Self::Reach => Some(Overlay::Reach),
        }
    }
}

pub fn run(args: Args) -> anyhow::Result<Outcome> {
    let places = args.world.at(&args.flags, &args.path)?;
    let targets = output::targets(places.iter().map(|it| it.entry.clone()).collect(), &args.path, &args.output, "png")?;
    let mut opener = Opener::new(&args.flags);
    let jobs: Vec<_> = places.iter().zip(targets).collect();
    output::for_each(&jobs, |(listed, (_, target))| render(&args, &mut opener, listed, target))?;
    opener.finish();
    Ok(Outcome::Done)
}

fn render(args: &Args, opener: &mut Opener, listed: &Listed, target: &Path) -> anyhow::Result<()> {
    if format::extension(target) != "png" {
        bail!("{}: a picture can only be written as .png", target.display());
    }
    let entry = &listed.entry;
    // A picture can be drawn without the files that a verdict needs.
    let place =
        if listed.is_world() { listed.open(opener)? } else { Place { opened: opener.open(entry)?, world: None } };
    let atlas = place.atlas();
    let Place { opened, world } = place;
    if opened.files.iter().any(|file| format::same_file(file, target)) {
        bail!("{}: the level uses this image, so it was not overwritten", target.display());
    }
    let mut level = opened.level;
    let overlays = args.overlays.iter().filter_map(|drawn| drawn.overlay()).collect::<Overlays>();
    let area = level.pixel_bounds();
    let mut scene = Scene::new(area, scale(args.scale, area)?);
    let mut terrain = match world {
        Some((world, terrain)) => {
            scene.rect(area, palette::INK);
            let mut art = RoomArt::default();
            world.joined_rooms().for_each(|(number, room)| art.draw(&mut scene, number, room, room.place, Layers::All));
            terrain
        }
        None => {
            Art::background(&mut scene, &level);
            Art::default().layers(&mut scene, &level, Layers::All);
            bake(&level)
        }
    };
    args.targets.apply(&mut level, &mut terrain);
    let terrain = Arc::new(terrain);
    SurfaceOverlay::default().draw(&mut scene, &terrain, level.physics.setup(), overlays);
    if overlays.has(Overlay::Findings) && terrain.is_empty() {
        output::warn(format_args!(
            "{}: nothing in it is solid, so there are no findings to draw",
            output::label(entry)
        ));
    } else if overlays.has(Overlay::Findings) {
        let (report, _) = args.probing.check(&output::label(entry), &level, Terrain::clone(&terrain))?;
        let findings = Findings::new(&report, &level.accepted);
        findings.draw(&mut scene, Emphasis::Full);
        findings.draw_key(&mut scene, &played_by(&report));
    }
    if overlays.has(Overlay::Reach) {
        let label = output::label(entry);
        let reach = args.targets.search(&label, &level, Terrain::clone(&terrain))?;
        let marks = ReachMarks::new(&reach, &level.accepted);
        marks.draw(&mut scene);
        let goal = reach.targets().first().filter(|it| it.trigger.role == ObjectRole::Goal && !reach.is_finishable());
        if let Some((goal, miss)) = goal.and_then(|goal| Some((goal, Miss::of(&reach, goal.spot)?))) {
            let miss = output::busy(&label, |progress| miss.with_remedy(&reach, goal.spot, progress))?;
            draw::reach::line(&mut scene, &reach.path(&miss.telling().route), palette::WRONG);
            draw::reach::closest(&mut scene, miss.telling(), reach.physics().body, &miss.words(|at| atlas.place(at)));
        }
    }
    let picture =
        output::busy("Drawing", |_| rasterise(&scene)).context("at this --scale the picture has no pixels")?;
    let mut png = Cursor::new(Vec::new());
    picture.write_to(&mut png, image::ImageFormat::Png)?;
    output::make_folder_for(target)?;
    format::write_atomically(target, png.get_ref())?;
    output::done(format_args!("Wrote {}: {}x{} px", target.display(), picture.width(), picture.height()));
    Ok(())
}

fn scale(given: Option<f64>, area: Rect) -> anyhow::Result<f64> {
    let longest = area.size().max_element();
    // Whole numbers keep pixel art sharp.
    let fitting = (SIDES.0 / longest).ceil().min(SIDES.1 / longest).max(1.0 / area.size().min_element());
    let scale = given.unwrap_or(fitting);
    let most = (f64::from(MOST_IMAGE_SIDE) / longest).min((MOST_IMAGE_PIXELS as f64 / area.area()).sqrt());
    if !(scale > 0.0 && scale <= most) {
        bail!("--scale is {scale}, but for this {}x{} px level must be above 0 and at most {most:.3}", area.w, area.h);
    }
    Ok(scale)
}
