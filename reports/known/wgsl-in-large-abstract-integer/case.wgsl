// verdict: refused, an abstract value must fit the type that it gets (let a = 2147483648;)
@compute @workgroup_size(1) fn main() { var u: u32; var i: i32; let a = 2147483648; }
