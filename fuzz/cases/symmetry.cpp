#include "cases/symmetry.hpp"

#include "cases/transform.hpp"

namespace nearhit::kit {

Case applied(Symmetry symmetry, Case c) {
  if (symmetry.reverse_a) c.a = reversed(c.a);
  if (symmetry.reverse_b) c.b = reversed(c.b);
  return symmetry.swap ? swapped(c) : c;
}

std::vector<Symmetry> symmetries(const Query& query) {
  const auto has_ends = [](Kind kind) {
    return kind == Kind::segment || kind == Kind::capsule || kind == Kind::line ||
           kind == Kind::polyline;
  };
  std::vector<Symmetry> all;
  for (unsigned bits = 1; bits < 8; ++bits) {
    const Symmetry s{(bits & 1U) != 0, (bits & 2U) != 0, (bits & 4U) != 0};
    if ((!s.reverse_a || has_ends(query.a)) && (!s.reverse_b || has_ends(query.b)) &&
        (!s.swap || (query.a == query.b && query.op->symmetric)))
      all.push_back(s);
  }
  return all;
}

}  // namespace nearhit::kit
