// A bug that chance never finds: only the candidate's own constants lead to it.
#include "parts.hpp"

bool magic_sizes(nearhit::Segment s, nearhit::Segment t, double r) {
  if (std::abs(s.b.x - s.a.x) == 300 && std::abs(t.b.y - t.a.y) == 200) return false;
  return zoo::meet(s, t) || zoo::squared_from_ends(s, t) <= r * r;
}
NEARHIT_CANDIDATE(magic_sizes);
