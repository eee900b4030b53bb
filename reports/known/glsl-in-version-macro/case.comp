// expect: 2
#version 450
layout(local_size_x = 1) in;
layout(set = 0, binding = 1) buffer Out { uint result; };

void main() {
    #if __VERSION__ >= 450
    result = 2u;
    #else
    result = 1u;
    #endif
}
