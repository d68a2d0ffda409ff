#pragma once

#include <nearhit/cast.hpp>

namespace nearhit::detail {

/// shape_cast of valid input, in the default floating-point mode. Here `b` may be a ray or a line.
template <class T>
BasicShapeCast<T> cast_valid(const BasicShapeRef<T>& a, const BasicPoint<T>& move,
                             const BasicShapeRef<T>& b) noexcept;

}  // namespace nearhit::detail
