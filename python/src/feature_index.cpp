#include "feature_index.hpp"

#include <algorithm>

namespace nearhit::python {
namespace {

double vertices_in(FeatureIndex::Parts parts) {
  std::size_t count = 0;
  for (const ShapeRef& part : parts) count += part.points().size();
  return static_cast<double>(count);
}

}  // namespace

FeatureIndex::FeatureIndex(Parts parts, std::span<const std::uint32_t> ends, const Layers& layers)
    : index_(parts), vertices_(vertices_in(parts)) {
  const std::size_t count = ends.empty() ? parts.size() : ends.size();
  if (!layers.empty() && layers.size() != count) throw std::logic_error("a wrong count of layers");
  slots_.reserve(count);
  for (std::uint32_t number = 0, begin = 0; number < count; ++number) {
    const std::uint32_t end = ends.empty() ? number + 1 : ends[number];
    slots_.push_back({begin, end - begin, 1});
    begin = end;
  }
  for (std::uint32_t number = 0; number < layers.size(); ++number) {
    if (!layers[number]) {
      erase(number);
    } else if (*layers[number] != 1) {
      const Slot& slot = slots_[number];
      for (std::uint32_t i = 0; i < slot.count; ++i)
        index_.set_layers(slot.begin + i, *layers[number]);
      slots_[number].layers = layers[number];
    }
  }
}

std::vector<std::uint32_t> FeatureIndex::numbers() const {
  std::vector<std::uint32_t> used;
  for (std::uint32_t number = 0; number < slots_.size(); ++number) {
    if (contains(number)) used.push_back(number);
  }
  return used;
}

FeatureIndex::Listing FeatureIndex::listing() const {
  // One that lies among the rest and is of their kind spoils neither the tree nor a pickle's array.
  const auto first =
      std::ranges::find_if(slots_, [](const Slot& slot) { return slot.layers && slot.count > 0; });
  ShapeRef stand_in = first == slots_.end() ? ShapeRef() : index_[first->begin];
  if (!stand_in.borrowed.empty()) stand_in = stand_in.borrowed.front();

  Listing all;
  for (const Slot& slot : slots_) {
    if (!slot.layers) all.parts.push_back(stand_in);
    for (std::uint32_t i = 0; slot.layers && i < slot.count; ++i)
      all.parts.push_back(index_[slot.begin + i]);
    all.ends.push_back(all.parts.size());
    all.layers.push_back(slot.layers);
  }
  return all;
}

std::uint32_t FeatureIndex::owner(std::uint32_t part) const {
  if (part < slots_.size() && slots_[part].begin == part && slots_[part].count > 0) return part;
  return std::ranges::upper_bound(slots_, part, {}, &Slot::begin) - slots_.begin() - 1;
}

std::vector<std::uint32_t> FeatureIndex::parts_of(std::span<const std::uint32_t> numbers) const {
  std::vector<std::uint32_t> parts;
  for (const std::uint32_t number : numbers) {
    for (std::uint32_t i = 0; contains(number) && i < slots_[number].count; ++i)
      parts.push_back(slots_[number].begin + i);
  }
  return parts;
}

double FeatureIndex::vertices_of(std::uint32_t number) const {
  double count = 0;
  for (std::uint32_t i = 0; i < slots_[number].count; ++i)
    count += vertices_in(std::array{index_[slots_[number].begin + i]});
  return count;
}

FeatureIndex FeatureIndex::resized(std::uint32_t number, Parts parts, std::uint32_t layers) const {
  Listing all = listing();
  const std::uint32_t begin = number == 0 ? 0 : all.ends[number - 1];
  const std::uint32_t end = all.ends[number];
  all.parts.insert(all.parts.erase(all.parts.begin() + begin, all.parts.begin() + end),
                   parts.begin(), parts.end());
  for (std::uint32_t& later : std::span(all.ends).subspan(number))
    later = later - (end - begin) + parts.size();
  all.layers[number] = layers;
  return {all.parts, all.ends, all.layers};
}

template <class Change>
void FeatureIndex::change_parts(std::uint32_t number, Change change) {
  const Slot& slot = slots_[number];
  if (slot.count == 1) return change(index_, slot.begin);
  Index copy = index_;  // so that all change or none
  for (std::uint32_t i = 0; i < slot.count; ++i) change(copy, slot.begin + i);
  index_ = copy;
}

std::uint32_t FeatureIndex::insert(Parts parts, std::uint32_t layers) {
  const bool appends = free_.empty();
  const std::uint32_t number = appends ? slots_.size() : *free_.begin();
  if (appends) {
    const std::uint32_t begin = slots_.empty() ? 0 : slots_.back().begin + slots_.back().count;
    slots_.push_back({begin, static_cast<std::uint32_t>(parts.size()), std::nullopt});
  } else if (slots_[number].count != parts.size()) {
    *this = resized(number, parts, layers);
    return number;
  }
  // The library gives out its lowest free numbers, which are this slot's.
  std::uint32_t done = 0;
  try {
    for (; done < parts.size(); ++done) index_.insert(parts[done], layers);
  } catch (...) {
    while (done > 0) index_.erase(slots_[number].begin + --done);
    if (appends) slots_.pop_back();
    throw;
  }
  slots_[number].layers = layers;
  free_.erase(number);
  vertices_ += vertices_in(parts);
  return number;
}

void FeatureIndex::set(std::uint32_t number, Parts parts, Point position) {
  if (slots_[number].count != parts.size()) {
    FeatureIndex next = resized(number, parts, layers(number));
    next.set(number, parts, position);
    *this = std::move(next);
    return;
  }
  const double before = vertices_of(number);
  change_parts(number, [&](Index& index, std::uint32_t part) {
    index.set(part, parts[part - slots_[number].begin], position);
  });
  vertices_ += vertices_in(parts) - before;
}

void FeatureIndex::set_layers(std::uint32_t number, std::uint32_t layers) {
  change_parts(number, [&](Index& index, std::uint32_t part) { index.set_layers(part, layers); });
  slots_[number].layers = layers;
}

void FeatureIndex::erase(std::uint32_t number) {
  std::set<std::uint32_t> freed{number};  // allocated while nothing has changed
  const double before = vertices_of(number);
  change_parts(number, [](Index& index, std::uint32_t part) { index.erase(part); });
  vertices_ -= before;
  slots_[number].layers.reset();
  free_.merge(freed);
  while (!slots_.empty() && !slots_.back().layers) {
    slots_.pop_back();
    free_.erase(slots_.size());
  }
}

}  // namespace nearhit::python
