// Many shapes, as an argument of a call: the rows of an array, or features that are made of shapes.
#pragma once

#include <nearhit/join.hpp>
#include <optional>

#include "long_calls.hpp"

namespace nearhit::python {

struct ShapeSet {
  std::string name;          // of the argument
  std::optional<Kind> kind;  // of the rows, if there are any. A polygon's row is one ring.
  Rows rows{};               // not copied, and not yet known to be valid
  std::vector<Feature> features{};
  std::shared_ptr<const Store> store{};
  nb::object owner{};                                // of what the store does not hold
  std::vector<std::pair<int, std::size_t>> srids{};  // each that is stated, and where it first is
  double vertices = 0;
};

std::size_t size_of(const ShapeSet& set);

/// Throws ValueError for an invalid row.
ShapeRef row_at(const ShapeSet& set, std::size_t index);
void require_valid_rows(const ShapeSet& set);

/// One feature of a set. It holds the shape of a row.
class FeatureAt {
 public:
  FeatureAt(const ShapeSet& set, std::size_t index)
      : feature_(set.kind
                     ? &of_row_.emplace(detail::feature_of({&row_.emplace(row_at(set, index)), 1}))
                     : &set.features[index]) {}
  FeatureAt(const FeatureAt&) = delete;
  FeatureAt& operator=(const FeatureAt&) = delete;

  const Feature& operator*() const { return *feature_; }

 private:
  std::optional<ShapeRef> row_;
  std::optional<Feature> of_row_;
  const Feature* feature_;
};

/// A set as the library's joins take it.
struct PartList {
  explicit PartList(const ShapeSet& set);
  operator bulk::Features() const { return {parts, ends}; }  // NOLINT(google-explicit-constructor)

  std::vector<ShapeRef> parts;
  std::vector<std::uint32_t> ends;  // none if each feature has one part
};

/// Runs work(a, b), and names an invalid row as Python knows it.
template <class Work>
auto on_sets(const ShapeSet& a, const ShapeSet& b, double cost, Work work) {
  const auto named = [=, first = &a, second = &b] {
    try {
      return work(*first, *second);
    } catch (const std::invalid_argument&) {
      // Also so that the row which is named does not depend on the threads.
      require_valid_rows(*first);
      require_valid_rows(*second);
      throw;
    }
  };
  return run(cost, named, a, b);
}

/// The array takes over the vector's memory.
template <class Element, class T>
nb::object array_of(std::vector<T> values, std::initializer_list<std::size_t> shape) {
  static_assert(sizeof(Element) == sizeof(T));
  values.reserve(1);  // NumPy wants an address even for no data
  auto owned = std::make_unique<std::vector<T>>(std::move(values));
  const nb::capsule owner(owned.get(),
                          [](void* data) noexcept { delete static_cast<std::vector<T>*>(data); });
  return nb::ndarray<nb::numpy, Element>(owned.release()->data(), shape, owner).cast();
}

void bind_shape_set(nb::module_& module);

}  // namespace nearhit::python
