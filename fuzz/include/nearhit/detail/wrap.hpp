// Turns a C++ function on shapes into an entry of the C interface.
#pragma once

#include <array>
#include <exception>

#include <nearhit/detail/convert.hpp>

namespace nearhit::detail {

template <std::size_t N>
constexpr std::array<char, N> joined(std::initializer_list<const char*> parts) {
  std::array<char, N> text{};
  std::size_t size = 0;
  for (const char* part : parts) {
    while (*part != 0 && size + 1 < N) text[size++] = *part++;
  }
  return text;
}

/// A query's suffix without its dash, as a template argument.
struct Suffix {
  constexpr Suffix(const char* word) : text(joined<16>({word})) {}
  std::array<char, 16> text;
};

template <class A, class B, Suffix Op>
inline constexpr auto kQueryName = joined<64>({shape_info(kKindOf<A>).name, "-",
                                               shape_info(kKindOf<B>).name,
                                               Op.text[0] != 0 ? "-" : "", Op.text.data()});

template <class T>
inline constexpr const char* kPrecisionName = std::is_same_v<T, float> ? "f32" : "f64";

/// Set by NEARHIT_SKIP.
inline thread_local bool skipped = false;

#ifdef __cpp_exceptions
/// The message of the exception being handled. It is valid until the next call.
inline const char* current_message() {
  static thread_local std::array<char, 512> message;
  try {
    throw;
  } catch (const std::exception& error) {
    message = joined<512>({"exception: ", error.what()});
    return message.data();
  } catch (...) {
    return "exception of an unknown type";
  }
}
#endif

/// Stores what `work` returns, or gives the message of its exception.
template <class Work>
const char* answer_with(nearhit_answer& answer, Work work) {
  const auto run = [&] {
    skipped = false;
    answer.outcome = NEARHIT_OUTCOME_HIT;
    add_value(answer, work());
    if (skipped) answer.outcome = NEARHIT_OUTCOME_SKIP;
  };
#ifdef __cpp_exceptions
  try {
    run();
  } catch (...) {
    return current_message();
  }
#else
  run();
#endif
  return nullptr;
}

/// `Operands` are nothing, r, a move, or a move's two numbers.
template <auto Function, bool YesOrNo, class A, class B, class... Operands>
const char* call(const void* /*context*/, const nearhit_case* input, nearhit_answer* answer) {
  using T = typename A::Number;
  PointStorage<T> points_a;
  PointStorage<T> points_b;
  A a = shape_as<A>(read_view(kKindOf<A>, input->a, points_a));
  B b = shape_as<B>(read_view(kKindOf<B>, input->b, points_b));
  return answer_with(*answer, [&] {
    [[maybe_unused]] BasicPoint<T> move{static_cast<T>(input->move[0]),
                                        static_cast<T>(input->move[1])};
    if constexpr (YesOrNo) {
      return Function(a, b, static_cast<Operands>(input->r)...) != 0;
    } else if constexpr (sizeof...(Operands) == 0) {
      return Function(a, b);
    } else if constexpr (sizeof...(Operands) == 1) {
      return Function(a, b, move);
    } else {
      return Function(a, b, move.x, move.y);
    }
  });
}

template <auto Function, Suffix Op, class Result, class First, class Second, class... Operands>
nearhit_function_v2 wrap_as(Result (* /*signature*/)(First, Second, Operands...), const char* name,
                            const char* contract) {
  using A = std::remove_cvref_t<First>;
  using B = std::remove_cvref_t<Second>;
  static_assert(TypedShape<A> && TypedShape<B>,
                "a candidate's first two arguments are nearhit shapes");
  using T = typename A::Number;
  static_assert(std::is_same_v<T, typename B::Number>, "both shapes hold doubles, or both floats");
  constexpr std::string_view kOp = Op.text.data();
  constexpr bool kYesOrNo = kOp.empty() || kOp == "within";
  if constexpr (kYesOrNo) {
    static_assert(std::is_integral_v<Result>,
                  "a candidate returns bool. For numbers, use NEARHIT_CANDIDATE_AS");
    static_assert(sizeof...(Operands) <= 1,
                  "a candidate takes two shapes, and perhaps the distance r");
    static_assert(((std::is_floating_point_v<std::remove_cvref_t<Operands>> &&
                    sizeof(Operands) >= sizeof(T)) &&
                   ...),
                  "r must have the shapes' own number type");
  } else {
    static_assert((sizeof...(Operands) > 0) == (kOp == "sweep"),
                  "a sweep takes two shapes and a move, and any other query just two shapes");
  }
  constexpr Suffix kSuffix = kYesOrNo && sizeof...(Operands) == 1 ? Suffix("within") : Op;
  return {{NEARHIT_ABI_VERSION_2, NEARHIT_ANSWER_STRUCT, name, kQueryName<A, B, kSuffix>.data(),
           kPrecisionName<T>, contract, 0, 0, nullptr},
          call<Function, kYesOrNo, A, B, std::remove_cvref_t<Operands>...>,
          nullptr};
}

template <auto Function, Suffix Op = "">
nearhit_function_v2 wrap(const char* name, const char* contract = nullptr) {
  return wrap_as<Function, Op>(Function, name, contract);
}

}  // namespace nearhit::detail

// Defines the entry point from a list of wrapped functions, which may name nearhit's own briefly.
#define NEARHIT_EXPORT_FUNCTIONS(...)                                   \
  const nearhit_function* nearhit_function_at(uint32_t index) {         \
    using namespace nearhit;                                            \
    static const std::array functions = std::to_array({__VA_ARGS__});   \
    return index < functions.size() ? &functions[index].head : nullptr; \
  }
