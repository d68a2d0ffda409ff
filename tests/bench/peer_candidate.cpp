// A peer as a candidate for the kit. NEARHIT_PEER names its header.
#include NEARHIT_PEER

#include <nearhit/detail/wrap.hpp>
#include <set>

namespace nearhit::bench {
namespace {

#ifdef NEARHIT_PEER_USES_FLOATS
constexpr const char* kPrecision = "f32";
#else
constexpr const char* kPrecision = "f64";
#endif

template <Query Which, class Prepare, class Test>
const char* call(const void* /*context*/, const nearhit_case* input, nearhit_answer* answer) {
  const double* a = input->a.numbers;
  const double* b = input->b.numbers;
  const bool circle = Which == Query::circle_segment || Which == Query::circle_box;
  const bool segment = Which == Query::segments_within || Which == Query::segments;
  const Input in{{{a[0], a[1]}, {a[segment ? 2 : 0], a[segment ? 3 : 1]}},
                 {{b[0], b[1]}, {b[2], b[3]}},
                 circle ? a[2] : input->r};
  return detail::answer_with(*answer, [&]() -> bool { return std::apply(Test{}, Prepare{}(in)); });
}

std::vector<nearhit_function_v2> functions() {
  static std::set<std::string> names;  // the kit keeps pointers to them
  std::vector<nearhit_function_v2> all;
  describe_peer([&]<Query Which>(const std::string& name, Tag<Which> /*query*/, auto prepare,
                                 auto test) {
    const char* peer = names.insert(name).first->c_str();
    all.push_back({{NEARHIT_ABI_VERSION_2, NEARHIT_ANSWER_STRUCT, peer,
                    kQueries[static_cast<int>(Which)].data(), kPrecision, nullptr, 0, 0, nullptr},
                   call<Which, decltype(prepare), decltype(test)>,
                   nullptr});
  });
  return all;
}

}  // namespace
}  // namespace nearhit::bench

const nearhit_function* nearhit_function_at(uint32_t index) {
  static const std::vector<nearhit_function_v2> all = nearhit::bench::functions();
  return index < all.size() ? &all[index].head : nullptr;
}
