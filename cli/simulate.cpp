#include <fmt/format.h>

#include "assets.hpp"
#include "console.hpp"
#include "motion/stepping.hpp"
#include "options.hpp"
#include "report/svg_shapes.hpp"
#include "system/errors.hpp"
#include "system/interrupt.hpp"
#include "system/text.hpp"

namespace nearhit::cli {
namespace {

using namespace kit;

/// More would only blacken the picture.
constexpr std::size_t kMostDrawn = 200'000;

struct SimulateOptions {
  std::string file, steps, svg, output;
  std::string encoding;
};

struct Record {
  std::string csv = "step,mover,x,y\n";  // less what has been printed
  std::vector<std::vector<Point>> paths;
  std::uint64_t hits = 0, capped = 0, drawn_steps = 0;
};

Record simulate(Scene& scene, std::uint64_t steps, const SimulateOptions& o) {
  Record record;
  for (const SceneMover& mover : scene.movers) record.paths.push_back({mover.position});
  std::size_t drawn = 0;
  for (std::uint64_t number = 1; number <= steps && !scene.movers.empty(); ++number) {
    const bool draw = !o.svg.empty() && drawn < kMostDrawn;
    record.drawn_steps += draw ? 1 : 0;
    for (std::size_t i = 0; i < scene.movers.size(); ++i) {
      stop_if_interrupted();
      const Moved result =
          at_place(fmt::format("step {}", number), [&] { return step_mover(scene, i); });
      const Point at = scene.movers[i].position;
      fmt::format_to(std::back_inserter(record.csv), "{},{},{},{}\n", number, i, at.x, at.y);
      if (draw) {
        for (const Touch& touch : result.touches) record.paths[i].push_back(touch.center);
        record.paths[i].push_back(at);
      }
      drawn += result.touches.size() + 1;
      record.hits += result.touches.size();
      record.capped += result.status == StepStatus::capped ? 1 : 0;
    }
    // A long run is printed as it goes. It ends early if the pipe closes and no file is wanted.
    if (is_standard_output(o.output) && record.csv.size() > (1U << 20U)) {
      if (!print(std::exchange(record.csv, "")) && o.svg.empty()) break;
    }
  }
  return record;
}

/// The obstacles, and each mover's path from its first corner to its last.
std::string paths_svg(const Scene& scene, const std::vector<std::vector<Point>>& paths) {
  std::vector<Shape> shown = scene.shapes;
  for (std::size_t i = 0; i < paths.size(); ++i) {
    const Box reached = bounds({Kind::polyline, {paths[i].begin(), paths[i].end()}});
    for (const Point p : {reached.min, reached.max}) shown.push_back(placed(scene.movers[i], p));
  }
  if (shown.empty()) shown.emplace_back();
  const Camera camera = frame(shown);

  const auto drawing = [](const std::vector<Context>& shapes) {
    return render("shapes.svg", {{"shapes", shapes}}, Escape::none);
  };
  std::vector<Context> walls;
  for (const Shape& shape : scene.shapes) {
    const bool one_way = scene.index.layers(walls.size()) == kOneWay;
    walls.push_back(shape_context(pixels(camera, shape), one_way ? "wall one-way" : "wall", 0));
  }
  std::vector<Context> movers;
  for (const std::vector<Point>& corners : paths) {
    Vertices path;
    for (const Point corner : corners) path.push_back(pixels(camera, corner));
    const std::size_t number = movers.size();
    const auto at = [&](Point position, const char* role) {
      return shape_context(pixels(camera, placed(scene.movers[number], position)), role, 0);
    };
    movers.push_back(
        {{"number", std::to_string(number)},
         {"hue", std::to_string((215 + 137 * number) % 360)},
         {"path", chain_path(path, false)},
         {"ends", drawing({at(corners.front(), "mover start"), at(corners.back(), "mover")})}});
  }
  const Context context{{"style", std::string(kit::asset("drawing.css"))},
                        {"walls", drawing(walls)},
                        {"movers", movers}};
  return render("paths.svg", context, Escape::none, cli::asset);
}

int run_simulate(const SimulateOptions& o) {
  const auto steps = whole_number("--steps", o.steps);
  if (!steps) throw InputError("--steps takes a number of steps");
  protect_input(o.file, o.output, o.svg);
  const std::string source = o.file.empty() ? "the built-in scene" : display_name(o.file);
  const std::string text =
      o.file.empty() ? std::string(cli::asset("scene.json")) : read_text(o.file, o.encoding);
  Scene scene = at_place(source, [&] { return scene_from_json(parse_json(text)); });
  for (const std::string& warning : scene.warnings) warn(fmt::format("{}: {}", source, warning));
  for (const std::string& note : at_place(source, [&] { return depenetrate(scene); })) {
    tell(fmt::format("{}: {}", source, note));
  }
  Record record = simulate(scene, *steps, o);
  std::vector<File> files;
  if (!o.svg.empty()) files.push_back({o.svg, paths_svg(scene, record.paths)});
  files.push_back({o.output, std::move(record.csv)});
  deliver(std::move(files));

  tell(fmt::format("{}, {}", counted(scene.movers.size(), "mover"), counted(record.hits, "hit")));
  if (record.capped > 0) {
    tell(fmt::format(R"(Motion was dropped {}, in a tight spot or past "max_bounces", which is {})",
                     counted(record.capped, "time"), scene.rules.max_bounces));
  }
  if (record.drawn_steps > 0 && record.drawn_steps < *steps) {
    tell(fmt::format("{} shows the first {}", o.svg, counted(record.drawn_steps, "step")));
  }
  return kPassed;
}

}  // namespace

Command simulate_command() {
  const auto o = std::make_shared<SimulateOptions>();
  return {
      "simulate",
      "Move circles and bodies among obstacles, and print where each is at every step",
      "nearhit simulate scene.json --steps 200 --svg paths.svg",
      {{"SCENE", "", "A JSON file, or - for standard input (default: a built-in scene)", &o->file},
       {"--steps", "N", "How many steps to take", &o->steps, true},
       encoding_option(o->encoding),
       {"--svg", "FILE", "Draw the paths", &o->svg},
       {"--output,--out", "FILE", "Written whole or not at all (default: standard output)",
        &o->output}},
      [o] { return run_simulate(*o); }};
}

}  // namespace nearhit::cli
