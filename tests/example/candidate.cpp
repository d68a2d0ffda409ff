#include <nearhit/candidate.hpp>

#include "game.hpp"

NEARHIT_CANDIDATE(ball_hits_wall);
