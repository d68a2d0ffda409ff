find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir
  OUTPUT_VARIABLE nanobind_ROOT OUTPUT_STRIP_TRAILING_WHITESPACE)
find_package(nanobind REQUIRED CONFIG)

file(GLOB sources CONFIGURE_DEPENDS src/*.cpp)
nanobind_add_module(nearhit_python NOMINSIZE NB_SUPPRESS_WARNINGS NB_DOMAIN nearhit ${sources}
  ${PROJECT_SOURCE_DIR}/cli/group/meaning.cpp)  # so that a data frame is read as a file is
target_include_directories(nearhit_python PRIVATE ${PROJECT_SOURCE_DIR}/cli)
target_compile_options(nanobind-static PRIVATE -w)
target_compile_definitions(nearhit_python PRIVATE NEARHIT_VERSION="${PROJECT_VERSION}")
target_link_libraries(nearhit_python PRIVATE nearhit_bulk ${CMAKE_DL_LIBS})
target_link_options(nearhit_python PRIVATE LINKER:--exclude-libs,ALL)
set(package ${CMAKE_CURRENT_BINARY_DIR}/nearhit)
set_target_properties(nearhit_python PROPERTIES
  OUTPUT_NAME _core LIBRARY_OUTPUT_DIRECTORY $<1:${package}> UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)

if(SKBUILD)
  # The package's folder is the prefix, so the program finds its parts as in any installation.
  install(TARGETS nearhit_python DESTINATION .)
else()
  # The build folder holds the whole package, so that the tests need no second build.
  file(MAKE_DIRECTORY ${package})
  file(GLOB files CONFIGURE_DEPENDS nearhit/*.py nearhit/*.pyi nearhit/py.typed)
  foreach(file IN LISTS files ITEMS ${PROJECT_BINARY_DIR}/${CMAKE_INSTALL_BINDIR})
    get_filename_component(name ${file} NAME)
    file(CREATE_LINK ${file} ${package}/${name} SYMBOLIC)
  endforeach()
endif()
