#include "group/vertices.hpp"

#include <algorithm>

#include "group/names.hpp"
#include "system/text.hpp"

namespace nearhit::files {

LineGatherer::LineGatherer(const Layout& layout, const std::string& id_column, const char* place) {
  try {
    id_column_ = chosen_columns(layout.names, {id_column}, place).front();
  } catch (const Fault&) {
    throw Fault{place, fmt::format("--line-id: {} is neither one column's name nor its position",
                                   shown(id_column))};
  }
  id_name_ = layout.names[id_column_].empty() ? "line" : layout.names[id_column_];
  order_column_ = order_column(layout.names);
}

void LineGatherer::add(const Row& row, Point vertex) {
  const char* const place = row[0].text.data();
  const auto [number, fresh] = numbers_.try_emplace(value_of(row[id_column_]), lines_.size());
  if (fresh) lines_.emplace_back(number->first, std::vector<Vertex>());
  std::vector<Vertex>& line = lines_[number->second].second;
  const auto order = order_column_ ? kit::parse_number(row[*order_column_].text)
                                   : static_cast<double>(line.size());
  if (!order) throw Fault{place, "the vertex's place in its line is not a number"};
  line.push_back({*order, vertex, place});
}

void LineGatherer::finish(Reading& reading) {
  reading.file.columns = {id_name_};
  for (auto& [id, line] : lines_) {
    std::ranges::stable_sort(line, {}, &Vertex::order);
    if (const auto twice = std::ranges::adjacent_find(line, {}, &Vertex::order);
        twice != line.end())
      throw Fault{twice[1].place, fmt::format("the line {} has two vertices at the place {}",
                                              shown(id), twice->order)};
    std::vector<Point> points(line.size());
    std::ranges::transform(line, points.begin(), &Vertex::point);
    points.size() == 1 ? add_point(reading, points[0]) : add_path(reading, points);
    append_cell(reading.file.cells, id);
    end_record(reading);
  }
}

std::vector<Point> polyline_in(const Row& row, std::size_t first, NumberReader& numbers) {
  std::size_t end = row.size();
  // MATLAB pads the shorter rows with NaN.
  while (end > first && is_missing(row[end - 1].text)) --end;
  if (end < first + 4 || (end - first) % 2 != 0) {
    throw Fault{
        row[0].text.data(),
        fmt::format(
            "a polyline is two pairs of x and y or more, but from position {} on this row has {}",
            first + 1, kit::counted(std::max(end, first) - first, "value"))};
  }
  std::vector<Point> points;
  for (std::size_t i = first; i < end; i += 2)
    points.push_back({numbers.read(row[i].text, "an x"), numbers.read(row[i + 1].text, "a y")});
  return points;
}

}  // namespace nearhit::files
