# Compiles text files into `target`, behind `std::string_view function(std::string_view name)`,
# which `header` declares.
function(nearhit_embed target header function)
  set(entries "")
  foreach(file IN LISTS ARGN)
    file(READ "${file}" content)
    get_filename_component(name "${file}" NAME)
    string(APPEND entries "      {\"${name}\", R\"asset(${content})asset\"},\n")
  endforeach()
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${ARGN})
  set(source "${CMAKE_CURRENT_BINARY_DIR}/${target}_assets.cpp")
  configure_file("${CMAKE_CURRENT_FUNCTION_LIST_DIR}/assets.cpp.in" "${source}" @ONLY)
  target_sources(${target} PRIVATE "${source}")
endfunction()
