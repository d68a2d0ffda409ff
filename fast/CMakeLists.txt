add_library(nearhit_shapes INTERFACE)
add_library(nearhit::shapes ALIAS nearhit_shapes)
target_compile_features(nearhit_shapes INTERFACE cxx_std_20)
target_include_directories(nearhit_shapes INTERFACE
  $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/shapes> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
set_target_properties(nearhit_shapes PROPERTIES EXPORT_NAME shapes)

add_library(nearhit_fast STATIC
  src/shapes/rotated_box.cpp src/shapes/validity.cpp src/exact/predicates.cpp
  src/collide/general.cpp src/collide/locate.cpp src/collide/tuned.cpp
  src/convex/exact_push.cpp src/convex/exposure.cpp src/convex/filter.cpp src/convex/hull.cpp src/convex/overlap.cpp
  src/convex/clip.cpp src/convex/manifold.cpp src/overlay/area.cpp src/overlay/covers.cpp src/overlay/overlay.cpp
  src/distance/cast.cpp src/distance/distance.cpp src/distance/first_hit.cpp src/distance/intersection.cpp
  src/distance/push.cpp src/distance/witness.cpp
  src/motion/contact.cpp src/motion/depenetration.cpp src/motion/first_stop.cpp src/motion/general_contact.cpp
  src/motion/landing.cpp src/motion/piece.cpp src/motion/step.cpp src/motion/surroundings.cpp src/motion/sweep.cpp
  src/motion/touching.cpp
  src/index/batch.cpp src/index/bounding_volume.cpp src/index/casts.cpp src/index/cell_grid.cpp src/index/edge_tree.cpp
  src/index/index.cpp src/index/k_nearest.cpp src/index/loose_tree.cpp src/index/movers.cpp src/index/near.cpp
  src/index/nearest.cpp src/index/pairs.cpp src/index/prepared.cpp src/index/seams.cpp src/index/shape_store.cpp src/index/split.cpp
  src/index/surd.cpp src/index/tree.cpp src/index/world.cpp)
add_library(nearhit::fast ALIAS nearhit_fast)
target_include_directories(nearhit_fast PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_link_libraries(nearhit_fast PUBLIC nearhit_shapes)
# Its own calls pass on shapes that may be invalid, and rely on the answers.
target_compile_definitions(nearhit_fast PRIVATE NEARHIT_NDEBUG)
# No link-time optimisation, which could inline a test into code with other floating-point flags.
set_target_properties(nearhit_fast PROPERTIES INTERPROCEDURAL_OPTIMIZATION OFF)
if(CMAKE_CXX_COMPILER_ID STREQUAL "MSVC")
  target_compile_options(nearhit_fast PRIVATE /GL- /bigobj)
elseif(MSVC)
  target_compile_options(nearhit_fast PRIVATE /clang:-fno-lto /clang:-fno-math-errno)
else()
  target_compile_options(nearhit_fast PRIVATE -fno-lto -fno-math-errno
    $<$<PLATFORM_ID:Linux>:-fno-semantic-interposition>)
endif()
# With no attribute to say that a filter must be inlined whole, the compiler is told to inline more.
if(NEARHIT_PORTABLE OR CMAKE_CXX_COMPILER_ID STREQUAL "MSVC")
  set(inline_more_GNU -O3 -finline-limit=1000 --param=inline-unit-growth=400 -fno-trapping-math)
  set(inline_more_Clang "SHELL:-mllvm -inline-threshold=1000")
  set(inline_more_MSVC /Ob3)
  target_compile_options(nearhit_fast PRIVATE
    "$<$<CONFIG:Release,RelWithDebInfo>:${inline_more_${CMAKE_CXX_COMPILER_ID}}>")
endif()
set_target_properties(nearhit_fast PROPERTIES
  EXPORT_NAME fast ARCHIVE_OUTPUT_DIRECTORY $<1:${PROJECT_BINARY_DIR}/${CMAKE_INSTALL_LIBDIR}>)

if(NEARHIT_C)
  add_subdirectory(c)
endif()

if(NEARHIT_INSTALL)
  include(CMakePackageConfigHelpers)
  install(TARGETS nearhit_shapes nearhit_fast EXPORT nearhit-fast)
  install(EXPORT nearhit-fast NAMESPACE nearhit:: DESTINATION ${NEARHIT_PACKAGE_DIR})
  install(DIRECTORY shapes/ include/ TYPE INCLUDE)
  write_basic_package_version_file(nearhit-config-version.cmake COMPATIBILITY AnyNewerVersion)
  install(FILES cmake/nearhit-config.cmake ${CMAKE_CURRENT_BINARY_DIR}/nearhit-config-version.cmake
    DESTINATION ${NEARHIT_PACKAGE_DIR})
  install(FILES ${PROJECT_SOURCE_DIR}/LICENSE TYPE DOC)
endif()
