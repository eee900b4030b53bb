// input: 1
// expect: 0
#version 450
layout(local_size_x = 1) in;
layout(set = 0, binding = 0) readonly buffer Src { uint flag; };
layout(set = 0, binding = 1) buffer Out { uint result; };

void main() {
    bool either = flag == 1u || result++ == 0u;
}
