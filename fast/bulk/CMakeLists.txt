include(../cmake/nearhit-bulk-extras.cmake)
if(nearhit_bulk_MISSING)
  message(FATAL_ERROR "${nearhit_bulk_MISSING} The kit needs it too. "
                      "To build nearhit::fast alone, pass -DNEARHIT_BULK=OFF -DNEARHIT_KIT=OFF.")
endif()

add_library(nearhit_bulk STATIC src/batch.cpp src/kernels.cpp
  src/features/distance.cpp src/features/locate.cpp src/features/overlap.cpp src/features/seams.cpp
  src/features/within.cpp src/neighbours/by_edges.cpp src/neighbours/groups.cpp src/neighbours/input.cpp
  src/neighbours/nearest.cpp src/neighbours/pairs.cpp)
add_library(nearhit::bulk ALIAS nearhit_bulk)
target_include_directories(nearhit_bulk PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include> PRIVATE src ../src)
target_link_libraries(nearhit_bulk PUBLIC nearhit_fast PRIVATE hwy::hwy TBB::tbb)
# A batch learns of invalid input from the single tests' answers, and then throws.
target_compile_definitions(nearhit_bulk PRIVATE NEARHIT_NDEBUG)
target_compile_options(nearhit_bulk PRIVATE -fno-lto)
set_target_properties(nearhit_bulk PROPERTIES
  EXPORT_NAME bulk ARCHIVE_OUTPUT_DIRECTORY $<1:${PROJECT_BINARY_DIR}/${CMAKE_INSTALL_LIBDIR}>)
# The filter is a few long chains, and runs a tenth faster when g++ interleaves them.
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  set(schedule -fschedule-insns -fsched-pressure)
endif()
# The filter's proof allows fused multiply-add. Vectors of no fixed size cannot be struct members.
set_source_files_properties(src/kernels.cpp PROPERTIES COMPILE_OPTIONS "-ffp-contract=fast;-fno-strict-aliasing;${schedule}"
  COMPILE_DEFINITIONS "HWY_DISABLED_TARGETS=(HWY_SSSE3|HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128|HWY_RVV)")

if(NEARHIT_INSTALL)
  install(TARGETS nearhit_bulk EXPORT nearhit-bulk)
  install(EXPORT nearhit-bulk NAMESPACE nearhit:: DESTINATION ${NEARHIT_PACKAGE_DIR})
  install(FILES ../cmake/nearhit-bulk-extras.cmake DESTINATION ${NEARHIT_PACKAGE_DIR})
  install(DIRECTORY include/ TYPE INCLUDE)
endif()
