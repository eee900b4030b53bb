// Ray queries, mesh stages and SIMD-group matrices. Code that uses them is compiled, and never run.
#pragma once
#include "library.h"

namespace metal {
namespace raytracing {
struct instancing;
struct triangle_data;
enum class intersection_type { none, triangle, bounding_box };
enum class opacity_cull_mode { none, opaque, non_opaque };
enum class forced_opacity { none, opaque, non_opaque };
struct instance_acceleration_structure {};

struct ray {
    ray(float3 origin, float3 direction, float min_distance, float max_distance);
};

struct intersection_params {
    void set_opacity_cull_mode(opacity_cull_mode);
    void force_opacity(forced_opacity);
    void accept_any_intersection(bool);
};

#define __MSL_HIT(which)                                    \
    intersection_type get_##which##_intersection_type();    \
    float2 get_##which##_triangle_barycentric_coord();      \
    bool is_##which##_triangle_front_facing();              \
    uint get_##which##_user_instance_id();                  \
    uint get_##which##_instance_id();                       \
    uint get_##which##_geometry_id();                       \
    uint get_##which##_primitive_id();                      \
    float4x3 get_##which##_object_to_world_transform();     \
    float4x3 get_##which##_world_to_object_transform();

template <class... Tags> struct intersection_query {
    void reset(ray, instance_acceleration_structure, uint mask, intersection_params);
    bool next();
    void abort();
    void commit_triangle_intersection();
    void commit_bounding_box_intersection(float distance);
    float get_ray_min_distance();
    float get_candidate_triangle_distance();
    float get_committed_distance();
    __MSL_HIT(candidate)
    __MSL_HIT(committed)
};
}

enum class topology { point, line, triangle };

template <class Vertex, class Primitive, uint Vertices, uint Primitives, topology> struct mesh {
    void set_vertex(uint index, Vertex);
    void set_primitive(uint index, Primitive);
    void set_index(uint index, uchar vertex);
    void set_primitive_count(uint);
};

struct mesh_grid_properties {
    void set_threadgroups_per_grid(uint3);
};

uint mulhi(uint, uint);

template <class T, int Columns, int Rows> struct simdgroup_matrix {
    simdgroup_matrix operator+(simdgroup_matrix) const;
    simdgroup_matrix operator-(simdgroup_matrix) const;
    simdgroup_matrix operator*(T) const;
    friend simdgroup_matrix operator*(T, simdgroup_matrix) { return {}; }
};
typedef simdgroup_matrix<half, 8, 8> simdgroup_half8x8;
typedef simdgroup_matrix<float, 8, 8> simdgroup_float8x8;

template <class T, int C, int R>
void simdgroup_load(simdgroup_matrix<T, C, R>&, const volatile T*, ulong stride, ulong2 origin, bool transpose);
template <class T, int C, int R>
void simdgroup_store(simdgroup_matrix<T, C, R>, volatile T*, ulong stride, ulong2 origin = 0, bool transpose = false);
template <class D, class T, int C, int K, int R>
void simdgroup_multiply_accumulate(simdgroup_matrix<D, C, R>&, simdgroup_matrix<T, K, R>,
                                   simdgroup_matrix<T, C, K>, simdgroup_matrix<D, C, R>);
}
