#include "samples.hpp"

namespace nearhit::oracle {
namespace {

const std::string kFrame = "polygon 0 0 12 0 12 12 0 12 | 4 4 8 4 8 8 4 8";
const std::string kNotch = "polygon 0 0 8 0 8 8 4 2 0 8";

/// The order of the shapes must not matter.
bool has(bool Relation::*fact, const std::string& a, const std::string& b) {
  const bool found = pair(a, b).relation().*fact;
  EXPECT_EQ(found, pair(b, a).relation().*fact) << a << ", " << b;
  return found;
}

TEST(Relation, Containment) {
  const auto fact = &Relation::containment;
  EXPECT_TRUE(has(fact, kNotch, "segment 0 2 8 2"));
  EXPECT_FALSE(has(fact, kNotch, "segment 0 8 8 8"));
  EXPECT_TRUE(has(fact, kFrame, kFrame));
  EXPECT_TRUE(has(fact, kFrame, "circle 2 6 2"));
  EXPECT_FALSE(has(fact, kFrame, "circle 2 6 3"));
  EXPECT_FALSE(has(fact, kFrame, "box 1 1 11 11"));
  EXPECT_TRUE(has(fact, kFrame, "outline 1 1 11 11"));
  EXPECT_FALSE(has(fact, kFrame, "box 4 4 8 8"));
  EXPECT_TRUE(has(fact, kNotch, "outline -1 -1 9 9"));
  EXPECT_TRUE(has(fact, "line 0 0 1 1", "ray 5 5 -1 -1"));
  EXPECT_FALSE(has(fact, "ray 0 0 1 1", "ray 5 5 -1 -1"));
}

TEST(Relation, OfAMove) {
  const auto moving = [](const std::string& a, const std::string& b, Point move) {
    return Pair(shape(a), shape(b), move).relation();
  };
  EXPECT_TRUE(moving("circle 0 0 1", "circle 6 3 1", {2, 1}).head_on);
  EXPECT_FALSE(moving("circle 0 0 1", "circle 6 3 1", {2, 2}).head_on);
  EXPECT_FALSE(moving("circle 0 0 1", "circle 6 3 1", {0, 0}).head_on);
  EXPECT_TRUE(moving("point 0 5", "segment 0 0 4 2", {-2, -1}).along_edge);
  EXPECT_FALSE(moving("point 0 5", "segment 0 0 4 2", {2, -1}).along_edge);
}

TEST(Relation, EdgesOnOneLine) {
  EXPECT_TRUE(has(&Relation::collinear_overlap, "segment 0 0 4 2", "segment 6 3 2 1"));
  EXPECT_FALSE(has(&Relation::collinear_overlap, "segment 0 0 4 2", "segment 6 3 4 2"));
  EXPECT_TRUE(has(&Relation::collinear_overlap, kNotch, "ray 20 0 -1 0"));
  EXPECT_FALSE(has(&Relation::collinear_overlap, kNotch, "ray 20 0 1 0"));
  EXPECT_TRUE(has(&Relation::collinear, kNotch, "ray 20 0 1 0"));
  EXPECT_TRUE(has(&Relation::collinear, "box 0 0 4 4", "segment 1 0 9 0"));
  EXPECT_FALSE(has(&Relation::collinear, "box 0 0 4 4", "box 5 0 9 4"));
  EXPECT_TRUE(has(&Relation::parallel, "line 0 0 2 1", "ray 0 5 -4 -2"));
  EXPECT_FALSE(has(&Relation::parallel, "line 0 0 2 1", "ray 0 5 -4 -2.001"));
  EXPECT_TRUE(has(&Relation::nearly_parallel, "line 0 0 2 1", "ray 0 5 -4 -2.001"));
}

TEST(Relation, ASinglePoint) {
  EXPECT_TRUE(has(&Relation::level_with_vertex, kNotch, "circle 1 2 5"));
  EXPECT_FALSE(has(&Relation::level_with_vertex, kNotch, "point 4 3"));
  EXPECT_FALSE(has(&Relation::level_with_vertex, kNotch, "segment 1 2 3 2"));
  EXPECT_TRUE(has(&Relation::on_edge_extension, kNotch, "point 9 0"));
  EXPECT_FALSE(has(&Relation::on_edge_extension, kNotch, "point 7 0"));
}

TEST(Relation, Vertices) {
  EXPECT_TRUE(has(&Relation::shared_vertex, kNotch, "triangle 4 2 3 9 5 9"));
  EXPECT_FALSE(has(&Relation::shared_vertex, kNotch, "line 4 2 3 9"));
  EXPECT_TRUE(has(&Relation::through_vertex, kNotch, "line 4 2 3 9"));
  EXPECT_FALSE(has(&Relation::through_vertex, kNotch, "ray 4 2 0 1"));
  EXPECT_TRUE(has(&Relation::contact, kNotch, "ray 4 2 0 1"));
  EXPECT_TRUE(has(&Relation::identical, "polygon 4 4 4 0 0 0 0 4 4 4", "box 0 0 4 4"));
  EXPECT_FALSE(has(&Relation::identical, "point 0 0", "ray 0 0 1 0"));
  EXPECT_TRUE(has(&Relation::no_vertex_inside, "box 0 1 3 2", "polygon 1 0 2 0 2 3 1 3"));
  EXPECT_TRUE(has(&Relation::crossing, "box 0 1 3 2", "polygon 1 0 2 0 2 3 1 3"));
  EXPECT_FALSE(has(&Relation::no_vertex_inside, kNotch, "circle 9 9 2"));
  EXPECT_FALSE(has(&Relation::no_vertex_inside, kNotch, "point 9 9"));
}

TEST(Relation, RaysAndHoles) {
  EXPECT_TRUE(has(&Relation::origin_inside, "ray 3 4 1 0", "circle 0 0 5"));
  EXPECT_FALSE(has(&Relation::origin_inside, "ray 6 6 1 0", kFrame));
  EXPECT_TRUE(has(&Relation::behind_origin, "ray 9 4 1 0", "circle 0 0 5"));
  EXPECT_FALSE(has(&Relation::behind_origin, "ray 9 6 1 0", "circle 0 0 5"));
  EXPECT_FALSE(has(&Relation::behind_origin, "ray 9 4 -1 0", "circle 0 0 5"));
  EXPECT_TRUE(has(&Relation::in_hole, kFrame, "circle 6 6 2"));
  EXPECT_FALSE(has(&Relation::in_hole, kFrame, "circle 6 6 3"));
  EXPECT_FALSE(has(&Relation::in_hole, kFrame, "point 4 6"));
}

}  // namespace
}  // namespace nearhit::oracle
