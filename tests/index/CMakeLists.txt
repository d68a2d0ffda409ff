# The index and the joins, against loops over the single calls. For a soak, set RC_PARAMS=max_success=100000.
add_executable(index_test ../general/samples.cpp brute_force.cpp join_checks.cpp query_checks.cpp scene.cpp
  step_check.cpp examples_test.cpp joins_test.cpp properties_test.cpp)
target_include_directories(index_test PRIVATE ..)
target_link_libraries(index_test PRIVATE nearhit_bulk nearhit_oracle rapidcheck GTest::gtest_main)
set_target_properties(index_test PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests UNITY_BUILD OFF)
add_test(NAME index COMMAND index_test --gtest_brief=1)
set_tests_properties(index PROPERTIES LABELS unit)
