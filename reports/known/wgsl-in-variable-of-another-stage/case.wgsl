// verdict: refused, only a compute stage has a workgroup (w = 1;)
var<workgroup> w: u32;
fn g() { storageBarrier(); }
@fragment fn main() { w = 1; }
