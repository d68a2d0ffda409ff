// An index as Python holds it.
#pragma once

#include "feature_index.hpp"
#include "shape.hpp"

namespace nearhit::python {

/// A query owns the index that it began with, so a change meanwhile goes to a copy. Owners come and
/// go only under the GIL, which a change holds too.
class SharedIndex {
 public:
  using Held = std::shared_ptr<const FeatureIndex>;

  explicit SharedIndex(FeatureIndex index)
      : index_(std::make_shared<FeatureIndex>(std::move(index))) {}

  [[nodiscard]] Held held() const { return index_; }
  FeatureIndex& to_change() {
    if (index_.use_count() > 1) index_ = std::make_shared<FeatureIndex>(*index_);
    return *index_;
  }

 private:
  std::shared_ptr<FeatureIndex> index_;
};

void bind_index_queries(nb::class_<SharedIndex>& type);

}  // namespace nearhit::python
