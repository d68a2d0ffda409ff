# Polygons, rays, casts, the index and joins, as first released, and their part of the kit's header for tests.
# Later versions must build and run this unchanged.
cmake_minimum_required(VERSION 3.22)
project(polygons CXX)

find_package(nearhit 0.1 REQUIRED COMPONENTS bulk kit)
add_executable(consumer main.cpp)
target_link_libraries(consumer PRIVATE nearhit::bulk)

find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
add_executable(properties properties.cpp)
target_link_libraries(properties PRIVATE nearhit::testing nearhit::fast rapidcheck GTest::gtest)
