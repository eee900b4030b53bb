// input: 10 11 12 13 14 15
// expect: 13
// `table` is two rows of three, so the second row starts at the fourth word.
#version 450
layout(local_size_x = 1) in;
layout(set = 0, binding = 0) readonly buffer Src { uint table[2][3]; };
layout(set = 0, binding = 1) buffer Out { uint first; };

void main() {
    first = table[1][0];
}
