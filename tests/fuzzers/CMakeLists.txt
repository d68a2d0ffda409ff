# Stand-alone libFuzzer targets. OSS-Fuzz and ClusterFuzz set the compiler, its flags and the engine.
set(engine -fsanitize=fuzzer)
if(DEFINED ENV{LIB_FUZZING_ENGINE})
  set(engine $ENV{LIB_FUZZING_ENGINE})
endif()

add_compile_definitions(NEARHIT_NDEBUG)  # they pass invalid shapes on purpose

function(nearhit_fuzzer name)
  add_executable(fuzz_${name} ${ARGN})
  target_link_libraries(fuzz_${name} PRIVATE nearhit_segment_files ${engine})
  target_include_directories(fuzz_${name} PRIVATE ..)
  set_target_properties(fuzz_${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/fuzzers)
  add_dependencies(fuzzers fuzz_${name})
endfunction()

add_custom_target(fuzzers)
add_library(nearhit_harness_objects OBJECT ${PROJECT_SOURCE_DIR}/fuzz/harness/harness.cpp)
target_link_libraries(nearhit_harness_objects PRIVATE nearhit_kit)
nearhit_fuzzer(fast ${PROJECT_SOURCE_DIR}/fuzz/builtin/fast.cpp $<TARGET_OBJECTS:nearhit_harness_objects>)
nearhit_fuzzer(batches batches.cpp $<TARGET_OBJECTS:nearhit_harness_objects>)
nearhit_fuzzer(neighbours neighbours.cpp)
nearhit_fuzzer(readers readers.cpp)
find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
nearhit_fuzzer(index index.cpp ../general/samples.cpp ../index/brute_force.cpp ../index/change_check.cpp
  ../index/join_checks.cpp ../index/query_checks.cpp ../index/scene.cpp ../index/step_check.cpp)
target_link_libraries(fuzz_index PRIVATE rapidcheck GTest::gtest)

# One program, with a name for each promise.
nearhit_fuzzer(motion motion.cpp ../motion/checks.cpp ../motion/promises.cpp)
target_link_libraries(fuzz_motion PRIVATE nearhit_reference)
foreach(promise distance closest_points contact bump_back sweep step)
  add_custom_command(TARGET fuzz_motion POST_BUILD WORKING_DIRECTORY ${PROJECT_BINARY_DIR}/fuzzers
    COMMAND ${CMAKE_COMMAND} -E create_hardlink fuzz_motion fuzz_${promise})
endforeach()
