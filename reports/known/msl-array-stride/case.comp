// input: 1 0 0 0 2 0 0 0 3 0 0 0
// expect: 3
// In std140 each element takes 16 bytes. The output must keep that stride.
#version 450
layout(local_size_x = 1) in;
layout(set = 0, binding = 0) uniform Src { uint weights[3]; };
layout(set = 0, binding = 1) buffer Out { uint last; };

void main() {
    last = weights[2];
}
