// verdict: refused, a size holds its member (@size(2) m: bool)
struct S { @size(2) m: bool }
