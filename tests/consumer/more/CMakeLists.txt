# Batches, grouping and motion, as released. Later versions must build and run this unchanged.
cmake_minimum_required(VERSION 3.22)
project(more CXX)

find_package(nearhit 0.1 REQUIRED COMPONENTS bulk)
add_executable(consumer main.cpp)
target_link_libraries(consumer PRIVATE nearhit::bulk)
