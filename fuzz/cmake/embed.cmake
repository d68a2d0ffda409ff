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
  file(CONFIGURE OUTPUT "${source}" @ONLY CONTENT [[
#include <map>
#include "@header@"
std::string_view @function@(std::string_view name) {
  static const std::map<std::string_view, std::string_view> files{@entries@};
  return files.at(name);
}
]])
  target_sources(${target} PRIVATE "${source}")
endfunction()
