//! Where one emitter writes DXIL, DXC takes the other's HLSL there too, so that like meets like.

use naga_parity_protocol::{Answer, Code, Request};

use super::pair::Pair;
use super::trial::Trial;
use crate::Check;
use crate::emit::Written;
use crate::tools::Station;

/// Code that DXC does not take stays as it is, for the `dxc` check to report.
pub fn lower(trial: &mut Trial<'_>, pairs: &mut [Pair<'_>]) {
    let station = Station::best(Check::Dxc);
    for pair in pairs.iter_mut().filter(|pair| is_involved(pair)) {
        if trial.bench.tools.open(&station).is_err() {
            return;
        }
        [pair.baseline, pair.candidate] = pair.each(|written| {
            let request = Request::Lower(written.program(pair.unit));
            match trial.bench.tools.call(&station, &request) {
                Ok(Answer::Code(code)) => Written { code, reflection: written.reflection.clone() },
                _ => written.clone(),
            }
        });
    }
}

/// Whether either side is DXIL.
pub fn is_involved(pair: &Pair<'_>) -> bool {
    [&pair.baseline, &pair.candidate].iter().any(|side| matches!(side.code, Code::Dxil { .. }))
}

/// Whether both sides are DXIL that DXC could disassemble.
pub fn is_listed(pair: &Pair<'_>) -> bool {
    [&pair.baseline, &pair.candidate]
        .iter()
        .all(|side| matches!(&side.code, Code::Dxil { listing, .. } if !listing.is_empty()))
}
