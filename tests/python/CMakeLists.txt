find_package(Python REQUIRED COMPONENTS Interpreter)
add_executable(group_once EXCLUDE_FROM_ALL ../bench/group_once.cpp)
target_link_libraries(group_once PRIVATE nearhit_bulk)
add_test(NAME python COMMAND Python::Interpreter -B -m pytest -q -rs -p no:cacheprovider tests/python
  WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
set_tests_properties(python PROPERTIES LABELS python COST 100 TIMEOUT 900 ENVIRONMENT PYTHONPATH=${PROJECT_BINARY_DIR}/python)
