// verdict: refused, an atomic holds an integer
var<workgroup> flag: atomic<bool>;
