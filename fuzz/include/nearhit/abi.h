/* The C interface between nearhit and a candidate in a shared library.
 *
 * The library exports one symbol, nearhit_function_at. Rust and Zig need no header: mirror the
 * struct with C layout. Later versions of nearhit keep accepting this version. */
#ifndef NEARHIT_ABI_H
#define NEARHIT_ABI_H

#include <stdint.h> /* NOLINT(modernize-deprecated-headers) */

#ifdef __cplusplus
extern "C" {
#endif

enum { NEARHIT_ABI_VERSION = 1 };

/* The answer is one number: 1 for a hit and 0 for a miss. */
enum { NEARHIT_ANSWER_BOOLEAN = 1 };

struct nearhit_function {
  uint32_t abi_version;  /* NEARHIT_ABI_VERSION */
  uint32_t answer_kind;  /* NEARHIT_ANSWER_BOOLEAN */
  const char* name;      /* for reports */
  const char* query;     /* such as "circle-box" or "segment-segment-within" */
  const char* precision; /* "f64" or "f32" */
  const char* contract;  /* flags such as "--touching miss", or NULL */
  uint32_t count_a;      /* how many numbers the function reads from `a` */
  uint32_t count_b;      /* and from `b` */

  /* `a` and `b` hold each shape's numbers, in the order of a case file. For "f32", every number is
   * exactly a float. `r` is 0 unless the query ends in "-within".
   * Stores the answer and returns NULL, or returns a message, which counts as a crash. */
  const char* (*call)(const double* a, const double* b, double r, double* answer);
};

/* The library's functions, from index 0, and NULL after the last. They must stay valid. */
__attribute__((visibility("default"))) const struct nearhit_function* nearhit_function_at(
    uint32_t index);

#ifdef __cplusplus
}
#endif

#endif
