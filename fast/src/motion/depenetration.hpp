// Takes a figure out of what it starts inside. It is never pushed out of a one-way shape, nor into
// one that it stands over.
#pragma once

#include "surroundings.hpp"

namespace nearhit::detail {

/// Is given a shape's number, the normal and the figure's position.
using TouchSink = Callback<void, std::uint32_t, Point, Point>;

/// The neighbourhood must have been looked at around the position.
bool is_clear(const Neighbourhood& near, Point position);

/// For a figure that is not clear: a clear position nearby, as bump_back promises it. Each shape
/// that it starts on is told to `touched`, even if there is no room.
std::optional<Point> depenetrate(Neighbourhood& near, Point start, Point up,
                                 const TouchSink* touched);

/// The same, however far it is, and through any wall.
std::optional<Point> any_clear_position(Neighbourhood& near, Point start);

}  // namespace nearhit::detail
