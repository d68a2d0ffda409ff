# nearhit_add_check(<name> SOURCES <file>... [LIBRARIES <target>...] [<options>])
# nearhit_add_check(<name> EXEC <command> QUERY <query> [<options>])
#
# Registers a CTest test that runs `nearhit check`. SOURCES are built by your own compiler, with
# your flags, into a module called <name>; a static library among LIBRARIES must be
# position-independent. The options are QUERY <query>, CASES <n>, BASELINE <file> and
# ARGS <flag>.... The report goes to <name>-report in the build folder. With a BASELINE, the target
# <name>-update-baseline writes that file.
function(nearhit_add_check name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "EXEC;QUERY;CASES;BASELINE" "SOURCES;LIBRARIES;ARGS")
  if(arg_UNPARSED_ARGUMENTS OR (arg_SOURCES AND arg_EXEC) OR NOT (arg_SOURCES OR arg_EXEC))
    message(FATAL_ERROR "nearhit_add_check(${name}) takes SOURCES or EXEC, and then LIBRARIES, "
                        "QUERY, CASES, BASELINE and ARGS. Not understood: ${arg_UNPARSED_ARGUMENTS}")
  endif()
  set(command nearhit::program check --out "${CMAKE_CURRENT_BINARY_DIR}/${name}-report" ${arg_ARGS})
  if(arg_SOURCES)
    add_library(${name} MODULE ${arg_SOURCES})
    target_link_libraries(${name} PRIVATE nearhit::candidate ${arg_LIBRARIES})
    list(APPEND command $<TARGET_FILE:${name}>)
  else()
    string(REPLACE ";" "$<SEMICOLON>" exec "${arg_EXEC}")
    list(APPEND command --exec "${exec}")
  endif()
  if(arg_QUERY)
    list(APPEND command --query ${arg_QUERY})
  endif()
  if(arg_CASES)
    list(APPEND command --cases ${arg_CASES})
  endif()
  if(arg_BASELINE)
    list(APPEND command --baseline "${arg_BASELINE}")
    add_custom_target(${name}-update-baseline COMMAND ${command} --update-baseline
                      WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}" VERBATIM)
  endif()
  add_test(NAME ${name} COMMAND ${command} WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
endfunction()
