// The input of single casts and pushes.
#pragma once

#include "figure.hpp"

namespace nearhit::bench {

template <class T>
struct Case {
  Figure<T> a, b;
  BasicPoint<T> move;  // of `a`, in a cast
};

// Each prepares Box2D's shapes, and returns work that counts the hits.
Work box2d_casts(const std::vector<Case<float>>& cases);
Work box2d_manifolds(const std::vector<Case<float>>& cases);

}  // namespace nearhit::bench
