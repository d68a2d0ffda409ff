# cmake -DBUILD=<build folder> -DFOLDER=<new folder> [-DBUNDLED=<library>;...] -P notices.cmake
#
# Writes the licences of all that a package holds of other projects. The texts and versions are those of the Debian
# packages that the build used. A bundled library that the list lacks is an error.
cmake_minimum_required(VERSION 3.22)

# The name, its path, from an entry of the cache, its shared library, its licence, and its source.
set(projects
  "CGAL|CGAL_DIR|-|LGPL-3.0-or-later|https://www.cgal.org"
  "GMP|GMP_LIBRARY_RELEASE|libgmp(xx)?|LGPL-3.0-or-later|https://gmplib.org"
  "MPFR|MPFR_LIBRARIES|libmpfr|LGPL-3.0-or-later|https://www.mpfr.org"
  "Boost|Boost_DIR|-|BSL-1.0|https://www.boost.org"
  "fmt|fmt_DIR|libfmt|MIT|https://github.com/fmtlib/fmt"
  "nlohmann-json|nlohmann_json_DIR|-|MIT|https://github.com/nlohmann/json"
  "CLI11|CLI11_DIR|-|BSD-3-Clause|https://github.com/CLIUtils/CLI11"
  "Mustache|MUSTACHE_INCLUDE_DIR/kainjow|-|BSL-1.0|https://github.com/kainjow/Mustache"
  "Highway|hwy_DIR|libhwy|Apache-2.0|https://github.com/google/highway"
  "oneTBB|TBB_DIR|libtbb|Apache-2.0|https://github.com/oneapi-src/oneTBB")

set(notice [[
nearhit holds unchanged code of the projects below, compiled in or as shared libraries.
Each has its notice in this folder, in a file of its name. The full licences are here too.

CGAL, GMP and MPFR are under the GNU LGPL: see LGPL-3.txt, and GPL-3.txt, which it extends.
The nearhit program, libnearhit_harness.so and libnearhit_testing.so use them. The libraries
nearhit::fast and nearhit::bulk and the Python module nearhit._core do not.

To use another GMP or MPFR, replace its shared library. To use another CGAL, which is all headers,
build nearhit from its source with -DCGAL_DIR. The address beside each project has its source, and
the apt-get command fetches the very source of this build, on the system that it was made on:
]])
cmake_host_system_information(RESULT system QUERY DISTRIB_PRETTY_NAME)
string(APPEND notice "${system}.\n")

function(debian_package result name place)
  string(REGEX MATCH "^[^/]+" entry ${place})
  file(STRINGS "${BUILD}/CMakeCache.txt" line REGEX "^${entry}:")
  string(REGEX REPLACE "^[^=]*=" "" value "${line}")
  string(REPLACE ${entry} "${value}" path ${place})
  file(REAL_PATH "${path}" path)
  execute_process(COMMAND dpkg-query --search "${path}" OUTPUT_VARIABLE owners RESULT_VARIABLE failed ERROR_QUIET)
  if(failed)
    message(FATAL_ERROR "${name} (${entry}=${value}) is from no Debian package, so its version and notice are unknown. "
                        "Make packages on Debian or Ubuntu, with the system's libraries.")
  endif()
  string(REGEX MATCH "^[^:,]+" package "${owners}")
  set(${result} ${package} PARENT_SCOPE)
endfunction()

set(common /usr/share/common-licenses)
set(texts ${common}/GPL-3 ${common}/LGPL-3)
set(unlisted ${BUNDLED})
file(MAKE_DIRECTORY "${FOLDER}")
foreach(row IN LISTS projects)
  string(REPLACE "|" ";" row "${row}")
  list(POP_FRONT row name place library licence address)
  debian_package(package ${name} ${place})
  execute_process(COMMAND dpkg-query --show --showformat [[${source:Upstream-Version};${source:Package}=${source:Version};]]
    ${package} OUTPUT_VARIABLE facts COMMAND_ERROR_IS_FATAL ANY)
  list(POP_FRONT facts version source)
  string(APPEND notice "\n${name} ${version}, ${licence}\n  ${address}\n  apt-get source ${source}\n")
  file(COPY_FILE /usr/share/doc/${package}/copyright "${FOLDER}/${name}.txt")
  # Debian keeps the full texts apart.
  file(READ "${FOLDER}/${name}.txt" copyright)
  string(REGEX MATCHALL "${common}/[-.A-Za-z0-9]*[A-Za-z0-9]" cited "${copyright}")
  list(APPEND texts ${cited})
  list(FILTER unlisted EXCLUDE REGEX "^${library}(-[0-9a-f]+)?\\.so")  # in a wheel, the name has a hash
endforeach()
if(unlisted)
  message(FATAL_ERROR "The package would bundle ${unlisted}, for which ${CMAKE_CURRENT_LIST_FILE} has no notice.")
endif()

foreach(text IN LISTS texts)
  cmake_path(GET text FILENAME name)
  if(EXISTS ${text})
    file(COPY_FILE ${text} "${FOLDER}/${name}.txt")
  endif()
endforeach()
file(WRITE "${FOLDER}/NOTICE.txt" "${notice}")
