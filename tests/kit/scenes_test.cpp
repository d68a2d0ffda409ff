// Cases of many shapes: their text, their families, and how answers to them are judged.
#include "judge/scenes.hpp"

#include "cases/scene_contract.hpp"
#include "cases/tiles.hpp"
#include "judge/traits.hpp"
#include "kit/samples.hpp"
#include "queries/answer_text.hpp"
#include "system/errors.hpp"

namespace nearhit::kit {
namespace {

constexpr const char* kEveryVerb = "--ops move,remove,clear,query,within,nearest,ray,pairs";
constexpr const char* kFewestKinds =
    "--skip flat-box,coincident,border,zero-length,start-inside,start-touching,exact-fit --ops "
    "ray,query --obstacles segment";

/// Such as "wrong lost", or "" if the answer is allowed.
std::string scene_ruling(std::string_view query, const std::string& line, std::string_view said,
                         std::string_view flags = "") {
  const Case c = make_case(query, line);
  const Answer answer = parse_answer(*c.op, said).value();
  EXPECT_TRUE(fits_stored(c, answer)) << said;
  const auto failure = judge(c, exact(c), answer, with_flags({}, flags)).failure;
  return failure ? std::string(name(failure->verdict)) + ' ' + std::string(name(failure->mistake))
                 : "";
}

TEST(SceneText, TheExampleOfTheManualHasItsAnswer) {
  const std::string line =
      "0 0 64 64 insert 0 1 1 5 5 insert 1 4 4 9 9 pairs remove 0 query 0 0 8 8";
  const Case c = make_case("box-index", line);
  EXPECT_EQ(number_line(c), line);
  EXPECT_EQ(answer_line(*c.op, true_answer(c, exact(c))), "0 1 ; 1 ;");
  EXPECT_EQ(scene_ruling("box-index", line, "1 0;1;"), "");
}

TEST(SceneText, ABadLineIsRefusedWithItsCause) {
  for (const auto& [query, line, cause] : std::vector<std::array<std::string, 3>>{
           {"box-index", "0 0 9 9 insert 1 1 1 2 2 pairs", "so 0 is due"},
           {"box-index", "0 0 9 9 insert 0 1 1 2 2 clear remove 0 pairs",
            "operation 3 (remove) has the id 0, which is not live"},
           {"box-index", "0 0 9 9 insert 0 1 1 2 pairs",
            "at operation 1, 'pairs' stands where a finite number is due"},
           {"box-index", "0 0 9 9 query 1 1 2 10", "reaches out of the world"},
           {"box-index", "0 0 9 9 insert 0 1 1 2 2", "asks no question"},
           {"point-index", "0 0 9 9 find 1 1", "one of insert, move"},
           {"point-index", "0 0 9 9 nearest 1 1 0", "K of 1 or more"},
           {"segment-pairs", "1 0 0 1 1", "the line ends"},
           {"segment-pairs", "1 0 0 1 1 1 1", "the end of the line is due"},
           {"segment-groups", "2000000000 0 0", "1000 operations at most"},
           {"box-move", "0 0 2 2 1 box 1 1 5 5 1 1 0", "starts inside obstacle 0"},
           {"circle-move", "0 0 0 0 1 1 0", "no area"},
           {"circle-move", "0 0 1 0 0", "no move"},
       }) {
    try {
      make_case(query, line);
      ADD_FAILURE() << line;
    } catch (const InputError& error) {
      EXPECT_NE(std::string(error.what()).find(cause), std::string::npos) << error.what();
    }
  }
}

TEST(SceneFamilies, KeepTheContractReadBackAndHaveARightAnswer) {
  for (const Query& query : scene_queries()) {
    for (const Precision precision : {Precision::f64, Precision::f32}) {
      for (const char* flags :
           {"", kEveryVerb, "--range full --strict",
            "--range 100 --world origin --static --ops move,ray --obstacles box --max-move 0.25",
            kFewestKinds, "--min-size 1 --tolerance 0.1"}) {
        const Subject subject = make_subject(query, precision, flags);
        for (const Case& c : first_cases(subject, 100)) {
          ASSERT_TRUE(covers(subject, c)) << number_line(c);
          ASSERT_EQ(fingerprint(parse_number_line(query, precision, number_line(c))),
                    fingerprint(c))
              << number_line(c);
          const Answer truth = true_answer(c, exact(c));
          ASSERT_TRUE(has_form(*c.op, truth) && fits(c, truth)) << number_line(c);
          ASSERT_FALSE(judge(c, exact(c), truth, subject.contract).failure)
              << flags << ": " << number_line(c);
        }
      }
    }
  }
}

TEST(SceneFamilies, EachIsDrawnAndMakesWhatItSays) {
  const auto with = [](Trait trait) {
    return [=](const Case& c) { return traits_of(c, exact(c)).test(trait); };
  };
  const std::map<std::string_view, std::function<bool(const Case&)>> marks{
      {"midlines", with(kMidline)},
      {"world-edge", with(kBorder)},
      {"flat-items", with(kFlatBox)},
      {"coincident", with(kIdentical)},
      {"crowds", [](const Case& c) { return count_of(c, adds_shape) > 16; }},
      {"many-questions", [](const Case& c) { return count_of(c, is_question) > 256; }},
      {"moving-items", with(kMoved)},
      {"refills", [&](const Case& c) { return with(kRemoved)(c) || with(kCleared)(c); }},
      {"negative-world", with(kNegative)},
      {"decimal-world", with(kLongNumbers)},
      {"seams", with(kFlushTiles)},
      {"long-walks", [](const Case& c) { return count_of(c, is_walk) >= 12; }},
      {"thin-walls", [](const Case& c) { return longest_move(c) >= 2; }},
      {"resting-starts", with(kStartTouching)}};
  std::map<std::string_view, std::vector<Case>> made;
  for (const char* query : {"box-index", "segment-groups", "box-move"}) {
    const Subject subject = make_subject(parse_query(query), Precision::f64, kEveryVerb);
    for (std::uint64_t i = 0; i < 2000; ++i) {
      const auto [c, family] = generate(3, i, subject);
      if (!takes(c, Operand::r) || families()[family].name == "chains")
        made[families()[family].name].push_back(c);
    }
  }
  EXPECT_EQ(made.size(), std::ranges::count(families(), Stage::scene, &Family::stage));
  for (const auto& [family, mark] : marks) EXPECT_GE(share_of(made[family], mark), 0.7) << family;
  EXPECT_GT(share_of(made["crowds"], [](const Case& c) { return count_of(c, adds_shape) > 256; }),
            0.03);
  EXPECT_GT(share_of(made["corridors"], with(kExactFit)), 0.2);
}

TEST(SceneMutations, StayInTheContractAndMostlyChangeTheScene) {
  Choices choices(1);
  for (const Query& query : scene_queries()) {
    const Subject subject = make_subject(query, Precision::f32, kEveryVerb);
    int changed = 0;
    for (Case c : first_cases(subject, 20)) {
      for (int i = 0; i < 20; ++i) {
        const Case next = mutate(choices, c, subject.contract, std::array{32.0});
        ASSERT_TRUE(covers(subject, next)) << number_line(next);
        changed += fingerprint(std::exchange(c, next)) != fingerprint(next) ? 1 : 0;
      }
    }
    EXPECT_GT(changed, 360) << name(query);
  }
}

const std::string kThreeBoxes = "0 0 16 16 insert 0 1 1 3 3 insert 1 4 1 6 3 insert 2 9 1 12 3 ";

TEST(IndexJudge, HoldsAQueryBetweenWhatMustAndWhatMayBeSaid) {
  const auto of = [](const char* said, const char* flags = "") {
    return scene_ruling("box-index", kThreeBoxes + "query 2 2 4 8", said, flags);
  };
  EXPECT_EQ(of("1 0 ;"), "");
  EXPECT_EQ(of("1 ;"), "wrong lost");
  EXPECT_EQ(of("0 ;"), "edge lost");
  EXPECT_EQ(of("0 ;", "--touching either"), "");
  EXPECT_EQ(of("0 1 ;", "--touching miss"), "edge false-item");
  EXPECT_EQ(of("0 1 2 ;"), "wrong false-item");
  EXPECT_EQ(of("0 1 2 ;", "--superset"), "");
  EXPECT_EQ(of("0 1 2 ;", "--tolerance 5"), "");
  EXPECT_EQ(of("0 1 0 ;"), "wrong repeated");
  EXPECT_EQ(of("0 1 0 ;", "--repeats"), "");
  for (const char* said : {"0 1 3 ;", "0 1 -1 ;", "0 1 1e300 ;"})
    EXPECT_EQ(of(said, "--superset --repeats"), "wrong dead-id");
  EXPECT_EQ(
      scene_ruling("box-index", kThreeBoxes + "remove 0 query 2 2 4 8", "0 1 ;", "--superset"),
      "wrong dead-id");
}

TEST(IndexJudge, CountsATieOnlyWhereNothingNeedRound) {
  EXPECT_EQ(scene_ruling("box-index", kThreeBoxes + "query 3.1 2 4 8", ";"), "rounding lost");
  EXPECT_EQ(scene_ruling("box-index", kThreeBoxes + "within 14 2 2", ";"), "edge lost");
  EXPECT_EQ(scene_ruling("box-index", kThreeBoxes + "within 15 7 5", ";"), "rounding lost");
  EXPECT_EQ(scene_ruling("box-index", kThreeBoxes + "ray 15 2 12 2", ";"), "rounding lost");
}

TEST(IndexJudge, LeavesTiesOfNearestAndFirstFree) {
  const auto of = [](const char* question, const char* said, const char* flags = "") {
    return scene_ruling("box-index", kThreeBoxes + question, said, flags);
  };
  EXPECT_EQ(
      of("nearest 3.5 2 1", "0 ;") + of("nearest 3.5 2 1", "1 ;") + of("nearest 0 0 9", "2 0 1 ;"),
      "");
  EXPECT_EQ(of("nearest 3.5 2 2", "0 2 ;"), "wrong not-nearest");
  EXPECT_EQ(of("nearest 3.5 2 2", "0 ;"), "wrong count");
  EXPECT_EQ(of("nearest 3.5 2 1", "2 0 ;"), "wrong count");
  EXPECT_EQ(of("nearest 3.5 2 1", "2 0 ;", "--superset"), "");
  EXPECT_EQ(of("ray 15 2 0 2", "2 ;") + of("ray 15 9 0 9", ";"), "");
  EXPECT_EQ(of("ray 15 2 0 2", "1 ;"), "wrong not-first");
  EXPECT_EQ(of("ray 15 2 0 2", ";"), "wrong lost");
  EXPECT_EQ(of("ray 15 9 0 9", "0 ;"), "wrong false-item");
  EXPECT_EQ(of("ray 10 2 0 2", "1 ;"), "wrong not-first");
  EXPECT_EQ(of("ray 10 2 0 2", "1 ;", "--start-inside miss"), "");
  EXPECT_EQ(of("pairs", "0 0 ;", "--superset"), "wrong false-item");
}

TEST(GrouperJudge, ComparesPartitions) {
  const std::string three = "3  0 0 2 0  6 0 8 0  3 0 5 0  ";
  EXPECT_EQ(scene_ruling("segment-groups", three + "1.5", "-7 -7 -7 ;"), "");
  EXPECT_EQ(scene_ruling("segment-groups", three + "1.5", "0 1 0 ;"), "wrong split-group");
  EXPECT_EQ(scene_ruling("segment-groups", three + "1", "0 1 2 ;"), "edge split-group");
  EXPECT_EQ(scene_ruling("segment-groups", three + "0.5", "0 0 2 ;"), "wrong merged-groups");
  for (const char* said : {"0 0 0 ;", "0 1 0 ;", "0 1 2 ;"})
    EXPECT_EQ(scene_ruling("segment-groups", three + "1.000000001", said), "");
  EXPECT_EQ(scene_ruling("segment-groups", three + "0.5", "0 0 0 ;", "--superset"),
            "wrong merged-groups");
  EXPECT_FALSE(parse_answer(*parse_query("segment-groups").op, "140234567890123456 ;"));
  // These two are joined only through the third.
  EXPECT_EQ(scene_ruling("segment-groups", three + "1.000000001", "0 0 2 ;"),
            "wrong merged-groups");
  EXPECT_EQ(scene_ruling("segment-pairs", three + "1.5", "2 0 1 2 ;"), "");
  EXPECT_EQ(scene_ruling("segment-pairs", three + "1.5", "2 0 ;"), "wrong lost");
  EXPECT_EQ(scene_ruling("segment-pairs", three + "1.5", "2 0 1 2 0 2 ;"), "wrong repeated");
}

TEST(MoverJudge, TakesAnyResponseToAWall) {
  const auto of = [](const char* said, const char* flags = "") {
    return scene_ruling("box-move", "0 0 1 1  1 segment 3 -99 3 99  1  4 4", said, flags);
  };
  for (const char* said : {"2 2", "2 4", "0 4", "0 0", "1.99 3"}) EXPECT_EQ(of(said), "") << said;
  EXPECT_EQ(of("2.5 4"), "wrong ends-inside");
  EXPECT_EQ(of("2.5 4", "--tolerance 0.5"), "");
  EXPECT_EQ(of("4 4"), "wrong through-wall");
  EXPECT_EQ(of("2 18"), "wrong too-far");
  EXPECT_EQ(of("2 7", "--path axes"), "");
  EXPECT_EQ(of("2 7", "--path straight"), "wrong too-far");
  EXPECT_EQ(of("2 2", "--response slide"), "wrong snag");
  EXPECT_EQ(of("0 4", "--response slide"), "");
  EXPECT_EQ(of("nan 4"), "wrong not-finite");
  EXPECT_EQ(of("1e308 -1e308"), "wrong too-far");
}

TEST(MoverJudge, AllowsTheWayRoundThatItsPathHas) {
  for (const auto& [query, mover] :
       {std::pair("box-move", "0 0 1 1"), {"circle-move", "0 0 0.5"}}) {
    const std::string post = mover + std::string("  1 box 2 -1 3 2  1  5 0");
    EXPECT_EQ(scene_ruling(query, post, "5 0"), "");
    EXPECT_EQ(scene_ruling(query, post, "5 0", "--path straight"), "wrong through-wall");
    const std::string doorway = mover + std::string("  2 segment 2 -99 2 2  segment 2 ");
    EXPECT_EQ(scene_ruling(query, doorway + "3 2 99  1  5 0", "5 0"), "");
    EXPECT_EQ(scene_ruling(query, doorway + "2.9 2 99  1  5 0", "5 0"), "wrong through-wall");
  }
}

TEST(MoverJudge, DemandsAFreeMoveButForASkin) {
  const std::string open = "0 0 1 1  1 box 3 -9 9 1  1  4 4";
  EXPECT_EQ(scene_ruling("box-move", open, "2 4"), "");
  EXPECT_EQ(scene_ruling("box-move", open, "2 4", "--path straight"), "wrong cut-move");
  EXPECT_EQ(scene_ruling("box-move", open, "3.999 4", "--path straight"), "");
  EXPECT_EQ(scene_ruling("box-move", open, "3.999 4", "--path straight --strict"),
            "wrong cut-move");
  EXPECT_EQ(scene_ruling("box-move", "0 0 32 32  0  1  0.9 0", "0 0"), "wrong cut-move");
  EXPECT_EQ(scene_ruling("box-move", "0 0 16 16  1 box 16 -9 99 4  1  1 0", "1 4"), "");
  const std::string resting = "0 0 1 1  1 box -9 -1 9 0  1  2 0";
  EXPECT_EQ(scene_ruling("box-move", resting, "0 0"), "");
  EXPECT_EQ(scene_ruling("box-move", resting, "0 0", "--touching miss"), "wrong cut-move");
}

TEST(MoverJudge, ComparesTilesWithOneWall) {
  const std::string floor = "0 0 1 1  2 box -99 -1 2 0  box 2 -1 99 0  1  ";
  EXPECT_EQ(number_line(with_merged_tiles(make_case("box-move", floor + "3 -1")).value()),
            "0 0 1 1 1 box -99 -1 99 0 1 3 -1");
  EXPECT_EQ(scene_ruling("box-move", floor + "3 -1", "0 0  0 0"), "");
  EXPECT_EQ(scene_ruling("box-move", floor + "3 -1", "1 0  3 0"), "wrong seam");
  const std::string joint = "1 0 2 1" + floor.substr(7) + "3 -1";
  EXPECT_EQ(scene_ruling("box-move", joint, "1 0  4 0"), "edge seam");
  EXPECT_EQ(scene_ruling("box-move", joint, "1 0  4 0", "--touching either"), "");
}

}  // namespace
}  // namespace nearhit::kit
