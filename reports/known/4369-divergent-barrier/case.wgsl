// verdict: refused, a barrier is in uniform control flow (if i == 0 { workgroupBarrier(); })
var<workgroup> w: u32;
@group(0) @binding(0) var<uniform> u: u32;
fn g() { workgroupBarrier(); }
@compute @workgroup_size(2) fn main(@builtin(local_invocation_index) i: u32) { if i == 0 { workgroupBarrier(); } }
