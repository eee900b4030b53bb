#version 450
layout(local_size_x = 1) in;
#define LEVEL 2
layout(set = 0, binding = 1) buffer Out { uint result; };

void main() {
    #if LEVEL * 2 > 3
    result = 1u;
    #endif
}
