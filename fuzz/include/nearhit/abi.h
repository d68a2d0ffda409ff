/* The C interface between nearhit and a candidate in a shared library.
 *
 * The library exports one symbol, nearhit_function_at. Rust and Zig need no header: mirror the
 * structs with C layout. This is version 2. It grows only at its ends, so a library that is written
 * against one release builds and works with the later ones. */
#ifndef NEARHIT_ABI_H
#define NEARHIT_ABI_H

#include <stdint.h> /* NOLINT(modernize-deprecated-headers) */

#ifdef __cplusplus
extern "C" {
#endif

enum { NEARHIT_ABI_VERSION_2 = 2, NEARHIT_ANSWER_STRUCT = 2 };

/* A source of version 1 is told what to do, by its compiler and then by nearhit. */
#define NEARHIT_UPGRADE_STEP                                                                      \
  "version 1 of the C interface is no longer read. Make each function a nearhit_function_v2, as " \
  "'nearhit new QUERY --lang c' shows"
enum {
  NEARHIT_ABI_VERSION __attribute__((deprecated(NEARHIT_UPGRADE_STEP))) = 1,
  NEARHIT_ANSWER_BOOLEAN __attribute__((deprecated(NEARHIT_UPGRADE_STEP))) = 1
};

/* What a function is. It is the head of a nearhit_function_v2. */
struct nearhit_function {
  uint32_t abi_version;  /* NEARHIT_ABI_VERSION_2 */
  uint32_t answer_kind;  /* NEARHIT_ANSWER_STRUCT */
  const char* name;      /* for reports */
  const char* query;     /* such as "circle-box" or "segment-segment-within" */
  const char* precision; /* "f64", "i32", or "f32", where every number is exactly a float */
  const char* contract;  /* flags such as "--touching miss", or NULL */

  /* Not read: 0, 0 and NULL. */
  uint32_t count_a, count_b;
  const char* (*call)(const double*, const double*, double, double*);
};

struct nearhit_shape {
  const double* numbers;     /* x and y of each point, then the radius if the shape has one */
  const uint32_t* ring_ends; /* of a polygon: the index of the point past each ring */
  uint32_t point_count;
  uint32_t ring_count; /* 0 unless it is a polygon */
};

struct nearhit_case {
  struct nearhit_shape a, b;
  double r;       /* 0 unless the query ends in "-within" */
  double move[2]; /* zeros unless it ends in "-sweep" */
};

enum {
  NEARHIT_VERB_INSERT, /* an id, and a box or a point */
  NEARHIT_VERB_MOVE,   /* the same */
  NEARHIT_VERB_REMOVE, /* an id */
  NEARHIT_VERB_CLEAR,
  NEARHIT_VERB_QUERY,   /* a box */
  NEARHIT_VERB_WITHIN,  /* x, y and r */
  NEARHIT_VERB_NEAREST, /* x and y, with K in place of an id */
  NEARHIT_VERB_RAY,     /* a segment */
  NEARHIT_VERB_PAIRS,
  NEARHIT_VERB_BOX,     /* an obstacle */
  NEARHIT_VERB_SEGMENT, /* an obstacle, or a segment to be grouped */
  NEARHIT_VERB_WALK     /* a mover's dx and dy */
};

struct nearhit_operation {
  uint32_t verb, id;
  double numbers[4];
};

/* For an index, a grouper or a mover, the case that a call is handed is the head of one of these.
 * Its a is the mover, its b the world, and its r the grouper's. */
struct nearhit_scene {
  struct nearhit_case head;
  const struct nearhit_operation* operations;
  uint32_t count;
};

/* Among the numbers of an answer, the ";" after a list of ids or labels. */
#define NEARHIT_END_OF_LIST (-0.5)

enum {
  NEARHIT_OUTCOME_MISS = 0, /* no, or "none" */
  NEARHIT_OUTCOME_HIT = 1,  /* yes, or the numbers are the answer */
  NEARHIT_OUTCOME_SKIP = 2  /* the case is outside the function's preconditions */
};

struct nearhit_answer {
  uint32_t outcome;
  uint32_t count;    /* of the numbers; it starts at 0 */
  double numbers[4]; /* For a word, one number: positive for inside or left, zero for boundary or
                        on, and negative for outside or right. */
};

/* The answer that a call is handed is the head of one of these. For over four numbers, cast it, set
 * the count, and point at them all. They must stay valid until the thread's next call. */
struct nearhit_long_answer {
  struct nearhit_answer head;
  const double* numbers;
};

struct nearhit_function_v2 {
  struct nearhit_function head;

  /* Stores the answer and returns NULL, or returns a message, which counts as a crash. */
  const char* (*call)(const void* context, const struct nearhit_case* input,
                      struct nearhit_answer* answer);
  const void* context; /* anything */
};

/* The head of each function, from index 0, and NULL after the last. They must stay valid. */
__attribute__((visibility("default"))) const struct nearhit_function* nearhit_function_at(
    uint32_t index);

#ifdef __cplusplus
}
#endif

#endif
