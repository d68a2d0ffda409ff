#include "play/answers.hpp"

#include <boost/algorithm/string/case_conv.hpp>
#include <boost/algorithm/string/trim.hpp>
#include <nearhit/motion.hpp>

#include "candidates/open.hpp"
#include "explain/explanation.hpp"
#include "judge/review.hpp"
#include "published/published.hpp"
#include "queries/answer_text.hpp"
#include "report/marks.hpp"
#include "report/scene_picture.hpp"
#include "textbook/vector.hpp"

namespace nearhit::cli {
namespace {

using namespace kit;

Json pair_of(Point p) { return Json::array({p.x, p.y}); }

/// One function's answer to the case.
struct Row {
  std::string name;
  Answer answer;
  Contract contract{};
  std::optional<Diagnosis> wrong{};
};

Row asked_row(const Ask& ask, const Function& function, const Case& c) {
  const Answer answer = ask_one(ask, function, c);
  Row row{function.name, answer, function.subject.contract,
          judge(c, answer, function.subject.contract)};
  if (row.wrong && is_answer(answer.outcome)) review(ask, function, std::span(&*row.wrong, 1));
  return row;
}

Row fast_row(const Case& c) {
  static const Candidate fast = load({.candidate = "fast"});
  const std::optional<Fit> match = fit(fast, c);
  if (!match) throw std::logic_error("fast has no function for " + name(query_of(c)));
  Row row = asked_row(fast.connect(), *match->function, match->c);
  row.name = "fast";
  return row;
}

Contract contract_in(const Json& request, const Case& c, const std::string& more_flags) {
  return with_flags({query_of(c), c.precision, {}}, c.precision,
                    text_member(request, "contract") + more_flags)
      .contract;
}

/// Nothing if the candidate has no function for the case. A counterexample brings the precision
/// and the contract under which it was found.
std::optional<Row> live_row(LiveCandidate& live, const StoredCase& stored, const Json& request) {
  std::optional<Fit> match = fit(live.candidate, stored.c, stored.function);
  if (!match) return std::nullopt;
  Function function = *match->function;
  function.subject.precision = match->c.precision = stored.c.precision;
  if (request.contains("contract"))
    function.subject.contract = contract_in(request, stored.c, live.flags);
  const std::scoped_lock lock(live.mutex);
  try {
    return asked_row(live.ask, function, match->c);
  } catch (const InputError&) {
    live.ask = live.candidate.connect();  // it broke the protocol, so its next line is no answer
    throw;
  }
}

/// Nothing unless the case has a report's verdict. Format 1 may lack the answer, but a wrong yes
/// or no is the other one.
std::optional<Row> reported_row(const StoredCase& stored, const oracle::Pair& pair,
                                const Json& request) {
  const Case& c = stored.c;
  const std::string word = boost::to_lower_copy(boost::trim_copy(text_member(request, "verdict")));
  const auto* const known = std::ranges::find(kVerdictNames, word);
  if (known == kVerdictNames.end()) return std::nullopt;
  const auto verdict = static_cast<Verdict>(known - kVerdictNames.begin());
  Answer answer{is_hit(c, pair) ? Outcome::miss : Outcome::hit};
  if (verdict == Verdict::crash || verdict == Verdict::hang) {
    answer = {verdict == Verdict::crash ? Outcome::crash : Outcome::hang,
              {},
              {},
              text_member(request, "message")};
  } else if (request.contains("answer")) {
    answer = answer_from_json(*c.op, request["answer"], R"("answer")");
  } else if (!is_yes_or_no(*c.op)) {
    return std::nullopt;
  }
  const Contract contract = contract_in(request, c, "");
  if (!fits_stored(c, answer)) throw InputError(R"("answer" must have )" + describe_form(c));
  Row row{stored.function, answer, contract, judge(c, answer, contract)};
  if (row.wrong) row.wrong->failure.verdict = verdict;
  return row;
}

Json row_json(const Row& row, const Case& c, const char* source) {
  Json json{
      {"name", row.name}, {"source", source}, {"said", said_words(*c.op, own_part(c, row.answer))}};
  if (!row.wrong) return json;
  // An answer to a case that a check would not ask is no fault.
  const bool covered = covers(row.contract, row.wrong->c);
  const Verdict verdict = row.wrong->failure.verdict;
  json.update({{"verdict", covered ? name(verdict) : "outside its contract"},
               {"fails", covered && fails_run(verdict, row.contract)},
               {"headline", headline(*row.wrong, row.contract)}});
  return json;
}

/// The closest points, on the rims, and the way from the first to the second.
void add_gap(Json& reply, const Case& c, const oracle::Pair& pair) {
  const oracle::Closest closest = pair.closest();
  const bool gap = c.op->predicate->lies_in_gap && shows_gap(pair, closest);
  reply["way"] = pair_of(closest.direction);
  reply["near"] = pair_of(closest.on_a + (gap ? c.a.radius : 0) * closest.direction);
  if (!gap || takes(c, Operand::move)) return;
  reply["closest"] =
      Json::array({reply["near"], pair_of(closest.on_b - c.b.radius * closest.direction)});
}

void add_marks(Json& reply, const Case& c, const oracle::Pair& pair, const Answer& answer,
               const char* role) {
  const std::optional<Marked> found = marked(c, pair, answer, role);
  if (!found) return;
  Json json{{"role", role}, {"points", Json::array()}};
  for (const Point p : found->marks.points) json["points"].push_back(pair_of(p));
  if (found->marks.shift) json["shift"] = pair_of(*found->marks.shift);
  if (found->marks.normal)
    json.update({{"normal", pair_of(unit_vector(*found->marks.normal))},
                 {"contact", pair_of(found->contact)}});
  if (found->length) json["length"] = *found->length;
  reply["marks"].push_back(json);
}

/// The four-edges recipe serves for an outline as well as for a box.
Json recipe_answers(Case c) {
  static const Candidate recipes = load({.candidate = "published"});
  Json answers = Json::array();
  if (!is_collision(*c.op)) return answers;
  if (c.b.kind == Kind::outline) c.b.kind = Kind::box;
  if (c.a.kind == Kind::outline) c.a.kind = Kind::box;
  const Ask ask = recipes.connect();
  for (const Function& recipe : recipes.functions) {
    const Query& query = recipe.subject.query;
    Case asked = query.a == c.a.kind ? c : swapped(c);
    asked.op = query.op;
    if (is_scene(*query.op) || query_of(asked) != query ||
        recipe.subject.precision != c.precision || (c.r > 0 && !takes(asked, Operand::r)))
      continue;
    answers.push_back(
        {{"name", recipe.name}, {"hit", ask_one(ask, recipe, asked).outcome == Outcome::hit}});
  }
  return answers;
}

/// Where the published recipes put the foot of the centre on the segment's line.
Point projected(Point centre, const Segment& s) {
  const auto frame = published::frame_of(s);
  return textbook::advanced(frame.origin, published::in_frame(frame, centre).x, frame.unit);
}

/// For the recipes' own cases: a circle, and then a segment, a box or an outline.
void add_circle_marks(Json& reply, const Case& c) {
  const Circle circle{first(c.a), c.a.radius};
  const auto bump = [&](const auto& shape) {
    const auto clear = bump_back(circle, shape);
    if (clear && collides(circle, shape))
      reply["bumped"] = {clear->center.x, clear->center.y, clear->radius};
  };
  const Box box{first(c.b), last(c.b)};
  if (c.b.kind == Kind::box) bump(box);
  if (c.b.kind == Kind::outline) bump(Outline{box});
  if (c.b.kind != Kind::segment) return;
  const Segment segment{first(c.b), last(c.b)};
  bump(segment);
  reply["projected"] = pair_of(projected(circle.center, segment));
}

/// The page sends the shapes that have been dragged, by their action or as the "start".
Case with_edits(Case c, const Json& request) {
  const Json edits = request.value("edits", Json::object());
  const auto edit = [&](Shape& shape, const std::string& key) {
    if (!edits.contains(key)) return;
    const Shape dragged = shape_from_json(edits[key], "the dragged shape", c.precision);
    if (dragged.kind != shape.kind) throw InputError("a dragged shape must keep its kind");
    shape = dragged;
  };
  if (is_mover(c)) edit(c.a, "start");
  for (std::size_t i = 0; i < c.script.size(); ++i) edit(c.script[i].shape, std::to_string(i));
  if (const auto why = why_invalid(c)) throw InputError(*why);
  return c;
}

void add_picture(Json& reply, const Case& c, const Row& shown) {
  const ScenePicture picture = picture_of(c, shown.answer, shown.contract);
  reply.update({{"truth", picture.truth},
                {"key", picture.key},
                {"pieces", Json::array()},
                {"arrows", Json::array()},
                {"field", to_json(make_shape(Kind::box, picture.field.min, picture.field.max))}});
  for (const Piece& piece : picture.pieces) {
    Json& json = reply["pieces"].emplace_back(Json{{"item", to_json(piece.shape)},
                                                   {"role", piece.role},
                                                   {"tag", piece.label},
                                                   {"reach", piece.reach}});
    if (piece.action) json["key"] = std::to_string(*piece.action);
    if (!piece.action && piece.role == "a") json["key"] = "start";
  }
  for (const Arrow& arrow : picture.arrows)
    reply["arrows"].push_back(
        {{"from", pair_of(arrow.from)}, {"to", pair_of(arrow.to)}, {"role", arrow.role}});
  const std::size_t first_move = count_of(c, adds_shape);
  if (is_mover(c))
    reply["move"] = {{"key", std::to_string(first_move)},
                     {"by", pair_of(first(c.script[first_move].shape))}};
}

}  // namespace

Json answer_case(const Json& request, LiveCandidate* live) {
  StoredCase stored = case_from_json(request);
  if (is_scene(stored.c)) stored.c = with_edits(stored.c, request);
  const Case& c = stored.c;
  const oracle::Pair pair = exact(c);
  const Row own = fast_row(c);
  Json reply{{"case", to_json(c, pair)}, {"answers", Json::array({row_json(own, c, "fast")})}};

  const std::optional<Row> now = live != nullptr ? live_row(*live, stored, request) : std::nullopt;
  const std::optional<Row> then = reported_row(stored, pair, request);
  if (now) reply["answers"].push_back(row_json(*now, c, "live"));
  const bool repeated = now && then && now->wrong && now->name == then->name &&
                        same_answer(now->answer, then->answer);
  if (then && !repeated) reply["answers"].push_back(row_json(*then, c, "report"));
  if (is_scene(c)) {
    add_picture(reply, c, now.value_or(then.value_or(own)));
    return reply;
  }
  const Answer truth = true_answer(*c.op, pair);
  reply.update({{"hit", is_hit(c, pair)},
                {"truth", truth.numbers.empty() ? the_truth(c, pair)
                                                : in_words(*c.op, c.op->true_value, truth.numbers)},
                {"published", recipe_answers(c)},
                {"marks", Json::array()}});
  add_gap(reply, c, pair);
  add_marks(reply, c, pair, truth, "true");
  if (const std::optional<Row>& shown = now ? now : then)
    add_marks(reply, c, pair, shown->answer, "said");
  const Case circle_first = c.a.kind == Kind::circle ? c : swapped(c);
  if (circle_first.a.kind == Kind::circle && is_collision(*c.op) && stored.function.empty())
    add_circle_marks(reply, circle_first);
  return reply;
}

}  // namespace nearhit::cli
