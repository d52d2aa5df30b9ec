#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace fray::cli {

// The files named, and the *.fray files anywhere under the folders named. Throws on a folder that has none.
std::vector<std::filesystem::path> find_recordings(const std::vector<std::string>& paths);

}  // namespace fray::cli
