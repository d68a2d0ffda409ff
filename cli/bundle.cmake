# cpack runs this on each package's tree. It adds the notices and, to all but the .deb, the shared libraries.
if(NOT CPACK_INSTALL_CMAKE_PROJECTS)
  return()  # a package of the source
endif()
set(prefix "${CPACK_TEMPORARY_DIRECTORY}${CPACK_PACKAGING_INSTALL_PREFIX}")

set(names "")
if(NOT CPACK_GENERATOR STREQUAL DEB)
  file(GLOB_RECURSE ours "${prefix}/libnearhit_*.so")
  # The C and C++ runtimes must be those of the user's compiler.
  file(GET_RUNTIME_DEPENDENCIES EXECUTABLES "${prefix}/${CPACK_NEARHIT_PROGRAM}" LIBRARIES ${ours}
    RESOLVED_DEPENDENCIES_VAR libraries
    PRE_EXCLUDE_REGEXES "^ld-linux" "^lib(c|m|dl|rt|pthread|gcc_s|stdc\\+\\+)\\.so")
  file(MAKE_DIRECTORY "${prefix}/${CPACK_NEARHIT_BUNDLED}")
  foreach(library IN LISTS libraries)
    cmake_path(GET library FILENAME name)
    file(COPY_FILE "${library}" "${prefix}/${CPACK_NEARHIT_BUNDLED}/${name}")
    list(APPEND names ${name})
  endforeach()
endif()

execute_process(COMMAND "${CMAKE_COMMAND}" "-DBUILD=${CPACK_NEARHIT_BUILD}" "-DFOLDER=${prefix}/${CPACK_NEARHIT_NOTICES}"
  "-DBUNDLED=${names}" -P "${CMAKE_CURRENT_LIST_DIR}/notices.cmake" COMMAND_ERROR_IS_FATAL ANY)
