#include "report/drawing.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "report/marks.hpp"

namespace nearhit::kit {
namespace {

constexpr double kHeadingHeight = 46, kInsetPitch = 176;  // as the template case.svg lays them out
constexpr double kLeastGap = 4, kLeastShape = 14;         // pixels. What is smaller is magnified.

/// The camera's box, in scaled coordinates. It widens for what is not so far from the shapes that
/// they would shrink to dots.
struct Field {
  int shift;
  Box shapes, box;
};

Box moved_box(const Box& box, Point by) { return {box.min + by, box.max + by}; }

Field field_of(const Case& c) {
  const int shift = shift_for(case_size(c));
  const Box a = rescaled_bounds(c.a, shift, c.r);
  const Box all = enclosing(enclosing(a, moved_box(a, rescaled_point(c.move, shift))),
                            rescaled_bounds(c.b, shift));
  return {shift, all, all};
}

bool take_in(Field& field, const Box& box) {
  const Camera camera = frame(field.shapes, field.shift);
  const auto near = [&](Point p) {
    return camera.zoom * norm(p - camera.centre) < 8 * kPictureSide;
  };
  if (!near(box.min) || !near(box.max)) return false;
  field.box = enclosing(field.box, box);
  return true;
}

bool take_in(Field& field, Point p) {
  return take_in(field, {rescaled_point(p, field.shift), rescaled_point(p, field.shift)});
}

/// Leaves out what the field cannot take in, and returns whether that is nothing.
bool take_in(Field& field, const Case& c, Marks& marks) {
  bool all = true;
  for (const Point p : std::exchange(marks.points, {})) {
    if (take_in(field, p)) {
      marks.points.push_back(p);
    } else {
      all = false;
    }
  }
  if (marks.shift && !take_in(field, moved_box(rescaled_bounds(c.a, field.shift),
                                               rescaled_point(*marks.shift, field.shift)))) {
    marks.shift.reset();
    all = false;
  }
  if (marks.normal && !has_finite_xy(*marks.normal)) {
    marks.normal.reset();
    all = false;
  }
  return all;
}

void add_key(Drawing& drawing, const std::string& style, const std::string& meaning) {
  drawing.key.push_back({{"style", style}, {"meaning", meaning}});
}

/// The true answer and the one that was said, as far as they lie somewhere in the field.
std::vector<Marked> marked_answers(const Case& c, const oracle::Pair& pair, const Answer& said,
                                   Field& field, Drawing& drawing) {
  std::vector<Marked> shown;
  const auto add = [&](const Answer& answer, const char* role, const char* meaning) {
    std::optional<Marked> found = marked(c, pair, answer, role);
    if (!found) return;
    if (!take_in(field, c, found->marks))
      drawing.notes += fmt::format("Some of {} is too far away to draw, or not finite. ", meaning);
    if (found->marks.points.empty() && !found->marks.shift && !found->length) return;
    add_key(drawing, role, meaning);
    shown.push_back(*found);
  };
  add(true_answer(*c.op, pair), "true", "a right answer");
  add(said, "said", "the function's answer");
  if (std::ranges::any_of(shown, [](const Marked& m) { return m.marks.normal.has_value(); }))
    drawing.notes += "A short arrow is a normal. ";
  return shown;
}

/// All that a panel shows.
struct Contents {
  const Case& c;
  const oracle::Pair& pair;
  std::vector<Marked> answers;
  std::optional<oracle::Closest> closest{};  // if the gap is to be marked
};

/// The ends of the gap, on the rims. Nothing unless both are in the picture.
std::optional<Segment> gap_in(const Contents& contents, const Camera& camera) {
  if (!contents.closest) return std::nullopt;
  const oracle::Closest& closest = *contents.closest;
  const Point way = flipped_y(closest.direction);
  const Segment gap{pixels(camera, closest.on_a) + pixels(camera, contents.c.a.radius) * way,
                    pixels(camera, closest.on_b) - pixels(camera, contents.c.b.radius) * way};
  return in_picture(gap.a) && in_picture(gap.b) ? std::optional(gap) : std::nullopt;
}

bool has_gap(const Contents& contents) {
  return contents.closest && shows_gap(contents.pair, *contents.closest);
}

/// For an answer that is a side of the first shape.
void label_sides(const Case& c, const Shape& line, Labels& labels) {
  const Point left = -1 * perpendicular(direction(line));
  const Point at = first(line) + 70 * direction(line);
  add_label(labels, std::string(c.op->form.vocabulary.front().said), "note", at, left);
  add_label(labels, std::string(c.op->form.vocabulary.back().said), "note", at, -1 * left);
}

/// For the template panel.svg.
Context panel_context(const Contents& contents, const Camera& camera, const Box& picture) {
  const Case& c = contents.c;
  const Shape a = pixels(camera, c.a);
  const bool sided = c.a.kind == Kind::line && is_three_way(*c.op);
  Context context;
  std::vector shapes{shape_context(a, "a", pixels(camera, c.r), sided),
                     shape_context(pixels(camera, c.b), "b", 0)};
  if (takes(c, Operand::move)) {
    const Point move = pixel_move(camera, c.move);
    shapes.insert(shapes.begin(), trail_context(a, move));
    context["move"] = arrow_path(centre_of(a), centre_of(a) + move);
  }
  context["shapes"] = shapes;
  if (const auto gap = gap_in(contents, camera); gap && has_gap(contents))
    context["gap"] = gap_context(gap->a, gap->b);

  Labels labels{picture};
  keep_clear(labels, camera, c.a);
  keep_clear(labels, camera, c.b);
  std::vector<Context> marks;
  marks.reserve(contents.answers.size());
  for (const Marked& answer : contents.answers)
    marks.push_back(marks_context(answer, c, contents.pair, camera, labels));
  context["marks"] = marks;
  context["dots_a"] = label_vertices(labels, camera, c.a, "a");
  context["dots_b"] = label_vertices(labels, camera, c.b, "b");
  if (sided) label_sides(c, a, labels);
  context["labels"] = labels.items;
  return context;
}

/// A magnified view, and the pixel of the whole picture that it looks at.
struct Inset {
  Context panel;
  Point spot;
};

/// Of a shape that is only a dot in the whole picture.
std::optional<Inset> close_up(const Contents& contents, const Shape& shape, const Camera& whole) {
  if (is_unbounded(shape.kind)) return std::nullopt;
  const Box box = rescaled_bounds(shape, whole.shift);
  const double size = std::max(box.max.x - box.min.x, box.max.y - box.min.y);
  // The scaled case is near 1. Beside a smaller shape, doubles could not place a long edge.
  if (size < 0x1p-42 || size * whole.zoom >= kLeastShape) return std::nullopt;
  // A push of the first shape is often as small as it is.
  Box shown = box;
  for (const Marked& answer : contents.answers) {
    const Point shift = rescaled_point(answer.marks.shift.value_or(Point{}), whole.shift);
    if (&shape == &contents.c.a && norm(shift) < 2 * size)
      shown = enclosing(shown, moved_box(box, shift));
  }
  const Point sides = shown.max - shown.min;
  const double zoom = 1 / std::max({size / 84, sides.x / 400, sides.y / 130});
  const Camera camera{whole.shift, 0.5 * (shown.min + shown.max), zoom};
  Context panel = panel_context(contents, camera, kInset);
  panel["label"] = fmt::format("zoomed: the {}, {:.3g} across", shape_info(shape.kind).name,
                               std::ldexp(size, -whole.shift));
  return Inset{panel, pixels(whole, centre_of(shape))};
}

std::vector<Inset> insets_of(const Contents& contents, const Camera& camera) {
  std::vector<Inset> insets;
  for (const Shape* shape : {&contents.c.a, &contents.c.b}) {
    if (const auto inset = close_up(contents, *shape, camera)) insets.push_back(*inset);
  }
  const auto gap = gap_in(contents, camera);
  const double s = gap ? contents.pair.margin() : 0;
  if (gap && contents.closest && s != 0 && pixels(camera, std::abs(s)) < kLeastGap) {
    if (const auto panel = gap_inset(contents.c, *contents.closest, s))
      insets.push_back({*panel, gap->b});
  }
  return insets;
}

/// Insets lie below the picture, where they cover nothing.
std::vector<Context> stacked(const std::vector<Inset>& insets) {
  std::vector<Context> stack;
  for (const auto& [panel, spot] : insets) {
    const double top = kPictureSide + kInsetPitch * static_cast<double>(stack.size());
    stack.push_back(panel);
    stack.back().insert(
        {{"top", pixel_text(top)}, {"spot_x", pixel_text(spot.x)}, {"spot_y", pixel_text(spot.y)}});
  }
  return stack;
}

}  // namespace

std::string case_svg(const std::vector<Context>& heading, const Context& whole,
                     const std::vector<Context>& insets) {
  const double height =
      kHeadingHeight + kPictureSide + kInsetPitch * static_cast<double>(insets.size());
  return render("case.svg",
                {{"style", std::string(asset("drawing.css"))},
                 {"height", fmt::format("{}", height)},
                 {"heading", heading},
                 {"whole", std::vector{whole}},
                 {"insets", insets}},
                Escape::none);
}

Drawing draw_case(const Case& c, const oracle::Pair& pair, const Answer& said,
                  const Contract& contract) {
  if (is_scene(c)) return draw_scene(c, said, contract);
  Drawing drawing;
  add_key(drawing, "a", fmt::format("first: {}", shape_info(c.a.kind).name));
  add_key(drawing, "b", fmt::format("second: {}", shape_info(c.b.kind).name));
  if (c.r > 0) add_key(drawing, "reach", "within r of the first");
  const bool moves = takes(c, Operand::move);
  if (moves) add_key(drawing, "reach", "the path of the first");

  Field field = field_of(c);
  Contents contents{c, pair, marked_answers(c, pair, said, field, drawing)};
  // The closest points of a sweep are those of its start, which say nothing about its answer.
  if (!moves && c.op->predicate->lies_in_gap &&
      (contents.answers.size() < 2 || c.op->marks == nullptr))
    contents.closest = pair.closest();
  if (contents.closest && has_gap(contents) && (is_unbounded(c.a.kind) || is_unbounded(c.b.kind))) {
    take_in(field, contents.closest->on_a);
    take_in(field, contents.closest->on_b);
  }
  const Camera camera = frame(field.box, field.shift);
  const Context whole = panel_context(contents, camera, kPicture);
  if (whole.contains("gap")) drawing.notes += "Small rings mark the closest points. ";
  drawing.svg =
      case_svg(heading_context(c, pair, said), whole, stacked(insets_of(contents, camera)));
  return drawing;
}

}  // namespace nearhit::kit
