// Indexes and groupers. What must be said is among what was said, and that is among what may be. A
// lost or a false item is a pair of shapes, and has that pair's verdict.
#include <algorithm>
#include <boost/pending/disjoint_sets.hpp>
#include <map>

#include "cases/plane.hpp"
#include "cases/transform.hpp"
#include "judge/review.hpp"
#include "judge/scenes.hpp"

namespace nearhit::kit {
namespace {

using Ids = std::span<const double>;

/// One answer under judgement.
struct Inquest {
  const Case& c;
  const Contract& contract;
  double size = case_size(c);
  double floor = noise_floor(c, size);
  Items items{};
  std::vector<Box> boxes{};  // of the items
  std::size_t action = 0;
  std::optional<Blame> worst{};
};

void take_in_turn(Inquest& in, const Action& action) {
  carry_out(in.items, action);
  in.boxes.resize(in.items.size());
  if (adds_shape(action.verb)) in.boxes.back() = bounds(action.shape);
  if (action.verb == Verb::move) in.boxes[action.id] = bounds(action.shape);
}

bool is_settled(const Inquest& in) {
  return in.worst && in.worst->failure.verdict == Verdict::wrong;
}

void accuse(Inquest& in, Failure failure, std::vector<double> ids, std::optional<Case> pair = {}) {
  if (!in.worst || gravity(failure.verdict) < gravity(in.worst->failure.verdict))
    in.worst = Blame{failure, in.action, std::move(ids), std::move(pair)};
}

/// A fault that has no size of its own is as large as the scene.
Failure outright(const Inquest& in, Mistake mistake) {
  return {Verdict::wrong, mistake, in.size, in.size};
}

Case pair_case(const Inquest& in, const Shape& a, const Shape& b, double r) {
  return {a, b, r, collision(r > 0), in.c.precision};
}

bool lies_along_axes(const Shape& shape) {
  return shape.kind != Kind::segment || shorter_side(bounds(shape)) == 0;
}

/// Whether no sound code rounds the tie away: it lies along the axes, in short binary fractions.
bool is_firm_tie(const Inquest& in, const Case& pair) {
  const Point gaps = axis_gaps(bounds(pair.a), bounds(pair.b));
  const bool ray = is_index(in.c) && pair.a.kind == Kind::segment;
  return !ray && lies_along_axes(pair.a) && lies_along_axes(pair.b) &&
         std::min(gaps.x, gaps.y) <= 0 && has_short_numbers(in.c);
}

/// Whether the boxes alone show that a hit, or a miss, is right.
bool is_plainly_right(const Inquest& in, const Box& a, const Box& b, bool solid, double r,
                      bool hit) {
  const double gap = least_gap(a, b);
  if (gap > r + in.floor) return !hit;
  if (!solid) return false;
  if (r == 0 && gap <= 0) return hit && (gap < 0 || in.contract.touching != Touching::miss);
  const Point gaps = axis_gaps(a, b);
  const double margin = std::hypot(std::max(gaps.x, 0.0), std::max(gaps.y, 0.0)) - r;
  return hit ? margin < -in.floor : margin > in.floor;
}

/// What is wrong with saying that of the two shapes, whose bounds come with them.
std::optional<Failure> pair_failure(const Inquest& in, const Shape& a, const Box& box_a,
                                    std::size_t b, double r, bool hit) {
  if ((hit && in.contract.superset && in.c.op->scene != SceneKind::groups) ||
      is_plainly_right(in, box_a, in.boxes[b], lies_along_axes(a) && lies_along_axes(*in.items[b]),
                       r, hit))
    return std::nullopt;
  const Case pair = pair_case(in, a, *in.items[b], r);
  Contract contract = in.contract;
  contract.tolerance = tolerance_on(contract, in.c);
  contract.relative_tolerance.reset();
  std::optional<Failure> failure =
      judge_probe(pair, {hit ? Outcome::hit : Outcome::miss}, contract);
  if (!failure) return std::nullopt;
  failure->mistake = hit ? Mistake::false_item : Mistake::lost_item;
  // An item is compared with cells and nodes, which are as large as the scene.
  failure->verdict =
      failure->excess > rounding_band(pair, in.size) ? Verdict::wrong : Verdict::rounding;
  if (failure->error == 0 && is_firm_tie(in, pair)) failure->verdict = Verdict::edge;
  return failure;
}

bool is_live(Inquest& in, double id) {
  if (id >= 0 && id < static_cast<double>(in.items.size()) &&
      in.items[static_cast<std::size_t>(id)] != nullptr)
    return true;
  accuse(in, outright(in, Mistake::dead_item), {id});
  return false;
}

/// Whether each id was named.
std::vector<bool> named_among(Inquest& in, Ids said) {
  std::vector<bool> named(in.items.size());
  for (const double id : said) {
    if (!is_live(in, id)) break;
    const auto i = static_cast<std::size_t>(id);
    if (named[i] && !in.contract.repeats) accuse(in, outright(in, Mistake::repeated_item), {id});
    named[i] = true;
  }
  return named;
}

void hold_item(Inquest& in, const Shape& probe, double r, std::size_t id, bool hit) {
  if (const auto failure = pair_failure(in, probe, bounds(probe), id, r, hit))
    accuse(in, *failure, {static_cast<double>(id)}, pair_case(in, probe, *in.items[id], r));
}

void judge_region(Inquest& in, const Shape& region, Ids said) {
  const std::vector<bool> named = named_among(in, said);
  const Shape core = is_round(region.kind) ? Shape{Kind::point, region.vertices} : region;
  for (std::size_t id = 0; id < named.size() && !is_settled(in); ++id) {
    if (in.items[id] != nullptr) hold_item(in, core, region.radius, id, named[id]);
  }
}

void judge_pairs(Inquest& in, Ids said) {
  const std::size_t count = in.items.size();
  std::vector<bool> named(count * count);
  for (std::size_t k = 0; k < said.size() && is_live(in, said[k]) && is_live(in, said[k + 1]);
       k += 2) {
    const auto [low, high] = std::minmax(said[k], said[k + 1]);
    const auto place = static_cast<std::size_t>(low) * count + static_cast<std::size_t>(high);
    if (low == high) accuse(in, outright(in, Mistake::false_item), {low, high});
    if (named[place] && !in.contract.repeats)
      accuse(in, outright(in, Mistake::repeated_item), {low, high});
    named[place] = true;
  }
  for (std::size_t i = 0; i < count && !is_settled(in); ++i) {
    for (std::size_t j = i + 1; j < count && in.items[i] != nullptr; ++j) {
      const bool hit = named[i * count + j];
      if (in.items[j] == nullptr ||
          (!hit && least_gap(in.boxes[i], in.boxes[j]) > in.c.r + in.floor))
        continue;
      if (const auto failure = pair_failure(in, *in.items[i], in.boxes[i], j, in.c.r, hit))
        accuse(in, *failure, {static_cast<double>(i), static_cast<double>(j)},
               pair_case(in, *in.items[i], *in.items[j], in.c.r));
    }
  }
}

/// The live ids by their distance from the point. Each errs by an ulp or two.
std::vector<std::pair<double, std::size_t>> by_distance(const Inquest& in, Point p) {
  std::vector<std::pair<double, std::size_t>> all;
  for (std::size_t id = 0; id < in.items.size(); ++id) {
    const Point gaps = axis_gaps({p, p}, in.boxes[id]);
    if (in.items[id] != nullptr)
      all.emplace_back(std::hypot(std::max(gaps.x, 0.0), std::max(gaps.y, 0.0)), id);
  }
  std::ranges::sort(all);
  return all;
}

void judge_nearest(Inquest& in, const Action& question, Ids said) {
  const std::vector<bool> named = named_among(in, said);
  const auto all = by_distance(in, first(question.shape));
  const auto count = static_cast<std::size_t>(std::ranges::count(named, true));
  const std::size_t due = std::min<std::size_t>(question.id, all.size());
  if (count < due || (count > due && !in.contract.superset))
    accuse(in, outright(in, Mistake::wrong_count),
           {static_cast<double>(count), static_cast<double>(due)});
  if (is_settled(in) || due == 0) return;
  auto farthest = all.begin();
  for (std::size_t seen = 0; (seen += named[farthest->second] ? 1 : 0) < due;) ++farthest;
  const auto missed =
      std::find_if(all.begin(), farthest, [&](const auto& item) { return !named[item.second]; });
  const double error = farthest->first - missed->first;
  const double excess = error - gap_allowed(in.contract, in.c).value_or(0);
  if (excess <= kAllowedUlps * format_of(in.c.precision).epsilon * in.size) return;
  const Case pair = pair_case(in, question.shape, *in.items[farthest->second], 0);
  accuse(in,
         {excess > rounding_band(pair, in.size) ? Verdict::wrong : Verdict::rounding,
          Mistake::not_nearest, error, excess},
         {static_cast<double>(missed->second), static_cast<double>(farthest->second)});
}

/// The share of the segment at which it has entered both slabs of the box, grown by `slack`.
double entry_time(const Shape& ray, const Box& box, double slack) {
  double time = 0;
  for (double Point::*axis : {&Point::x, &Point::y}) {
    const double way = direction(ray).*axis;
    const double side = way > 0 ? box.min.*axis - slack : box.max.*axis + slack;
    if (way != 0) time = std::max(time, (side - first(ray).*axis) / way);
  }
  return std::min(time, 1.0);
}

void judge_ray(Inquest& in, const Shape& ray, Ids said) {
  const std::vector<bool> named = named_among(in, said);
  const auto count = static_cast<double>(std::ranges::count(named, true));
  if (count > 1 && !in.contract.superset)
    accuse(in, outright(in, Mistake::wrong_count), {count, 1});
  const double band =
      in.contract.strict ? in.floor : rounding_band(pair_case(in, ray, ray, 0), in.size);
  const double slack = band + gap_allowed(in.contract, in.c).value_or(0);
  // The ray up to the first named item that it may meet. Nothing else may be firmly on that part.
  std::optional<std::pair<double, std::size_t>> stop;
  for (std::size_t id = 0; id < named.size() && !is_settled(in); ++id) {
    if (!named[id]) continue;
    hold_item(in, ray, 0, id, true);
    if (!oracle::Pair(view(ray), view(*in.items[id]), slack).within()) continue;
    const std::pair entry(entry_time(ray, in.boxes[id], slack), id);
    stop = std::min(stop.value_or(entry), entry);
  }
  const Shape before =
      stop ? Shape{Kind::segment, {first(ray), first(ray) + stop->first * direction(ray)}} : ray;
  for (std::size_t id = 0; id < named.size() && !is_settled(in) && !(stop && stop->first == 0);
       ++id) {
    if (in.items[id] == nullptr || named[id] ||
        (in.contract.start_inside_misses &&
         least_gap({first(ray), first(ray)}, in.boxes[id]) <= slack))
      continue;
    if (!stop) {
      hold_item(in, ray, 0, id, false);
    } else if (auto failure = pair_failure(in, before, bounds(before), id, 0, false);
               failure && failure->excess > in.floor) {
      failure->mistake = Mistake::not_first;
      accuse(in, *failure, {static_cast<double>(id), static_cast<double>(stop->second)});
    }
  }
}

using Sets = boost::disjoint_sets_with_storage<>;

/// The groups lie between those of the pairs that must be joined, and of those that may be.
void judge_groups(Inquest& in, Ids labels) {
  const std::size_t count = labels.size();
  const double r = in.c.r;
  const double reach =
      r + rounding_band(in.c, in.size) + gap_allowed(in.contract, in.c).value_or(0);
  const auto fails = [&](std::size_t i, std::size_t j, bool hit) {
    const auto failure = pair_failure(in, *in.items[i], in.boxes[i], j, r, hit);
    return failure && fails_run(failure->verdict, in.contract) ? failure : std::nullopt;
  };
  Sets joined(count);
  for (std::size_t i = 0; i < count && !is_settled(in); ++i) {
    for (std::size_t j = i + 1; j < count; ++j) {
      if (least_gap(in.boxes[i], in.boxes[j]) > reach) continue;
      if (labels[i] == labels[j]) {
        if (joined.find_set(i) != joined.find_set(j) && !fails(i, j, true)) joined.union_set(i, j);
      } else if (auto failure = fails(i, j, false)) {
        failure->mistake = Mistake::split_group;
        accuse(in, *failure, {static_cast<double>(i), static_cast<double>(j)},
               pair_case(in, *in.items[i], *in.items[j], r));
      }
    }
  }
  if (in.worst) return;
  // The nearest two that share a label and no chain. Every other such two are further apart.
  std::optional<std::tuple<double, std::size_t, std::size_t>> nearest;
  for (std::size_t i = 0; i < count; ++i) {
    for (std::size_t j = i + 1; j < count; ++j) {
      if (labels[i] != labels[j] || joined.find_set(i) == joined.find_set(j) ||
          (nearest && least_gap(in.boxes[i], in.boxes[j]) > std::get<0>(*nearest)))
        continue;
      const std::tuple two(oracle::distance(oracle::Pair(view(*in.items[i]), view(*in.items[j]))),
                           i, j);
      nearest = std::min(nearest.value_or(two), two);
    }
  }
  if (!nearest) return;
  const auto [gap, i, j] = *nearest;
  Failure failure = fails(i, j, true).value_or(outright(in, Mistake::merged_groups));
  failure.mistake = Mistake::merged_groups;
  accuse(in, failure, {static_cast<double>(i), static_cast<double>(j)},
         pair_case(in, *in.items[i], *in.items[j], r));
}

void judge_question(Inquest& in, const Action& question, Ids said) {
  if (question.verb == Verb::pairs) return judge_pairs(in, said);
  if (question.verb == Verb::nearest) return judge_nearest(in, question, said);
  if (question.verb == Verb::ray) return judge_ray(in, question.shape, said);
  judge_region(in, question.shape, said);
}

/// Calls `visit` with each two live ids that are within r.
void each_near_pair(const Inquest& in, auto visit) {
  for (std::size_t i = 0; i < in.items.size(); ++i) {
    for (std::size_t j = i + 1; j < in.items.size() && in.items[i] != nullptr; ++j) {
      if (in.items[j] != nullptr && least_gap(in.boxes[i], in.boxes[j]) <= in.c.r + in.floor &&
          oracle::Pair(view(*in.items[i]), view(*in.items[j]), in.c.r).within())
        visit(i, j);
    }
  }
}

std::vector<std::size_t> true_ids(const Inquest& in, const Action& question) {
  std::vector<std::size_t> ids;
  if (question.verb == Verb::pairs) {
    each_near_pair(in, [&](std::size_t i, std::size_t j) { ids.insert(ids.end(), {i, j}); });
    return ids;
  }
  const bool nearest = question.verb == Verb::nearest;
  for (const auto& [distance, id] : by_distance(in, first(question.shape))) {
    if (nearest ? ids.size() < question.id
                : oracle::Pair(view(question.shape), view(*in.items[id])).within())
      ids.push_back(id);
  }
  if (question.verb == Verb::ray && !ids.empty())
    return {std::ranges::min(
        ids, {}, [&](std::size_t id) { return entry_time(question.shape, in.boxes[id], 0); })};
  std::ranges::sort(ids);
  return ids;
}

}  // namespace

std::optional<Blame> blame_items(const Case& c, const AnswerNumbers& said,
                                 const Contract& contract) {
  Inquest in{c, contract};
  const std::vector<Ids> lists = lists_of(said);
  auto list = lists.begin();
  for (; in.action < c.script.size() && !is_settled(in); ++in.action) {
    const Action& action = c.script[in.action];
    take_in_turn(in, action);
    if (is_question(action.verb)) judge_question(in, action, *list++);
  }
  if (c.op->scene == SceneKind::pairs) judge_pairs(in, *list);
  if (c.op->scene == SceneKind::groups) judge_groups(in, *list);
  return in.worst;
}

AnswerNumbers true_lists(const Case& c) {
  const Contract contract;
  Inquest in{c, contract};
  AnswerNumbers all;
  const auto add = [&](const std::vector<std::size_t>& ids) {
    all.insert(all.end(), ids.begin(), ids.end());
    all.push_back(kEndOfList);
  };
  for (const Action& action : c.script) {
    take_in_turn(in, action);
    if (is_question(action.verb)) add(true_ids(in, action));
  }
  if (c.op->scene == SceneKind::pairs) add(true_ids(in, {Verb::pairs}));
  if (c.op->scene != SceneKind::groups) return all;
  Sets groups(in.items.size());
  each_near_pair(in, [&](std::size_t i, std::size_t j) { groups.union_set(i, j); });
  std::map<std::size_t, std::size_t> labels;
  std::vector<std::size_t> each;
  for (std::size_t i = 0; i < in.items.size(); ++i)
    each.push_back(labels.emplace(groups.find_set(i), labels.size()).first->second);
  add(each);
  return all;
}

}  // namespace nearhit::kit
