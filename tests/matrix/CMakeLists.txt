# A user's project, so that the flags under test reach nearhit as a user's would.
cmake_minimum_required(VERSION 3.22)
project(matrix CXX)

add_subdirectory(../.. nearhit)
add_executable(answers answers.cpp)
target_include_directories(answers PRIVATE ..)
target_link_libraries(answers PRIVATE nearhit::fast)
if(NEARHIT_BULK)
  target_link_libraries(answers PRIVATE nearhit::bulk)
  target_compile_definitions(answers PRIVATE WITH_BULK)
endif()
