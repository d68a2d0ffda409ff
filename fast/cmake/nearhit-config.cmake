# find_package(nearhit) gives nearhit::fast, and looks for nothing else.
# The component "bulk" adds nearhit::bulk, and looks for Highway and oneTBB.
# The component "kit" adds nearhit_add_check(), nearhit::program, nearhit::candidate and
# nearhit::testing.
include("${CMAKE_CURRENT_LIST_DIR}/nearhit-fast.cmake")

foreach(component IN LISTS nearhit_FIND_COMPONENTS)
  if(EXISTS "${CMAKE_CURRENT_LIST_DIR}/nearhit-${component}.cmake")
    include("${CMAKE_CURRENT_LIST_DIR}/nearhit-${component}-extras.cmake" OPTIONAL)
    include("${CMAKE_CURRENT_LIST_DIR}/nearhit-${component}.cmake")
    set(nearhit_${component}_FOUND TRUE)
  elseif(nearhit_FIND_REQUIRED_${component})
    set(nearhit_FOUND FALSE)
    set(nearhit_NOT_FOUND_MESSAGE "this installation has no component '${component}'")
  endif()
endforeach()
