# Stand-alone libFuzzer targets. OSS-Fuzz and ClusterFuzz set the compiler, its flags and the engine.
set(engine -fsanitize=fuzzer)
if(DEFINED ENV{LIB_FUZZING_ENGINE})
  set(engine $ENV{LIB_FUZZING_ENGINE})
endif()

function(nearhit_fuzzer name)
  add_executable(fuzz_${name} ${ARGN})
  target_link_libraries(fuzz_${name} PRIVATE nearhit_kit nearhit_bulk ${engine})
  set_target_properties(fuzz_${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/fuzzers)
  add_dependencies(fuzzers fuzz_${name})
endfunction()

add_custom_target(fuzzers)
add_library(nearhit_harness_objects OBJECT ${PROJECT_SOURCE_DIR}/fuzz/campaign/harness.cpp)
target_link_libraries(nearhit_harness_objects PRIVATE nearhit_kit)
nearhit_fuzzer(fast ${PROJECT_SOURCE_DIR}/fuzz/builtin/fast.cpp $<TARGET_OBJECTS:nearhit_harness_objects>)
nearhit_fuzzer(batches batches.cpp $<TARGET_OBJECTS:nearhit_harness_objects>)
