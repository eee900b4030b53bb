// verdict: refused, a loop can end (loop {})
fn f() { loop {} }
