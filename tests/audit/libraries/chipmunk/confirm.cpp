#include <chipmunk/chipmunk.h>

#include <iostream>

cpShape* capsule(cpVect a, cpVect b, cpFloat radius) {
  cpShape* shape = cpSegmentShapeNew(cpBodyNewStatic(), a, b, radius);
  cpShapeCacheBB(shape);
  return shape;
}

int main() {
  // A fifth of the way, the centre is at (1.2, -1.6). That is 2 from the end (0, 0): both radii.
  cpSegmentQueryInfo info;
  const bool hit = cpShapeSegmentQuery(capsule({0, 1}, {0, 0}, 1), {1, -2}, {2, 0}, 1, &info);
  std::cout << "round-end " << (hit ? std::to_string(info.alpha) : "none") << '\n';

  // The nearest ends are 2.83 apart. The boxes touch, so a space would ask this too.
  const cpContactPointSet set =
      cpShapesCollide(capsule({2, 2}, {3, 3}, 1), capsule({0, 0}, {-1, -1}, 1));
  std::cout << "collinear " << std::boolalpha << (set.count > 0) << '\n';
}
