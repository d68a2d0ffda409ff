# The same invalid calls from a unit without NDEBUG and from one with it, in one program. Nothing is
# inlined, so a function that had one symbol for both would fail one of them.
add_executable(invalid_test ndebug_test.cpp stops_test.cpp)
target_compile_options(invalid_test PRIVATE -O0)
target_link_libraries(invalid_test PRIVATE nearhit_fast GTest::gtest_main)
set_target_properties(invalid_test PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests UNITY_BUILD OFF)
add_test(NAME invalid COMMAND invalid_test --gtest_brief=1)
set_tests_properties(invalid PROPERTIES LABELS unit)

find_program(NEARHIT_CLANG clang++)
add_test(NAME wrong_kinds COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/wrong_kinds.py
  ${CMAKE_CXX_COMPILER} $<$<BOOL:${NEARHIT_CLANG}>:${NEARHIT_CLANG}> COMMAND_EXPAND_LISTS)
set_tests_properties(wrong_kinds PROPERTIES LABELS unit)
