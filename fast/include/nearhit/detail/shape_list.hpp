// Shapes in the precision of a call. The results are temporaries, which last for that call.
#pragma once

#include <span>
#include <vector>

#include <nearhit/detail/arguments.hpp>

namespace nearhit::detail {

/// A shape of floats, in doubles. It allocates only for a polyline or a polygon.
struct WidenedShape : ShapeRef {
  explicit WidenedShape(const ShapeReff& shape) : ShapeRef(widened(shape)) {
    storage.reserve(shape.borrowed.size());
    for (const Pointf& p : shape.borrowed) storage.push_back(widened(p));
    borrowed = storage;
  }
  std::vector<Point> storage;
};

template <class T, AnyShape S>
decltype(auto) ref_in(const S& shape) {
  if constexpr (!std::same_as<NumberOf<S>, T>) {
    return WidenedShape(shape);
  } else if constexpr (std::same_as<S, BasicShapeRef<T>>) {
    return shape;
  } else {
    return BasicShapeRef<T>(shape);
  }
}

template <class S>
concept ShapeOrRange = AnyShape<S> || ShapeRange<S>;

/// One shape or a range of them, as a span. It copies a range unless that is such a span already.
template <class T>
class ShapeList : public std::span<const BasicShapeRef<T>> {
 public:
  using Span = std::span<const BasicShapeRef<T>>;

  template <ShapeOrRange S>
  explicit ShapeList(const S& shapes) {
    if constexpr (AnyShape<S>) {
      one_ = kept(shapes);
      Span::operator=({&one_, 1});
    } else if constexpr (std::convertible_to<const S&, Span>) {
      Span::operator=(shapes);
    } else {
      if constexpr (requires { std::size(shapes); }) many_.reserve(std::size(shapes));
      for (const auto& shape : shapes) many_.push_back(kept(shape));
      Span::operator=(many_);
    }
  }
  ShapeList(const ShapeList&) = delete;  // it may point into itself
  ShapeList& operator=(const ShapeList&) = delete;

 private:
  template <class S>
  BasicShapeRef<T> kept(const S& shape) {
    if constexpr (std::same_as<NumberOf<S>, T>) {
      return shape;
    } else {
      return widened_.emplace_back(shape);
    }
  }

  BasicShapeRef<T> one_;
  std::vector<BasicShapeRef<T>> many_;
  std::vector<WidenedShape> widened_;
};

}  // namespace nearhit::detail
