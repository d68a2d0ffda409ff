# `cpack` makes a .deb and a tarball of all that `cmake --install` installs.
set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_CONTACT "The nearhit project")
set(CPACK_PACKAGE_DESCRIPTION
  "A C++20 library of exact collision tests, grouping and motion, and a program\nthat holds any collision function to an exact oracle.")
set(CPACK_PACKAGE_FILE_NAME nearhit-${PROJECT_VERSION}-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
set(CPACK_STRIP_FILES ON)
set(CPACK_SOURCE_IGNORE_FILES /build/ /\\.git/)
set(CPACK_PACKAGE_CHECKSUM SHA256)
set(CPACK_VERBATIM_VARIABLES ON)

set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/bundle.cmake)
set(CPACK_NEARHIT_BUILD ${CMAKE_BINARY_DIR})
set(CPACK_NEARHIT_PROGRAM ${CMAKE_INSTALL_BINDIR}/nearhit)
set(CPACK_NEARHIT_NOTICES ${CMAKE_INSTALL_DOCDIR}/third-party)
# Not beside the harness, since a user's fuzzer looks there for its own libraries.
set(CPACK_NEARHIT_BUNDLED ${CMAKE_INSTALL_LIBDIR}/nearhit/bundled)

# As a RUNPATH, which serves only the file that has it. An RPATH would serve all that it loads.
function(nearhit_look_in_bundle target folder)
  cmake_path(ABSOLUTE_PATH folder BASE_DIRECTORY ${CMAKE_INSTALL_PREFIX})
  cmake_path(ABSOLUTE_PATH CPACK_NEARHIT_BUNDLED BASE_DIRECTORY ${CMAKE_INSTALL_PREFIX} OUTPUT_VARIABLE bundled)
  cmake_path(RELATIVE_PATH bundled BASE_DIRECTORY ${folder})
  set_property(TARGET ${target} APPEND PROPERTY INSTALL_RPATH $ORIGIN/${bundled})
  # Otherwise CMake pads the build's copy with empty entries, and those mean the current folder.
  set_target_properties(${target} PROPERTIES BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH_USE_LINK_PATH ON)
  target_link_options(${target} PRIVATE LINKER:--enable-new-dtags)
endfunction()
nearhit_look_in_bundle(nearhit_program ${CMAKE_INSTALL_BINDIR})
nearhit_look_in_bundle(nearhit_harness ${CMAKE_INSTALL_LIBDIR}/nearhit)
nearhit_look_in_bundle(nearhit_testing ${CMAKE_INSTALL_LIBDIR})

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# `check` compiles with any compiler, `fuzz` with clang, and nearhit::bulk links the last two.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "g++ | c++-compiler")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "clang, libclang-rt-dev")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "libhwy-dev, libtbb-dev")
include(CPack)
