// Building an index, and asking what is near. The other queries have files of their own.
#include "default_mode.hpp"
#include "near.hpp"

namespace nearhit {

using detail::PreparedQuery;
using detail::with_default_mode;

template <class T>
BasicIndex<T>::BasicIndex(std::span<const BasicShapeRef<T>> shapes)
    : set_(with_default_mode([&] {
        detail::require_valid(shapes, "shapes");
        return detail::build_set(shapes, nullptr);
      })) {}

template <class T>
std::size_t BasicIndex<T>::size() const noexcept {
  return set_->shapes.size();
}

template <class T>
std::vector<std::uint32_t> BasicIndex<T>::unchecked_within(const BasicShapeRef<T>& shape,
                                                           double r) const {
  if (!is_valid(shape) || !is_valid(r)) return {};
  return with_default_mode([&] { return all_within(*set_, PreparedQuery(shape).shape(), r); });
}

template <class T>
bool BasicIndex<T>::unchecked_any_within(const BasicShapeRef<T>& shape, double r) const {
  if (!is_valid(shape) || !is_valid(r)) return false;
  return with_default_mode(
      [&] { return one_within(*set_, PreparedQuery(shape).shape(), r) != kNoShape; });
}

template <class T>
bool BasicIndex<T>::unchecked_any_within(const BasicIndex& other, double r) const {
  if (other.size() > size()) return other.unchecked_any_within(*this, r);
  return is_valid(r) && with_default_mode([&] {
           return std::ranges::any_of(other.set_->shapes, [&](const detail::Prepared& shape) {
             return one_within(*set_, shape, r) != kNoShape;
           });
         });
}

// This takes in only the members that are defined above.
template class BasicIndex<double>;
template class BasicIndex<float>;

}  // namespace nearhit
