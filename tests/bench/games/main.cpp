// games_bench [PART] [SEED]
#include <cstdlib>
#include <utility>

#include "games.hpp"

int main(int count, char** words) {
  using namespace nearhit::bench;
  const std::string part = count > 1 ? words[1] : "all";
  char* rest = nullptr;
  const auto seed = static_cast<unsigned>(std::strtoul(count > 2 ? words[2] : "1", &rest, 10));
  bool ran = false;
  for (const auto& [name, table] : {std::pair{"platformer", &race_platformers},
                                    {"casts", &race_casts},
                                    {"pushes", &race_pushes},
                                    {"crowds", &race_crowds},
                                    {"inserts", &race_inserts}}) {
    if (*rest != '\0' || (part != "all" && part != name)) continue;
    table(seed);
    ran = true;
  }
  if (ran) return 0;
  std::fputs("usage: games_bench [all|platformer|casts|pushes|crowds|inserts] [SEED]\n", stderr);
  return 2;
}
