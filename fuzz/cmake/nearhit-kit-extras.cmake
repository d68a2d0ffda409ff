# nearhit_add_check(<name> SOURCES <file>... [LIBRARIES <target>...] [CAMPAIGN <seconds>] [<options>])
# nearhit_add_check(<name> EXEC <command> QUERY <query> [<options>])
#
# Registers a CTest test that runs `nearhit check`, and under CAMPAIGN one that runs `nearhit fuzz`.
# docs/cmake.md has the options.
function(nearhit_add_check name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "EXEC;QUERY;CASES;BASELINE;CAMPAIGN;CORPUS" "SOURCES;LIBRARIES;ARGS")
  if(arg_UNPARSED_ARGUMENTS OR (arg_SOURCES AND arg_EXEC) OR NOT (arg_SOURCES OR arg_EXEC))
    message(FATAL_ERROR "nearhit_add_check(${name}) takes SOURCES or EXEC, and then LIBRARIES, QUERY, CASES, "
                        "BASELINE, CAMPAIGN, CORPUS and ARGS. Not understood: ${arg_UNPARSED_ARGUMENTS}")
  endif()
  set(flags ${arg_ARGS})
  if(arg_QUERY)
    list(APPEND flags --query ${arg_QUERY})
  endif()
  if(arg_CASES)
    list(APPEND flags --cases ${arg_CASES})
  endif()
  if(arg_BASELINE)
    list(APPEND flags --baseline "${arg_BASELINE}")
  endif()
  if(arg_CORPUS)
    get_filename_component(corpus "${arg_CORPUS}" ABSOLUTE)
    file(MAKE_DIRECTORY "${corpus}")
    list(APPEND flags --corpus "${corpus}")
  endif()

  set(command nearhit::program check --out "${CMAKE_CURRENT_BINARY_DIR}/${name}-report" ${flags})
  if(arg_SOURCES)
    add_library(${name} MODULE ${arg_SOURCES})
    target_link_libraries(${name} PRIVATE nearhit::candidate ${arg_LIBRARIES})
    list(APPEND command $<TARGET_FILE:${name}>)
  else()
    string(REPLACE ";" "$<SEMICOLON>" exec "${arg_EXEC}")
    list(APPEND command --exec "${exec}")
  endif()
  if(arg_BASELINE)
    add_custom_target(${name}-update-baseline COMMAND ${command} --update-baseline
                      WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}" VERBATIM)
  endif()
  add_test(NAME ${name} COMMAND ${command} WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")

  if(NOT DEFINED arg_CAMPAIGN AND NOT CAMPAIGN IN_LIST arg_KEYWORDS_MISSING_VALUES)
    return()
  elseif(NOT arg_SOURCES)
    message(FATAL_ERROR "nearhit_add_check(${name}): CAMPAIGN needs SOURCES, since it compiles the code again")
  elseif(NOT "${arg_CAMPAIGN}" MATCHES "^[1-9][0-9]*$")
    message(FATAL_ERROR "nearhit_add_check(${name}): CAMPAIGN takes a whole number of seconds, not '${arg_CAMPAIGN}'")
  elseif(NOT NEARHIT_CAMPAIGN)
    _nearhit_add_campaign(${name} ${arg_CAMPAIGN} ${flags})
  elseif(NEARHIT_CAMPAIGN STREQUAL name)
    cmake_language(DEFER DIRECTORY "${CMAKE_SOURCE_DIR}" CALL _nearhit_finish_campaign_build)
  endif()
endfunction()

# Only CMake knows all that goes into a target. So the test configures the whole project a second time,
# with NEARHIT_CAMPAIGN set and with clang as its compiler, and builds just the module there.
function(_nearhit_add_campaign name seconds)
  set(folder "${CMAKE_CURRENT_BINARY_DIR}/${name}-campaign")
  _nearhit_write_campaign_scripts("${folder}")
  _nearhit_write_campaign_cache("${folder}" ${name})
  # All of the code is in the module, so `nearhit fuzz` gets a file with none.
  file(GENERATE OUTPUT "${folder}/${name}.cpp" CONTENT "")

  set(flags "")
  set(check_only "^--(cases|threads|shard|against[-a-z]*|out)")
  set(previous "")
  foreach(word IN LISTS ARGN)
    if(NOT word MATCHES "${check_only}(=|$)|^--update-baseline$" AND NOT previous MATCHES "${check_only}$")
      list(APPEND flags "${word}")
    endif()
    set(previous "${word}")
  endforeach()

  set(clang clang++)
  if(NEARHIT_CLANG)
    set(clang "${NEARHIT_CLANG}")
  elseif(CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
    set(clang "${CMAKE_CXX_COMPILER}")
  endif()
  string(REPLACE " Multi-Config" "" generator "${CMAKE_GENERATOR}")
  add_test(NAME ${name}-campaign WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
    COMMAND sh "${folder}/run.sh" ${name} "${clang}" "${CMAKE_COMMAND}" "${CMAKE_SOURCE_DIR}" "${generator}"
            "$<CONFIG>" "${FETCHCONTENT_BASE_DIR}"
            $<TARGET_FILE:nearhit::program> fuzz --time ${seconds} --out "${folder}-report" ${flags})
  math(EXPR timeout "${seconds} + 3600")  # for the build
  set_tests_properties(${name}-campaign PROPERTIES LABELS campaign TIMEOUT ${timeout})
endfunction()

function(_nearhit_write_campaign_scripts folder)
  file(GENERATE OUTPUT "${folder}/run.sh" CONTENT [=[
# Builds the module with clang, and then runs the remaining arguments on it.
here=$(dirname "$0") name=$1 cmake=$3 source=$4 generator=$5 config=$6 fetched=$7
export NEARHIT_CLANG="$2"
shift 7
if ! command -v "$NEARHIT_CLANG" >/dev/null; then
  echo "$name-campaign needs clang, and '$NEARHIT_CLANG' was not found" >&2
  echo "hint: 'apt install clang libclang-rt-dev', or set NEARHIT_CLANG. 'ctest -LE campaign' needs neither" >&2
  exit 2
fi
build() (
  # A compiler cache would leave out the assembly, and a leak in a code generator is no finding.
  export CCACHE_DISABLE=1 ASAN_OPTIONS=detect_leaks=0
  set -- -C "$here/cache.cmake" -G "$generator" -DCMAKE_BUILD_TYPE="$config"
  for folder in "$fetched"/*-src; do  # so that nothing is downloaded again
    [ -d "$folder" ] || continue
    set -- "$@" "-DFETCHCONTENT_SOURCE_DIR_$(basename "$folder" -src | tr a-z A-Z)=$folder"
  done
  "$cmake" -S "$source" -B "$here/build" "$@" &&
    "$cmake" --build "$here/build" --target "$name" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}"
)
if ! build >"$here/build.log" 2>&1; then
  cat "$here/build.log" >&2
  echo "$name-campaign: the project does not build with $NEARHIT_CLANG, in $here/build" >&2
  exit 2
fi
find "$here/build" -name '*.o.ll' -exec cat {} + >"$here/$name.cpp.ll"
module=$(printf %s "$here/build/outputs/$name/module.so" | sed "s/'/'\\\\''/g")
exec "$@" "$here/$name.cpp" --compiler "$NEARHIT_CLANG" --ldflags "-rdynamic -Wl,--no-as-needed '$module'"
]=])
  # The flags are in the compiler, and last, so that no setting of the project's can drop them.
  set(compiler [=[#!/bin/sh
clang=${NEARHIT_CLANG:-clang++} previous= compiles=
for word; do
  [ "$previous" = -o ] && object=$word
  [ "$word" = -c ] && compiles=1
  previous=$word
done
set -- @mode@ "$@" -w -fPIC -fno-lto -fno-sanitize=all -DNEARHIT_NO_FLATTEN
# For its constants. It is the next run that reports any error.
[ -n "$compiles" ] && "$clang" "$@" -Xclang -fno-validate-pch -O1 -g0 -S -emit-llvm -o "$object.ll" 2>/dev/null
[ -n "$compiles" ] || set -- "$@" -Wl,-z,undefs  # the sanitizers' runtime is in the fuzzer
exec "$clang" "$@" -g1 -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all
]=])
  foreach(driver gcc g++)
    string(REPLACE "@mode@" --driver-mode=${driver} script "${compiler}")
    file(GENERATE OUTPUT "${folder}/${driver}.sh" CONTENT "${script}"
         FILE_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
  endforeach()
endfunction()

# This build's settings, but for its compiler and the places where it writes.
function(_nearhit_write_campaign_cache folder name)
  set(text "")
  get_cmake_property(variables CACHE_VARIABLES)
  list(FILTER variables EXCLUDE REGEX "^CMAKE_(.*_COMPILER|.*_COMPILER_(AR|RANLIB|LAUNCHER)|CONFIGURATION_TYPES|DEFAULT_.*)$")
  list(FILTER variables EXCLUDE REGEX "^(CMAKE_CROSS_CONFIGS|FETCHCONTENT_BASE_DIR)$")
  foreach(variable IN LISTS variables)
    get_property(type CACHE "${variable}" PROPERTY TYPE)
    get_property(value CACHE "${variable}" PROPERTY VALUE)
    string(FIND "${value}/" "${CMAKE_BINARY_DIR}/" at)
    if(type MATCHES "INTERNAL|STATIC" OR (at EQUAL 0 AND NOT variable MATCHES "(TOOLCHAIN_FILE|PREFIX_PATH|MODULE_PATH)$"))
      continue()
    endif()
    string(REPLACE UNINITIALIZED STRING type "${type}")
    string(APPEND text "set([==[${variable}]==] [==[${value}]==] CACHE ${type} \"\" FORCE)\n")
  endforeach()
  file(WRITE "${folder}/cache.cmake" "${text}"
    "set(CMAKE_C_COMPILER \"\${CMAKE_CURRENT_LIST_DIR}/gcc.sh\" CACHE FILEPATH \"\")\n"
    "set(CMAKE_CXX_COMPILER \"\${CMAKE_CURRENT_LIST_DIR}/g++.sh\" CACHE FILEPATH \"\")\n"
    "set(NEARHIT_CAMPAIGN ${name} CACHE INTERNAL \"\")\n")
endfunction()

# In the second build, once every target is known.
function(_nearhit_finish_campaign_build)
  string(TOUPPER "${CMAKE_BUILD_TYPE}" config)
  set(folders "${CMAKE_SOURCE_DIR}")
  while(folders)
    list(POP_FRONT folders folder)
    get_directory_property(more DIRECTORY "${folder}" SUBDIRECTORIES)
    list(APPEND folders ${more})
    get_directory_property(compiler DIRECTORY "${folder}" DEFINITION CMAKE_CXX_COMPILER)
    if(compiler AND NOT compiler MATCHES "-campaign/g\\+\\+\\.sh$")
      message(FATAL_ERROR "${NEARHIT_CAMPAIGN}-campaign needs clang, but the project or its toolchain file sets "
                          "CMAKE_CXX_COMPILER to ${compiler}. Set it only if(NOT NEARHIT_CAMPAIGN).")
    endif()
    # A project may put its libraries in a fixed place, where these must not replace them.
    get_directory_property(targets DIRECTORY "${folder}" BUILDSYSTEM_TARGETS)
    foreach(target IN LISTS targets)
      foreach(kind ARCHIVE LIBRARY RUNTIME)
        set_target_properties(${target} PROPERTIES ${kind}_OUTPUT_DIRECTORY "${CMAKE_BINARY_DIR}/outputs/${target}"
                              ${kind}_OUTPUT_DIRECTORY_${config} "${CMAKE_BINARY_DIR}/outputs/${target}")
      endforeach()
      set_target_properties(${target} PROPERTIES INTERPROCEDURAL_OPTIMIZATION OFF INTERPROCEDURAL_OPTIMIZATION_${config} OFF)
    endforeach()
  endwhile()
  set_target_properties(${NEARHIT_CAMPAIGN} PROPERTIES PREFIX "" OUTPUT_NAME module SUFFIX .so ${config}_POSTFIX "")
endfunction()
