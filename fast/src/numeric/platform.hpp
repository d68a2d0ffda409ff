// What the proofs assume of the compiler and the target.
//
// CMake compiles this file first and quotes its errors. The sources include it too, because flags
// can reach them by ways that CMake does not see.
#pragma once

#ifndef __SIZEOF_INT128__
#error "nearhit needs 128-bit integers, which GCC and Clang have on a 64-bit target and on wasm32"
#elif __FLT_EVAL_METHOD__ == 2 || __FLT_EVAL_METHOD__ < 0
#error "nearhit needs each operation rounded once, to a double, which x87 arithmetic does not do"
#elif defined(__FAST_MATH__) || __FINITE_MATH_ONLY__
#error "nearhit needs IEEE 754 arithmetic: put -fno-fast-math after your other flags"
#else
#include <version>
#ifndef __cpp_lib_bit_cast
#error "nearhit needs C++20's std::bit_cast, which came with libstdc++ 11 and libc++ 14"
#endif
#endif

static_assert(sizeof(1.0) == 8, "nearhit needs its constants to be doubles of 64 bits");
