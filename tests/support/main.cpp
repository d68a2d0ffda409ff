#include <gtest/gtest.h>

#include <cstdlib>

int main(int argc, char** argv) {
  // A default run is repeatable. A full one draws a fresh seed, which a failure prints.
  if (std::getenv("NEARHIT_FULL") == nullptr) setenv("RC_PARAMS", "seed=1", /*replace=*/0);
  testing::InitGoogleTest(&argc, argv);
  return RUN_ALL_TESTS();
}
