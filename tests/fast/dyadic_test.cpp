#include "exact/dyadic.hpp"

// g++ 12 takes the unused half of a union in Boost 1.74 for an uninitialised value.
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#endif
#include <boost/multiprecision/cpp_int.hpp>

#include "exact/fixed.hpp"
#include "exact/polynomials.hpp"
#include "support/cases.hpp"

namespace nearhit::detail {
namespace {

using Big = boost::multiprecision::number<boost::multiprecision::cpp_int_backend<>,
                                          boost::multiprecision::et_off>;
using kit::Choices;

/// In units of 2^-1074, by way of libm and not of take_apart.
Big big(double value) {
  int exponent = 0;
  const Big mantissa(
      static_cast<std::int64_t>(std::ldexp(std::frexp(std::abs(value), &exponent), 53)));
  const Big size = (mantissa << (exponent + 1074)) >> 53;
  return value < 0 ? -size : size;
}

/// Close exponents and runs of equal bits make carries; far ones make gaps.
double awkward(Choices& choices, int centre) {
  const double mantissa =
      choices.among<double>({1, 1, 2 - 0x1p-52, 1 + 0x1p-52, 1.5, 0, 1 + choices.fraction()});
  const int spread = choices.among({0, 2, 64, 130, 2100});
  const int exponent = std::clamp(centre + choices.integer(-spread, spread), -1074, 1023);
  return choices.sign() * std::ldexp(mantissa, exponent);
}

template <class N>
auto signs(const std::array<N, 8>& n) {
  const auto u = (n[0] - n[1]) * (n[2] + n[3]);
  const auto v = (n[4] + n[5] - n[0]) * (n[6] - n[7]);
  // The last is zero only if every digit of every step is right.
  return std::array{sign(n[0] + n[1] - n[2]), sign(u - v), sign(u * u - v * v),
                    sign((u - v) * (u + v) - (u * u - v * v))};
}

TEST(Dyadic, HasTheSignsOfCppInt) {
  Choices choices(1);
  for (int round = 0; round < 100000; ++round) {
    const int centre = choices.integer(-1100, 1050);
    std::array<double, 8> values{};
    for (double& value : values) value = awkward(choices, centre);
    const auto ours =
        std::apply([](auto... v) { return signs(std::array{Dyadic<1>(v)...}); }, values);
    const auto theirs = std::apply([](auto... v) { return signs(std::array{big(v)...}); }, values);
    ASSERT_EQ(ours, theirs) << testing::PrintToString(values);
    const auto on_heap =
        std::apply([](auto... v) { return signs(std::array{Dyadic<kAnyDegree>(v)...}); }, values);
    ASSERT_EQ(on_heap, theirs) << testing::PrintToString(values);
  }
}

TEST(Dyadic, HoldsTheRoundingErrorOfAProduct) {
  Choices choices(2);
  for (int round = 0; round < 100000; ++round) {
    const double a = std::ldexp(1 + choices.fraction(), choices.integer(-400, 400));
    const double b = std::ldexp(-1 - choices.fraction(), choices.integer(-400, 400));
    const double error = std::fma(a, b, -(a * b));
    const Dyadic<1> one(1);
    const auto rest = Dyadic<1>(a) * Dyadic<1>(b) - Dyadic<1>(a * b) * one - Dyadic<1>(error) * one;
    ASSERT_EQ(sign(rest), 0) << a << ' ' << b;
    using Any = Dyadic<kAnyDegree>;
    ASSERT_EQ(sign(Any(a) * Any(b) - Any(a * b) - Any(error)), 0) << a << ' ' << b;
  }
}

/// On the corners of the range, where an integer that is too narrow overflows first, and at ties,
/// where every bit of a product counts.
TEST(Fixed, HasTheSignsOfCppInt) {
  constexpr std::int64_t kMost = (std::int64_t{1} << 61) - 1;
  const auto all_signs = [](const auto& reach, const auto&... n) {
    const std::array cells{n...};
    using V = Vector<std::decay_t<decltype(reach)>>;
    const V p{cells[0], cells[1]}, a{cells[2], cells[3]}, b{cells[4], cells[5]};
    return std::tuple{is_near(reach, p, a), is_near(reach, p, a, b), sign(cross(b - a, p - a)),
                      sign(kLineExcess(b - a, p - a, reach))};
  };
  Choices choices(3);
  const auto any = [&] {
    return static_cast<std::int64_t>(choices.fraction() * 0x1p57) + choices.integer(0, 99);
  };
  for (int round = 0; round < 40000; ++round) {
    std::array<std::int64_t, 7> cells{};
    for (std::int64_t& cell : cells)
      cell = choices.among<std::int64_t>({kMost, -kMost, kMost - 1, 0, -any()});
    cells[0] = 3 * std::abs(cells[0]) + 6;
    if (round % 2 == 0) {
      const std::int64_t k = any(), m = any();
      cells = {5 * k + choices.integer(-1, 1), -4 * k, 3 * k, -3 * m, -4 * m, 6 * m, 8 * m};
    }
    ASSERT_EQ(std::apply([&](auto... n) { return all_signs(Fixed<1>{n}...); }, cells),
              std::apply([&](auto... n) { return all_signs(Big(n)...); }, cells))
        << testing::PrintToString(cells);
  }
}

}  // namespace
}  // namespace nearhit::detail
