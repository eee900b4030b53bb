#version 450
layout(local_size_x = 1) in;
uint twice(const in uint word) { return 2u * word; }
layout(set = 0, binding = 1) buffer Out { uint result; };

void main() {
    result = twice(1u);
}
