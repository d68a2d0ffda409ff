find_package(CLI11 REQUIRED)

add_executable(nearhit_program main.cpp console.cpp options.cpp
  check.cpp eval.cpp explain.cpp fuzz.cpp list.cpp new.cpp report.cpp vectors.cpp)
add_executable(nearhit::program ALIAS nearhit_program)
target_include_directories(nearhit_program PRIVATE .)
target_link_libraries(nearhit_program PRIVATE nearhit_kit CLI11::CLI11)
set_source_files_properties(main.cpp PROPERTIES COMPILE_DEFINITIONS NEARHIT_VERSION="${PROJECT_VERSION}")
set_target_properties(nearhit_program PROPERTIES OUTPUT_NAME nearhit EXPORT_NAME program
  RUNTIME_OUTPUT_DIRECTORY $<1:${PROJECT_BINARY_DIR}/${CMAKE_INSTALL_BINDIR}>)
add_dependencies(nearhit_program nearhit_parts)
file(GLOB assets CONFIGURE_DEPENDS assets/*)
nearhit_embed(nearhit_program assets.hpp nearhit::cli::asset ${assets})

if(NEARHIT_INSTALL)
  install(TARGETS nearhit_program EXPORT nearhit-kit)
endif()
