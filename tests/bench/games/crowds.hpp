// What each side does for a crowd of moving circles.
#pragma once

#include <memory>
#include <nearhit/shapes/ray.hpp>
#include <optional>
#include <vector>

namespace nearhit::bench {

struct Crowd {
  virtual ~Crowd() = default;
  /// Takes the circles' new places, and counts the pairs that overlap. The circles must outlive the
  /// queries that follow.
  virtual std::size_t move_and_pair(const std::vector<Circlef>& circles) = 0;
  [[nodiscard]] virtual std::size_t count_in(const Boxf& box) const = 0;
  /// Finds the first hit, with t up to 1.
  [[nodiscard]] virtual bool hits(const Rayf& ray) const = 0;
};

/// The margin of the fat boxes is by default Box2D's own.
std::unique_ptr<Crowd> box2d_crowd(const std::vector<Circlef>& circles,
                                   std::optional<float> margin = {});

}  // namespace nearhit::bench
