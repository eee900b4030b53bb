#version 450
layout(local_size_x = 1) in;
uint one() { return 1; }
layout(set = 0, binding = 1) buffer Out { uint result; };

void main() {
    result = one();
}
