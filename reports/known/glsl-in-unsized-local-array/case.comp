#version 450
layout(local_size_x = 1) in;
layout(set = 0, binding = 1) buffer Out { uint result; };

void main() {
    uint words[] = uint[](1u, 2u);
    result = words[1];
}
