// verdict: refused, a continue passes no declaration that continuing uses (if c { continue; } let a = c;)
fn f(c: bool) { loop { if c { continue; } let a = c; continuing { break if a; } } }
