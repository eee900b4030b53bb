//! Draws the options of the GLSL back end.

use naga_case::GlslOptions;
use naga_case::GlslVersion::{Core, Es, WebGl};

use crate::genome::{Gene, Genome};
use crate::{Config, Feature};

const TEXTURE_SHADOW_LOD: u32 = 0x2;
const DRAW_PARAMETERS: u32 = 0x4;

/// They need not suit the module, since a version that is too old gives way to a later one.
pub(crate) fn draw(genome: &Genome, config: &Config, is_drawn: bool) -> GlslOptions {
    if !config.allowed.contains(&Feature::Options) {
        return GlslOptions::default();
    }
    let mut dice = genome.declaration(Gene::Launch).fork();
    let version = match dice.flip() {
        true => dice.pick(&[WebGl, WebGl, Es(300), Es(310), Es(310), Es(320), Es(320)]),
        false => Core(dice.pick(&[330, 330, 400, 410, 420, 430, 430, 440, 450, 450, 450, 460])),
    };
    let all = GlslOptions::FOR_DRAWS | TEXTURE_SHADOW_LOD | DRAW_PARAMETERS;
    let needed = if is_drawn { GlslOptions::FOR_DRAWS } else { 0 };
    GlslOptions { version, flags: dice.bits() as u32 & all | needed }
}
