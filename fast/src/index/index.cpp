// Building an index, and asking what is near. The other queries have files of their own.
#include "default_mode.hpp"
#include "near.hpp"

namespace nearhit {

template <class T>
BasicIndex<T>::BasicIndex(std::span<const BasicShapeRef<T>> shapes)
    : set_(detail::with_default_mode([&] {
        detail::require_valid(shapes, "shapes");
        return detail::build_set(shapes, nullptr);
      })) {}

template <class T>
std::size_t BasicIndex<T>::size() const noexcept {
  return set_->shapes.size();
}

template class BasicIndex<double>;
template class BasicIndex<float>;

namespace detail {

template <class T>
std::vector<std::uint32_t> index_within(const ShapeSet& set, const BasicShapeRef<T>& shape,
                                        double r) {
  if (!is_valid(shape) || !is_valid(r)) return {};
  return with_default_mode([&] { return all_within(set, PreparedQuery(shape).shape(), r); });
}

template <class T>
bool index_any_within(const ShapeSet& set, const BasicShapeRef<T>& shape, double r) {
  if (!is_valid(shape) || !is_valid(r)) return false;
  return with_default_mode(
      [&] { return one_within(set, PreparedQuery(shape).shape(), r) != kNoShape; });
}

bool index_any_within(const ShapeSet& set, const ShapeSet& other, double r) {
  if (other.shapes.size() > set.shapes.size()) return index_any_within(other, set, r);
  const auto is_near = [&](const Prepared& shape) { return one_within(set, shape, r) != kNoShape; };
  return is_valid(r) &&
         with_default_mode([&] { return std::ranges::any_of(other.shapes, is_near); });
}

template std::vector<std::uint32_t> index_within(const ShapeSet&, const ShapeRef&, double);
template std::vector<std::uint32_t> index_within(const ShapeSet&, const ShapeReff&, double);
template bool index_any_within(const ShapeSet&, const ShapeRef&, double);
template bool index_any_within(const ShapeSet&, const ShapeReff&, double);

}  // namespace detail
}  // namespace nearhit
