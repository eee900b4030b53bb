#version 450
layout(local_size_x = 1) in;
layout(set = 0, binding = 1) buffer Out { float result; };

void main() {
    mat2 grid = mat2(0.0);
    grid[1].x = 3.0;
    result = grid[1].x;
}
