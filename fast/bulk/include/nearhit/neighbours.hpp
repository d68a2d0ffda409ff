// pairs_within and groups_within, which are in join.hpp with the other searches of many shapes.
#pragma once

#include <nearhit/join.hpp>
