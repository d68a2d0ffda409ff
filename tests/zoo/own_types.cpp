// The library's calls as candidates, with no adapter, and the same with one status misused.
#include <nearhit/candidate.hpp>
#include <nearhit/cast.hpp>
#include <nearhit/intersection.hpp>
#include <nearhit/locate.hpp>
#include <nearhit/motion.hpp>
#include <nearhit/polygon.hpp>
#include <nearhit/push.hpp>

using namespace nearhit;

namespace own {

template <class T>
auto cast(const BasicRay<T>& a, const BasicPolygon<T>& b) {
  return ray_cast(a, b);
}
template <class T>
auto move_last(BasicBox<T> a, BasicCapsule<T> b, BasicPoint<T> move) {
  return shape_cast(a, move, b);
}
template <class A, class B>
auto move_between(const A& a, const BasicPoint<typename A::Number>& move, const B& b) {
  return shape_cast(a, move, b);
}
template <class T, class B>
auto roll(const BasicCircle<T>& a, const BasicPoint<T>& to, const B& b) {
  return sweep(a, to, b);
}
template <class T>
auto way_out(BasicCapsule<T> a, BasicBox<T> b) {
  return push(a, b);
}
template <class T>
auto touch(BasicCircle<T> a, BasicBox<T> b) {
  return contact(a, b);
}
template <class T>
auto crossing(BasicLine<T> a, BasicRay<T> b) {
  return intersection(a, b);
}
template <class T>
auto nearest(BasicLine<T> a, BasicRay<T> b) {
  return closest_points(a, b);
}
template <class T>
auto where(BasicPoint<T> a, BasicTriangle<T> b) {
  return locate(a, b);
}
template <class T>
auto side(BasicLine<T> a, BasicPoint<T> b) {
  return orientation(a, b);
}

}  // namespace own

constexpr const char* kAll = "--range full --strict";

#define OWN_CALLS(T)                                                                   \
  NEARHIT_CANDIDATE_AS(cast, own::cast<T>, kAll);                                      \
  NEARHIT_CANDIDATE_AS(sweep, own::move_last<T>, kAll);                                \
  NEARHIT_CANDIDATE_AS(sweep, (own::move_between<BasicBox<T>, BasicCircle<T>>), kAll); \
  NEARHIT_CANDIDATE_AS(sweep, (own::move_between<BasicBox<T>, BasicPoint<T>>), kAll);  \
  NEARHIT_CANDIDATE_AS(sweep, (own::roll<T, BasicBox<T>>));                            \
  NEARHIT_CANDIDATE_AS(sweep, (own::roll<T, BasicPoint<T>>), "--range full");          \
  NEARHIT_CANDIDATE_AS(push, own::way_out<T>, kAll);                                   \
  NEARHIT_CANDIDATE_AS(push, own::touch<T>, "--range full");                           \
  NEARHIT_CANDIDATE_AS(intersection, own::crossing<T>, kAll);                          \
  NEARHIT_CANDIDATE_AS(closest, own::nearest<T>, kAll);                                \
  NEARHIT_CANDIDATE_AS(locate, own::where<T>, kAll);                                   \
  NEARHIT_CANDIDATE_AS(side, own::side<T>, kAll);
OWN_CALLS(double)
OWN_CALLS(float)

namespace wrong {

template <class Result, class Status>
Result relabelled(Result result, Status from, Status to) {
  if (result.status == from) result.status = to;
  return result;
}
template <class Result>
Result too_far(const Result& result) {
  return relabelled(result, HitStatus::hit, HitStatus::out_of_range);
}

RayCast far_cast(Ray a, Box b) {
  return collides(a.origin, b) ? ray_cast(a, b) : too_far(ray_cast(a, b));
}
RayCast far_start(Ray a, Box b) {
  return collides(a.origin, b) ? too_far(ray_cast(a, b)) : ray_cast(a, b);
}
ShapeCast far_sweep(Box a, Point move, Box b) {
  return collides(a, b) ? shape_cast(a, move, b) : too_far(shape_cast(a, move, b));
}
Push far_push(Box a, Box b) { return too_far(push(a, b)); }
Intersection far_point(Segment a, Box b) { return too_far(intersection(a, b)); }
std::optional<ClosestPoints> no_points(Box a, Box b) {
  return collides(a, b) ? std::nullopt : closest_points(a, b);
}
RayCast refuses_a_miss(Ray a, Box b) {
  return relabelled(ray_cast(a, b), HitStatus::miss, HitStatus::invalid);
}
Push refuses_a_box(Box a, Box b) {
  return relabelled(push(a, b), HitStatus::hit, HitStatus::not_convex);
}
Sweep refuses_a_start(Circle a, Point to, Box b) {
  return relabelled(sweep(a, to, b), SweepStatus::overlapping_start, SweepStatus::invalid);
}
Sweep always_inside(Circle a, Point to, Box b) {
  return relabelled(sweep(a, to, b), SweepStatus::hit, SweepStatus::overlapping_start);
}
Sweep never_inside(Circle a, Point to, Box b) {
  return relabelled(sweep(a, to, b), SweepStatus::overlapping_start, SweepStatus::miss);
}
RayCast no_normal(Ray a, Box b) { return {ray_cast(a, b).status, ray_cast(a, b).t, {}}; }
ShapeCast backward(Box a, Point move, Circle b) { return shape_cast(b, move, a); }
std::optional<Contact> shallow(Circle a, Box b) {
  auto found = contact(a, b);
  if (found) found->depth /= 2;
  return found;
}
Push normal_for_move(Box a, Box b) { return {push(a, b).status, push(a, b).normal, {}}; }

}  // namespace wrong

NEARHIT_CANDIDATE_AS(cast, wrong::far_cast);
NEARHIT_CANDIDATE_AS(cast, wrong::far_start);
NEARHIT_CANDIDATE_AS(sweep, wrong::far_sweep);
NEARHIT_CANDIDATE_AS(push, wrong::far_push);
NEARHIT_CANDIDATE_AS(intersection, wrong::far_point);
NEARHIT_CANDIDATE_AS(closest, wrong::no_points);
NEARHIT_CANDIDATE_AS(cast, wrong::refuses_a_miss);
NEARHIT_CANDIDATE_AS(push, wrong::refuses_a_box);
NEARHIT_CANDIDATE_AS(sweep, wrong::refuses_a_start);
NEARHIT_CANDIDATE_AS(sweep, wrong::always_inside);
NEARHIT_CANDIDATE_AS(sweep, wrong::never_inside);
NEARHIT_CANDIDATE_AS(cast, wrong::no_normal);
NEARHIT_CANDIDATE_AS(sweep, wrong::backward);
NEARHIT_CANDIDATE_AS(push, wrong::shallow);
NEARHIT_CANDIDATE_AS(push, wrong::normal_for_move);
