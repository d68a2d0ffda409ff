#undef NEARHIT_NDEBUG
#ifndef NDEBUG
#define NDEBUG
#endif

#include "calls.hpp"

namespace nearhit {
namespace {

TEST(UnderNdebug, InvalidInputFindsNothing) {
  for (const auto& calls : {invalid_calls<double>(), invalid_calls<float>()}) {
    for (const auto& [cause, finds_nothing] : calls) EXPECT_TRUE(finds_nothing()) << cause;
  }
}

}  // namespace
}  // namespace nearhit
