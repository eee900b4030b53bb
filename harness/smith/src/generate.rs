//! From bytes to a case: declarations, then functions, then options.

use arbitrary::{Arbitrary, Unstructured};
use naga::ShaderStage;

use crate::dice::Dice;
use crate::genome::{Features, Gene, Genome};
use crate::module::{Smith, writer_options};
use crate::{Case, Config, Feature, SEED_BYTES, body, stage};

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
    let mut smith = Smith::new(genome, features, config);
    let mut interfaces = genome.declaration(Gene::Interfaces);
    let stages = stage::choose(&mut interfaces, features);
    let mut signatures = genome.declaration(Gene::Helpers);
    let helpers = signatures.pick(&[0, 1, 1, 2, 2, 3]);

    let mut genes = share(genome.statements(&config.statements), helpers, &stages).into_iter();
    for statements in genes.by_ref().take(helpers) {
        body::helper(&mut smith, signatures.fork(), &stages, statements);
    }
    for (&stage, statements) in stages.iter().zip(genes) {
        stage::entry_point(&mut smith, interfaces.fork(), stage, statements);
    }
    writer_options::finish(&mut smith, genome);
    smith.finish()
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
