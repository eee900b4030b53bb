// immediates: 1 2 3 4 5 6 7 8
// expect: 2
#version 450
layout(local_size_x = 1) in;
layout(push_constant) uniform Pushed { uint words[2]; };
layout(set = 0, binding = 1) buffer Out { uint result; };

void main() {
    result = words[1];
}
