//! From bytes to a case: declarations, then functions, then options.

use arbitrary::{Arbitrary, Unstructured};
use naga::ShaderStage;

use crate::dice::Dice;
use crate::genome::{Features, Gene, Genome};
use crate::module::{Smith, glsl_options, writer_options};
use crate::{Case, Config, DrawCase, Feature, SEED_BYTES, body, stage};

impl Case {
    /// Generates the case that `bytes` stand for.
    pub fn generate(bytes: &[u8], config: &Config) -> Self {
        let genome = Genome(bytes);
        let features = Features::draw(&genome, config);
        let mut case = build(&genome, features, config);
        if features.has(Feature::WarmUp) {
            // With the same features it suits the same options, and asks for the same helpers.
            let bytes = genome.declaration(Gene::Warm).bits().to_le_bytes();
            let config = Config { statements: 4..=4, ..config.clone() };
            let features = features.without(Feature::Overrides);
            case.warm_up = Some(build(&Genome(&bytes), features, &config).module);
        }
        case
    }
}

impl DrawCase {
    /// Generates the draw that `bytes` stand for. It always has `f32` and both stages, and never a
    /// feature that only a kernel has or that is never executed, whatever `config` says.
    pub fn generate(bytes: &[u8], config: &Config) -> Self {
        let genome = Genome(bytes);
        let mut interfaces = genome.declaration(Gene::Interfaces);
        let mut draw = stage::geometry::outline(interfaces.fork());
        let mut features = Features::of_a_draw(&genome, config);
        if draw.samples > 1 {
            // A driver may shade one pixel of a triangle several times, and an atomic would count that.
            features = features.without(Feature::Atomics);
        }
        let mut smith = Smith::new(&genome, features, config, Some(&draw));
        let statements = helpers(&mut smith, &genome, config, &[ShaderStage::Fragment]).concat();
        stage::draw(&mut smith, interfaces, &mut draw, statements);
        writer_options::finish(&mut smith, &genome);
        draw.adjust(&mut smith.options);
        Self { case: smith.finish(), draw }
    }
}

/// What a campaign makes of `bytes`: a draw for some, and a [`Case`] for the rest.
pub fn case_or_draw(bytes: &[u8], config: &Config) -> naga_case::Case {
    let genome = Genome(bytes);
    let case = match genome.draws() {
        true => DrawCase::generate(bytes, config).into(),
        false => Case::generate(bytes, config).into(),
    };
    naga_case::Case { glsl: glsl_options::draw(&genome, config, genome.draws()), ..case }
}

/// Uses the default [`Config`]. Within a larger value it takes at most [`SEED_BYTES`] bytes.
impl<'a> Arbitrary<'a> for Case {
    fn arbitrary(input: &mut Unstructured<'a>) -> arbitrary::Result<Self> {
        Ok(Self::generate(input.bytes(input.len().min(SEED_BYTES))?, &Config::default()))
    }

    fn arbitrary_take_rest(input: Unstructured<'a>) -> arbitrary::Result<Self> {
        Ok(Self::generate(input.take_rest(), &Config::default()))
    }
}

fn build(genome: &Genome, features: Features, config: &Config) -> Case {
    let mut smith = Smith::new(genome, features, config, None);
    let mut interfaces = genome.declaration(Gene::Interfaces);
    let stages = stage::choose(&mut interfaces, features);
    let genes = helpers(&mut smith, genome, config, &stages);
    for (&stage, statements) in stages.iter().zip(genes) {
        stage::entry_point(&mut smith, interfaces.fork(), stage, statements);
    }
    writer_options::finish(&mut smith, genome);
    smith.finish()
}

/// Adds the helpers, and gives the statements that are left for each of `stages`.
fn helpers(
    smith: &mut Smith,
    genome: &Genome,
    config: &Config,
    stages: &[ShaderStage],
) -> Vec<Vec<Dice>> {
    let mut signatures = genome.declaration(Gene::Helpers);
    let helpers = signatures.pick(&[0, 1, 1, 2, 2, 3]);
    let mut genes = share(genome.statements(&config.statements), helpers, stages).into_iter();
    for statements in genes.by_ref().take(helpers) {
        body::helper(smith, signatures.fork(), stages, statements);
    }
    genes.collect()
}

/// Deals the statements to the helpers and then the entry points. Each gene picks its function.
fn share(
    genes: impl Iterator<Item = Dice>,
    helpers: usize,
    stages: &[ShaderStage],
) -> Vec<Vec<Dice>> {
    let mut shares = vec![Vec::new(); helpers + stages.len()];
    for mut gene in genes {
        let weights = (0..shares.len()).map(|at| (if at == helpers { 3 } else { 1 }, at));
        shares[gene.weighted(weights).unwrap_or(helpers)].push(gene);
    }
    shares
}
