// verdict: refused, a workgroup size is of positive integers of one type (1i, 1u)
override o = 2u;
var<private> p = 1;
@compute @workgroup_size(1i, 1u) fn main() {}
