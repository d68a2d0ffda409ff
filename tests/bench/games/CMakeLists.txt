# A project of its own, which run.sh builds. Without BOX2D_SOURCES there is no program, but the
# linter still reads all that is outside box2d/.
cmake_minimum_required(VERSION 3.22)
project(nearhit_games CXX)
set(CMAKE_CXX_STANDARD 20)
if(NOT TARGET nearhit::fast)
  find_package(nearhit REQUIRED)
endif()

add_library(games OBJECT allocations.cpp calls.cpp crowds.cpp inserts.cpp level.cpp main.cpp platformer.cpp)
target_link_libraries(games PUBLIC nearhit::fast)

if(BOX2D_SOURCES)
  enable_language(C)
  # With the flags of the crate's own build: SSE2, floats and no validation.
  set(box2d_files core.c distance.c dynamic_tree.c geometry.c hull.c manifold.c math_functions.c)
  list(TRANSFORM box2d_files PREPEND ${BOX2D_SOURCES}/src/)
  add_library(box2d3 STATIC ${box2d_files})
  target_compile_options(box2d3 PRIVATE -std=gnu17 -ffp-contract=off)
  target_include_directories(box2d3 SYSTEM PUBLIC ${BOX2D_SOURCES}/include)

  add_executable(games_bench box2d/calls.cpp box2d/crowd.cpp box2d/world.cpp)
  target_link_libraries(games_bench PRIVATE games box2d3)
endif()
