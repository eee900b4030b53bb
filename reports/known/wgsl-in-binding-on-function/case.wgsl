// verdict: refused, an attribute stands where it applies
@group(0) @binding(0) fn f() {}
