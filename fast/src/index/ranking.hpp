// The Keeper of the k nearest features. See descent.hpp.
#pragma once

#include <nearhit/detail/nearest_features.hpp>

#include "../numeric/small_vector.hpp"
#include "../numeric/sort.hpp"
#include "descent.hpp"

namespace nearhit::detail {

/// A pair of pieces that may be where a feature is nearest to the query.
struct Candidate {
  double low, high;  // both are 0 if they collide, and otherwise `high` is not
  std::uint32_t feature, shape, edge;
  std::uint32_t part, query_edge;
};

/// Candidates pile up, and are thinned out when they have grown by half. That takes log k an offer,
/// however many pieces a feature has.
class Ranking {
 public:
  /// Drops what is surely not among the k nearest, and puts the rest in the order of their
  /// features, with the least `high` of each first.
  std::span<const Candidate> thinned() {
    sort_by(kept_, [](const Candidate& c) { return std::pair(c.feature, c.high); });
    leaders_.resize(0);
    for (std::size_t i = 0; i < kept_.size(); ++i) {
      if (i == 0 || kept_[i].feature != kept_[i - 1].feature)
        leaders_.push_back({kept_[i].high, kept_[i].feature});
    }
    if (leaders_.size() >= k_) {
      select_by(leaders_, k_ - 1);
      last_ = std::min(last_, leaders_[k_ - 1]);
      limit = std::min(limit, last_.high);
    }
    std::size_t count = 0;
    Rank own{0, kNoShape};
    for (const Candidate& c : kept_) {
      const bool leads = c.feature != own.feature;
      if (leads) own = {c.high, c.feature};
      const bool beaten = is_settled() ? own > last_ : c.low > last_.high;
      if (!beaten && (leads || (own.high > 0 && c.low <= own.high))) kept_[count++] = c;
    }
    kept_.resize(count);
    due_ = std::max(k_, count + count / 2);
    return {kept_.begin(), kept_.size()};
  }

  void keep(const Contender& c) {
    if (is_in_shape_) limit = std::min(limit, c.estimate.high);
    kept_.push_back({c.estimate.low, c.estimate.high, feature_of_(c.shape), c.shape, c.edge, part,
                     c.query_edge});
    if (kept_.size() >= due_) thinned();
  }
  void touch(std::uint32_t number) { keep({number, 0, 0, {0, 0}, nullptr}); }
  [[nodiscard]] bool is_settled() const { return last_.high == 0; }

  double limit;
  std::uint32_t part = 0;       // of the query, which is being searched for
  std::size_t shapes_seen = 0;  // by more than their bounds

 protected:
  /// k is at least 1, and `most` is over 0.
  Ranking(std::size_t k, double most, FeatureOf feature_of)
      : limit(most), k_(k), due_(k), feature_of_(feature_of), last_{most, kNoShape} {}

  bool may_touch(std::uint32_t number) {
    ++shapes_seen;
    return !is_settled() || feature_of_(number) < last_.feature;
  }

  struct Pile {
    std::size_t features = 0;
    std::uint32_t last = kNoShape;
  };
  bool takes_more(Pile& pile, std::uint32_t number) const {
    const std::uint32_t feature = feature_of_(number);
    pile.features += std::exchange(pile.last, feature) != feature ? 1 : 0;
    return pile.features < k_;
  }

  /// An edge that is further than another of its feature is of no use, however near it is.
  void in_shape(std::uint32_t number, const auto& visit) {
    const std::uint32_t feature = feature_of_(number);
    for (const Candidate& c : std::span(kept_).last(std::min<std::size_t>(kept_.size(), 64))) {
      if (c.feature == feature) limit = std::min(limit, c.high);
    }
    is_in_shape_ = true;
    visit();
    is_in_shape_ = false;
    limit = last_.high;
  }

 private:
  struct Rank {
    double high;
    std::uint32_t feature;
    auto operator<=>(const Rank&) const = default;
  };

  std::size_t k_, due_;
  FeatureOf feature_of_;
  Rank last_;  // no less than that of the kth feature
  bool is_in_shape_ = false;
  SmallVector<Candidate, 32> kept_;
  SmallVector<Rank, 32> leaders_;
};

}  // namespace nearhit::detail
