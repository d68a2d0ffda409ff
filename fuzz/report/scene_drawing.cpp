#include <fmt/format.h>

#include "report/drawing.hpp"
#include "report/marks.hpp"
#include "report/scene_picture.hpp"
#include "report/svg_shapes.hpp"

namespace nearhit::kit {

Drawing draw_scene(const Case& c, const Answer& said, const Contract& contract) {
  const ScenePicture picture = picture_of(c, said, contract);
  const int shift = shift_for(case_size(c));
  const Camera camera = frame(
      {rescaled_point(picture.field.min, shift), rescaled_point(picture.field.max, shift)}, shift);
  std::vector<Context> shapes;
  shapes.reserve(picture.pieces.size());
  for (const Piece& piece : picture.pieces)
    shapes.push_back(
        shape_context(pixels(camera, piece.shape), piece.role, pixels(camera, piece.reach)));
  // The topmost get the best places.
  Labels labels;
  for (std::size_t i = picture.pieces.size(); i-- > 0;) {
    const Piece* piece = &picture.pieces[i];
    const Box box = outer_bounds(pixels(camera, piece->shape));
    const Box seen{{std::max(box.min.x, 0.0), std::max(box.min.y, 0.0)},
                   {std::min(box.max.x, kPictureSide), std::min(box.max.y, kPictureSide)}};
    const Point at = piece->shape.kind == Kind::segment
                         ? plane::foot(plane::edges(pixels(camera, piece->shape))[0],
                                       0.5 * (seen.min + seen.max))
                         : 0.5 * (seen.min + seen.max);
    if (!piece->label.empty() && shorter_side(seen) >= 0 && in_picture(at))
      add_label(labels, piece->label, piece->role.substr(piece->role.rfind(' ') + 1), at, {0, -1});
  }
  std::vector<Context> marks;
  marks.reserve(picture.arrows.size());
  for (const Arrow& arrow : picture.arrows) {
    marks.push_back({{"mark", arrow.role},
                     {"shapes", false},
                     {"arrows", arrow_path(pixels(camera, arrow.from), pixels(camera, arrow.to))}});
  }
  std::vector heading{heading_line("true", picture.truth, -10)};
  if (!picture.said.empty())
    heading.insert(heading.begin(), heading_line("said", picture.said, -28));

  Drawing drawing{
      case_svg(heading, {{"shapes", shapes}, {"marks", marks}, {"labels", labels.items}})};
  for (const auto& [role, meaning] : picture.key)
    drawing.key.push_back({{"style", role}, {"meaning", meaning}});
  if (is_index(c)) drawing.notes = "The dashed box is the world. ";
  return drawing;
}

}  // namespace nearhit::kit
