find_package(CLI11 REQUIRED)

add_library(nearhit_segment_files STATIC group/crs.cpp group/features.cpp group/foreign.cpp group/heading.cpp group/json.cpp
  group/json_tree.cpp group/json_wrapper.cpp group/layout.cpp group/meaning.cpp group/names.cpp group/output.cpp
  group/picture.cpp group/rows.cpp group/segment_file.cpp group/table.cpp group/table_top.cpp group/totals.cpp group/vertices.cpp group/wkt.cpp)
target_include_directories(nearhit_segment_files PUBLIC .)
target_link_libraries(nearhit_segment_files PUBLIC nearhit_bulk nearhit_kit)

add_executable(nearhit_program main.cpp console.cpp options.cpp
  check.cpp eval.cpp explain.cpp fuzz.cpp group.cpp group/arguments.cpp join.cpp list.cpp new.cpp play.cpp report.cpp
  simulate.cpp vectors.cpp motion/picture.cpp motion/scene.cpp play/answers.cpp play/server.cpp
  play/documents.cpp play/scenes.cpp)
add_executable(nearhit::program ALIAS nearhit_program)
target_include_directories(nearhit_program PRIVATE .)
target_link_libraries(nearhit_program PRIVATE nearhit_kit nearhit_segment_files nearhit_reference CLI11::CLI11)
# Beast is slow to compile, so no other file waits for it.
set_source_files_properties(play/server.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
set_source_files_properties(main.cpp PROPERTIES COMPILE_DEFINITIONS NEARHIT_VERSION="${PROJECT_VERSION}")
set_target_properties(nearhit_program PROPERTIES OUTPUT_NAME nearhit EXPORT_NAME program
  RUNTIME_OUTPUT_DIRECTORY $<1:${PROJECT_BINARY_DIR}/${CMAKE_INSTALL_BINDIR}>)
add_dependencies(nearhit_program nearhit_parts)
file(GLOB assets CONFIGURE_DEPENDS assets/*)
nearhit_embed(nearhit_program assets.hpp nearhit::cli::asset ${assets})

if(NEARHIT_INSTALL)
  install(TARGETS nearhit_program EXPORT nearhit-kit)
endif()
