// An index as Python holds it.
#pragma once

#include "feature_index.hpp"
#include "shape_set.hpp"

namespace nearhit::python {

/// A query owns the index that it began with, so a change meanwhile goes to a copy. Owners come and
/// go only under the GIL, which a change holds too.
///
/// Indexing every edge of a map takes as long as thousands of searches of its features' bounds. So
/// large geometries wait, unindexed, until they have been asked often, or for more than what is
/// near.
class SharedIndex {
 public:
  using Held = std::shared_ptr<const FeatureIndex>;

  SharedIndex(const ShapeSet& shapes, const FeatureIndex::Layers& layers);

  [[nodiscard]] std::size_t size() const { return index_ ? index_->size() : size_of(*waiting_); }
  /// The features, if they still wait and one more search of them all costs less than the index.
  [[nodiscard]] std::shared_ptr<const ShapeSet> to_scan() const;

  /// It may release the GIL.
  [[nodiscard]] Held held() const;
  FeatureIndex& to_change() {
    std::ignore = held();
    if (index_.use_count() > 1) index_ = std::make_shared<FeatureIndex>(*index_);
    return *index_;
  }

 private:
  // One of the two is null.
  mutable std::shared_ptr<FeatureIndex> index_;
  mutable std::shared_ptr<const ShapeSet> waiting_;
  mutable double scanned_ = 0;
};

void bind_index_queries(nb::class_<SharedIndex>& type);

}  // namespace nearhit::python
