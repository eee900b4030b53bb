// verdict: accepted
var<private> rows: array<array<i32, 1>, 2> = array(array<i32, 1>(), array(0));
