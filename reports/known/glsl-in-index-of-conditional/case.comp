#version 450
layout(local_size_x = 1) in;
layout(set = 0, binding = 0) readonly buffer Src { uint at; };
layout(set = 0, binding = 1) buffer Out { uint result; };

void main() {
    uvec2 pair = uvec2(at);
    result = (at == 0u ? pair : uvec2(1u))[at];
}
