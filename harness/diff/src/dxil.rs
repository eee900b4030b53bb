//! DXC's disassembly of DXIL. Its comments only repeat the code, or hash it.

use crate::Comparison;

fn code(listing: &str) -> impl Iterator<Item = &str> {
    let uncommented = listing.lines().map(|line| line.split("  ; ").next().unwrap_or(line));
    uncommented.map(str::trim_end).filter(|line| !line.is_empty() && !line.starts_with(';'))
}

pub fn canonical_text(listing: &str) -> String {
    code(listing).flat_map(|line| [line, "\n"]).collect()
}

pub fn compare(baseline: &str, candidate: &str) -> Comparison {
    let lines = |listing| code(listing).map(str::trim_start).chain(["(the end)"]);
    match lines(baseline).zip(lines(candidate)).find(|(old, new)| old != new) {
        Some((old, new)) => Comparison::different(format!("in the DXIL, `{old}` became `{new}`")),
        None => Comparison::Same,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_comments_may_differ() {
        let listing = "; shader hash: 1\n\n  %2 = add i32 %1, 7  ; Sum\n";
        assert_eq!(compare(listing, "; shader hash: 2\n  %2 = add i32 %1, 7\n"), Comparison::Same);
        let summary = "in the DXIL, `(the end)` became `ret void`".into();
        let longer = format!("{listing}  ret void\n");
        assert_eq!(compare(listing, &longer), Comparison::different(summary));
    }
}
