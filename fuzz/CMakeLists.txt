find_package(Boost REQUIRED CONFIG)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(TBB REQUIRED)
find_package(Threads REQUIRED)
find_path(MUSTACHE_INCLUDE_DIR kainjow/mustache.hpp REQUIRED)
include(cmake/embed.cmake)
include(cmake/nearhit-kit-extras.cmake)

# The build folder is laid out like an installation, so the program finds its parts in either.
set(libraries ${CMAKE_INSTALL_LIBDIR}/nearhit)
set(sources ${CMAKE_INSTALL_DATADIR}/nearhit)
function(nearhit_stage from to)
  file(GLOB_RECURSE files RELATIVE ${PROJECT_SOURCE_DIR}/${from} CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/${from}/*)
  foreach(file IN LISTS files)
    get_filename_component(folder ${PROJECT_BINARY_DIR}/${to}/${file} DIRECTORY)
    file(MAKE_DIRECTORY ${folder})
    file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${from}/${file} ${PROJECT_BINARY_DIR}/${to}/${file} SYMBOLIC)
  endforeach()
  if(NEARHIT_INSTALL)
    install(DIRECTORY ${PROJECT_SOURCE_DIR}/${from}/ DESTINATION ${to})
  endif()
endfunction()
foreach(headers fast/shapes fast/include fast/bulk/include fuzz/include)
  nearhit_stage(${headers} ${CMAKE_INSTALL_INCLUDEDIR})
endforeach()
# `nearhit fuzz` compiles the built-in candidates afresh, with coverage feedback.
nearhit_stage(fuzz/builtin ${sources}/builtin)
nearhit_stage(fast/src ${sources}/fast)
nearhit_stage(reference/textbook ${sources}/textbook)
nearhit_stage(reference/published ${sources}/published)

add_library(nearhit_candidate INTERFACE)
add_library(nearhit::candidate ALIAS nearhit_candidate)
target_include_directories(nearhit_candidate INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
# Users' candidates include <nearhit/polygon.hpp>, but the kit itself must not see the library.
target_include_directories(nearhit_candidate INTERFACE
  $<BUILD_INTERFACE:$<$<NOT:$<STREQUAL:$<TARGET_PROPERTY:NAME>,nearhit_kit>>:${PROJECT_SOURCE_DIR}/fast/include>>)
target_link_libraries(nearhit_candidate INTERFACE nearhit_shapes)

# The only part of the kit that sees `fast` and `reference`.
add_library(nearhit_builtin STATIC)
target_link_libraries(nearhit_builtin PRIVATE nearhit_candidate nearhit_bulk nearhit_reference)
target_compile_definitions(nearhit_builtin PRIVATE NEARHIT_NDEBUG)  # `fast` asks invalid cases too
foreach(name fast textbook published)
  target_sources(nearhit_builtin PRIVATE builtin/${name}.cpp)
  set_source_files_properties(builtin/${name}.cpp PROPERTIES COMPILE_DEFINITIONS nearhit_function_at=nearhit_${name}_at)
endforeach()

add_library(nearhit_kit STATIC)
nearhit_add_stages(nearhit_kit
  system queries cases generate candidates judge shrink check explain store report campaign)
target_include_directories(nearhit_kit PUBLIC .)
# g++ gives this warning falsely, inside Boost's small_vector.
target_compile_options(nearhit_kit PUBLIC $<$<CXX_COMPILER_ID:GNU>:-Wno-stringop-overread>)
target_include_directories(nearhit_kit SYSTEM PRIVATE ${MUSTACHE_INCLUDE_DIR})
target_link_libraries(nearhit_kit
  PUBLIC nearhit_candidate nearhit_oracle Boost::headers fmt::fmt nlohmann_json::nlohmann_json Threads::Threads
  PRIVATE nearhit_builtin)
target_compile_definitions(nearhit_kit PRIVATE NEARHIT_TBB="$<TARGET_SONAME_FILE_NAME:TBB::tbb>")
file(GLOB assets CONFIGURE_DEPENDS report/assets/*)
nearhit_embed(nearhit_kit report/templates.hpp nearhit::kit::asset ${assets})
foreach(part "HEADERS;${CMAKE_INSTALL_INCLUDEDIR}" "LIBRARIES;${libraries}" "SOURCES;${sources}")
  list(POP_FRONT part name folder)
  cmake_path(ABSOLUTE_PATH folder BASE_DIRECTORY ${CMAKE_INSTALL_PREFIX})
  cmake_path(RELATIVE_PATH folder BASE_DIRECTORY ${CMAKE_INSTALL_FULL_BINDIR})
  target_compile_definitions(nearhit_kit PRIVATE NEARHIT_BIN_TO_${name}="${folder}")
endforeach()

# Linked into users' programs by their compiler, so it takes none of our instrumentation.
add_library(nearhit_worker STATIC worker/serve.cpp worker/linked_main.cpp)
target_include_directories(nearhit_worker PUBLIC .)
target_link_libraries(nearhit_worker PUBLIC nearhit_candidate)
set_target_properties(nearhit_worker PROPERTIES UNITY_BUILD OFF)  # the loader brings its own main
target_compile_options(nearhit_worker PRIVATE -fno-lto -fno-sanitize=all)

add_executable(nearhit-loader worker/loader_main.cpp)
target_link_libraries(nearhit-loader PRIVATE nearhit_worker ${CMAKE_DL_LIBS})

# Shared, so that users need none of the kit's own dependencies to link them.
add_library(nearhit_harness SHARED harness/harness.cpp)
add_library(nearhit_testing SHARED testing/testing_calls.cpp)
add_library(nearhit::testing ALIAS nearhit_testing)
foreach(library nearhit_harness nearhit_testing)
  target_link_libraries(${library} PUBLIC nearhit_candidate PRIVATE nearhit_kit)
  target_link_options(${library} PRIVATE LINKER:--exclude-libs,ALL LINKER:-Bsymbolic-functions)
endforeach()

set(parts nearhit_worker nearhit-loader nearhit_harness)
foreach(kind ARCHIVE LIBRARY RUNTIME)
  set_target_properties(${parts} PROPERTIES ${kind}_OUTPUT_DIRECTORY $<1:${PROJECT_BINARY_DIR}/${libraries}>)
endforeach()
add_custom_target(nearhit_parts DEPENDS ${parts} nearhit_bulk)

if(NEARHIT_INSTALL)
  set_target_properties(nearhit_candidate PROPERTIES EXPORT_NAME candidate)
  set_target_properties(nearhit_testing PROPERTIES EXPORT_NAME testing)
  install(TARGETS ${parts} DESTINATION ${libraries})
  install(TARGETS nearhit_candidate nearhit_testing EXPORT nearhit-kit)
  install(EXPORT nearhit-kit NAMESPACE nearhit:: DESTINATION ${NEARHIT_PACKAGE_DIR})
  install(FILES cmake/nearhit-kit-extras.cmake DESTINATION ${NEARHIT_PACKAGE_DIR})
endif()
