// The page's server. It listens on the loopback address alone, reads no file and starts no program.
#pragma once

#include <functional>
#include <string>

namespace nearhit::cli {

/// Serves until a signal comes. Port 0 is any free one. `start` is the JSON that the page opens
/// with, and `ready` is told the page's address.
void serve(int port, const std::string& start,
           const std::function<void(const std::string&)>& ready);

}  // namespace nearhit::cli
