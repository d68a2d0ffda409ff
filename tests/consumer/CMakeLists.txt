# A program written against the first release. Later versions must build and run it unchanged.
cmake_minimum_required(VERSION 3.22)
project(consumer CXX)

if(NEARHIT_URL)
  include(FetchContent)
  FetchContent_Declare(nearhit GIT_REPOSITORY ${NEARHIT_URL} GIT_TAG main)
  FetchContent_MakeAvailable(nearhit)
elseif(NEARHIT_FOLDER)
  add_subdirectory(${NEARHIT_FOLDER} nearhit)
else()
  find_package(nearhit 0.1 REQUIRED)
endif()

add_executable(consumer main.cpp)
target_link_libraries(consumer PRIVATE nearhit::fast)
