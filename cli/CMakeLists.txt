find_package(CLI11 REQUIRED)

add_library(nearhit_segment_files STATIC)
nearhit_add_folders(nearhit_segment_files group)
target_include_directories(nearhit_segment_files PUBLIC .)
target_link_libraries(nearhit_segment_files PUBLIC nearhit_bulk nearhit_kit)

add_executable(nearhit_program)
nearhit_add_folders(nearhit_program . motion play)
add_executable(nearhit::program ALIAS nearhit_program)
target_include_directories(nearhit_program PRIVATE .)
target_link_libraries(nearhit_program PRIVATE nearhit_kit nearhit_segment_files nearhit_reference CLI11::CLI11)
target_compile_definitions(nearhit_program PRIVATE NEARHIT_VERSION="${PROJECT_VERSION}")
set_target_properties(nearhit_program PROPERTIES OUTPUT_NAME nearhit EXPORT_NAME program
  RUNTIME_OUTPUT_DIRECTORY $<1:${PROJECT_BINARY_DIR}/${CMAKE_INSTALL_BINDIR}>)
add_dependencies(nearhit_program nearhit_parts)
file(GLOB assets CONFIGURE_DEPENDS assets/*)
nearhit_embed(nearhit_program assets.hpp nearhit::cli::asset ${assets})

if(NEARHIT_INSTALL)
  install(TARGETS nearhit_program EXPORT nearhit-kit)
endif()
