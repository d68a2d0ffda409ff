# The calls that take any shape, against the oracle. These tests do without the kit, so that a fault
# in its generator cannot hide one here. For a soak, set RC_PARAMS=max_success=1000000.
add_executable(general_test samples.cpp examples_test.cpp quick_paths_test.cpp large_test.cpp
  numbers_test.cpp one_way_test.cpp within_test.cpp)
target_include_directories(general_test PRIVATE ..)
target_link_libraries(general_test PRIVATE nearhit_bulk nearhit_oracle rapidcheck GTest::gtest_main)
set_target_properties(general_test PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
add_test(NAME general COMMAND general_test --gtest_brief=1)
set_tests_properties(general PROPERTIES LABELS unit)
