find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
find_package(Python3 3.9 REQUIRED COMPONENTS Interpreter)

# The tests pass invalid shapes on purpose. Those in invalid/ turn the stop back on.
add_compile_definitions(NEARHIT_NDEBUG)

add_library(nearhit_test_support STATIC support/cases.cpp)
target_include_directories(nearhit_test_support PUBLIC .)
target_link_libraries(nearhit_test_support PUBLIC nearhit_kit nearhit_fast rapidcheck GTest::gtest_main)

function(nearhit_test name)
  add_executable(${name}_test ${ARGN})
  target_link_libraries(${name}_test PRIVATE nearhit_test_support)
  add_test(NAME ${name} COMMAND ${name}_test --gtest_brief=1)
  set_tests_properties(${name} PROPERTIES LABELS unit)
endfunction()

nearhit_test(fast fast/bounds_test.cpp fast/dyadic_test.cpp fast/interface_test.cpp fast/properties_test.cpp
  fast/stages_test.cpp)
target_include_directories(fast_test PRIVATE ${PROJECT_SOURCE_DIR}/fast/src)
nearhit_test(bulk bulk/batch_test.cpp bulk/neighbours_test.cpp)
find_package(hwy REQUIRED)
find_package(TBB REQUIRED)
target_link_libraries(bulk_test PRIVATE nearhit_bulk hwy::hwy TBB::tbb)
add_subdirectory(oracle)
add_subdirectory(general)
add_subdirectory(index)
add_subdirectory(invalid)
nearhit_test(kit kit/families_test.cpp kit/formats_test.cpp kit/judge_test.cpp kit/shrink_test.cpp
  kit/general_families_test.cpp kit/contracts_test.cpp kit/variety_test.cpp kit/pins_test.cpp
  kit/mutate_test.cpp kit/tie_variants_test.cpp kit/wider_families_test.cpp kit/constant_answers_test.cpp
  kit/constants_test.cpp kit/queries_test.cpp kit/symptoms_test.cpp)

nearhit_test(candidates candidates/long_answers_test.cpp)
add_dependencies(candidates_test nearhit_parts)

add_library(nearhit_promises STATIC motion/ground.cpp motion/promises.cpp motion/room.cpp)
target_include_directories(nearhit_promises PUBLIC .)
target_link_libraries(nearhit_promises PUBLIC nearhit_kit nearhit_fast nearhit_reference)
nearhit_test(motion motion/checks_test.cpp motion/depenetration_test.cpp motion/motion_test.cpp
  motion/promises_test.cpp)
target_link_libraries(motion_test PRIVATE nearhit_promises)
add_executable(soak motion/soak.cpp)
target_link_libraries(soak PRIVATE nearhit_promises)

# The program, as its users meet it.
file(GLOB scripts CONFIGURE_DEPENDS cli/test_*.py)
foreach(script IN LISTS scripts)
  get_filename_component(name ${script} NAME_WE)
  string(REPLACE test_ cli_ test ${name})
  add_test(NAME ${test} COMMAND Python3::Interpreter -B -m unittest ${name} WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/cli)
  set_tests_properties(${test} PROPERTIES LABELS cli TIMEOUT 2400 SKIP_REGULAR_EXPRESSION "Ran 0 tests"
    ENVIRONMENT "NEARHIT=$<TARGET_FILE:nearhit_program>;NEARHIT_BUILD=${PROJECT_BINARY_DIR}")
endforeach()

# The longest start first, so that none is left to run alone.
set_tests_properties(cli_verdicts cli_zoo cli_campaign cli_candidates cli_install cli_trust cli_cmake_campaign cli_changes PROPERTIES COST 100)

# Never built here: these are compiled by the tests or by clang, and listed for the linter's sake.
file(GLOB elsewhere CONFIGURE_DEPENDS consumer/*.cpp consumer/*/*.cpp example/*.cpp fuzzers/*.cpp
  matrix/*.cpp zoo/*.cpp)
add_library(linted_only OBJECT EXCLUDE_FROM_ALL ${elsewhere})
set_target_properties(linted_only PROPERTIES UNITY_BUILD OFF)
target_compile_definitions(linted_only PRIVATE WITH_BULK)
target_link_libraries(linted_only PRIVATE nearhit_test_support nearhit_segment_files)

# For tools/mutate.py. Of the kit it takes the cases' type, the contracts and the judge, but no generator.
add_executable(second_opinion mutants/arrange.cpp mutants/second_opinion.cpp mutants/trials.cpp)
target_link_libraries(second_opinion PRIVATE nearhit_kit ${CMAKE_DL_LIBS})
