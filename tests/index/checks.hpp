// Each check asks one random query of a scene, and throws Difference if the answer is wrong.
#pragma once

#include <string>

#include "scene.hpp"

namespace nearhit::general {

using Numbers = std::vector<std::uint32_t>;

inline constexpr int kBoundedKinds = static_cast<int>(Kind::ray);

struct Difference {
  std::string what;
};

#define REQUIRE(condition)             \
  if (!(condition)) throw Difference { \
#condition                       \
    }

template <class T>
void check_within(Scene<T>& scene);
template <class T>
void check_nearest(Scene<T>& scene);
template <class T>
void check_k_nearest(Scene<T>& scene);
template <class T>
void check_ray_cast(Scene<T>& scene);
template <class T>
void check_shape_cast(Scene<T>& scene);
template <class T>
void check_step(Scene<T>& scene);
template <class T>
void check_joins(Scene<T>& scene);
template <class T>
void check_locate(Scene<T>& scene);
/// The calls on features, in each of the ways that they may choose.
template <class T>
void check_features(Scene<T>& scene);
/// Changes the index many times, and asks the other queries in between.
template <class T>
void check_changes(Scene<T>& scene);

}  // namespace nearhit::general
