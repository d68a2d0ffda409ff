// Puts steps to the library. judge.cpp says whether they are right.
#include "stage.hpp"

#include <algorithm>
#include <bit>
#include <sstream>

namespace nearhit::bodies {
namespace {

template <class T>
general::Owned<T> in(const Sample& sample) {
  if constexpr (std::same_as<T, float>) {
    return narrowed(sample);
  } else {
    return sample;
  }
}

template <class T>
BasicIndex<T> index_of(const std::vector<Sample>& obstacles, bool one_by_one) {
  std::vector<general::Owned<T>> shapes;
  std::ranges::transform(obstacles, std::back_inserter(shapes), in<T>);
  if (!one_by_one) return BasicIndex<T>(shapes);
  BasicIndex<T> index;
  for (const BasicShapeRef<T> shape : shapes) index.insert(shape);
  return index;
}

/// All of its touches are taken for hits.
template <class T>
Path ask(const BasicIndex<T>& index, const Sample& shape, Point position, Point velocity,
         const StepRules& rules, kit::Mode mode) {
  const auto narrow = [](Point p) { return BasicPoint<T>{T(p.x), T(p.y)}; };
  const auto wide = [](BasicPoint<T> p) { return Point{p.x, p.y}; };
  const general::Owned<T> owned = in<T>(shape);
  BasicBody<T> body{owned, narrow(position), narrow(velocity)};
  std::vector<Touch> touches;
  const auto note = [&](const BasicTouch<T>& touch) {
    touches.push_back({touch.shape, wide(touch.normal), wide(touch.center)});
  };
  const StepStatus status = in_mode(mode, [&] { return index.step(body, rules, note); });
  return {position,           velocity, status, {}, position, touches, wide(body.position),
          wide(body.velocity)};
}

std::vector<std::uint64_t> bits_of(const Path& path) {
  std::vector<std::uint64_t> bits{static_cast<std::uint64_t>(path.status)};
  const auto add = [&](Point p, Point q) {
    for (const double x : {p.x, p.y, q.x, q.y}) bits.push_back(std::bit_cast<std::uint64_t>(x));
  };
  add(path.end, path.new_velocity);
  for (const Touch& hit : path.hits) {
    bits.push_back(hit.shape);
    add(hit.normal, hit.center);
  }
  return bits;
}

std::ostream& operator<<(std::ostream& out, Point p) {
  return out << '(' << p.x << ", " << p.y << ')';
}

}  // namespace

Stage::Stage(Draw& draw, Sample its_body, std::vector<Sample> obstacles, Counts& counts)
    : body(std::move(its_body)),
      figure(body),
      draw_(draw),
      counts_(counts),
      obstacles_(std::move(obstacles)) {
  for (int i = 1; i < std::ssize(obstacles_); ++i)
    std::swap(obstacles_[i], obstacles_[draw.below(i + 1)]);
  for (const Sample& obstacle : obstacles_) figures_.emplace_back(obstacle);
  if (draw.random.floats()) {
    index_ = index_of<float>(obstacles_, draw.one_in(2));
  } else {
    index_ = index_of<double>(obstacles_, draw.one_in(2));
  }
  rules.response = draw.one_in(2) ? Response::slide : Response::bounce;
  rules.up = draw.up;
}

Path Stage::run(Point position, Point velocity, kit::Mode mode) const {
  return std::visit(
      [&](const auto& index) { return ask(index, body, position, velocity, rules, mode); }, index_);
}

const Path& Stage::step(Point position, Point velocity) {
  position = draw_.rounded(position);
  velocity = draw_.rounded(velocity);
  const std::size_t inside = overlapped(position).size();
  last_ = run(position, velocity, {});
  if (draw_.one_in(8)) {
    require(bits_of(run(position, velocity, draw_.random.mode())) == bits_of(last_),
            "other bits in another floating-point mode");
  }
  if (inside > 0 && last_.status != StepStatus::no_room) {
    require(last_.hits.size() >= inside, "too few touches for a start inside");
    const auto first_hit = last_.hits.begin() + static_cast<std::ptrdiff_t>(inside);
    last_.inside.assign(last_.hits.begin(), first_hit);
    last_.hits.erase(last_.hits.begin(), first_hit);
    last_.freed = run(position, {}, {}).end;
    ++counts_.pushed_out;
  }
  ++counts_.steps;
  counts_.hits += last_.hits.size();
  counts_.no_room += last_.status == StepStatus::no_room ? 1 : 0;
  counts_.capped += last_.status == StepStatus::capped ? 1 : 0;
  judge(last_);
  return last_;
}

void Stage::require(bool holds, const char* otherwise) const {
  if (holds) return;
  std::ostringstream out;
  out << "body: " << body;
  for (std::size_t i = 0; i < obstacles_.size(); ++i) out << i << ": " << obstacles_[i];
  out << (rules.response == Response::slide ? "slide" : "bounce") << ", max_bounces "
      << rules.max_bounces << ", one_way " << rules.one_way << ", up " << rules.up << "\nfrom "
      << last_.start << " with " << last_.velocity << ", pushed out to " << last_.freed << '\n';
  for (const auto* touches : {&last_.inside, &last_.hits}) {
    for (const auto& [shape, normal, center] : *touches) {
      out << (touches == &last_.hits ? "hit " : "inside ") << shape << " at " << center
          << ", normal " << normal << '\n';
    }
  }
  out << "to " << last_.end << " with " << last_.new_velocity << ", status "
      << static_cast<int>(last_.status) << '\n';
  throw Breach{otherwise, out.str()};
}

}  // namespace nearhit::bodies
