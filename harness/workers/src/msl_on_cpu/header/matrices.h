// Matrices of `C` columns and `R` rows.
#pragma once
#include "floats.h"

namespace __msl {
// `lanes` holds `size` columns of `size` values.
double determinant(const double* lanes, int size) __MSL_BODY(
    if (size == 1) return lanes[0];
    double sum = 0;
    for (int left_out = 0; left_out < size; left_out++) {
        double rest[9], *next = rest;
        for (int i = size; i < size * size; i++)
            if (i % size != left_out) *next++ = lanes[i];
        sum += (left_out % 2 ? -1 : 1) * lanes[left_out] * determinant(rest, size - 1);
    }
    return sum;)
}

namespace metal {
template <class T, int C, int R> struct matrix {
    using column = __msl::vec<T, R>;
    column columns[C];

    matrix() = default;
    template <class... Columns, class = char[sizeof...(Columns) == C ? 1 : -1]>
    matrix(const Columns&... given) : columns{given...} {}
    template <class U> explicit matrix(const matrix<U, C, R>& other) {
        for (int c = 0; c < C; c++) columns[c] = column(other[c]);
    }
    column& operator[](long c) { return columns[__msl::checked_lane(c, C)]; }
    const column& operator[](long c) const { return columns[__msl::checked_lane(c, C)]; }

    friend matrix operator+(matrix a, const matrix& b) {
        for (int c = 0; c < C; c++) a[c] = a[c] + b[c];
        return a;
    }
    friend matrix operator-(matrix a, const matrix& b) {
        for (int c = 0; c < C; c++) a[c] = a[c] - b[c];
        return a;
    }
    friend matrix operator*(matrix m, T scale) {
        for (int c = 0; c < C; c++) m[c] = m[c] * scale;
        return m;
    }
    friend matrix operator*(T scale, const matrix& m) { return m * scale; }
};

template <class T, int C, int R> matrix<T, R, C> transpose(const matrix<T, C, R>& m) {
    matrix<T, R, C> result;
    for (int c = 0; c < C; c++)
        for (int r = 0; r < R; r++) result[r][c] = m[c][r];
    return result;
}

// The vector is deduced, so a packed one is refused, as in Metal.
template <class T, int C, int R>
__msl::vec<T, C> operator*(const __msl::vec<T, R>& v, const matrix<T, C, R>& m) {
    __msl::vec<T, C> result;
    for (int c = 0; c < C; c++) result[c] = dot(v, m[c]);
    return result;
}

template <class T, int C, int R>
__msl::vec<T, R> operator*(const matrix<T, C, R>& m, const __msl::vec<T, C>& v) {
    return v * transpose(m);
}

template <class T, int C, int K, int R>
matrix<T, C, R> operator*(const matrix<T, K, R>& a, const matrix<T, C, K>& b) {
    matrix<T, C, R> result;
    for (int c = 0; c < C; c++) result[c] = a * b[c];
    return result;
}

template <class T, int N> T determinant(const matrix<T, N, N>& m) {
    double lanes[N * N];
    for (int i = 0; i < N * N; i++) lanes[i] = m[i / N][i % N];
    return __msl::determinant(lanes, N);
}

#define __MSL_MATRIX_NAMES(C, T)          \
    typedef matrix<T, C, 2> T##C##x2;     \
    typedef matrix<T, C, 3> T##C##x3;     \
    typedef matrix<T, C, 4> T##C##x4;
__MSL_SIZES(__MSL_MATRIX_NAMES, half)
__MSL_SIZES(__MSL_MATRIX_NAMES, float)
}
