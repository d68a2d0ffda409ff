// The kit in your own tests: RapidCheck generators and a GoogleTest assertion.
// Link nearhit::testing, and your own RapidCheck and GoogleTest.
//
//   RC_GTEST_PROP(Near, AgreesWithTheOracle, ()) {
//     const auto [s, t, r] = *nearhit::testing::hard_case<nearhit::Segment, nearhit::Segment>();
//     RC_ASSERT(nearhit::testing::agrees<near>(s, t, r));
//   }
//
// `contract` holds flags of `nearhit check`, such as "--touching either --strict". A bad flag or an
// invalid shape throws std::runtime_error.
#pragma once

#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <limits>
#include <memory>
#include <ostream>
#include <sstream>

#include <nearhit/detail/testing_calls.hpp>
#include <nearhit/detail/wrap.hpp>

namespace nearhit::detail {

/// A polyline or polygon that keeps its own points alive. It passes wherever the shape does.
template <class S>
struct Owning : S {
  std::shared_ptr<const void> storage;
};
template <class S>
struct ShapeTraits<Owning<S>> : ShapeTraits<S> {};

template <class S>
using Owned = std::conditional_t<FixedShape<S>, S, Owning<S>>;

template <class S>
Owned<S> own(const nearhit_shape& shape) {
  using Kept = std::pair<PointStorage<typename S::Number>, std::vector<uint32_t>>;
  const auto storage = std::make_shared<Kept>();
  auto borrowed = read_view(kKindOf<S>, shape, storage->first);
  storage->second.assign(borrowed.ring_ends.begin(), borrowed.ring_ends.end());
  borrowed.ring_ends = storage->second;
  if constexpr (FixedShape<S>) {
    return shape_as<S>(borrowed);
  } else {
    return {shape_as<S>(borrowed), storage};
  }
}

/// The inverse of read_view. The result borrows its numbers from `storage`.
template <class T>
nearhit_shape write_view(const BasicShapeRef<T>& shape, std::vector<double>& storage) {
  for (const BasicPoint<T> p : shape.points()) storage.insert(storage.end(), {p.x, p.y});
  if (shape_info(shape.kind).round) storage.push_back(shape.radius);
  return {storage.data(), shape.ring_ends.data(), static_cast<uint32_t>(shape.points().size()),
          static_cast<uint32_t>(shape.ring_ends.size())};
}

/// `make` turns each generated nearhit_case into a value.
template <class Make>
auto generator(const char* query, const char* precision, const std::string& contract, Make make) {
  const auto word = rc::gen::resize(rc::kNominalSize, rc::gen::arbitrary<std::uint64_t>());
  return rc::gen::apply(
      [=](std::uint64_t seed, const std::vector<std::uint64_t>& tape) {
        decltype(make(nearhit_case{})) value{};
        generate_case(query, precision, contract.c_str(), seed, tape,
                      [&](const nearhit_case& input) { value = make(input); });
        return value;
      },
      word, rc::gen::container<std::vector<std::uint64_t>>(24, word));
}

template <auto Function, Suffix Op, class A, class B>
::testing::AssertionResult assertion(const A& a, const B& b, double r, Point move,
                                     const std::string& contract) {
  const nearhit_function_v2 function = wrap<Function, Op>("the function", contract.c_str());
  using T = typename A::Number;
  static_assert(std::is_invocable_v<decltype(Function), A&, B&> ||
                    std::is_invocable_v<decltype(Function), A&, B&, T> ||
                    std::is_invocable_v<decltype(Function), A&, B&, T, T> ||
                    std::is_invocable_v<decltype(Function), A&, B&, BasicPoint<T>&> ||
                    std::is_invocable_v<decltype(Function), A&, BasicPoint<T>&, B&>,
                "the shapes must be those that the function takes");
  std::vector<double> numbers_a;
  std::vector<double> numbers_b;
  const std::string text = complaint(function, {write_view(BasicShapeRef(a), numbers_a),
                                                write_view(BasicShapeRef(b), numbers_b),
                                                static_cast<T>(r),
                                                {move.x, move.y}});
  return text.empty() ? ::testing::AssertionSuccess() : ::testing::AssertionFailure() << text;
}

}  // namespace nearhit::detail

namespace nearhit {

/// How RapidCheck prints a shape: with every digit, so that a counterexample can be replayed.
template <TypedShape S>
void showValue(const S& shape, std::ostream& out) {
  std::vector<double> numbers;
  const nearhit_shape plain = detail::write_view(BasicShapeRef(shape), numbers);
  std::ostringstream text;
  text.precision(std::numeric_limits<double>::max_digits10);
  for (const double value : numbers) text << ' ' << value;
  for (uint32_t i = 0; plain.ring_count > 1 && i < plain.ring_count; ++i)
    text << (i == 0 ? ", ring ends " : " ") << plain.ring_ends[i];
  out << shape_info(kKindOf<S>).name << text.str();
}

}  // namespace nearhit

namespace nearhit::testing {

/// A polyline or polygon in it owns its points, and so does any copy of that member.
template <class A, class B>
struct Case {
  detail::Owned<A> a;
  detail::Owned<B> b;
  typename A::Number r;
};

template <class A, class B>
Case(A, B, typename A::Number) -> Case<A, B>;

template <class A, class B>
void showValue(const Case<A, B>& c, std::ostream& out) {
  std::ostringstream text;
  text.precision(std::numeric_limits<double>::max_digits10);
  showValue(c.a, text);
  showValue(c.b, text << ", ");
  text << ", r " << c.r;
  out << text.str();
}

/// Whether a case is for `within`, or for `collides`, where r is 0.
enum class Reach : bool { none, some };

/// Two shapes and a distance from the families of `nearhit check`: touching, collinear, zero-length
/// and the rest. Shapes that are drawn one by one almost never meet like that.
template <class A, class B>
rc::Gen<Case<A, B>> hard_case(Reach reach = Reach::some, const std::string& contract = "") {
  using T = typename A::Number;
  const auto& query =
      reach == Reach::some ? detail::kQueryName<A, B, "within"> : detail::kQueryName<A, B, "">;
  return detail::generator(query.data(), detail::kPrecisionName<T>, contract, [](nearhit_case c) {
    return Case<A, B>{detail::own<A>(c.a), detail::own<B>(c.b), static_cast<T>(c.r)};
  });
}

template <class A, class B>
struct Sweep {
  detail::Owned<A> a;
  detail::Owned<B> b;
  BasicPoint<typename A::Number> move;
};

template <class A, class B>
void showValue(const Sweep<A, B>& c, std::ostream& out) {
  showValue(c.a, out);
  showValue(c.b, out << ", ");
  showValue(c.move, out << ", move ");
}

/// Two shapes and a move of the first, which often grazes the second or ends on it.
template <class A, class B>
rc::Gen<Sweep<A, B>> hard_sweep(const std::string& contract = "") {
  using T = typename A::Number;
  return detail::generator(detail::kQueryName<A, B, "sweep">.data(), detail::kPrecisionName<T>,
                           contract, [](nearhit_case c) {
                             return Sweep<A, B>{
                                 detail::own<A>(c.a),
                                 detail::own<B>(c.b),
                                 {static_cast<T>(c.move[0]), static_cast<T>(c.move[1])}};
                           });
}

/// One valid shape, often a degenerate one.
template <class S>
rc::Gen<detail::Owned<S>> shape(const std::string& contract = "") {
  return rc::gen::map(hard_case<S, S>(Reach::none, contract),
                      [](const Case<S, S>& c) { return c.a; });
}

/// Holds `Function(a, b, r)` to the oracle. As in `nearhit check`, rounding passes unless the
/// contract has --strict.
template <auto Function, class A, class B>
::testing::AssertionResult agrees(const A& a, const B& b, double r,
                                  const std::string& contract = "") {
  return detail::assertion<Function, "">(a, b, r, {}, contract);
}

/// The same for `Function(a, b)`.
template <auto Function, class A, class B>
::testing::AssertionResult agrees(const A& a, const B& b, const std::string& contract = "") {
  return agrees<Function>(a, b, 0.0, contract);
}

/// The same for a query with a suffix: `agrees_as<"distance", gap>(a, b)`.
template <detail::Suffix Op, auto Function, class A, class B>
::testing::AssertionResult agrees_as(const A& a, const B& b, const std::string& contract = "") {
  return detail::assertion<Function, Op>(a, b, 0, {}, contract);
}

/// And for a sweep: `agrees_as<"sweep", time_of_impact>(a, b, move)`.
template <detail::Suffix Op, auto Function, class A, class B>
::testing::AssertionResult agrees_as(const A& a, const B& b, BasicPoint<typename A::Number> move,
                                     const std::string& contract = "") {
  return detail::assertion<Function, Op>(a, b, 0, {move.x, move.y}, contract);
}

}  // namespace nearhit::testing
