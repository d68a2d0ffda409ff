# Stops, with the reason, unless the library is exact when this compiler is given these flags.
function(nearhit_check_toolchain)
  set(compiler "${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}")
  set(least_GNU 11)
  set(least_Clang 11)  # Clang 10 optimises away a change of the floating-point mode
  list(JOIN ARGN " " flags)
  if(MSVC OR CMAKE_CXX_COMPILER_FRONTEND_VARIANT STREQUAL "MSVC")
    message(FATAL_ERROR "nearhit does not support MSVC or clang-cl, which ignore ${flags} "
                        "as this build passes them. Use g++ or clang++.")
  elseif(NOT CMAKE_CXX_COMPILER_ID MATCHES "^GNU$|Clang$")
    message(FATAL_ERROR "nearhit is exact only if the compiler obeys ${flags}, which is not "
                        "assured of ${compiler}. Use g++ or clang++.")
  elseif(CMAKE_CXX_COMPILER_VERSION VERSION_LESS "${least_${CMAKE_CXX_COMPILER_ID}}")
    message(FATAL_ERROR "nearhit needs GCC ${least_GNU} or Clang ${least_Clang}, or later. This is "
                        "${compiler}. Older ones lack parts of C++20, or miscompile the library.")
  endif()

  set(probe "${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/nearhit-platform")
  file(WRITE "${probe}.cpp" "#include \"${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../src/numeric/platform.hpp\"\n")
  set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
  set(CMAKE_TRY_COMPILE_CONFIGURATION "${CMAKE_BUILD_TYPE}")
  try_compile(NEARHIT_PLATFORM_FITS "${probe}" SOURCES "${probe}.cpp" COMPILE_DEFINITIONS ${ARGN}
              OUTPUT_VARIABLE said)
  if(NOT NEARHIT_PLATFORM_FITS)
    if(said MATCHES "nearhit needs [^\"\n]*")
      set(said "${CMAKE_MATCH_0}.")
    endif()
    message(FATAL_ERROR "Exactness is not assured with ${compiler}, these flags and this target: ${said}")
  endif()
endfunction()
