// Tables of lines that have a vertex in each row, or all of a line's vertices in one.
#pragma once

#include "group/layout.hpp"

namespace nearhit::files {

/// Gathers the rows of each line, which need not be together or in order.
class LineGatherer {
 public:
  LineGatherer(const Layout& layout, const std::string& id_column, const char* place);

  void add(const Row& row, Point vertex);
  /// Adds the lines by their first rows, and carries their ids.
  void finish(Reading& reading);

 private:
  struct Vertex {
    double order;
    Point point;
    const char* place;
  };

  std::string id_name_;
  std::size_t id_column_;
  std::optional<std::size_t> order_column_;
  std::map<std::string, std::size_t> numbers_;
  std::vector<std::pair<std::string, std::vector<Vertex>>> lines_;
};

/// Reads x, y, x, y and so on from the field at `first`, up to the last that is not empty.
std::vector<Point> polyline_in(const Row& row, std::size_t first, NumberReader& numbers);

}  // namespace nearhit::files
