// verdict: refused, every path returns (switch 1 { default { if c { break; } return 1; } })
fn f(c: bool) -> i32 { switch 1 { default { if c { break; } return 1; } } }
